"""Slow work goes to worker processes, and holds up only the user who asked for it."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from fullround.cogs.forecasts import cog as forecasts
from fullround.cogs.sheets.importing.any_file import seconds_to_read
from fullround.cogs.sheets.sheet_request import SheetRequest
from fullround.core import workers
from fullround.core.request import Upload
from fullround.core.workers import Workers
from fullround_rules.errors import Refusal
from tests.storage.raw import count
from tests.support.files import VIPER, zipped
from tests.support.game import Game

pytestmark = pytest.mark.real_database


@pytest.fixture
def held(monkeypatch):
    """Each job is announced by name, and waits to be let go."""

    async def waiting(self, job, counted):
        begun.put_nowait(job.func.__name__)
        await go_on.wait()
        return await run(self, job, counted)

    begun, go_on, run = asyncio.Queue(), asyncio.Event(), workers._Pool._run_in_a_worker
    monkeypatch.setattr(workers._Pool, "_run_in_a_worker", waiting)
    # A semaphore that has been waited for belongs to this test's event loop.
    monkeypatch.setattr(workers.workers, "__dict__", vars(Workers()))
    return begun, go_on


@pytest.fixture
async def poisoned(plain, tmp_path):
    (tmp_path / "viper.txt").write_text(VIPER.format(number=""), "utf-8")
    await plain("/encounter add name:Goblin ac:10 hp:999 count:20")
    await plain(f"/encounter add file:{tmp_path / 'viper.txt'}")
    await plain("/use by:Viper ability:poison target:goblins")
    return plain


async def test_a_rest_with_many_afflictions_is_saved_and_can_be_undone(poisoned):
    before = poisoned.encounter
    assert "A rest of 2 hours" in (await poisoned("/rest hours:2")).public
    assert poisoned["Goblin 1"].rested == 120
    await poisoned("/undo")
    assert poisoned.encounter == before


async def test_such_a_rest_lets_others_write_and_never_overwrites_them(poisoned, held):
    begun, go_on = held
    resting = asyncio.create_task(poisoned.attempt("/rest hours:2"))
    await asyncio.wait_for(begun.get(), 30)
    await poisoned("/encounter remove name:Viper")
    go_on.set()
    assert "Run it again" in (await resting).private
    assert len(poisoned.encounter.combatants) == 20


TELLINGS = "/recap round:1", "/recap chronicle:true", "/encounter end", "/recap"


@pytest.mark.real_workers
async def test_a_worker_answers_just_as_the_bot_itself_would(database, tmp_path, monkeypatch):
    async def told(channel):
        game = Game(database, channel)
        await game("/encounter add name:Orc ac:9 hp:99 hd:1 at:1")
        await game("@ana /encounter join name:Pip ac:9 hp:9 hd:1 at:9 attacks:axe +9 (1d4)")
        script = ["/encounter start", *["/attack by:Pip target:Orc", "/next", "/next"] * 2]
        script += [*TELLINGS, "/encounter log", "/encounter export"]
        script += [f"/encounter add file:{tmp_path / name}" for name in ("viper.txt", "scan.pdf")]
        texts = [(await game.attempt(line)).text for line in script]
        async with database.reading(game.player.place) as journal:
            return texts, [entry.decoded().record.recaps for entry in await journal.latest(20)]

    (tmp_path / "viper.txt").write_text(VIPER.format(number=""), "utf-8")
    (tmp_path / "scan.pdf").write_bytes(b"%PDF-1.7")
    monkeypatch.setattr(workers, "BRIEF_SECONDS", 60)
    within = await told("one")
    monkeypatch.setattr(workers, "BRIEF_SECONDS", -1)
    assert await told("two") == within
    assert "That is a PDF" in within[0][-1]
    assert any(within[1])


async def test_a_user_has_one_set_of_odds_worked_out_at_a_time(database, monkeypatch):
    begun, go_on = asyncio.Queue(), asyncio.Event()

    async def held(encounter, order, blind, ac):
        begun.put_nowait(order.routine[0].name)
        await go_on.wait()
        raise Refusal("Enough.")

    def ask(user, weapon):
        line = f"@{user} /odds target:ac 15 weapon:{weapon} +5 (1d6)"
        return asyncio.create_task(game.attempt(line))

    game = Game(database)
    monkeypatch.setattr(forecasts, "work_out_odds", held)
    asked = [ask("ana", "axe")]
    async with asyncio.timeout(30):
        assert await begun.get() == "axe"
        asked += [ask("ana", "club"), ask("cy", "dagger")]
        assert await begun.get() == "dagger"
        await game("/roll 1d6")
        assert begun.empty()
        go_on.set()
        assert await begun.get() == "club"
    await asyncio.gather(*asked)


async def test_a_user_has_one_export_made_at_a_time(plain, held, monkeypatch):
    begun, go_on = held
    monkeypatch.setattr(workers, "BRIEF_SECONDS", -1)
    callers = [Game(plain.database, channel).player.caller("gm") for channel in ("one", "two")]
    asked = [asyncio.create_task(plain.table.run(callers[0], "encounter export", {}))]
    async with asyncio.timeout(30):
        await begun.get()
        asked.append(asyncio.create_task(plain.table.run(callers[1], "encounter export", {})))
        await plain("/roll 1d6\n/encounter show\n" * 5)
        assert begun.empty()
        go_on.set()
        await asyncio.gather(*asked)
    assert begun.qsize() == 1


async def test_an_import_holds_up_forgetting_but_not_a_rest(plain, tmp_path, monkeypatch):
    begun, go_on, read_files = asyncio.Event(), asyncio.Event(), SheetRequest.read_files

    async def held(*arguments):
        begun.set()
        await go_on.wait()
        await read_files(*arguments)

    (file := tmp_path / "viper.txt").write_text(VIPER.format(number=""), "utf-8")
    monkeypatch.setattr(SheetRequest, "read_files", held)
    asked = [asyncio.create_task(plain(f"@ana /bestiary import file:{file}"))]
    async with asyncio.timeout(10):
        await begun.wait()
        asked.append(asyncio.create_task(plain("@ana /forget what:me confirm:true")))
        await plain("/rest hours:1\n" * 10)
    go_on.set()
    await asyncio.gather(*asked)
    assert await count(plain.database.address.file, "sheets") == 0


async def test_large_imports_leave_a_worker_for_everyone_else(poisoned, held, tmp_path):
    begun, _ = held
    (large := tmp_path / "large.txt").write_text("#" * 700_000)
    lines = [
        f"@user{n} /bestiary import file:{large}" for n in range(workers.LONG_JOBS_AT_ONCE + 1)
    ]
    asked = [asyncio.create_task(poisoned.attempt(line)) for line in lines]
    async with asyncio.timeout(30):
        assert [await begun.get() for _ in lines[1:]] == ["read_usable"] * (len(lines) - 1)
        await poisoned(f"@ana /encounter join name:Pip file:{tmp_path / 'viper.txt'}")
        await poisoned("/encounter export")
        asked.append(asyncio.create_task(poisoned.attempt("/rest hours:1")))
        assert await begun.get() == "_rested"
    for task in asked:
        task.cancel()
    await asyncio.gather(*asked, return_exceptions=True)


def test_a_small_zip_counts_by_what_it_unpacks_to():
    packed = zipped({"foes.json": b" " * 100_000})
    assert seconds_to_read(None, b"x" * len(packed)) < workers.BRIEF_SECONDS
    assert seconds_to_read(None, packed) > workers.BRIEF_SECONDS


@pytest.mark.real_workers
async def test_a_long_import_reports_its_progress(game, monkeypatch):
    news = []

    async def progress(text):
        news.append(text)

    monkeypatch.setattr(workers, "_POLL_SECONDS", 0.01)
    book = "\n".join(VIPER.format(number=f" {n}") for n in range(200))
    options = {"file": Upload("book.txt", book.encode())}
    reply = await game.table.run(game.player.caller("gm"), "bestiary import", options, progress)
    assert "Saved 200 sheets" in reply.private[0].text
    counts = [int(text.split()[1]) for text in news if text.endswith("creatures so far")]
    assert 0 < counts[0] < counts[-1] <= 200


async def ended(pid):
    async with asyncio.timeout(30):
        while pid in [child.pid for child in multiprocessing.active_children()]:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.real_workers
async def test_a_worker_is_reused_replaced_if_killed_and_ended_when_idle(monkeypatch):
    pool = Workers()
    first = await pool.run(os.getpid)
    assert await pool.run(os.getpid) == first != os.getpid()
    os.kill(first, signal.SIGTERM)
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0)
    second = await pool.run(os.getpid)
    assert second not in (first, os.getpid())
    await ended(second)


@pytest.mark.real_workers
async def test_a_cancelled_job_is_stopped():
    pool = Workers()
    pid = await pool.run(os.getpid)
    job = asyncio.create_task(pool.run(partial(time.sleep, 600)))
    await asyncio.sleep(0)
    job.cancel()
    await ended(pid)


@pytest.mark.real_workers
async def test_a_job_that_kills_its_worker_is_reported():
    with pytest.raises(Refusal, match="stopped while working"):
        await Workers().run(partial(os._exit, 1))


async def test_workers_end_when_the_program_is_killed():
    script = (
        "import asyncio, os; from fullround.core.workers import Workers; "
        "workers = Workers(); "
        "print(asyncio.run(workers.run(os.getpid)), flush=True); input()"
    )
    program = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", script),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert int(await program.stdout.readline()) != program.pid
    program.kill()
    # The workers share this pipe, so it closes only when the last of them has gone.
    assert await asyncio.wait_for(program.stdout.read(), 60) == b""
    await program.wait()
