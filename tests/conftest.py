import gc
import logging
import os
import shutil

import pytest

from bot.hosting.memory import quieten_collector
from data.migrations.runner import migrate
from data.store.database import Database
from tests.support.server.saved_worlds import built_once
from tests.support.storage import postgres

# The clocks of tests stand still, so a whole game is played within one minute.
os.environ["COMMANDS_PER_MINUTE"] = "0"


def pytest_collection_finish():
    quieten_collector()


def pytest_runtest_setup():
    # No test minds a long pause, and walking the older objects seldom costs less than doing it often.
    # It is set for each test, since one that runs the terminal's commands sets the bot's own threshold.
    gc.set_threshold(2_000, 200, 10)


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
def shortcuts():
    # Imported here so that the rules' tests do not wait for the services to load.
    from tests.support import shortcuts

    with pytest.MonkeyPatch.context() as patch:
        shortcuts.take(patch)
        yield shortcuts


@pytest.fixture
def real_driver(shortcuts, monkeypatch):
    shortcuts.use_real_driver(monkeypatch)


@pytest.fixture
def real_threads(shortcuts):
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.use_real_threads(patch)
        yield


@pytest.fixture(scope="session")
def migrated_template(tmp_path_factory, shortcuts):
    file = tmp_path_factory.mktemp("template") / "warpost.db"
    postgres.wait_for(migrate(Database(f"sqlite:///{file}")))
    return file


@pytest.fixture(scope="session")
def postgres_template():
    if not postgres.SERVER:
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    with postgres.new_database() as url:
        postgres.wait_for(migrate(Database(url)))
        yield url


@pytest.fixture
def database_file(migrated_template, tmp_path):
    return shutil.copy(migrated_template, tmp_path / "warpost.db")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """A migrated database of each kind in turn."""
    if request.param == "sqlite":
        yield f"sqlite:///{request.getfixturevalue('database_file')}"
    else:
        with postgres.new_database(request.getfixturevalue("postgres_template")) as url:
            yield url


@pytest.fixture
def world_database(database_file):
    """What `world` runs on. A test module overrides this with `database_url` to run on both kinds."""
    return database_file


@pytest.fixture
async def db(database_url):
    database = Database(database_url)
    yield database
    await database.close()


@pytest.fixture
def extra_cogs():
    """A test module overrides this to load cogs of its own."""
    return ()


@pytest.fixture
async def world(world_database, extra_cogs, migrated_template, monkeypatch):
    # Imported here so that the rules' tests do not wait for discord.py to load.
    from tests.support.server.world import World

    world = World(world_database, extra_cogs, monkeypatch)
    file = world.services.db.file
    is_blank = file is not None and file.read_bytes() == migrated_template.read_bytes()
    async with world.running(is_blank) as running:
        yield running


@pytest.fixture
@built_once
async def table(world):
    """A started campaign of three nations, played by alice, bob and carol."""
    from tests.support.trektek.campaigns import Table

    return await Table(world).create()
