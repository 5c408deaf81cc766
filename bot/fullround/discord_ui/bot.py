"""The discord.py client: it loads the cogs, and routes each event to the handler."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import timedelta

import discord
from discord import app_commands
from discord.ext import commands

from fullround.discord_ui.command_sync import command_ids, sync_if_changed
from fullround.discord_ui.components import Pick, Tap
from fullround.discord_ui.errors import UNSENT
from fullround.discord_ui.forms import submission_in
from fullround.discord_ui.interaction_handler import InteractionHandler
from fullround.discord_ui.removals import Removals
from fullround.discord_ui.slash_commands import discord_cogs
from fullround.discord_ui.timeouts import Timeouts
from fullround.discord_ui.welcome import Welcome
from fullround.storage.models import Place
from fullround.table import Table

log = logging.getLogger(__name__)

_HOUR = 3_600
_STILL_GOING = timedelta(hours=6)
_OUT_OF_DATE = "That command has changed. Restart Discord to load the new one, and try again."


class Bot(commands.AutoShardedBot):
    def __init__(
        self,
        table: Table,
        timeouts: Timeouts,
        shard_count: int | None = None,
        shard_ids: Sequence[int] = (),
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            # None is privileged. The two for messages report mentions, chat and deleted boards.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            max_messages=None,
            # The least allowed. Without it, a board could wait an hour for leave to edit.
            max_ratelimit_timeout=30,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=shard_count,
            shard_ids=list(shard_ids) or None,  # type: ignore[arg-type]
        )
        self.handler = InteractionHandler(self, table, timeouts)
        self.removals = Removals(self, table.retention)
        self._table, self._timeouts = table, timeouts
        self._retrying_sync: asyncio.Task[None] | None = None

    @property
    def has_user_install(self) -> bool:
        """A new application has none, and Discord then refuses commands that are offered for it."""
        return bool(self.application and self.application.user_integration_config is not None)

    async def setup_hook(self) -> None:
        assert self.application_id is not None
        await self._table.retention.claim(self.application_id)
        anywhere = self.has_user_install
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
        self.tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=anywhere
        )
        self.add_dynamic_items(Tap, Pick)
        self.tree.error(self._command_failed)
        for cog in (*discord_cogs(self.handler), self.removals, Welcome(self)):
            await self.add_cog(cog)
            # discord.py's cogs can't hold these themselves.
            for menu in getattr(cog, "message_menus", ()):
                self.tree.add_command(menu)
        self.handler.reminders.start()
        if not await self._sync(self.application_id):
            self._retrying_sync = asyncio.create_task(self._retry_sync(self.application_id))

    async def _sync(self, application: int) -> bool:
        """Commands are global, so of several processes only the one with shard 0 sends them."""
        try:
            self.handler.command_ids.update(
                await sync_if_changed(self.tree, application)
                if 0 in (self.shard_ids or [0])
                else await command_ids(self.tree)
            )
        except (*UNSENT, app_commands.AppCommandError) as error:
            log.error("Discord keeps its old list of commands, and I will try again: %s", error)
            return False
        return True

    async def _retry_sync(self, application: int) -> None:
        pause = self._timeouts.sync
        await asyncio.sleep(pause)
        while not await self._sync(application):
            pause = min(2 * pause, _HOUR)
            await asyncio.sleep(pause)

    async def close(self) -> None:
        self.handler.reminders.stop()
        if self._retrying_sync:
            self._retrying_sync.cancel()
        await super().close()

    async def _command_failed(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """The handler answers its own errors, which leaves commands that no longer match."""
        log.warning("A command did not match in channel %s: %s", interaction.channel_id, error)
        if interaction.type is discord.InteractionType.application_command:
            await self.handler.refuse(interaction, _OUT_OF_DATE)

    async def on_press(
        self, interaction: discord.Interaction, control: str, value: str | None
    ) -> None:
        await self.handler.press(interaction, control, value)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if submission := submission_in(interaction):
            await self.handler.press(
                interaction, submission.control, None, submission.file, submission.answers
            )

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""
        place = Place(message.guild.id if message.guild else 0, message.channel.id)
        if message.type is discord.MessageType.pins_add and message.author == self.user:
            # The notice that the board was pinned would push the turn's card up the screen.
            self.handler.posts.messages.tidy(place, message.id, None)
        elif not message.flags.ephemeral:
            self.handler.posts.note_message(place, message.id)

    async def on_shard_ready(self, shard: int) -> None:
        """A crash may have left the boards of fights that are still going a little behind."""
        now = discord.utils.utcnow()
        recent = discord.utils.time_snowflake(now - _STILL_GOING)
        for place in await self._table.with_boards_since(recent):
            if (place.guild >> 22) % (self.shard_count or 1) == shard:
                await self.handler.catch_up(place, now)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        place = Place(event.guild_id or 0, event.channel_id)
        await self.handler.boards.deleted(place, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        place = Place(event.guild_id or 0, event.channel_id)
        await self.handler.boards.deleted(place, event.message_ids)
