"""Servers that have removed the bot, and deleted channels, until their data is deleted too."""

from sqlalchemy import bindparam, delete, select, union

from fullround.storage.connection import Query
from fullround.storage.database import Database
from fullround.storage.deletion import erase_channel, erase_oldest, erase_server, tables_with
from fullround.storage.models import Place
from fullround.storage.queries import insertion
from fullround.storage.schema import channels, removals

WHOLE_SERVER = 0
"""In place of a channel."""

_SERVERS = Query(union(*(select(table.c.guild) for table in tables_with("guild"))))
_CHANNELS = Query(select(channels.c.channel).where(channels.c.guild == bindparam("guild")))
_ALL = Query(select(*removals.c["guild", "channel", "since"]))
_here = (removals.c.guild == bindparam("guild")) & (removals.c.channel == bindparam("channel"))
_ONE = Query(select(removals.c.since).where(_here))
_ADD = insertion(removals)
_DROP = Query(delete(removals).where(_here))


class Removals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def servers(self) -> set[int]:
        """Those of which anything is stored."""
        return {guild for (guild,) in await self._database.read(_SERVERS, {})}

    async def channels(self, guild: int) -> list[int]:
        return [channel for (channel,) in await self._database.read(_CHANNELS, {"guild": guild})]

    async def noted(self) -> dict[Place, int]:
        """Each with its time, in seconds since 1970."""
        rows = await self._database.read(_ALL, {})
        return {Place(guild, channel): since for guild, channel, since in rows}

    async def note(self, place: Place, now: int) -> None:
        """A second notice does not put the deletion off."""
        async with self._database.transaction(place) as connection:
            if not await connection.read(_ONE, place._asdict()):
                await connection.write(_ADD, place._asdict() | {"since": now})

    async def cancel(self, place: Place) -> None:
        async with self._database.transaction(place) as connection:
            await connection.write(_DROP, place._asdict())

    async def erase(self, place: Place) -> None:
        """A little at a time, so that other tables never wait for the whole job."""
        if place.channel != WHOLE_SERVER:
            await self._erase_channel(place)
            return
        for channel in await self.channels(place.guild):
            await self._erase_channel(Place(place.guild, channel))
        async with self._database.transaction(place) as connection:
            await erase_server(connection, place.guild)

    async def _erase_channel(self, place: Place) -> None:
        while True:
            async with self._database.transaction(place) as connection:
                if not await erase_oldest(connection, place):
                    await erase_channel(connection, place)
                    return
