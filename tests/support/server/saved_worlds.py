"""A test's set-up, played once through Discord and then restored for each test that needs it."""

import functools
import io
import pickle
import sqlite3
from contextlib import closing

from cachetools import LRUCache

_NOT_SAVED = ("subscribers", "http_requests", "transcript", "clock")
"""These belong to the running simulation."""
_openings = LRUCache(24)


def built_once(build):
    """For a fixture that depends on nothing but `world`. A later test gets a copy of its result."""
    saved = []

    @functools.wraps(build)
    async def fixture(world):
        if not world.services.db.file:
            return await build(world)
        if saved:
            return saved[0].restore(world)
        result = await build(world)
        await world.settle()
        saved.append(SavedWorld(world, result))
        return result

    return fixture


def played_once(opening):
    """For a method that sets up a game and returns `self`. It is saved only if nothing came before it."""

    @functools.wraps(opening)
    async def method(self, *args, **options):
        world = self.world
        if not world.is_untouched():
            return await opening(self, *args, **options)
        key = repr((type(self), opening, world.cogs, self.channel.id, args, options))
        if key in _openings:
            vars(self).update(_openings[key].restore(world))
            return self
        await opening(self, *args, **options)
        await world.settle()
        _openings[key] = SavedWorld(world, vars(self))
        return self

    return method


class SavedWorld:
    def __init__(self, world, result=None):
        self._database = sqlite3.connect(":memory:")
        with _database_of(world) as database:
            database.backup(self._database)
        self._now, self._elapsed = world.clock.now(), world.env.backend.clock.elapsed
        server = {name: value for name, value in vars(world.env.backend).items() if name not in _NOT_SAVED}
        handles = {name: getattr(world, name) for name in ("guild", "channel", "gm", "_members")}
        self._pickled = io.BytesIO()
        pickler, names = pickle.Pickler(self._pickled), {id(v): k for k, v in _running(world).items()}
        pickler.persistent_id = lambda part: names.get(id(part))
        pickler.dump((server, handles, result))

    def restore(self, world):
        """The bot must have seen no game yet. It then knows what it would after a restart."""
        # Imported here so that the rules' tests do not wait for discord.py to load.
        from simcord.backend.serializers import guild_create_payload

        with _database_of(world) as database:
            self._database.backup(database)
        unpickler = pickle.Unpickler(io.BytesIO(self._pickled.getvalue()))
        unpickler.persistent_load = _running(world).get
        server, handles, result = unpickler.load()
        backend = world.env.backend
        vars(backend).update(server)
        vars(world).update(handles)
        backend.clock.elapsed = self._elapsed
        world.clock.advance(self._now - world.clock.now())
        for guild in backend.guilds.values():
            world.bot._connection._add_guild_from_data(guild_create_payload(backend, guild))
        return result


def _running(world):
    return {"world": world, "env": world.env, "backend": world.env.backend}


def _database_of(world):
    database = sqlite3.connect(world.services.db.file)
    database.execute("PRAGMA synchronous=OFF")
    return closing(database)
