"""A card as the arguments of a Discord message."""

from io import BytesIO
from typing import Any

import discord

from fullround.discord_ui import limits
from fullround.discord_ui.components import view_of
from fullround.presentation.reply import MAX_PINGS, Card, File, Tone
from fullround.presentation.text import escape, shortened

COLOURS: dict[Tone, int] = {
    "plain": 0x99AAB5,
    "hit": 0xE67E22,
    "critical": 0xE03131,
    "miss": 0x5C636B,
    "heal": 0x2FB36B,
    "turn": 0x5865F2,
    "story": 0xC9A66B,
    "gm": 0x9B59B6,
    "warning": 0xF1C40F,
}


def plain_text(card: Card) -> str | None:
    """The text of a plain card. None if the card needs an embed, as a long one does."""
    text = "\n".join(filter(None, (card.text, card.footer and f"-# {escape(card.footer)}")))
    return text if card.plain and len(text) <= limits.CONTENT else None


def new_message(card: Card) -> dict[str, Any]:
    """Build one for each attempt, since sending uses up the files."""
    pings = card.pings[:MAX_PINGS]
    message: dict[str, Any] = {
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=[*map(discord.Object, pings)]
        ),
    }
    if text := plain_text(card):
        message["content"] = text
    else:
        # A mention notifies only from the content, never from an embed.
        message |= {"content": card.notice or None, "embed": _embed(card)}
    if card.buttons or card.menus:
        message["view"] = view_of(card)
    if card.files:
        message["files"] = _attachments(card)
    return message


def edited_message(card: Card) -> dict[str, Any]:
    """Names every part, because an edit keeps whatever it leaves out."""
    text = plain_text(card)
    return {
        "content": text or card.notice or None,
        "embed": None if text else _embed(card),
        "view": view_of(card) if card.buttons or card.menus else None,
        "attachments": _attachments(card),
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def _embed(card: Card) -> discord.Embed:
    text = shortened(card.text, limits.EMBED_TEXT) or "\u200b"
    embed = discord.Embed(description=text, colour=COLOURS[card.tone])
    if card.footer:
        embed.set_footer(text=shortened(card.footer, limits.FOOTER))
    if card.portrait and card.portrait_of:
        embed.set_author(name=card.portrait_of, icon_url=card.portrait)
    elif card.portrait:
        embed.set_thumbnail(url=card.portrait)
    if picture := next((file for file in card.files if file.alt), None):
        embed.set_image(url=f"attachment://{picture.name}")
    return embed


def _attachments(card: Card) -> list[discord.File]:
    """A card shows one picture. Discord would show any other above it, so those are left off."""
    spare = [file for file in card.files if file.alt][1:]
    return [_attachment(file) for file in card.files[: limits.FILES] if file not in spare]


def _attachment(file: File) -> discord.File:
    alt = shortened(file.alt, limits.ALT_TEXT) or None
    return discord.File(BytesIO(file.content), file.name, description=alt)
