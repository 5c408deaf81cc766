"""Kill a busy bot again and again, and account for every command.

    python -m benchmarks.kills [--database URL] [--kills N]

Each command deals 1 damage. After each restart, every command that was answered must be in the
journal. Those in flight at the kill, and the last few answered, are then delivered again, as a
gateway might. At the end each target must have lost 1 HP for each command sent.
"""

import asyncio
import random
import tempfile
from dataclasses import dataclass, field

from benchmarks.options import parser_for
from benchmarks.tables import ENDURING, Fight, load_average, serving, table_on
from fullround.storage.database import Database
from tests.storage.raw import sql
from tests.support import fake_payloads as payloads
from tests.support.fake_discord import FakeDiscord, Sent

CHANNELS = 20
IN_FLIGHT = 16
MOST_PER_LIFE = 300
REPLAYED_ANSWERS = 5
MESSAGE = 4
HIT = payloads.command("damage", {"target": "Ogre", "amount": "1"})


@dataclass
class Tally:
    sent: int = 0
    answered: set[str] = field(default_factory=set)
    lost: set[str] = field(default_factory=set)
    saved_unanswered: int = 0
    """Killed between the commit and the answer: the ones that a replay could apply twice."""
    replayed: int = 0
    damage: int = 0


def _answered(sent: Sent) -> bool:
    if not sent.reply.done() or sent.reply.cancelled():
        return False
    return sent.reply.result().type == MESSAGE and not sent.reply.result().ephemeral


async def _load_until_killed(fake: FakeDiscord, bot, fights: list[Fight]) -> list[Sent]:
    life, enough, due = [], random.randint(IN_FLIGHT * 2, MOST_PER_LIFE), asyncio.Event()

    async def user() -> None:
        while True:
            life.append(sent := fake.prepare(2, HIT, **fights[len(life) % CHANNELS].where))
            if len(life) >= enough:
                due.set()
            await fake.dispatch("INTERACTION_CREATE", sent.payload)
            await asyncio.shield(sent.reply)

    users = [asyncio.create_task(user()) for _ in range(IN_FLIGHT)]
    await asyncio.wait_for(due.wait(), 60)
    # Not always just after an answer, or every kill would land at the same step.
    await asyncio.sleep(random.uniform(0, 0.02))
    bot.kill()
    for task in users:
        task.cancel()
    await asyncio.gather(bot.wait(), *users, return_exceptions=True)
    return life


async def _account(url: str, fake: FakeDiscord, life: list[Sent], tally: Tally) -> None:
    stored = {key for (key,) in await sql(url, "SELECT interaction FROM entries")}
    answered = [sent for sent in life if _answered(sent)]
    unanswered = [sent for sent in life if not _answered(sent)]
    tally.sent += len(life)
    tally.answered |= {sent.payload["id"] for sent in answered}
    tally.lost |= tally.answered - stored
    tally.saved_unanswered += sum(sent.payload["id"] in stored for sent in unanswered)
    for sent in unanswered + answered[-REPLAYED_ANSWERS:]:
        await fake.dispatch("INTERACTION_CREATE", sent.payload)
        tally.replayed += 1


async def _caught_up(fake: FakeDiscord, fight: Fight) -> None:
    """A channel's commands apply in order, so a roll's result comes after its replays."""
    rolled = await fake.slash("roll", secret="me", **fight.where)
    await fake.until(lambda: rolled.text)


async def kill_repeatedly(url: str, folder: object, kills: int) -> Tally:
    fights, tally, life = [Fight() for _ in range(CHANNELS)], Tally(), []
    async with Database(url) as database:
        for fight in fights:
            await fight.run(table_on(database), "rules set", threshold=False)
            await fight.run(table_on(database), "encounter add", name="Ogre", ac=10, hp=ENDURING)
    async with FakeDiscord(ack_seconds=60) as fake:
        for remaining in range(kills, -1, -1):
            async with fake.run_bot("fullround", "serve", **serving(url, folder)) as bot:
                await _account(url, fake, life, tally)
                await asyncio.gather(*(_caught_up(fake, fight) for fight in fights))
                if remaining:
                    life = await _load_until_killed(fake, bot, fights)
    async with Database(url) as database:
        for fight in fights:
            [ogre] = (await table_on(database).encounter(fight.place)).combatants
            tally.damage += ENDURING - ogre.hp
    return tally


def main() -> None:
    parser = parser_for(__doc__, database=True)
    parser.add_argument("--kills", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        url = options.database or f"{scratch}/bot.db"
        tally = asyncio.run(kill_repeatedly(url, scratch, options.kills))
    print(f"{options.kills} kills: {tally.sent:,} sent, {len(tally.answered):,} answered")
    print(f"{tally.saved_unanswered:,} saved but not answered, {tally.replayed:,} delivered again")
    print(f"Answered and lost: {len(tally.lost)}. Applied twice: {tally.damage - tally.sent}.")
    print(load_average())
    raise SystemExit(int(bool(tally.lost) or tally.damage != tally.sent))


if __name__ == "__main__":
    main()
