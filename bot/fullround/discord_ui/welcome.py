"""One short welcome, on joining a server and when mentioned."""

from contextlib import suppress

import discord
from cachetools import TTLCache
from discord.ext import commands

from fullround.discord_ui.errors import UNSENT
from fullround.discord_ui.messages import new_message
from fullround.presentation.buttons import LOBBY
from fullround.presentation.reply import Card

_WELCOME = Card(
    "⚔️ I run Pathfinder 1e and D&D 3.5 fights: a whole full attack in one tap, and a story of "
    "each round. Tap below to begin here, or type `/help` in the channel where you play.",
    buttons=(LOBBY,),
    plain=True,
)
_QUIET_SECONDS = 600
_REMEMBERED = 5_000


def _may_post(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    held = channel.permissions_for(channel.guild.me)
    in_thread = isinstance(channel, discord.Thread)
    return held.view_channel and (
        held.send_messages_in_threads if in_thread else held.send_messages
    )


class Welcome(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._greeted: TTLCache[int, None] = TTLCache(_REMEMBERED, _QUIET_SECONDS)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        if channel := next(filter(_may_post, channels), None):
            await self._greet(channel)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """A reply to a card also counts as a mention, but does not name the bot in its text."""
        me, channel = self._bot.user, message.channel
        if me is None or message.author.bot or me.id not in message.raw_mentions:
            return
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or _may_post(channel):
            await self._greet(channel)

    async def _greet(self, channel: "discord.abc.MessageableChannel") -> None:
        if channel.id not in self._greeted:
            self._greeted[channel.id] = None
            with suppress(*UNSENT):
                await channel.send(**new_message(_WELCOME))
