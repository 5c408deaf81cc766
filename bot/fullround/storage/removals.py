"""Servers that have removed the bot, and deleted channels, until their data is deleted too."""

from sqlalchemy import delete, insert, select, union

from fullround.storage.database import Database
from fullround.storage.deletion import erase_channel, erase_oldest, erase_server, tables_with
from fullround.storage.models import NO_CHANNEL, Place
from fullround.storage.schema import application, channels, in_place, removals

WHOLE_SERVER = 0
"""In place of a channel."""


class Removals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, application_id: int) -> int:
        """The application that the database serves, which is this one if it had none."""
        async with self._database.transaction(NO_CHANNEL) as connection:
            if (known := await connection.scalar(select(application.c.id))) is not None:
                return int(known)
            await connection.execute(insert(application), {"id": application_id})
            # Another application may have noted these, so their grace periods start again.
            await connection.execute(delete(removals).where(removals.c.channel == WHOLE_SERVER))
        return application_id

    async def release(self) -> None:
        """Lets any application claim the database."""
        async with self._database.transaction(NO_CHANNEL) as connection:
            await connection.execute(delete(application))

    async def servers(self) -> set[int]:
        """Every server of which anything is stored."""
        statement = union(*(select(table.c.guild) for table in tables_with("guild")))
        async with self._database.snapshot() as connection:
            return set(await connection.scalars(statement))

    async def channels(self, guild: int) -> list[int]:
        statement = select(channels.c.channel).where(channels.c.guild == guild)
        async with self._database.snapshot() as connection:
            return list(await connection.scalars(statement))

    async def noted(self) -> dict[Place, int]:
        """Each removal with its time, in seconds since 1970."""
        async with self._database.snapshot() as connection:
            rows = await connection.execute(select(removals))
        return {Place(row.guild, row.channel): row.since for row in rows}

    async def note(self, place: Place, now: int) -> bool:
        """False for a second notice, which does not put the deletion off."""
        async with self._database.transaction(place) as connection:
            known = await connection.execute(select(removals).where(in_place(removals, place)))
            if known.first():
                return False
            await connection.execute(insert(removals), place._asdict() | {"since": now})
        return True

    async def cancel(self, place: Place) -> None:
        async with self._database.transaction(place) as connection:
            await connection.execute(delete(removals).where(in_place(removals, place)))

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
