"""When a server's or a channel's data is deleted: a grace period after it has gone."""

import logging
import time
from collections.abc import Callable

from fullround.storage.database import Database
from fullround.storage.migrations import delete_old_backups
from fullround.storage.models import Place
from fullround.storage.removals import WHOLE_SERVER, Removals
from fullround_rules.errors import Refusal

log = logging.getLogger(__name__)

GRACE_DAYS = 30
_LAST_LOCAL_SERVER = 1
"""Direct messages are kept under 0, and `fullround play` under 1. Neither can remove the bot."""


class Retention:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self._address = database.address
        self._removals = Removals(database)
        self._clock = clock

    async def claim(self, application: int) -> None:
        """Another application is in none of this one's servers, and would delete all their data."""
        if (known := await self._removals.claim(application)) != application:
            raise Refusal(
                f"The database ({self._address}) belongs to the Discord application {known}, and "
                f"DISCORD_TOKEN is for {application}. Give this bot a database of its own in "
                "DATABASE_URL. To move these tables to the new application on purpose, run "
                "`fullround change-application` and start again."
            )

    async def _note(self, place: Place, news: str) -> None:
        if await self._removals.note(place, int(self._clock())):
            log.warning("%s, so its data will be deleted in %d days", news, GRACE_DAYS)

    async def server_left(self, guild: int) -> None:
        await self._note(Place(guild, WHOLE_SERVER), f"Server {guild} has removed the bot")

    async def server_joined(self, guild: int) -> None:
        await self._removals.cancel(Place(guild, WHOLE_SERVER))

    async def channel_deleted(self, place: Place) -> None:
        if place.channel in await self._removals.channels(place.guild):
            await self._note(place, f"Channel {place.channel} of server {place.guild} is gone")

    async def channels_kept(self, guild: int) -> list[Place]:
        """The server's stored channels that are not yet known to be deleted."""
        stored = [Place(guild, channel) for channel in await self._removals.channels(guild)]
        noted = await self._removals.noted() if stored else {}
        return [place for place in stored if place not in noted]

    async def sweep(self, is_member: Callable[[int], bool | None]) -> None:
        """Catch up with what happened while the bot was off, then delete what is due.

        `is_member` gives None for a server that this process can't speak for just now.
        """
        delete_old_backups(self._address, self._clock())
        noted = await self._removals.noted()
        for guild in await self._removals.servers():
            member = is_member(guild) if guild > _LAST_LOCAL_SERVER else None
            if member and noted.pop(Place(guild, WHOLE_SERVER), None) is not None:
                await self.server_joined(guild)
            elif member is False and Place(guild, WHOLE_SERVER) not in noted:
                await self.server_left(guild)
        for place, since in noted.items():
            member = is_member(place.guild)
            gone = member is not None and not (member and place.channel == WHOLE_SERVER)
            if gone and self._clock() - since >= GRACE_DAYS * 86_400:
                await self._removals.erase(place)
                log.info(
                    "Deleted the data of server %d, channel %s", place.guild, place.channel or "all"
                )

    async def forget_server(self, guild: int) -> int | None:
        """Now. Returns how many channels it had, or None if nothing was stored."""
        if guild not in await self._removals.servers():
            return None
        channels = len(await self._removals.channels(guild))
        await self._removals.erase(Place(guild, WHOLE_SERVER))
        return channels
