import asyncio

import pytest

from bot.cli import main
from bot.settings import Settings


@pytest.fixture
def warpost(tmp_path, monkeypatch, capsys):
    """Runs a terminal command on a database, and gives its exit status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("BACKUP_FOLDER", str(tmp_path / "backups"))

    async def run(url, *words):
        monkeypatch.setenv("DATABASE_URL", url)
        capsys.readouterr()
        status = await asyncio.to_thread(main, list(map(str, words)))
        return status, "".join(capsys.readouterr()).strip()

    return run
