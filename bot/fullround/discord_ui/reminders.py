"""Posting each reminder when it is due. They are stored, so a restart loses and repeats none."""

import asyncio
import logging

import discord

from fullround.discord_ui.background_tasks import BackgroundTasks
from fullround.discord_ui.errors import UNSENT
from fullround.discord_ui.messages import new_message
from fullround.discord_ui.posts import Posts
from fullround.discord_ui.timeouts import Timeouts
from fullround.presentation.reply import Card
from fullround.storage.models import Place
from fullround.table import Table

log = logging.getLogger(__name__)

_RETRY_SECONDS = 600


class Reminders:
    def __init__(
        self,
        client: discord.Client,
        table: Table,
        posts: Posts,
        background: BackgroundTasks,
        timeouts: Timeouts,
    ) -> None:
        self._client = client
        self._table = table
        self._posts = posts
        self._background = background
        self._timeouts = timeouts
        self._watching: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._watching = asyncio.create_task(self._watch())

    def stop(self) -> None:
        if self._watching:
            self._watching.cancel()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self._timeouts.reminders)
            # As a task of its own, so that a shutdown waits for a reminder that has been taken.
            self._background.start(self.send_due())

    async def send_due(self) -> None:
        for place in await self._table.stalled():
            try:
                await self._send(place)
            except Exception:
                log.exception("The reminder in channel %s failed", place.channel)

    async def _send(self, place: Place) -> None:
        post = await self._table.take_reminder(place)
        if post is None:
            return
        channel = self._client.get_partial_messageable(place.channel)

        async def send(card: Card) -> int:
            return (await channel.send(**new_message(card))).id

        try:
            await self._posts.post_afresh(place, post, send)
        except UNSENT as error:
            log.warning("Could not post a reminder in channel %s: %s", place.channel, error)
            # A refusal would only be repeated, but an outage passes.
            if not (isinstance(error, discord.HTTPException) and error.status < 500):
                await self._table.retry_reminder(place, post, _RETRY_SECONDS)
