"""Channels where Discord refuses a post, though the bot's permissions look right."""

import discord
from cachetools import LRUCache, TTLCache

from fullround.discord_ui.errors import code_of
from fullround.storage.models import Place

_REMEMBERED = 5_000
_CLOSED = (50001, 50007, 50013, 50278)
"""No access, no permission, or a user who takes no direct messages from the bot."""


def is_closed(error: Exception) -> bool:
    """AutoMod's refusals do not count, since they concern one message only."""
    return code_of(error) in _CLOSED


def how_to_mend(channel: object) -> str:
    if isinstance(channel, discord.Thread):
        cure = "Mention me in this thread, which adds me to it"
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        cure = "Give me the Connect permission in this voice channel"
    elif isinstance(channel, discord.DMChannel):
        cure = "Share a server with me, and allow direct messages from its members"
    else:
        cure = "Give me View Channel and Send Messages here, or add me to this thread"
    return (
        "Discord won't let me post here by myself, so there is no pinned board and no reminder, "
        f"and old cards stay as they are. {cure}."
    )


class ClosedChannels:
    """Remembered for a while, because Discord bans an address that is refused too often."""

    def __init__(self, seconds: float) -> None:
        self._recent: TTLCache[Place, None] = TTLCache(_REMEMBERED, seconds)
        self._told: LRUCache[Place, bool] = LRUCache(_REMEMBERED)

    def recent(self, place: Place) -> bool:
        return place in self._recent

    def note(self, place: Place) -> None:
        self._recent[place] = None
        self._told.setdefault(place, False)

    def clear(self, place: Place) -> None:
        self._recent.pop(place, None)
        self._told.pop(place, None)

    def is_news(self, place: Place) -> bool:
        """True once for each channel, until a post there has worked."""
        news = self._told.get(place) is False
        if news:
            self._told[place] = True
        return news
