"""How long the worst case of each command, tap and autocomplete keeps another channel waiting.

    python -m benchmarks.fairness [--database URL] [--only WORD]

While a line runs, a second channel makes one ordinary attack after another. The stall is the
longest of those attacks, in this process's CPU time, as a multiple of one that is made alone. So it
counts the event loop, threads and the database's write lock, but not worker processes. A full
garbage collection comes by the clock and not with a command, so its pause is given apart.

It fails if anything has no worst case, if a worst case is refused, or if a stall is over the limit.
"""

import asyncio
import gc
import statistics
import sys
import tempfile
from collections.abc import Awaitable
from pathlib import Path
from time import process_time

from benchmarks.options import parser_for
from benchmarks.tables import Fight, load_average, table_on
from benchmarks.worst_case_files import write_files
from benchmarks.worst_case_lines import Loader, left_out, lines_of
from benchmarks.worst_cases import CASES
from fullround.application.stalls import shorten_stalls
from fullround.storage.database import Database
from fullround.table import Table
from tests.storage.raw import sql

LIMIT = 25


class Neighbour:
    def __init__(self, table: Table) -> None:
        self.table, self.fight = table, Fight()

    async def attack(self) -> tuple[float, float]:
        """And its undo, or wounds would add up and the attack would stop being ordinary."""
        return await self.timed("fullattack", **self.fight.attack()), await self.timed("undo")

    async def timed(self, command: str, **options: str) -> float:
        began = process_time()
        await self.fight.run(self.table, command, **options)
        return process_time() - began

    async def stall(self, work: Awaitable[str]) -> tuple[float, str]:
        # Timed afresh for each line, since a shared machine's speed drifts.
        alone = [(await self.attack())[0] for _ in range(10)]
        task, waits = asyncio.ensure_future(work), []
        while not task.done():
            waits += await self.attack()
        alone += [(await self.attack())[0] for _ in range(10)]
        return max(waits) / statistics.median(alone), task.result()


async def _collect() -> str:
    gc.collect()
    return ""


async def measure(url: str, files: dict[str, Path], only: str) -> list[float]:
    stalls, pauses = [], []
    async with Database(url) as database:
        neighbour = Neighbour(table := table_on(database))
        await neighbour.fight.start(table)
        for name, script in ((n, s) for n, s in CASES.items() if only.lower() in n.lower()):
            print(f"\n{name}")
            loader = Loader(table, name)
            for line in lines_of(script.format(**files)):
                if line[0] == "~":
                    await sql(url, "UPDATE channels SET stamp = stamp / 2")
                if line[0] == "#":
                    refusal = await loader.play(line[1:])
                else:
                    stall, refusal = await neighbour.stall(loader.play(line.lstrip("-~")))
                    stalls.append(stall)
                    print(f"{stall:6.0f}×{' !' if stall > LIMIT else '  '} {line[:70]}", flush=True)
                if bool(refusal) != (line[0] == "-"):
                    sys.exit(f"FAILED: {line[:70]}: {refusal or 'it was not refused'}")
            pauses.append((await neighbour.stall(_collect()))[0])
    print(f"\nThe longest full collection, of one after each case: {max(pauses):.0f}×")
    return stalls


def main() -> None:
    parser = parser_for(__doc__, database=True)
    parser.add_argument("--only", default="", help=f"One of: {', '.join(CASES)}.")
    options = parser.parse_args()
    if not any(options.only.lower() in name.lower() for name in CASES):
        parser.error(f"No case is called {options.only}.")
    if missing := left_out():
        sys.exit(f"FAILED: worst_cases.py has no line for {', '.join(sorted(missing))}.")
    shorten_stalls()
    with tempfile.TemporaryDirectory() as scratch:
        url, files = options.database or f"{scratch}/bot.db", write_files(Path(scratch))
        stalls = asyncio.run(measure(url, files, options.only))
    over = sum(stall > LIMIT for stall in stalls)
    print(f"{over} of {len(stalls)} are over {LIMIT}×. The worst is {max(stalls):.0f}×.")
    print(load_average())
    sys.exit(over > 0)


if __name__ == "__main__":
    main()
