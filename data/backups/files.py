"""Writing and checking backups, which are SQLite files. Everything here blocks."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.games.core.refusal import Refusal
from data import migrations

UNFINISHED = ".unfinished-"


class BadBackup(Refusal):
    """A backup could not be made, or cannot be restored. Nothing has changed."""


def _alembic(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    return config


@cache
def revisions() -> tuple[str, ...]:
    """The versions of the tables that this Warpost knows, newest first."""
    return tuple(script.revision for script in ScriptDirectory.from_config(_alembic()).walk_revisions())


def create_tables(connection: Connection, revision: str) -> None:
    command.upgrade(_alembic(connection), revision)


def connect(file: Path, *, timeout: float = 30) -> closing[sqlite3.Connection]:
    """A connection that never creates the file, and commits each statement."""
    uri = f"{file.absolute().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None))


def revision_of(database: sqlite3.Connection) -> str | None:
    """None if Warpost has never used the database."""
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
        return None
    return next((str(row[0]) for row in database.execute("SELECT version_num FROM alembic_version")), None)


def check(database: sqlite3.Connection) -> None:
    """Raise `sqlite3.DatabaseError` unless every page is sound and every reference holds."""
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
        raise sqlite3.DatabaseError(f"a row in {orphan[0]} refers to one that does not exist")


def copy(database: sqlite3.Connection, file: Path) -> None:
    """The database as it is at one moment, without the free pages in which deleted rows linger."""
    database.execute("VACUUM INTO ?", [str(file)])


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, which is removed afterwards."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder) as inner:
        file = Path(inner, "warpost.db")
        file.touch(mode=0o600)
        yield file


@contextmanager
def writing(target: Path) -> Iterator[Path]:
    """A file to fill. It takes the target's name only once it has been checked and is on the disk."""
    with scratch(target.parent) as file:
        yield file
        with connect(file) as written:
            check(written)
        _flush(file)
        file.replace(target)
    if sys.platform != "win32":
        _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def counters(database: sqlite3.Connection) -> dict[str, int]:
    """The last ID that each table has handed out, for those that never use one twice."""
    tables = database.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    )
    unused = {name: 0 for (name,) in tables}
    return unused and unused | dict(database.execute("SELECT name, seq FROM sqlite_sequence"))


def raise_counters(database: sqlite3.Connection, least: dict[str, int]) -> None:
    database.execute("BEGIN")
    for table, last in counters(database).items():
        database.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
        database.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, max(last, least.get(table, 0))])
    database.execute("COMMIT")
