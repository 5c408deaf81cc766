"""Who sent an interaction and what came with it, in the table's terms."""

from typing import NamedTuple

import discord

from fullround.core.request import Caller, Upload, User
from fullround.core.text_files import check_attachment
from fullround.discord_ui.errors import UNSENT
from fullround.storage.models import Place
from fullround_rules.errors import Refusal


class RemoteFile(NamedTuple):
    name: str
    size: int
    url: str


def is_away(interaction: discord.Interaction) -> bool:
    """Whether the interaction came through a user install, from somewhere that the bot is not."""
    if interaction.is_guild_integration() or interaction.context.dm_channel:
        return False
    # A bystander who taps that user's card is not the app's owner.
    outside = interaction.client.get_guild(interaction.guild_id or 0) is None
    return outside or interaction.is_user_integration()


def place_of(interaction: discord.Interaction) -> Place:
    return Place(interaction.guild_id or 0, interaction.channel_id or 0)


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    return Caller(
        user.id,
        user.display_name,
        *place_of(interaction),
        interaction=str(interaction.id),
        parent=thread.parent_id if thread else None,
        in_private_thread=bool(thread and thread.is_private()),
        away=is_away(interaction),
        manages_channel=interaction.permissions.manage_channels,
        manages_server=interaction.permissions.manage_guild,
    )


async def downloaded(client: discord.Client, file: RemoteFile) -> Upload:
    check_attachment(file.name, file.size)
    try:
        # discord.py makes an Attachment of a form's file only for a form that it still holds in
        # memory. Ours outlive a restart, so this undocumented call is the only way to the file.
        return Upload(file.name, await client.http.get_from_cdn(file.url))
    except UNSENT:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None


async def option_value(client: discord.Client, value: object) -> object:
    if isinstance(value, discord.Attachment):
        return await downloaded(client, RemoteFile(value.filename, value.size, value.url))
    if isinstance(value, discord.Member | discord.User):
        return User(value.id, value.display_name)
    return value
