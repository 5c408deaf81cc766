"""Sending a channel's replies in the order of their commits, though some take longer to write."""

import asyncio
from contextlib import suppress

from fullround.storage.models import Place


class PlaceInLine:
    def __init__(self, lasts: dict[Place, asyncio.Event], place: Place) -> None:
        """`lasts` holds each channel's latest reply, and is shared by all."""
        self._lasts = lasts
        self._place = place
        self._ahead: asyncio.Event | None = None
        self._sent = asyncio.Event()

    def take(self) -> None:
        self._ahead, self._lasts[self._place] = self._lasts.get(self._place), self._sent

    async def wait(self, seconds: float) -> None:
        """A reply that is stuck blocks no turn."""
        if self._ahead and not self._ahead.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ahead.wait(), seconds)

    def leave(self) -> None:
        self._sent.set()
        if self._lasts.get(self._place) is self._sent:
            del self._lasts[self._place]
