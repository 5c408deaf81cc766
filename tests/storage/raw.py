"""Looking at a database from outside, and a fight in which damage is easy to count."""

from fullround.storage.address import locate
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
