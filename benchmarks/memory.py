"""The memory of the bot and its workers, through /odds, /simulate and a fight's end, on Linux.

    python -m benchmarks.memory [--together]

The figure is the sum of every process's resident memory, which counts shared pages more than once.
It fails past 256 MB at any moment, or if that is not down to 130 MB two minutes after the last job.
"""

import asyncio
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from benchmarks.options import parser_for
from benchmarks.tables import serving, started
from tests.support.fake_discord import FakeDiscord, text_of

MOST_BUSY, MOST_IDLE = 256, 130
IDLE_WITHIN = 120


def megabytes(pid: int) -> float:
    """With the process's descendants."""
    with suppress(OSError):
        resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        children = (
            c for f in Path(f"/proc/{pid}/task").glob("*/children") for c in f.read_text().split()
        )
        own = int(resident[1]) * 1024 / 1e6 if resident else 0
        return own + sum(megabytes(int(child)) for child in children)
    return 0


async def main(folder: str, together: bool) -> bool:
    fights, peak = await started(f"{folder}/bot.db", 3), 0.0
    async with (
        FakeDiscord() as fake,
        fake.run_bot("fullround", "serve", **serving(f"{folder}/bot.db", folder)) as bot,
    ):

        async def job(command: str, fight: int, done: str, **options: object) -> None:
            nonlocal peak
            await fake.slash(command, **options, **fights[fight].where)
            channel = fights[fight].channel
            async with asyncio.timeout(60):
                while not any(
                    m["channel_id"] == channel and done in text_of(m)
                    for m in fake.messages.values()
                ):
                    peak = max(peak, megabytes(bot.pid))
                    await asyncio.sleep(0.02)

        print(f"At the start: {megabytes(bot.pid):.0f} MB")
        await fake.slash("fullattack", **fights[2].attack(), **fights[2].where)
        jobs = [
            job("odds", 0, "%", **fights[0].attack()),
            job("simulate", 1, "Victory", fights=10),
            job("encounter end", 2, "The story of the fight"),
        ]
        for each in [asyncio.gather(*jobs)] if together else jobs:
            await each
        print(f"At most: {peak:.0f} MB")
        for waited in range(IDLE_WITHIN + 1):  # noqa: B007
            if (idle := megabytes(bot.pid)) <= MOST_IDLE:
                break
            await asyncio.sleep(1)
        print(f"{waited} s later: {idle:.0f} MB")
    return peak <= MOST_BUSY and idle <= MOST_IDLE


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--together", action="store_true", help="Three GMs ask at one moment.")
    together = parser.parse_args().together
    with tempfile.TemporaryDirectory() as scratch:
        if not asyncio.run(main(scratch, together)):
            sys.exit(f"FAILED: the limits are {MOST_BUSY} MB, and {MOST_IDLE} MB once idle.")
