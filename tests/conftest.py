import asyncio
import pickle
import shutil

import pytest

from fullround.core.workers import _Pool
from fullround.storage.database import Database
from tests.support.game import PLAIN, Game


@pytest.fixture(autouse=True)
def jobs_in_this_process(request, monkeypatch):
    """A worker takes a second to start. Jobs are still pickled, as they must be to reach one."""

    async def run_here(_, job, counted):
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))()))

    if not request.node.get_closest_marker("real_workers"):
        monkeypatch.setattr(_Pool, "_run_in_a_worker", run_here)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, and copied for each test."""

    async def migrate():
        async with Database(str(file)):
            pass

    file = tmp_path_factory.mktemp("template") / "empty.db"
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate())
    return file


@pytest.fixture
async def database(empty_database, tmp_path):
    async with Database(str(shutil.copy(empty_database, tmp_path / "test.db"))) as opened:
        yield opened


@pytest.fixture
def game(database):
    """A new channel, under the default rules."""
    return Game(database)


@pytest.fixture
async def plain(game):
    """A channel with every house rule off."""
    await game(PLAIN)
    return game
