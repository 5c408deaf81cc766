"""Channels where Discord refuses a post, though the bot's permissions look right."""

from time import monotonic

import discord

from fullround.storage.models import Place

_REMEMBERED = 5_000


def is_refusal(error: Exception) -> bool:
    """For want of access or a permission. AutoMod's refusals concern one message only."""
    return isinstance(error, discord.Forbidden) and error.code in (50001, 50013)


def how_to_mend(channel: object) -> str:
    if isinstance(channel, discord.Thread):
        cure = "Mention me in this thread, which adds me to it"
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        cure = "Give me the Connect permission in this voice channel"
    else:
        cure = "Give me View Channel and Send Messages here, or add me to this thread"
    return (
        "Discord won't let me post here by myself, so there is no pinned board and no reminder, "
        f"and undo can't strike a card. {cure}."
    )


class Refusals:
    """Remembered for a while, because Discord bans an address that is refused too often."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._when: dict[Place, float] = {}
        self._told: set[Place] = set()

    def recent(self, place: Place) -> bool:
        return place in self._when and monotonic() - self._when[place] < self._seconds

    def note(self, place: Place) -> None:
        self._when[place] = monotonic()
        if len(self._when) > _REMEMBERED:
            self.clear(next(iter(self._when)))

    def clear(self, place: Place) -> None:
        self._when.pop(place, None)
        self._told.discard(place)

    def is_news(self, place: Place) -> bool:
        """True once for each channel, until a post there has worked."""
        news = place in self._when and place not in self._told
        if news:
            self._told.add(place)
        return news
