"""2,500 fights of 12 at 100 commands a second, then 200 at once. It needs Linux.

    python -m benchmarks.load [--database URL] [--seconds N]

Commands go out on schedule whether or not earlier ones have been answered. The channels are taken
in turn, which is the worst order for the state cache. One command in four is /next.

It fails if a command misses Discord's deadline, if more than 1 in 20 are deferred, if any is not
carried out 3 seconds after the last answer, or if the bot takes 250 MB.
"""

import asyncio
import itertools
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.options import parser_for
from benchmarks.tables import Fight, load_average, serving, spread, started
from tests.storage.raw import count
from tests.support.fake_discord import FakeDiscord

CHANNELS = 2_500
PER_SECOND = 100
BURST = 200
DEFERRED = 5
"""The type of Discord's response."""
MOST_DEFERRED = 0.05
MOST_MEGABYTES = 250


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


def peak_megabytes(pid: int) -> float:
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def failures(fates: Counter[str], carried_out: int, megabytes: float) -> list[str]:
    sent = fates.total()
    checks = {
        f"{fates['missed']:,} missed the deadline": fates["missed"],
        f"{fates['deferred']:,} were deferred": fates["deferred"] > MOST_DEFERRED * sent,
        f"{sent - carried_out:,} were not carried out": carried_out < sent,
        f"it took {megabytes:.0f} MB": megabytes >= MOST_MEGABYTES,
    }
    return [failure for failure, failed in checks.items() if failed]


async def main(url: str, folder: str, seconds: int) -> list[str]:
    fights = await started(url, CHANNELS)
    before, turn = await count(url, "entries"), itertools.cycle(fights)
    async with (
        FakeDiscord() as fake,
        fake.run_bot("fullround", "serve", **serving(url, folder)) as bot,
    ):
        start, idle, steady = time.perf_counter(), cpu_seconds(bot.pid), []
        for index in range(seconds * PER_SECOND):
            due = start + index / PER_SECOND
            await asyncio.sleep(due - time.perf_counter())
            steady.append(asyncio.create_task(command(fake, next(turn), due)))
        now = time.perf_counter()
        burst = await asyncio.gather(*(command(fake, next(turn), now) for _ in range(BURST)))
        fates = report(f"{PER_SECOND} a second for {seconds} s", await asyncio.gather(*steady))
        fates += report(f"{BURST} at once", burst)
        await asyncio.sleep(3)
        megabytes, cpu = peak_megabytes(bot.pid), cpu_seconds(bot.pid) - idle
        boards = len(fake.asked("PUT */pins/*") + fake.asked("PATCH */channels/*"))
    carried_out = await count(url, "entries") - before
    print(f"Carried out: {carried_out:,} of {fates.total():,}. Boards drawn: {boards:,}")
    print(f"The bot's CPU time: {cpu:.1f} s. Peak memory: {megabytes:.0f} MB")
    print(load_average())
    return failures(fates, carried_out, megabytes)


if __name__ == "__main__":
    parser = parser_for(__doc__, database=True)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temp:
        if failed := asyncio.run(main(options.database or f"{temp}/bot.db", temp, options.seconds)):
            sys.exit(f"FAILED: {'; '.join(failed)}.")
