"""Every interaction's way: to the table, back through the sender, then the follow-up work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from time import monotonic

import discord
from cachetools import FIFOCache

from fullround.core.request import Progress, Source
from fullround.discord_ui.background_tasks import BackgroundTasks
from fullround.discord_ui.boards import Boards
from fullround.discord_ui.callers import (
    RemoteFile,
    caller_of,
    downloaded,
    is_away,
    option_value,
    place_of,
)
from fullround.discord_ui.closed_channels import ClosedChannels, how_to_mend
from fullround.discord_ui.errors import UNSENT
from fullround.discord_ui.messages import new_message
from fullround.discord_ui.permissions import missing_to_post
from fullround.discord_ui.post_messages import PostMessages
from fullround.discord_ui.posts import Posts
from fullround.discord_ui.rate_limit import BURST, PER_SECOND, Throttle
from fullround.discord_ui.reminders import Reminders
from fullround.discord_ui.reply_order import PlaceInLine
from fullround.discord_ui.sender import Sender
from fullround.discord_ui.timeouts import Timeouts
from fullround.presentation.cards import refusal_card
from fullround.presentation.reply import Card, Choice, Reply
from fullround.presentation.text import listed
from fullround.storage.models import Place
from fullround.table import OnChange, Table, refused
from fullround_rules.errors import Refusal

log = logging.getLogger(__name__)

Ask = Callable[[Progress, OnChange], Awaitable[Reply]]

_REMEMBERED_INTERACTIONS = 5_000
_BUSY = 3
"""Unanswered interactions at which boards give way."""
_SWAMPED = 30
"""Interactions in flight at which the storing of message ids gives way too."""
_TOO_FAST = (
    f"That is too fast: the limit is {BURST} commands at once, then {PER_SECOND} a second. "
    "Nothing was changed."
)
_STOPPING = "I am restarting, and nothing was changed. Try again in a moment."
_CUT_SHORT = "I was restarted before I could finish. /encounter log shows what counted."
_BROKEN = "Something went wrong on my side, and it is logged. /encounter log shows what counted."


class InteractionHandler:
    def __init__(self, client: discord.Client, table: Table, timeouts: Timeouts) -> None:
        self._table = table
        self._timeouts = timeouts
        self._background = BackgroundTasks()
        self._client = client
        self._closed_channels = ClosedChannels(timeouts.refused)
        self._last_replies: dict[Place, asyncio.Event] = {}
        self.posts = Posts(
            PostMessages(
                client, table, self._background, timeouts, self._closed_channels, self._swamped
            )
        )
        self.boards = Boards(
            client, table, self._background, timeouts, self._closed_channels, self._busy
        )
        self._senders: set[Sender] = set()
        self.reminders = Reminders(client, table, self.posts, self._background, timeouts)
        self.command_ids: dict[str, int] = {}
        self._throttle = Throttle()
        self._seen: FIFOCache[int, None] = FIFOCache(_REMEMBERED_INTERACTIONS)
        self._warned: set[Place] = set()
        self._closed = False

    async def command(
        self, interaction: discord.Interaction, name: str, options: Mapping[str, object]
    ) -> None:
        async def ask(progress: Progress, on_change: OnChange) -> Reply:
            given = {
                name: await option_value(interaction.client, value)
                for name, value in options.items()
                if value is not None
            }
            return await self._table.run(caller_of(interaction), name, given, progress, on_change)

        await self._serve(interaction, ask)

    async def press(
        self,
        interaction: discord.Interaction,
        control: str,
        value: str | None,
        file: RemoteFile | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> None:
        async def ask(progress: Progress, on_change: OnChange) -> Reply:
            upload = await downloaded(interaction.client, file) if file else None
            caller = caller_of(interaction)
            return await self._table.press(
                caller, control, value, upload, progress, answers, on_change
            )

        await self._serve(interaction, ask)

    async def suggest(
        self, interaction: discord.Interaction, source: Source, typed: str
    ) -> list[Choice]:
        try:
            filled = dict(iter(interaction.namespace))
            return await self._table.suggest(caller_of(interaction), source, typed, filled)
        except Exception:
            log.exception("Autocomplete failed in channel %s", interaction.channel_id)
            return []

    async def refuse(self, interaction: discord.Interaction, reason: str) -> None:
        await self._sender(interaction).send(refused(Refusal(reason)))

    async def close(self) -> None:
        """Takes nothing new, and finishes what is in flight."""
        self._closed = True
        self.reminders.stop()
        await self._background.finish(self._timeouts.shutdown)

    def _busy(self) -> bool:
        return sum(sender.unanswered for sender in self._senders) >= _BUSY

    def _swamped(self) -> bool:
        return len(self._senders) >= _SWAMPED

    def _sender(self, interaction: discord.Interaction) -> Sender:
        return Sender(interaction, self._timeouts, self._closed_channels, self.command_ids)

    async def _serve(self, interaction: discord.Interaction, ask: Ask) -> None:
        if self._is_repeat(interaction):
            return
        if self._closed or not self._throttle.allows(interaction.user.id, monotonic()):
            await self.refuse(interaction, _STOPPING if self._closed else _TOO_FAST)
            return
        self._senders.add(sender := self._sender(interaction))
        line = PlaceInLine(self._last_replies, place_of(interaction))
        with self._background.including_this_task():
            try:
                reply = await sender.wait_for(self._answer(ask, sender.progress, line))
                await self._deliver(interaction, sender, reply)
            except asyncio.CancelledError:
                # Otherwise Discord would show "thinking" for a quarter of an hour.
                await asyncio.wait_for(sender.whisper(refusal_card(Refusal(_CUT_SHORT))), 1)
                raise
            except Exception:
                log.exception("Answering failed in channel %s", interaction.channel_id)
                await sender.send(refused(Refusal(_BROKEN)))
            finally:
                line.leave()
                self._senders.remove(sender)

    async def _answer(self, ask: Ask, progress: Progress, line: PlaceInLine) -> Reply:
        try:
            reply = await ask(progress, line.take)
        except Refusal as refusal:
            return refused(refusal)
        await line.wait(self._timeouts.in_order)
        return reply

    async def catch_up(self, place: Place, now: datetime) -> None:
        """After a crash, which may have come between a command's commit and its reply."""
        self.boards.refresh(place, now)
        post = await self._table.current_post(place)
        if post and not (
            self.posts.messages.of(place, post).message or place in self._last_replies
        ):
            await self.posts.post_afresh(place, post, partial(self._post, place))

    async def _post(self, place: Place, card: Card) -> int | None:
        channel = self._client.get_partial_messageable(place.channel)
        if not self._closed_channels.recent(place):
            with suppress(*UNSENT):
                return (await channel.send(**new_message(card))).id
        return None

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        """The journal stops a repeat from applying, and this stops it from answering first."""
        if interaction.id in self._seen:
            return True
        self._seen[interaction.id] = None
        return False

    async def _deliver(
        self, interaction: discord.Interaction, sender: Sender, reply: Reply
    ) -> None:
        place = place_of(interaction)
        if is_away(interaction):
            await sender.send(reply)
            return
        if reply.board == "repost":
            self._closed_channels.clear(place)
        if reply.posts:
            typed = interaction.type is discord.InteractionType.application_command
            if board := await self.posts.deliver(place, sender, reply, typed):
                self.boards.adopt(place, board, reply.new_board)
            for retelling in reply.retellings:
                self._background.start(self.posts.retell(place, reply, retelling))
        else:
            await sender.send(reply)

        async def tell_if_refused() -> None:
            if self._closed_channels.is_news(place):
                advice = Refusal(how_to_mend(interaction.channel), "/encounter show repost:true")
                await sender.whisper(refusal_card(advice))

        await tell_if_refused()
        # A refused tap may have come from a card that a crash left behind the fight.
        if interaction.message and not (reply.ok or missing_to_post(interaction)):
            await self.catch_up(place, interaction.created_at)
        if not reply.board:
            return
        repost = reply.board == "repost"
        if not (missing := missing_to_post(interaction)):
            self._warned.discard(place)
            self.boards.refresh(place, interaction.created_at, repost, tell_if_refused)
        elif repost or place not in self._warned:
            self._warned.add(place)
            reason = f"I can't keep a board here without {listed(missing)}."
            await sender.whisper(refusal_card(Refusal(reason, "/encounter show")))
