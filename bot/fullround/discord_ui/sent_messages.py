"""Cards already sent: remembering which message tells which entry, and revising them."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from weakref import WeakValueDictionary

import discord

from fullround.discord_ui.background_tasks import BackgroundTasks
from fullround.discord_ui.errors import UNSENT
from fullround.discord_ui.messages import edited_message
from fullround.discord_ui.timeouts import Timeouts
from fullround.presentation.reply import Revision
from fullround.storage.models import Place
from fullround.table import Table

log = logging.getLogger(__name__)

_SAVES_AT_ONCE = 2


class SentMessages:
    def __init__(
        self,
        client: discord.Client,
        table: Table,
        background: BackgroundTasks,
        timeouts: Timeouts,
        swamped: Callable[[], bool],
    ) -> None:
        self._client = client
        self._table = table
        self._background = background
        self._timeouts = timeouts
        self._swamped = swamped
        self._saving = asyncio.Semaphore(_SAVES_AT_ONCE)
        self._unsaved: dict[Place, dict[int, tuple[int, ...]]] = {}
        self._editing: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()

    def remember(self, place: Place, entry: int, messages: tuple[int, ...]) -> None:
        if place not in self._unsaved:
            self._unsaved[place] = {}
            self._background.start(self._save(place))
        self._unsaved[place][entry] = messages

    async def _save(self, place: Place) -> None:
        await asyncio.sleep(self._timeouts.remember)
        async with self._saving:
            # A command has a deadline, and this has none.
            if self._swamped():
                await asyncio.sleep(self._timeouts.remember)
            missed = await self._table.remember_messages(place, self._unsaved.pop(place))
        # An undo may have come first. The table then hands back the strikes that it missed.
        self.revise(place, missed)

    def revise(self, place: Place, revisions: list[Revision]) -> None:
        if revisions:
            self._background.start(self._edit(place, revisions))

    async def _edit(self, place: Place, revisions: Iterable[Revision]) -> None:
        channel = self._client.get_partial_messageable(place.channel)
        # In order, since undoing an amendment restores the card that the amendment struck.
        async with self._editing.setdefault(place, asyncio.Lock()):
            for revision in revisions:
                message = channel.get_partial_message(revision.message)
                try:
                    await message.edit(**edited_message(revision.card))
                except UNSENT as error:
                    log.info("Could not revise a card in channel %s: %s", place.channel, error)
