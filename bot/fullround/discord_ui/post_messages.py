"""Which message shows each post, and tidying older ones at whatever pace Discord allows."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

import discord
from cachetools import LRUCache

from fullround.discord_ui.background_tasks import BackgroundTasks
from fullround.discord_ui.closed_channels import ClosedChannels, is_closed
from fullround.discord_ui.errors import UNSENT
from fullround.discord_ui.messages import edited_message
from fullround.discord_ui.timeouts import Timeouts
from fullround.presentation.reply import Card, Post
from fullround.storage.models import Place
from fullround.table import Table

log = logging.getLogger(__name__)

_REMEMBERED = 20_000
_SAVES_AT_ONCE = 2


@dataclass(slots=True)
class Shown:
    message: int
    """0 if the post has none."""
    stories: tuple[int, ...]
    as_of: int
    undone: bool = False
    look: int | None = None
    """The card's hash, which is enough to skip an edit that would change nothing."""


def look_of(card: Card) -> int:
    return hash(replace(card, pings=()))


class PostMessages:
    def __init__(
        self,
        client: discord.Client,
        table: Table,
        background: BackgroundTasks,
        timeouts: Timeouts,
        closed_channels: ClosedChannels,
        swamped: Callable[[], bool],
    ) -> None:
        self._client = client
        self._table = table
        self._background = background
        self._timeouts = timeouts
        self._closed_channels = closed_channels
        self._swamped = swamped
        self._shown: LRUCache[tuple[Place, int], Shown] = LRUCache(_REMEMBERED)
        self._saving = asyncio.Semaphore(_SAVES_AT_ONCE)
        self._unsaved: dict[Place, dict[int, tuple[int, ...]]] = {}
        self._untidy: dict[Place, dict[int, Card | None]] = {}
        """By message: what it should show, or None to delete it."""
        self._tidying: set[int] = set()

    def of(self, place: Place, post: Post) -> Shown:
        """What was sent counts for more than what was stored, which lags behind."""
        if (shown := self._shown.get((place, post.number))) is None:
            message, *stories = post.messages or (0,)
            shown = self._shown[place, post.number] = Shown(message, tuple(stories), 0)
        return shown

    # Storing

    def store(self, place: Place, number: int, shown: Shown) -> None:
        if place not in self._unsaved:
            self._unsaved[place] = {}
            self._background.start(self._save(place))
        self._unsaved[place][number] = (shown.message, *shown.stories)

    async def _save(self, place: Place) -> None:
        await asyncio.sleep(self._timeouts.remember)
        async with self._saving:
            # A command has a deadline, and this has none.
            if self._swamped():
                await asyncio.sleep(self._timeouts.remember)
            await self._table.remember_messages(place, self._unsaved.pop(place))

    # Editing

    async def edit_now(self, place: Place, message: int, card: Card) -> bool:
        """False if Discord refuses, or would keep the table waiting."""
        try:
            async with asyncio.timeout(self._timeouts.edit):
                return await self._change(place, message, card)
        except TimeoutError:
            return False

    def edited(self, place: Place, message: int, card: Card) -> None:
        """An older edit must not land on top: it is dropped, or if it has left, done over."""
        self._untidy.get(place, {}).pop(message, None)
        if message in self._tidying:
            self.tidy(place, message, card)

    def tidy(self, place: Place, message: int, card: Card | None) -> None:
        """Edits the message, or with no card deletes it. No reply waits for this."""
        if place not in self._untidy:
            self._untidy[place] = {}
            self._background.start(self._tidy(place))
        self._untidy[place][message] = card

    async def _tidy(self, place: Place) -> None:
        due = self._untidy[place]
        try:
            if self._swamped():
                await asyncio.sleep(self._timeouts.board)
            while due:
                self._tidying.add(message := next(iter(due)))
                try:
                    await self._change(place, message, due.pop(message))
                finally:
                    self._tidying.discard(message)
        finally:
            del self._untidy[place]

    async def _change(self, place: Place, message: int, card: Card | None) -> bool:
        if self._closed_channels.recent(place):
            return False
        old = self._client.get_partial_messageable(place.channel).get_partial_message(message)
        try:
            await (old.edit(**edited_message(card)) if card else old.delete())
        except UNSENT as error:
            log.info("Could not change a card in channel %s: %s", place.channel, error)
            if card and is_closed(error):
                self._closed_channels.note(place)
            return False
        return True
