import os
from pathlib import Path

import pytest
from sqlalchemy import text

from data.migrations.runner import migrate
from data.store.database import Database


@pytest.fixture(autouse=True)
def lax_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def open_to_others(folder):
    return [path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077]


async def test_a_new_database_its_folder_and_its_journals_are_private(tmp_path):
    db = Database(f"sqlite:///{tmp_path}/data/warpost.db")
    await migrate(db)
    async with db.write() as session:
        await session.exec(text("DELETE FROM draft"))
        assert {file.suffix for file in db.file.parent.iterdir()} == {".db", ".db-wal", ".db-shm"}
        assert open_to_others(tmp_path) == []
    await db.close()


async def test_old_files_become_private_and_all_that_commands_write_is(table, world, warpost, tmp_path):
    url = world.settings.database_url
    (tmp_path / "backups").mkdir(mode=0o700)
    for name in ("warpost-20300101-000000-auto.db", "warpost-20300101-000000-before-restore.damaged-wal"):
        (tmp_path / "backups" / name).touch()
    await table.loaded()  # SQLite has its two other files only while the bot is connected.
    for file in tmp_path.glob("warpost.db*"):
        file.chmod(0o644)
    assert len(open_to_others(tmp_path)) == 5
    for words in (["doctor"], ["backup"], ["backup", "copy.db"], ["export", "campaign", 1]):
        assert (await warpost(url, *words))[0] == 0
    assert (await warpost("sqlite:///moved/warpost.db", "restore", "copy.db"))[0] == 0
    assert open_to_others(tmp_path) == []


async def test_a_file_whose_mode_cannot_be_changed_is_warned_of(warpost, database_file, monkeypatch, caplog):
    def refuse(*_):
        raise PermissionError("not yours")

    database_file.chmod(0o666)
    monkeypatch.setattr(Path, "chmod", refuse)
    assert (await warpost(f"sqlite:///{database_file}", "doctor"))[0] == 0
    assert f"Other users may be able to read {database_file}" in caplog.text
