"""Fights in progress for the bot's benchmarks, played through the real commands."""

import itertools
import os
import random
import statistics
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL

from sqlalchemy import insert, select

from fullround.core.request import Caller
from fullround.storage.database import Database
from fullround.storage.deletion import tables_with
from fullround.storage.models import NO_CHANNEL, Place
from fullround.storage.schema import in_place
from fullround.table import Table
from tests.support.fake_payloads import GUILD_ID, snowflake

HEROES = {
    "Brakka": "+1 longsword +12/+7 (1d8+6/19-20)",
    "Tamsin": "+1 longbow +11/+6 (1d8+3/x3)",
    "Ilse": "quarterstaff +7/+2 (1d6+1)",
    "Pip": "rapier +11/+6 (1d4+2/18-20 plus 1d6 fire)",
}
FOE = "Weir Serpent"
PLAYED = 250
"""Three times as many fights as the state cache holds."""
ENDURING = 9_999
"""Hit points that outlast a benchmark."""


@dataclass
class Fight:
    """Four heroes and a pack of foes, under the default rules."""

    size: int = 12
    channel: str = field(default_factory=snowflake)
    gm: str = field(default_factory=snowflake)

    async def run(self, table: Table, command: str, /, **options: object) -> None:
        caller = Caller(int(self.gm), "GM", *self.place, snowflake())
        reply = await table.run(caller, command, options)
        assert reply.ok, reply.private[0].text

    async def start(self, table: Table) -> None:
        await self.run(table, "encounter add", name=FOE, hp=ENDURING, count=self.size - len(HEROES))
        for name, attacks in HEROES.items():
            sheet = {"ac": 19, "hp": ENDURING, "hd": 7, "bab": 7, "attacks": attacks}
            await self.run(table, "encounter join", name=name, **sheet)
        await self.run(table, "encounter start")

    def attack(self) -> dict[str, str]:
        """The options of a /fullattack with a saved weapon."""
        foe = random.randint(1, self.size - len(HEROES))
        return {"by": random.choice(list(HEROES)), "target": f"{FOE} {foe}"}

    @property
    def place(self) -> Place:
        return Place(int(GUILD_ID), int(self.channel))

    @property
    def where(self) -> dict[str, str]:
        return {"channel_id": self.channel, "user_id": self.gm}


def table_on(database: Database) -> Table:
    return Table(database, lambda sides: random.randint(1, sides))


async def started(url: str, channels: int) -> list[Fight]:
    """Past the first few hundred, a fight is a copy of an earlier one, which saves minutes."""
    fights = [Fight() for _ in range(channels)]
    async with Database(url) as database:
        table = table_on(database)
        for fight in fights[:PLAYED]:
            await fight.start(table)
        async with database.transaction(NO_CHANNEL) as connection:
            for original, copy in zip(itertools.cycle(fights[:PLAYED]), fights[PLAYED:]):
                copy.gm = original.gm
                for stored in tables_with("channel"):
                    found = await connection.execute(
                        select(stored).where(in_place(stored, original.place))
                    )
                    if rows := [{**row, "channel": copy.place.channel} for row in found.mappings()]:
                        await connection.execute(insert(stored), rows)
    return fights


def serving(url: str, folder: str | Path) -> dict[str, object]:
    """Options for the bot's process, which runs where no developer's .env is."""
    return {"env": {"DATABASE_URL": url, "LOG_LEVEL": "WARNING"}, "cwd": folder, "stdout": DEVNULL}


def spread(seconds: list[float]) -> str:
    p99 = statistics.quantiles(seconds, n=100, method="inclusive")[-1]
    median, worst = statistics.median(seconds), max(seconds)
    return f"median {median * 1e3:.2f} ms, p99 {p99 * 1e3:.1f} ms, worst {worst * 1e3:.0f} ms"


def load_average() -> str:
    return f"Load average: {os.getloadavg()[0]:.2f}"
