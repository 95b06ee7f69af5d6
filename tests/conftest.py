import asyncio
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from data.store.database import Database


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))

    def take(self):
        """The errors so far, which then no longer fail the test."""
        lines, self.lines = self.lines, []
        return lines


@pytest.fixture(autouse=True)
def error_log():
    """Fails any test in which an error is logged, since the bot survives errors by logging them."""
    handler = ErrorLog()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    if handler.lines:
        pytest.fail("Errors were logged:\n" + "\n".join(handler.lines), pytrace=False)


@pytest.fixture(scope="session")
def migrated_template(tmp_path_factory):
    file = tmp_path_factory.mktemp("template") / "warpost.db"
    # On a thread, so that the event loop of the test that asks first is left alone.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, Database(f"sqlite:///{file}").migrate()).result()
    return file


@pytest.fixture
def database_file(migrated_template, tmp_path):
    return shutil.copy(migrated_template, tmp_path / "warpost.db")


@pytest.fixture
async def db(database_file):
    database = Database(f"sqlite:///{database_file}")
    yield database
    await database.close()


@pytest.fixture
def extra_cogs():
    """A test module overrides this to load cogs of its own."""
    return ()


@pytest.fixture
async def world(database_file, extra_cogs):
    # Imported here so that the rules' tests do not wait for discord.py to load.
    from tests.support.world import World

    async with World(database_file, extra_cogs).running() as running:
        yield running


@pytest.fixture
async def table(world):
    """A started campaign of three nations, played by alice, bob and carol."""
    from tests.support.campaigns import Table

    return await Table(world).create()
