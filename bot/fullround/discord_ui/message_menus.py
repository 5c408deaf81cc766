"""A message's Apps menu, which hands the stat block in that message to a command."""

import discord
from discord import app_commands

from fullround.discord_ui.interaction_handler import InteractionHandler

MENUS = {
    "encounter add": "Add as a foe",
    "encounter join": "Join as this character",
    "bestiary import": "Save to my bestiary",
    "character import": "Save as my character",
}
_NOTHING = "That message has no text or file to read a stat block from."
_MEDIA = ("image/", "video/", "audio/")


def _options(message: discord.Message) -> dict[str, object]:
    """A file comes before the text beside it, which is seldom more than a remark."""
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    files = [file for part in parts for file in part.attachments]
    if file := next((f for f in files if not (f.content_type or "").startswith(_MEDIA)), None):
        return {"file": file}
    lines: list[str | None] = []
    for part in parts:
        lines.append(part.content)
        # Other bots post stat blocks as embeds. Any other kind is a link's preview.
        for embed in (embed for embed in part.embeds if embed.type == "rich"):
            lines += [embed.title, embed.description]
            lines += [f"{field.name} {field.value}" for field in embed.fields]
    text = "\n".join(filter(None, lines)).strip()
    return {"statblock": text} if text else {}


def message_menu(handler: InteractionHandler, command: str) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
        if options := _options(message):
            await handler.command(interaction, command, options)
        else:
            await handler.refuse(interaction, _NOTHING)

    return app_commands.ContextMenu(name=MENUS[command], callback=callback)
