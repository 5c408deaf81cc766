"""Noticing servers that remove the bot and channels that are deleted, even while it is off."""

import asyncio
import logging

import discord
from discord.ext import commands, tasks

from fullround.cogs.privacy.retention import Retention
from fullround.discord_ui.errors import CHANNEL_GONE, UNSENT, code_of
from fullround.storage.faults import Fault
from fullround.storage.models import Place

log = logging.getLogger(__name__)

_SWEEPS_A_DAY = 24
_BETWEEN_QUESTIONS = 1.0
"""Seconds. Discord restricts a bot that is refused 10,000 requests in ten minutes."""


class Removals(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, retention: Retention) -> None:
        self._bot = bot
        self._retention = retention
        self._ready: set[int] = set()

    async def cog_unload(self) -> None:
        self._hourly.cancel()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready.add(shard)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self._ready.add(shard)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._ready.discard(shard)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._hourly.is_running():
            self._hourly.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `on_guild_unavailable`."""
        await self._retention.server_left(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._retention.server_joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._retention.channel_deleted(Place(channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._retention.channel_deleted(Place(event.guild_id, event.thread_id))

    def is_member(self, guild: int) -> bool | None:
        """A shard's list of servers includes those that an outage has made unavailable."""
        if (guild >> 22) % (self._bot.shard_count or 1) not in self._ready:
            return None
        return self._bot.get_guild(guild) is not None

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        try:
            await self._retention.sweep(self.is_member)
            if self._hourly.current_loop % _SWEEPS_A_DAY == 1:
                await self.look_for_deleted_channels()
        except Fault as fault:
            log.warning("Deleting old data waits an hour, since the database %s", fault.cause)

    async def look_for_deleted_channels(self, pause: float = _BETWEEN_QUESTIONS) -> None:
        """An archived thread is missing from a server's list too, so Discord has to be asked."""
        for guild in [guild for guild in self._bot.guilds if not guild.unavailable]:
            for place in await self._retention.channels_kept(guild.id):
                if guild.get_channel_or_thread(place.channel) is None:
                    await self._ask_about(place)
                    await asyncio.sleep(pause)

    async def _ask_about(self, place: Place) -> None:
        try:
            await self._bot.fetch_channel(place.channel)
        except (*UNSENT, discord.InvalidData) as error:
            if code_of(error) == CHANNEL_GONE:
                await self._retention.channel_deleted(place)
