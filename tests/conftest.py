import asyncio
import gc
import os
import pickle
import shutil

import pytest

from fullround.core.workers import _Pool
from fullround.storage.database import Database
from tests.support.game import PLAIN, Game
from tests.support.memory import MemoryDatabase

DRAWINGS = (
    "fullround.cogs.forecasts.charts.curves_chart",
    "fullround.cogs.forecasts.charts.simulation_chart",
    "fullround.cogs.stories.chart._draw",
    "fullround.cogs.stories.keepsake.file._draw",
)


def pytest_configure():
    """Without cached bytecode, each process that the tests start compiles the whole bot again."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """The modules and the tests live for good, so the garbage collector can leave them alone."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def jobs_in_this_process(request, monkeypatch):
    """A worker takes a second to start. Jobs are still pickled, as they must be to reach one."""

    async def run_here(_, job, counted):
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))()))

    if not request.node.get_closest_marker("real_workers"):
        monkeypatch.setattr(_Pool, "_run_in_a_worker", run_here)


@pytest.fixture(autouse=True)
def charts_as_text(request, monkeypatch):
    """Drawing is slow. What would be drawn stands in, so charts that differ still differ."""
    if not request.node.get_closest_marker("real_charts"):
        for draw in DRAWINGS:
            monkeypatch.setattr(draw, lambda *shown: repr(shown).encode())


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
async def real_database(empty_database, tmp_path):
    async with Database(str(shutil.copy(empty_database, tmp_path / "test.db"))) as opened:
        yield opened


@pytest.fixture
def database(request):
    if request.node.get_closest_marker("real_database"):
        return request.getfixturevalue("real_database")
    return MemoryDatabase()


@pytest.fixture
def game(database):
    """A new channel, under the default rules."""
    return Game(database)


@pytest.fixture
async def plain(game):
    """A channel with every house rule off."""
    await game(PLAIN)
    return game
