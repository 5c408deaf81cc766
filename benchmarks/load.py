"""2,500 fights of 12 at 50 commands a second, beside an import and a simulation. It needs Linux.

    python -m benchmarks.load [--database URL] [--seconds N]

Commands go out on schedule whether or not earlier ones have been answered. The channels are taken
in turn, which is the worst order for the state cache. One command in four is /next. Throughout, one
user imports a spreadsheet of 2,000 monsters again and again, and another runs /simulate.

It fails if a command misses Discord's deadline, if more than 1 in 20 are deferred, or if any is not
carried out 3 seconds after the last answer.
"""

import asyncio
import itertools
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from benchmarks.options import parser_for
from benchmarks.tables import Fight, load_average, serving, spread, started
from tests.storage.raw import count
from tests.support.fake_discord import FakeDiscord, Reply
from tests.support.files import FILES

CHANNELS = 2_500
PER_SECOND = 50
MONSTERS = 2_000
DEFERRED = 5
"""The type of Discord's response."""
MOST_DEFERRED = 0.05


async def command(fake: FakeDiscord, fight: Fight, at: float) -> tuple[str, float]:
    """The wait counts from when it was due, so that a slow sender hides nothing."""
    try:
        if random.random() < 0.25:
            reply = await fake.slash("next", **fight.where)
        else:
            reply = await fake.slash("fullattack", **fight.attack(), **fight.where)
    except TimeoutError:
        return "missed", time.perf_counter() - at
    return "deferred" if reply.type == DEFERRED else "answered", time.perf_counter() - at


def report(label: str, results: list[tuple[str, float]]) -> Counter[str]:
    fates = Counter(fate for fate, _ in results)
    counts = ", ".join(f"{fates[fate]:,} {fate}" for fate in ("answered", "deferred", "missed"))
    print(f"{label}: {counts}; {spread([wait for _, wait in results])}")
    return fates


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def failures(fates: Counter[str], carried_out: int) -> list[str]:
    sent = fates.total()
    checks = {
        f"{fates['missed']:,} missed the deadline": fates["missed"],
        f"{fates['deferred']:,} were deferred": fates["deferred"] > MOST_DEFERRED * sent,
        f"{sent - carried_out:,} were not carried out": carried_out < sent,
    }
    return [failure for failure, failed in checks.items() if failed]


async def keep_busy(job: Callable[[], Awaitable[Reply]], done: str, took: list[float]) -> None:
    """`done` is in the answer once the job has finished."""
    while True:
        began, reply = time.perf_counter(), await job()
        while done not in reply.text:
            assert "⚠️" not in reply.text, reply.text
            await asyncio.sleep(0.1)
        took.append(time.perf_counter() - began)


async def main(url: str, folder: str, seconds: int) -> list[str]:
    importer, simulator, *fights = await started(url, CHANNELS + 2)
    header, monster, *_ = (FILES / "monsters.csv").read_text("utf-8").splitlines()
    monsters = "\n".join([header, *[monster] * MONSTERS]).encode()
    ours = f"entries WHERE channel <> {importer.channel}"
    before, turn = await count(url, ours), itertools.cycle(fights)
    async with (
        FakeDiscord() as fake,
        fake.run_bot("fullround", "serve", **serving(url, folder)) as bot,
    ):
        importing = partial(
            fake.slash_with_file, "bestiary import", "monsters.csv", monsters, **importer.where
        )
        simulating = partial(fake.slash, "simulate", fights=10, **simulator.where)
        imports, simulations = [], []
        beside = [
            asyncio.create_task(keep_busy(importing, f"Saved {MONSTERS} sheets", imports)),
            asyncio.create_task(keep_busy(simulating, "Victory", simulations)),
        ]
        start, idle, steady = time.perf_counter(), cpu_seconds(bot.pid), []
        for index in range(seconds * PER_SECOND):
            due = start + index / PER_SECOND
            await asyncio.sleep(due - time.perf_counter())
            steady.append(asyncio.create_task(command(fake, next(turn), due)))
        fates = report(f"{PER_SECOND} a second for {seconds} s", await asyncio.gather(*steady))
        await asyncio.sleep(3)
        carried_out, cpu = await count(url, ours) - before, cpu_seconds(bot.pid) - idle
        boards = len(fake.asked("PUT */pins/*") + fake.asked("PATCH */channels/*"))
        for task in beside:
            # One that has ended has failed, and says why here.
            task.result() if task.done() else task.cancel()
    print(f"Carried out: {carried_out:,} of {fates.total():,}. Boards drawn: {boards:,}")
    for name, took in (("Imports", imports), ("Simulations", simulations)):
        print(f"{name} that finished, in seconds: {[round(each) for each in took]}")
    print(f"The bot's CPU time: {cpu:.1f} s")
    print(load_average())
    return failures(fates, carried_out)


if __name__ == "__main__":
    parser = parser_for(__doc__, database=True)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temp:
        if failed := asyncio.run(main(options.database or f"{temp}/bot.db", temp, options.seconds)):
            sys.exit(f"FAILED: {'; '.join(failed)}.")
