"""Looking at a database from outside, and a fight in which damage is easy to count."""

import asyncio

from fullround.storage.address import locate
from fullround.storage.database import Database
from fullround.storage.engines import connected
from tests.support.game import PLAIN, Game

HP = 5_000
HIT = "/damage target:Ogre amount:1"


async def sql(url, statement):
    async with connected(locate(str(url))) as connection:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        result = await connection.exec_driver_sql(statement)
        return [tuple(row) for row in result] if result.returns_rows else None


async def count(url, table):
    return (await sql(url, f"SELECT count(*) FROM {table}"))[0][0]


async def with_ogre(database, channel="table"):
    game = Game(database, channel)
    await game(f"{PLAIN}\n/encounter add name:Ogre ac:10 hp:{HP}")
    return game


async def hits_taken(game):
    return HP - (await game.table.encounter(game.player.place)).combatants[0].hp


async def assert_closing_waits_for_hits(url):
    async with Database(url) as database:
        game = await with_ogre(database)
        hits = [asyncio.create_task(game.player.reply_to(HIT)) for _ in range(5)]
        for _ in range(3):
            await asyncio.sleep(0)
    assert await count(url, "entries") == 7
    assert all(reply.ok for reply in await asyncio.gather(*hits))
