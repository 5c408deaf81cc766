"""What the bot needs to be allowed in a server."""

import discord

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    # Discord may ask for this too before it pins a message.
    read_message_history=True,
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=NEEDED)


def user_install_link(application: int) -> str:
    link = discord.utils.oauth_url(application, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def missing_to_post(interaction: discord.Interaction) -> list[str]:
    """Asked beforehand, because Discord bans an address that is refused too often."""
    if interaction.guild_id is None:
        return []
    held = interaction.app_permissions
    wanted = {"View Channel": held.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        wanted["Send Messages in Threads"] = held.send_messages_in_threads
    else:
        wanted["Send Messages"] = held.send_messages
    wanted["Embed Links"] = held.embed_links
    return [name for name, granted in wanted.items() if not granted]


def may_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files
