"""The one way that a reply reaches Discord. It knows how far the interaction has been answered."""

import asyncio
import logging
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import discord

from fullround.discord_ui.callers import is_away, place_of
from fullround.discord_ui.closed_channels import ClosedChannels, is_closed
from fullround.discord_ui.command_mentions import with_mentions
from fullround.discord_ui.errors import ALREADY_ACKNOWLEDGED, EXPIRED, UNSENT, code_of
from fullround.discord_ui.forms import modal_of
from fullround.discord_ui.messages import edited_message, new_message, plain_text
from fullround.discord_ui.permissions import may_attach, missing_to_post
from fullround.discord_ui.timeouts import Timeouts
from fullround.presentation.reply import Card, Form, Reply
from fullround.presentation.text import listed

log = logging.getLogger(__name__)

Stage = Literal["new", "thinking", "updating", "answered", "expired"]
"""`thinking` shows a private placeholder. `updating` holds the message that was tapped."""


_NO_ATTACHING = "Its files are left out: I need the Attach Files permission here."
_UPLOAD_FAILED = "Its files did not reach Discord. Try again."


def _noted(card: Card, note: str) -> Card:
    return replace(card, footer=" · ".join(filter(None, (card.footer, note))))


def _without_files(card: Card, why: str) -> Card:
    return _noted(replace(card, files=()), why)


