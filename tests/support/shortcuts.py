"""Work that every test with a database would repeat, done once or more cheaply. No result changes.

They apply to this process alone, so the tests that start real processes run without them.
"""

import asyncio
import contextvars
import functools
import pickle
import sqlite3
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import aiosqlite
from sqlalchemy.util import LRUCache

from bot.services.campaigns.base import maps
from bot.services.matches import posting
from data.store import database

# These may wait for another connection, which needs the event loop in order to finish.
_MAY_WAIT = ("BEGIN IMMEDIATE", "PRAGMA journal_mode")
_on_thread = aiosqlite.Connection._execute
_to_thread = asyncio.to_thread
pictures = LRUCache(300)


async def _on_event_loop(connection, call, *args, **options):
    """Handing each call to a thread and back costs several times what SQLite itself does."""
    statement = args[0] if args and isinstance(args[0], str) else ""
    if statement == "PRAGMA synchronous=FULL":
        args = ("PRAGMA synchronous=OFF",)
    if statement.startswith("VACUUM") or "checkpoint" in statement or not connection._running:
        return await _on_thread(connection, call, *args, **options)
    if statement.startswith(_MAY_WAIT):
        try:
            with _not_waiting(connection._conn):
                result = call(*args, **options)
        except sqlite3.OperationalError:
            return await _on_thread(connection, call, *args, **options)
    else:
        result = call(*args, **options)
    # Any task that is ready gets its turn after every statement, so races are still run.
    if call.__name__ == "commit" or (statement and asyncio.get_running_loop()._ready):
        await asyncio.sleep(0)
    return result


@contextmanager
def _not_waiting(connection):
    [(patience,)] = connection.execute("PRAGMA busy_timeout")
    connection.execute("PRAGMA busy_timeout=0")
    try:
        yield
    finally:
        connection.execute(f"PRAGMA busy_timeout={patience}")


async def _without_a_thread(work, /, *args, **options):
    """A service's work for a thread is done at once. As on a thread, it finds no loop and no task."""
    if not sys._getframe(1).f_globals["__name__"].startswith(("bot.services.", "cogs.")):
        return await _to_thread(work, *args, **options)
    await asyncio.sleep(0)
    loop = asyncio.get_running_loop()
    asyncio._set_running_loop(None)
    try:
        return contextvars.copy_context().run(work, *args, **options)
    finally:
        asyncio._set_running_loop(loop)


class _Statements(LRUCache):
    """Compiled SQL for all engines. SQLAlchemy's key begins with a dialect, and each engine has its own."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def _sharing_statements(open_engine):
    statements = _Statements(2000)

    def open_sharing(url, **options):
        engine = open_engine(url, **options)
        if engine.name == "sqlite":
            engine.update_execution_options(compiled_cache=statements)
        return engine

    return open_sharing


def _remembered(draw):
    """Each different picture is still drawn once, so one that cannot be drawn fails its test."""

    @functools.wraps(draw)
    def remembering(*args, **options):
        key = repr((draw.__name__, args, options))
        if (picture := pictures.get(key)) is None:
            picture = pictures[key] = draw(*args, **options)
        return picture

    return remembering


def _copied(payload):
    """simcord copies each payload several times, and they hold only plain data."""
    return pickle.loads(pickle.dumps(payload))


def take(patch):
    """`patch` is a `pytest.MonkeyPatch`."""
    for module in ("backend.serializers", "results", "components"):
        patch.setattr(f"simcord.{module}.deepcopy", _copied)
    for module in ("http.router", "gateway"):
        patch.setattr(f"simcord.{module}.copy", SimpleNamespace(deepcopy=_copied))
    patch.setattr(aiosqlite.Connection, "_execute", _on_event_loop)
    patch.setattr(asyncio, "to_thread", _without_a_thread)
    patch.setattr(database, "open_engine", _sharing_statements(database.open_engine))
    patch.setattr(maps, "draw_map", _remembered(maps.draw_map))
    patch.setattr(posting, "draw_board", _remembered(posting.draw_board))


def use_real_threads(patch):
    """For a test of what goes on while a thread is at work."""
    patch.setattr(asyncio, "to_thread", _to_thread)


def use_real_driver(patch):
    """For a test of the driver's own behaviour: its threads, and its waiting for the disk."""
    patch.setattr(aiosqlite.Connection, "_execute", _on_thread)
