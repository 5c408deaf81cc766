"""How a command's cost grows with a channel's history, and with its combatants.

    python -m benchmarks.growth

It times the table alone, commit included. Each case has its own SQLite file, and they are timed in
turn. Every timed change is undone, so that each sample starts from the same state.
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.options import parser_for
from benchmarks.tables import Fight, load_average, table_on
from fullround.storage.database import Database
from fullround.table import Table
from tests.storage.raw import sql

CASES = ((12, 100), (12, 10_000), (10, 100), (30, 100), (100, 100))
"""Combatants, and actions of history."""
SAMPLES = 100
COLUMNS = ("fullattack", "undo", "next", "next, ending a round", "encounter log")


async def timed(fight: Fight, table: Table, command: str, **options: object) -> float:
    start = time.perf_counter()
    await fight.run(table, command, **options)
    return time.perf_counter() - start


async def play(fight: Fight, table: Table, actions: int) -> None:
    """One long fight. The d20 is fixed, or wounds would pile up and make the states differ."""
    await fight.start(table)
    for index in range(actions):
        if index % 50 == 49:
            # Turns pass over the fallen, so the foes must last.
            await fight.run(table, "heal", target="foes", amount="999")
        elif index % 4:
            await fight.run(table, "fullattack", **fight.attack(), dice="10")
        else:
            await fight.run(table, "next")
    for _ in range(fight.size):
        if await turns_left(fight, table) == 2:
            return
        await fight.run(table, "next")
    raise SystemExit("The last turn but one never came, so someone has fallen.")


async def turns_left(fight: Fight, table: Table) -> int:
    encounter = await table.encounter(fight.place)
    positions = list(dict.fromkeys(c.position for c in encounter.combatants))
    return len(positions) - positions.index(encounter.now)


async def sample(fight: Fight, table: Table, times: dict[str, list[float]]) -> None:
    """From the last turn but one of a round."""
    times["fullattack"].append(await timed(fight, table, "fullattack", **fight.attack()))
    times["encounter log"].append(await timed(fight, table, "encounter log"))
    times["next"].append(await timed(fight, table, "next"))
    times["next, ending a round"].append(await timed(fight, table, "next"))
    times["undo"].append(await timed(fight, table, "undo"))
    for _ in range(2):
        await fight.run(table, "undo")


async def main(folder: str) -> None:
    async with AsyncExitStack() as opened:
        cases = []
        for size, actions in CASES:
            file = f"{folder}/{size}-{actions}.db"
            fight, table = Fight(size), table_on(await opened.enter_async_context(Database(file)))
            await play(fight, table, actions)
            if actions > 1_000:
                await print_sizes(file)
            cases.append((fight, table, defaultdict(list)))
        for _ in range(SAMPLES):
            for case in cases:
                await sample(*case)
    print("Median ms: combatants, history | " + " | ".join(f"/{name}" for name in COLUMNS))
    for (size, actions), (*_, times) in zip(CASES, cases, strict=True):
        cells = " | ".join(f"{median(times[name]) * 1e3:5.2f}" for name in COLUMNS)
        print(f"{size:3} {actions:6,} | {cells}")
    print(load_average())


async def print_sizes(file: str) -> None:
    for name in ("entries", "states"):
        [(rows, mean)] = await sql(file, f"SELECT count(*), avg(length(body)) FROM {name}")
        print(f"{rows:,} {name} of {mean:,.0f} bytes each")
    [(pages,)] = await sql(file, "PRAGMA page_count")
    [(page,)] = await sql(file, "PRAGMA page_size")
    print(f"{pages * page / 1e6:.1f} MB in all, with indexes")


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(scratch))