class Sender:
    def __init__(
        self,
        interaction: discord.Interaction,
        timeouts: Timeouts,
        closed_channels: ClosedChannels,
        command_ids: Mapping[str, int],
    ) -> None:
        self._closed_channels = closed_channels
        self._command_ids = command_ids
        self._interaction = interaction
        self._timeouts = timeouts
        self._stage: Stage = "new"
        self._news = ""
        self._placeholder = False
        """The original response holds nothing that anyone needs."""

    @property
    def _from_private_message(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    # Waiting

    @property
    def unanswered(self) -> bool:
        return self._stage == "new"

    async def progress(self, news: str) -> None:
        """`wait_for` shows the news later, so that work never waits for Discord."""
        self._news = news

    async def wait_for(self, work: Coroutine[Any, Any, Reply]) -> Reply:
        """Keeps the interaction alive for as long as the work takes."""
        task, clock = asyncio.create_task(work), asyncio.get_running_loop().time
        defer_at, shown = clock() + self._timeouts.defer, ""
        try:
            while True:
                await asyncio.wait([task], timeout=self._timeouts.progress)
                if task.done():
                    return task.result()
                if self._stage == "new" and (self._news or clock() >= defer_at):
                    await self._defer()
                if self._stage == "thinking" and self._news != shown and not task.done():
                    shown = self._news
                    with suppress(*UNSENT):
                        await self._interaction.edit_original_response(content=shown)
        finally:
            task.cancel()

    async def _defer(self, in_place: bool = False) -> None:
        """Always privately, because a defer fixes who sees an answer that is not known yet."""
        in_place = in_place or self._from_private_message
        try:
            await self._interaction.response.defer(ephemeral=True, thinking=not in_place)
        except UNSENT as error:
            if code_of(error) != ALREADY_ACKNOWLEDGED:
                self._failed(error)
                return
        self._stage = "updating" if in_place else "thinking"
        self._placeholder = not in_place

    # Sending

    async def send(self, reply: Reply) -> None:
        """A reply that changes no post."""
        if await self.begin(reply):
            for card in reply.public:
                await self.announce(card, reply)
            await self.finish(reply)

    async def begin(self, reply: Reply) -> bool:
        """Sends what is private. False if that was a form, which leaves nothing else to send."""
        if reply.form and await self._open(reply.form):
            return False
        if self._stage == "new" and any(card.files for card in (*reply.private, *reply.public)):
            # An upload on a slow line would outlast the first response's three seconds.
            await self._defer()
        for index, card in enumerate(reply.private):
            in_place = reply.replaces and not index and self._from_private_message
            if not (await self.whisper(card, in_place) or await self._whisper_text_of(card)):
                saved = " It was saved: see `/encounter log`." * (reply.entry is not None)
                await self.whisper(Card(f"⚠️ Discord would not take my answer.{saved}", plain=True))
        return True

    async def acknowledge(self) -> None:
        """Before using the channel, whose rate limit may outlast the first response's deadline."""
        if self._stage == "new":
            await self._defer(in_place=self._interaction.message is not None)

    async def finish(self, reply: Reply) -> None:
        """Leaves neither a placeholder nor a panel that has done its work."""
        if not reply.repeat:
            await self.acknowledge()
        spent = reply.replaces and self._from_private_message and not reply.private
        if self._placeholder or (spent and self._stage != "expired" and not reply.repeat):
            with suppress(*UNSENT):
                await self._interaction.delete_original_response()

    @property
    def tapped(self) -> int | None:
        """The public message that this interaction's own response can still edit."""
        message = self._interaction.message
        return (
            message.id if message and self._stage == "new" and not message.flags.ephemeral else None
        )

    async def update_tapped(self, card: Card) -> bool:
        try:
            await self._interaction.response.edit_message(**edited_message(card))
        except UNSENT as error:
            if code_of(error) != ALREADY_ACKNOWLEDGED:
                self._failed(error)
                return False
        self._stage = "answered"
        return True

    async def _open(self, form: Form) -> bool:
        """Discord opens a form only as the first response, and never from another form."""
        if self._stage != "new" or self._interaction.type is discord.InteractionType.modal_submit:
            return False
        try:
            await self._interaction.response.send_modal(modal_of(form))
        except UNSENT as error:
            self._failed(error)
            return False
        self._stage = "answered"
        return True

    async def whisper(self, card: Card, in_place: bool = False) -> bool:
        """Every route here is private. If none works, the card is dropped."""
        interaction, card = self._interaction, self._within_upload_limit(card)
        linked = replace(card, text=with_mentions(card.text, self._command_ids))
        card = linked if plain_text(linked) else card
        try:
            if self._stage == "expired":
                return False
            if self._stage == "new" and in_place:
                await interaction.response.edit_message(**edited_message(card))
            elif self._stage == "new":
                await interaction.response.send_message(**new_message(card), ephemeral=True)
            elif self._stage == "thinking" or (self._stage == "updating" and in_place):
                await interaction.edit_original_response(**edited_message(card))
                self._placeholder = False
            else:
                await interaction.followup.send(**new_message(card), ephemeral=True)
        except UNSENT as error:
            if code_of(error) != ALREADY_ACKNOWLEDGED:
                self._failed(error)
                return False
        self._stage = "answered"
        return True

    async def _whisper_text_of(self, card: Card) -> bool:
        """After a card has failed, in case its files were the cause."""
        note = _UPLOAD_FAILED if may_attach(self._interaction) else _NO_ATTACHING
        return bool(card.files) and await self.whisper(_without_files(card, note))

    async def announce(self, card: Card, reply: Reply) -> int | None:
        """Returns the id of the new public message."""
        card = self._within_upload_limit(card)
        if card.files and not may_attach(self._interaction):
            card = _without_files(card, _NO_ATTACHING)
        # Anyone can read the options behind a public message that came from the interaction.
        typed = self._interaction.type is discord.InteractionType.application_command
        if typed and (reply.private or reply.secret_options):
            await self.acknowledge()
            routes = [self._through_channel, self._as_follow_up_if_shut_out]
        elif self._from_private_message or self._stage in ("thinking", "expired"):
            # A follow-up would be shown as a reply to a message that nobody else can see.
            await self.acknowledge()
            routes = [self._through_channel, self._through_interaction]
        else:
            routes = [self._through_interaction, self._through_channel]
        for route in routes:
            if (message := await route(card)) is not None:
                return message
        missing = listed(missing_to_post(self._interaction))
        cause = f"I need {missing} here" if missing else "Discord would not let me post it"
        await self.whisper(_noted(replace(card, pings=()), f"Saved, but only you see it: {cause}."))
        return None

    async def _as_follow_up_if_shut_out(self, card: Card) -> int | None:
        """A follow-up is not the command's own reply, and is the only way to reach such a table."""
        shut_out = is_away(self._interaction) or self._closed_channels.recent(
            place_of(self._interaction)
        )
        return await self._through_interaction(card) if shut_out and self._stage != "new" else None

    async def _through_interaction(self, card: Card) -> int | None:
        interaction = self._interaction
        # The first follow-up would replace the private "thinking" message, and be private too.
        if self._stage == "thinking":
            if not await self.whisper(Card("Posting…", plain=True)):
                return None
            self._placeholder = True
        if self._stage == "expired":
            return None
        try:
            if self._stage != "new":
                return (await interaction.followup.send(**new_message(card), wait=True)).id
            message = await self._respond(card)
        except UNSENT as error:
            self._failed(error)
            return None
        self._stage = "answered"
        return message

    async def _respond(self, card: Card) -> int | None:
        try:
            return (await self._interaction.response.send_message(**new_message(card))).message_id
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
            # An attempt that was answered with a 500 got through after all.
            return (await self._interaction.original_response()).id

    async def _through_channel(self, card: Card) -> int | None:
        interaction = self._interaction
        place = place_of(interaction)
        if (
            is_away(interaction)
            or missing_to_post(interaction)
            or self._closed_channels.recent(place)
        ):
            return None
        if self._stage == "expired":
            card = _noted(card, "Discord may say that the command failed, but it counted.")
        channel = interaction.client.get_partial_messageable(place.channel)
        try:
            message = await channel.send(**new_message(card))
        except UNSENT as error:
            log.warning("Could not post in channel %s: %s", channel.id, error)
            if is_closed(error):
                self._closed_channels.note(place)
            return None
        self._closed_channels.clear(place)
        return message.id

    def _within_upload_limit(self, card: Card) -> Card:
        if sum(len(file.content) for file in card.files) <= self._interaction.filesize_limit:
            return card
        return _without_files(card, "The file was too large for Discord.")

    def _failed(self, error: Exception) -> None:
        # Not the error's own text: a network error's may hold the interaction's token.
        cause = str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("Could not answer in channel %s: %s", self._interaction.channel_id, cause)
        if code_of(error) in EXPIRED:
            self._stage = "expired"
