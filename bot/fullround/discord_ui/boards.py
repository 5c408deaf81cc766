"""Each fight's pinned board. It follows the table at its own pace, and no reply waits for it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

import discord
from discord.utils import snowflake_time

from fullround.discord_ui.background_tasks import BackgroundTasks
from fullround.discord_ui.closed_channels import ClosedChannels, is_closed
from fullround.discord_ui.errors import CHANNEL_GONE, MESSAGE_GONE, TOO_OLD_TO_EDIT, UNSENT, code_of
from fullround.discord_ui.messages import edited_message, new_message
from fullround.discord_ui.timeouts import Timeouts
from fullround.presentation.reply import Card
from fullround.storage.models import Place
from fullround.table import Table

log = logging.getLogger(__name__)

MAX_DELETIONS = 3
"""After this many with no command between, something is clearing the channel on purpose."""
_GAPS_WHEN_BUSY = 10
_LONG_QUEUE = 100
_OLD = timedelta(hours=1)

Refused = Callable[[], Awaitable[None]]


class _Shown(NamedTuple):
    message: int
    card: int
    """The card's hash, which is enough to skip an edit that would change nothing."""


class Boards:
    def __init__(
        self,
        client: discord.Client,
        table: Table,
        background: BackgroundTasks,
        timeouts: Timeouts,
        closed_channels: ClosedChannels,
        busy: Callable[[], bool],
    ) -> None:
        self._client = client
        self._table = table
        self._background = background
        self._timeouts = timeouts
        self._closed_channels = closed_channels
        self._busy = busy
        self._due: dict[Place, bool] = {}
        """Boards that are behind, and whether each is to be posted afresh."""
        self._if_refused: dict[Place, Refused] = {}
        self._tended: set[Place] = set()
        self._shown: dict[Place, _Shown] = {}
        self._deletions: Counter[Place] = Counter()
        self._starting = asyncio.Lock()
        self._next_start = 0.0
        self._now = snowflake_time(0)
        """The last command's time by Discord's clock, which dates the messages too."""

    def refresh(
        self,
        place: Place,
        now: datetime,
        repost: bool = False,
        if_refused: Refused | None = None,
    ) -> None:
        """`if_refused` tells a command's caller that the board could not be posted."""
        self._now = now
        if self._closed_channels.recent(place):
            return
        given_up = self._deletions.pop(place, 0) >= MAX_DELETIONS
        # The callback keeps its whole interaction in memory, so a long queue does without it.
        if if_refused and len(self._due) < _LONG_QUEUE:
            self._if_refused[place] = if_refused
        self._schedule(place, repost or given_up)

    def adopt(self, place: Place, message: int, card: Card | None) -> None:
        """A fight's first board is sent with its first turn, so that the turn's card is last."""
        old, self._shown[place] = self._shown.get(place), _Shown(message, hash(card))
        channel = self._client.get_partial_messageable(place.channel)
        if old:
            self._background.start(_retire(channel.get_partial_message(old.message)))
        self._background.start(self._pin(place, channel.get_partial_message(message)))

    async def _pin(self, place: Place, message: discord.PartialMessage) -> None:
        await self._table.remember_board(place, message.id)
        # Without the permission, or with the channel's pins full, it is an ordinary message.
        with suppress(*UNSENT):
            await message.pin()

    async def deleted(self, place: Place, messages: Collection[int]) -> None:
        shown = self._shown.get(place)
        if (shown.message if shown else await self._table.board_message(place)) in messages:
            self._deletions[place] += 1
            if self._deletions[place] < MAX_DELETIONS:
                self._schedule(place, repost=True)

    def _schedule(self, place: Place, repost: bool) -> None:
        self._due[place] = repost or self._due.get(place, False)
        if place not in self._tended:
            self._tended.add(place)
            self._background.start(self._tend(place))

    async def _tend(self, place: Place) -> None:
        """Debounces: the first change shows at once, and those during the pause share one edit."""
        try:
            while place in self._due:
                await self._wait_to_start()
                await self._attempt(place, self._due.pop(place))
                await asyncio.sleep(self._pause(place))
        finally:
            self._tended.discard(place)
            self._if_refused.pop(place, None)

    async def _wait_to_start(self) -> None:
        """Spaces out the starts of edits for the global rate limit. A slow edit delays no other."""
        clock, gap = asyncio.get_running_loop().time, self._timeouts.between_boards
        async with self._starting:
            await asyncio.sleep(self._next_start - clock())
            # A command has a deadline, and a board has none.
            for _ in range(_GAPS_WHEN_BUSY):
                if self._busy():
                    await asyncio.sleep(gap)
            self._next_start = clock() + gap

    def _pause(self, place: Place) -> float:
        shown = self._shown.get(place)
        old = shown and self._now - snowflake_time(shown.message) > _OLD
        return self._timeouts.old_board if old else self._timeouts.board

    async def _attempt(self, place: Place, repost: bool) -> None:
        try:
            await self._update(place, repost)
        except UNSENT as error:
            # The next change tries again. Posting now would reopen a thread that was archived.
            log.warning("Could not update the board in channel %s: %s", place.channel, error)
            if code_of(error) == CHANNEL_GONE:
                await self._forget(place)
            elif is_closed(error):
                self._closed_channels.note(place)
                if tell := self._if_refused.get(place):
                    await tell()

    async def _update(self, place: Place, repost: bool) -> None:
        board, shown = await self._table.board(place), self._shown.get(place)
        channel = self._client.get_partial_messageable(place.channel)
        # What was posted counts for more than what was stored, in case storing it failed.
        known = shown.message if shown else board.message
        old = None if known is None else channel.get_partial_message(known)
        if not board.running:
            if old:
                await self._forget(place)
                await _retire(old)
            return
        if old and not repost:
            if shown and shown.card == hash(board.card):
                return
            if await _edit(old, board.card):
                self._shown[place] = _Shown(old.id, hash(board.card))
                return
        new = await channel.send(**new_message(board.card))
        self._closed_channels.clear(place)
        self._shown[place] = _Shown(new.id, hash(board.card))
        if old:
            await _retire(old)
        await self._pin(place, new)

    async def _forget(self, place: Place) -> None:
        self._shown.pop(place, None)
        self._deletions.pop(place, None)
        await self._table.remember_board(place, None)


async def _edit(message: discord.PartialMessage, card: Card) -> discord.Message | None:
    """None if that message can no longer be the board."""
    try:
        return await message.edit(**edited_message(card))
    except discord.RateLimited:
        return None
    except discord.HTTPException as error:
        if error.code in (MESSAGE_GONE, TOO_OLD_TO_EDIT):
            return None
        raise


async def _retire(message: discord.PartialMessage) -> None:
    """Deleting it unpins it too."""
    with suppress(*UNSENT):
        await message.delete()
