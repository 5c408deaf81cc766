"""This tree's speed as a ratio to a release's.

    git worktree add ../release 87b3739
    python -m benchmarks.against_release ../release

Each tree runs in a process of its own, on its own `benchmarks/`, and the two take turns. Times are
the process's CPU time, so that other work on the machine counts for little.
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

TURNS = 15
FIGHTS = 15
ATTACKS = 40
LIMITS = {
    "/simulate": 1.25,
    "/fullattack, 12 combatants": 1.5,
    "/fullattack, 100 distinct sheets": None,
}


async def measure_on_request(folder: str) -> None:
    """Reads a measure's name, and prints its seconds. Imports come from the tree being timed."""
    from benchmarks.rosters import PARTIES, roster
    from benchmarks.tables import ENDURING, FOE, HEROES, Fight, table_on
    from fullround.storage.database import Database
    from fullround_rules.analysis.simulation import simulate
    from fullround_rules.combat.settings import Rules

    if hasattr(Rules, "single_roll"):
        plain = Rules(single_roll=False, wounds=False, threshold=False)
    else:
        plain = Rules(systems=())
    rosters = [roster(level, rules) for level in PARTIES for rules in (Rules(), plain)]
    random.seed(1)
    async with Database(f"{folder}/bot.db") as database:
        table, usual, crowd = table_on(database), Fight(), Fight(100)
        await usual.start(table)
        for number in range(1, crowd.size - len(HEROES) + 1):
            attacks = f"2 claws +{number % 9} (1d6+{number}), bite +9 (1d8+4 plus grab)"
            sheet = {"ac": 10 + number % 15, "hp": ENDURING - number, "hd": 5, "attacks": attacks}
            await crowd.run(table, "encounter add", name=f"{FOE} {number}", **sheet)
        for name, attacks in HEROES.items():
            sheet = {"ac": 19, "hp": ENDURING, "hd": 7, "bab": 7, "attacks": attacks}
            await crowd.run(table, "encounter join", name=name, **sheet)
        await crowd.run(table, "encounter start")
        for line in sys.stdin:
            started = process_time()
            if line.startswith("/simulate"):
                for encounter in rosters:
                    simulate(encounter, lambda sides: int(random.random() * sides) + 1, FIGHTS)
                count = FIGHTS * len(rosters)
            else:
                fight, count = crowd if "100" in line else usual, ATTACKS
                for _ in range(ATTACKS):
                    await fight.run(table, "fullattack", **fight.attack())
            print((process_time() - started) / count, flush=True)


def started_in(tree: Path) -> subprocess.Popen[str]:
    paths = [tree, *(tree / part for part in ("bot", "rules", "migrations"))]
    return subprocess.Popen(
        [sys.executable, "-P", __file__, "--measure"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def seconds(process: subprocess.Popen[str], measure: str) -> float:
    assert process.stdin
    assert process.stdout
    print(measure, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compare(release: Path) -> bool:
    met = True
    with started_in(release) as old, started_in(Path(__file__).resolve().parent.parent) as new:
        print(f"{'':34}{'release':>10}{'this':>11}{'ratio':>7}{'limit':>7}")
        for measure, limit in LIMITS.items():
            # The first turn fills the caches.
            pairs = [(seconds(old, measure), seconds(new, measure)) for _ in range(1 + TURNS)][1:]
            before, now = (1e3 * median(times) for times in zip(*pairs, strict=True))
            ratio = median(second / first for first, second in pairs)
            print(f"{measure:34}{before:7.2f} ms{now:8.2f} ms{ratio:7.2f}{limit or '':>7}")
            met &= limit is None or ratio <= limit
    print(f"Load average: {os.getloadavg()[0]:.2f}")
    return met


if __name__ == "__main__":
    if sys.argv[1:] == ["--measure"]:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(measure_on_request(scratch))
    else:
        parser = argparse.ArgumentParser(
            description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        parser.add_argument("release", type=Path, help="A checkout of the release")
        sys.exit(not compare(parser.parse_args().release.resolve()))
