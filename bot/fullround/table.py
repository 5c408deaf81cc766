"""The way in for every front end: a caller and a command, then a reply."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Literal

from fullround.application.controls import PRESS
from fullround.application.pacing import is_crowded
from fullround.application.stalls import no_full_collection
from fullround.cogs.corrections.amend import missed_strikes
from fullround.cogs.privacy.retention import Retention
from fullround.cogs.registry import COMMANDS
from fullround.cogs.turns.reminders import reminder, schedule_reminder
from fullround.core.autocomplete import suggest
from fullround.core.dispatch import dispatch
from fullround.core.repair import repair
from fullround.core.request import Caller, Request, Source, Upload
from fullround.core.secret_options import has_secret_options, kept_private
from fullround.core.session import Command, Later, Progress, Session
from fullround.core.workers import Turns
from fullround.presentation.board import board_card
from fullround.presentation.cards import refusal_card
from fullround.presentation.controls import NextTurn
from fullround.presentation.reply import Card, Choice, Reply, Revision
from fullround.presentation.secrecy import Viewer
from fullround.storage.database import Database
from fullround.storage.journal import Journal
from fullround.storage.models import Place
from fullround_rules.combat.state import Encounter
from fullround_rules.dice.source import Die
from fullround_rules.errors import NotAllowed, Refusal

log = logging.getLogger(__name__)

_REPORT_EVERY = 100
_Unplayed = Literal["damaged", "slow"]


@dataclass(frozen=True)
class Board:
    card: Card
    message: int | None
    running: bool
    """False once the fight is over, when the message should be retired."""
    round: int


@dataclass
class _Extras:
    """What a reply needs besides, whether the command is done at once, later or never."""

    notice: Card | None = None
    private: bool = False
    read: Request | None = None
    """The request, if it holds what was read from a file."""


async def _silently(_: str) -> None:
    """For a front end that shows no progress."""


async def _read_files(request: Request, progress: Progress) -> None:
    loop = asyncio.get_running_loop()

    async def report(read: int) -> None:
        await progress(f"Reading… {read:,} creatures so far")

    def so_far(read: int) -> None:
        if read and read % _REPORT_EVERY == 0:
            asyncio.run_coroutine_threadsafe(report(read), loop)

    await progress("Reading…")
    await request.read_files(so_far)


def refused(refusal: Refusal) -> Reply:
    return Reply(private=[refusal_card(refusal)], ok=False)


class Table:
    def __init__(
        self, database: Database, die: Die, clock: Callable[[], float] = time.time
    ) -> None:
        self._clock = clock
        self._database = database
        self._die = die
        self._turns = Turns()
        self.retention = Retention(database)

    async def run(
        self,
        caller: Caller,
        command: str,
        options: Mapping[str, object],
        progress: Progress = _silently,
    ) -> Reply:
        """Never raises. Whatever the reply says has been committed."""
        return await self._answer(caller, COMMANDS[command], options, progress)

    async def press(
        self,
        caller: Caller,
        control: str,
        value: str | None = None,
        file: Upload | None = None,
        progress: Progress = _silently,
        answers: Mapping[str, str] | None = None,
    ) -> Reply:
        """A button, a choice from a menu, or a form with its text, file or other answers."""
        options = {"control": control, "value": value or None, "file": file, "answers": answers}
        return await self._answer(caller, PRESS, options, progress)

    async def _answer(
        self, caller: Caller, command: Command, options: Mapping[str, object], progress: Progress
    ) -> Reply:
        extras = _Extras()
        with no_full_collection() if options.get("file") else nullcontext():
            reply = await self._attempt(caller, command, options, progress, extras)
            if extras.read:
                await extras.read.drop_files()
        if extras.notice:
            reply.public, reply.board = [*reply.public, extras.notice], reply.board or "refresh"
        return kept_private(reply) if extras.private else reply

    async def _attempt(
        self,
        caller: Caller,
        command: Command,
        options: Mapping[str, object],
        progress: Progress,
        extras: _Extras,
    ) -> Reply:
        saved = False
        try:
            request = command.request.of(dict(options))
            waits = request.takes_turns or options.get("file")
            async with self._turns.of(caller.user, caller.channel) if waits else nullcontext():
                if request.has_files_to_read:
                    await _read_files(request, progress)
                    extras.read = request
                # Shielded, because a command that is cancelled part-way has often committed.
                outcome = await asyncio.shield(self._transact(caller, command, request, extras))
                saved = not request.reads_only
                return outcome if isinstance(outcome, Reply) else await outcome(progress)
        except Refusal as refusal:
            typed = options and command is not PRESS
            if typed and not (refusal.example or isinstance(refusal, NotAllowed)):
                refusal.example = command.request.example
            return refused(refusal)
        except Exception:
            log.exception("/%s failed in channel %s", command.request.command, caller.channel)
            fate = "It was saved: see /encounter log." if saved else "Nothing was changed."
            return refused(Refusal(f"Something went wrong on my side, and it is logged. {fate}"))

    async def _transact(
        self, caller: Caller, command: Command, request: Request, extras: _Extras
    ) -> Reply | Later:
        place = caller.place
        opening = self._database.reading if request.reads_only else self._database.writing

        async def play(journal: Journal, hand_over: bool = False) -> Reply | Later | _Unplayed:
            channel, repeat = await journal.channel_and_repeat(caller.parent, caller.interaction)
            if repeat:
                return Reply(repeat=True)
            if journal.damaged:
                return "damaged"
            if hand_over and (request.is_bulky or is_crowded(channel.encounter)):
                return "slow"
            session = Session(caller, journal, channel, self._die)
            extras.private = command is not PRESS and has_secret_options(session, request)
            outcome = await dispatch(session, command, request)
            await schedule_reminder(session, channel, int(self._clock()))
            return outcome

        async with opening(place) as journal:
            outcome = await play(journal, hand_over=True)
        if outcome == "slow":
            outcome = await self._database.drafting(place, play)
        if not isinstance(outcome, str):
            return outcome
        # In a transaction of its own, which a refusal does not take back.
        async with self._database.writing(place) as journal:
            extras.notice = await repair(journal)
        if request.command == "undo":
            # The change that it was meant for has just been lost.
            return Reply()
        return await self._transact(caller, command, request, extras)

    async def suggest(
        self, caller: Caller, source: Source, typed: str, options: Mapping[str, object]
    ) -> list[Choice]:
        """`options` are those filled in so far."""
        async with self._database.reading(caller.place) as journal:
            session = Session(caller, journal, await journal.channel(caller.parent), self._die)
            return await suggest(session, source, typed, options)

    async def encounter(self, place: Place) -> Encounter:
        """The operator's view, which hides nothing."""
        async with self._database.reading(place) as journal:
            return (await journal.channel()).encounter

    async def board(self, place: Place) -> Board:
        async with self._database.reading(place) as journal:
            channel = await journal.channel()
        viewer = Viewer(channel.encounter)
        crowded = is_crowded(channel.encounter)
        card = await asyncio.to_thread(board_card, viewer) if crowded else board_card(viewer)
        return Board(card, channel.board, channel.encounter.round > 0, channel.encounter.round)

    async def board_message(self, place: Place) -> int | None:
        async with self._database.reading(place) as journal:
            return (await journal.channel()).board

    async def remember_board(self, place: Place, message: int | None) -> None:
        async with self._database.writing(place) as journal:
            await journal.set_board(message)

    async def stalled(self) -> list[Place]:
        """Channels whose reminder is due, in any server."""
        async with self._database.reading(Place(0, 0)) as journal:
            return await journal.reminders.due_anywhere(int(self._clock()))

    async def take_reminder(self, place: Place) -> Card | None:
        """It is handed out once, and counts as sent."""
        async with self._database.writing(place) as journal:
            if not await journal.reminders.take(int(self._clock())):
                return None
            nobody = Caller(0, "", *place, interaction="")
            return await reminder(Session(nobody, journal, await journal.channel(), self._die))

    async def retry_reminder(self, place: Place, card: Card, seconds: int) -> None:
        """For one that could not be sent, unless its turn has passed since."""
        async with self._database.writing(place) as journal:
            turn = NextTurn.of((await journal.channel()).encounter)
            if any(button.control == turn for button in card.buttons):
                await journal.reminders.set(int(self._clock()) + seconds)

    async def remember_messages(
        self, place: Place, cards: Mapping[int, tuple[int, ...]]
    ) -> list[Revision]:
        """Stores each entry's messages, and strikes any that an undo or amend has overtaken."""
        async with self._database.writing(place) as journal:
            overtaken = [
                entry
                for entry, messages in cards.items()
                if await journal.set_messages(entry, messages) != "live"
            ]
            if not overtaken:
                return []
            nobody = Caller(0, "", *place, interaction="")
            session = Session(nobody, journal, await journal.channel(), self._die)
            return [old for entry in overtaken for old in await missed_strikes(session, entry)]
