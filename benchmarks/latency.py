"""A saved /fullattack at a table of 12, against a discord.py command that does nothing.

    python -m benchmarks.latency [--database URL]

Both bots are real processes on a loopback Discord, and they are asked in turn. The time is from
the gateway's event to the arrival of the answer, so it includes the commit. Each attack is
followed by an untimed /next, since a turn's message is drawn afresh from all that the turn holds.

It fails if the default database takes over 10 times as long at either pace.
"""

import asyncio
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.options import parser_for
from benchmarks.tables import load_average, serving, spread, started
from tests.support.fake_discord import FakeDiscord

LIMIT = 10
CHANNELS = 50
"""Enough that no user meets the limit on commands a second."""
SAMPLES = 1_000
WARM_UP = 200
PAUSES = {"With 10 ms between commands": 0.01, "Back to back": 0}


async def main(url: str, folder: str) -> list[float]:
    fights, ratios = await started(url, CHANNELS), []
    async with (
        FakeDiscord() as ours,
        FakeDiscord() as floor,
        ours.run_bot("fullround", "serve", **serving(url, folder)),
        floor.run_bot(str(Path(__file__).with_name("idle_bot.py"))),
    ):
        for label, pause in PAUSES.items():
            attacks, nothings = [], []
            for index in range(WARM_UP + SAMPLES):
                fight = fights[index % CHANNELS]
                attack = await ours.slash("fullattack", **fight.attack(), **fight.where)
                await asyncio.sleep(pause)
                nothing = await floor.slash("nothing")
                await asyncio.sleep(pause)
                await ours.slash("next", **fight.where)
                await asyncio.sleep(pause)
                # A hero who has fumbled may be warned in private, but must not be refused.
                assert "🎲" in attack.text or "Allowed" in attack.text, attack.text
                if index >= WARM_UP:
                    attacks.append(attack.latency)
                    nothings.append(nothing.latency)
            ratios.append(median(attacks) / median(nothings))
            print(f"{label}: {ratios[-1]:.2f} times the floor")
            print(f"  /fullattack  {spread(attacks)}\n  do nothing   {spread(nothings)}")
    print(load_average())
    return ratios


if __name__ == "__main__":
    named = parser_for(__doc__, database=True).parse_args().database
    with tempfile.TemporaryDirectory() as scratch:
        worst = max(asyncio.run(main(named or f"{scratch}/bot.db", scratch)))
    if worst > LIMIT and not named:
        sys.exit(f"FAILED: the limit is {LIMIT}.")
