"""The discord.py client: it loads the cogs, and routes each event to the handler."""

import logging
from collections.abc import Callable, Iterable, Sequence

import discord
from discord import app_commands
from discord.ext import commands

from fullround.discord_ui.command_sync import command_ids, sync_if_changed
from fullround.discord_ui.components import Pick, Tap
from fullround.discord_ui.errors import UNSENT
from fullround.discord_ui.forms import submission_in
from fullround.discord_ui.interaction_handler import InteractionHandler
from fullround.discord_ui.removals import Removals
from fullround.discord_ui.timeouts import Timeouts
from fullround.storage.models import Place
from fullround.table import Table

log = logging.getLogger(__name__)

_OUT_OF_DATE = "That command has changed. Restart Discord to load the new one, and try again."


class Bot(commands.AutoShardedBot):
    def __init__(
        self,
        table: Table,
        make_cogs: Callable[[InteractionHandler], Iterable[commands.Cog]],
        timeouts: Timeouts,
        shard_count: int | None = None,
        shard_ids: Sequence[int] = (),
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            # None is privileged. The two for messages report that a board was deleted.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            max_messages=None,
            # The least allowed. Without it, a board could wait an hour for leave to edit.
            max_ratelimit_timeout=30,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            shard_count=shard_count,
            shard_ids=list(shard_ids) or None,  # type: ignore[arg-type]
        )
        self.handler = InteractionHandler(self, table, timeouts)
        self.removals = Removals(self, table.retention)
        self._make_cogs = make_cogs

    async def setup_hook(self) -> None:
        self.add_dynamic_items(Tap, Pick)
        self.tree.error(self._command_failed)
        for cog in (*self._make_cogs(self.handler), self.removals):
            await self.add_cog(cog)
            # discord.py's cogs can't hold these themselves.
            for menu in getattr(cog, "message_menus", ()):
                self.tree.add_command(menu)
        self.handler.reminders.start()
        # Commands are global, so of several processes only the one with shard 0 sends them.
        if self.application_id:
            try:
                self.handler.command_ids.update(
                    await sync_if_changed(self.tree, self.application_id)
                    if 0 in (self.shard_ids or [0])
                    else await command_ids(self.tree)
                )
            except (*UNSENT, app_commands.AppCommandError) as error:
                log.error("Discord keeps its old list of commands for now: %s", error)

    async def close(self) -> None:
        self.handler.reminders.stop()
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
            await self.handler.press(interaction, *submission)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        place = Place(event.guild_id or 0, event.channel_id)
        await self.handler.boards.deleted(place, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        place = Place(event.guild_id or 0, event.channel_id)
        await self.handler.boards.deleted(place, event.message_ids)
