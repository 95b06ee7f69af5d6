import asyncio
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

from data.migrations.runner import BrokenMigration, run_migrations
from data.store.tables import metadata
from data.store.tables.drafts import DraftRow

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def test_the_migrations_match_the_tables(database_file):
    engine = create_engine(f"sqlite:///{database_file}")
    with engine.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), metadata)
    engine.dispose()
    assert differences == [], "Run scripts/migration."


async def test_writes_at_once_lose_nothing(db):
    async with db.write() as session:
        session.add(DraftRow(token="t", user_id=2**62, kind="", body=b"", expires_at=NOW))

    async def add_one():
        async with db.write() as session:
            (await session.get(DraftRow, "t")).user_id += 1

    await asyncio.gather(*(add_one() for _ in range(50)))
    async with db.read() as session:
        row = await session.get(DraftRow, "t")
    assert (row.user_id, row.expires_at) == (2**62 + 50, NOW)


async def test_sqlite_is_set_to_keep_what_it_is_given(db):
    async with db.write() as session:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [await session.scalar(text(f"PRAGMA {name}")) for name in pragmas] == ["wal", 2, 1]


async def test_a_write_inside_a_write_fails_instead_of_hanging(db):
    async with db.write():
        with pytest.raises(RuntimeError, match="inside a write"):
            await db.write().__aenter__()


async def test_a_migration_that_orphans_rows_is_rolled_back(db):
    def orphan(connection):
        connection.exec_driver_sql("CREATE TABLE child (token TEXT REFERENCES draft (token))")
        connection.exec_driver_sql("INSERT INTO child VALUES ('nobody')")

    with pytest.raises(BrokenMigration, match="child"):
        await run_migrations(db.url, orphan)
    async with db.read() as session:
        assert await session.scalar(text("SELECT count(*) FROM sqlite_master WHERE name = 'child'")) == 0
