"""The way in for every front end. A command is lock, load, rules, save and reply."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from fullround.cogs.posts.changed_posts import current_post, with_posts
from fullround.cogs.posts.reminders import reminder, schedule_reminder
from fullround.cogs.privacy.retention import Retention
from fullround.cogs.registry import BUTTONS, COMMANDS, CONTROLS, SUGGESTIONS
from fullround.core.autocomplete import Typing, suggest
from fullround.core.dispatch import dispatch
from fullround.core.forms import CommandForm, Drafts
from fullround.core.repair import repair
from fullround.core.request import USERS_DATA, Caller, Press, Progress, Request, Source, Upload
from fullround.core.secret_options import has_secret_options
from fullround.core.session import Later, Narrate, Services, Session
from fullround.presentation.board import board_card
from fullround.presentation.cards import refusal_card
from fullround.presentation.controls import decode
from fullround.presentation.reply import Card, Choice, Post, Reply
from fullround.presentation.secrecy import Viewer
from fullround.storage.database import Database
from fullround.storage.journal import Journal
from fullround.storage.models import NO_CHANNEL, NOBODY, Channel, Place
from fullround_rules.dice.source import Die
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.state import Encounter

log = logging.getLogger(__name__)

OnChange = Callable[[], None]
"""Called as soon as a change to the posts is committed, so that replies can be sent in order."""


@dataclass(frozen=True)
class Board:
    card: Card
    message: int | None
    running: bool
    """False once the fight is over, when the message should be retired."""


@dataclass
class _Extras:
    """What a reply needs besides, whether the command is done at once, later or never."""

    notice: Card | None = None
    private: bool = False
    has_posts: bool = False


async def _silently(_: str) -> None:
    """For a front end that shows no progress."""


def refused(refusal: Refusal) -> Reply:
    return Reply(private=[refusal_card(refusal)], ok=False)


class Table:
    def __init__(
        self,
        database: Database,
        die: Die,
        clock: Callable[[], float] = time.time,
        narrate: Narrate | None = None,
    ) -> None:
        self._clock = clock
        self._database = database
        self._services = Services(database, die, COMMANDS, with_posts, narrate)
        self._drafts = Drafts()
        self._queues: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()
        self.retention = Retention(database)

    async def run(
        self,
        caller: Caller,
        command: str,
        options: Mapping[str, object],
        progress: Progress = _silently,
        on_change: OnChange | None = None,
    ) -> Reply:
        """Never raises. Whatever the reply says has been committed."""
        kind = COMMANDS[command].request
        example = kind.example if options else None
        return await self._answer(
            caller, partial(kind.of, dict(options)), progress, on_change, example
        )

    async def press(
        self,
        caller: Caller,
        control: str,
        value: str | None = None,
        file: Upload | None = None,
        progress: Progress = _silently,
        answers: Mapping[str, str] | None = None,
        on_change: OnChange | None = None,
    ) -> Reply:
        """A button, a choice from a menu, or a form with its answers and file."""
        try:
            pressed = decode(control, CONTROLS)
        except Refusal as refusal:
            return refused(refusal)

        def request() -> Request:
            if isinstance(pressed, CommandForm) and (answers is not None or file):
                return pressed.request(COMMANDS, answers or {}, file)
            return Press.of({"control": pressed, "value": value, "answers": answers})

        reply = await self._answer(replace(caller, tapped=True), request, progress, on_change)
        if answers is not None and reply.ok:
            reply.replaces = True
        return self._drafts.after(caller, pressed, answers or {}, reply)

    async def _answer(
        self,
        caller: Caller,
        parse: Callable[[], Request],
        progress: Progress,
        on_change: OnChange | None,
        example: str | None = None,
    ) -> Reply:
        """`example` goes with a refusal that has none of its own."""
        extras, saved = _Extras(), False
        try:
            request = parse()
            async with self._queue(caller, request):
                await request.read_files(progress)
                # Shielded, because a command that is cancelled part-way has often committed.
                outcome = await asyncio.shield(self._transact(caller, request, extras))
                saved = not request.reads_only
                if on_change and extras.has_posts:
                    on_change()
                reply = outcome if isinstance(outcome, Reply) else await outcome(progress)
        except Refusal as refusal:
            if not isinstance(refusal, NotAllowed):
                refusal.example = refusal.example or example
            reply = refused(refusal)
        except Exception:
            log.exception("A command failed in channel %s", caller.channel)
            fate = "It was saved: see /encounter log." if saved else "Nothing was changed."
            reply = refused(Refusal(f"Something went wrong on my side, and it is logged. {fate}"))
        if extras.notice:
            reply.public, reply.board = [*reply.public, extras.notice], reply.board or "refresh"
        reply.secret_options = extras.private
        return reply

    def _queue(self, caller: Caller, request: Request) -> AbstractAsyncContextManager[object]:
        """One slow job of a kind for each user, so that nobody can take every worker."""
        queue = USERS_DATA if request.has_files_to_read else request.queue
        return (
            self._queues.setdefault((caller.user, queue), asyncio.Lock())
            if queue
            else nullcontext()
        )

    async def _transact(self, caller: Caller, request: Request, extras: _Extras) -> Reply | Later:
        opening = self._database.reading if request.reads_only else self._database.writing
        async with opening(caller.place) as journal:
            session = await Session.load(self._services, caller, journal)
            if journal.repeat:
                return Reply(repeat=True)
            if not journal.damaged:
                return await self._play(session, request, extras)
        # In a transaction of its own, which a refusal does not take back.
        async with self._database.writing(caller.place) as journal:
            extras.notice = await repair(journal)
        if request.command == "undo":
            # The change that /undo was meant for has just been lost.
            return Reply()
        return await self._transact(caller, request, extras)

    async def _play(self, session: Session, request: Request, extras: _Extras) -> Reply | Later:
        before = session.channel
        if isinstance(request, Press):
            session.command = request.command
            outcome = await BUTTONS[type(request.control)](session, request.control, request)
        else:
            extras.private = has_secret_options(session, request)
            outcome = await dispatch(session, request)
        await schedule_reminder(session, before, int(self._clock()))
        extras.has_posts = bool(session.stale_posts)
        return await with_posts(session, outcome)

    async def suggest(
        self, caller: Caller, source: Source, typed: str, options: Mapping[str, object]
    ) -> list[Choice]:
        """`options` are those filled in so far."""
        async with self._database.reading(caller.place) as journal:
            session = await Session.load(self._services, caller, journal)
            return await suggest(session, source, SUGGESTIONS[source], Typing(typed, options))

    async def _channel(self, place: Place) -> Channel:
        async with self._database.reading(place) as journal:
            return await journal.channel()

    async def _session_of_nobody(self, place: Place, journal: Journal) -> Session:
        return await Session.load(
            self._services, Caller(NOBODY, "", *place, interaction=""), journal
        )

    async def encounter(self, place: Place) -> Encounter:
        """The operator's view, which hides nothing."""
        return (await self._channel(place)).encounter

    async def board(self, place: Place) -> Board:
        channel = await self._channel(place)
        card = board_card(Viewer(channel.encounter))
        return Board(card, channel.board, channel.encounter.round > 0)

    async def board_message(self, place: Place) -> int | None:
        return (await self._channel(place)).board

    async def remember_board(self, place: Place, message: int | None) -> None:
        async with self._database.writing(place) as journal:
            await journal.set_board(message)

    async def stalled(self) -> list[Place]:
        """Channels whose reminder is due, in any server."""
        async with self._database.reading(NO_CHANNEL) as journal:
            return await journal.reminders.due_anywhere(int(self._clock()))

    async def take_reminder(self, place: Place) -> Post | None:
        """A reminder is handed out once, and then counts as sent."""
        async with self._database.writing(place) as journal:
            if not await journal.reminders.take(int(self._clock())):
                return None
            return await reminder(await self._session_of_nobody(place, journal))

    async def retry_reminder(self, place: Place, post: Post, seconds: int) -> None:
        """For a reminder that could not be sent, unless its turn has passed since."""
        async with self._database.writing(place) as journal:
            session = await self._session_of_nobody(place, journal)
            if (await session.feed()).turn <= post.as_of and session.encounter.round:
                await journal.reminders.set(int(self._clock()) + seconds)

    async def current_post(self, place: Place) -> Post | None:
        async with self._database.reading(place) as journal:
            return await current_post(await self._session_of_nobody(place, journal))

    async def with_boards_since(self, message: int) -> list[Place]:
        async with self._database.reading(NO_CHANNEL) as journal:
            return await journal.with_boards_since(message)

    async def remember_messages(self, place: Place, posts: Mapping[int, tuple[int, ...]]) -> None:
        async with self._database.writing(place) as journal:
            for number, messages in posts.items():
                await journal.set_messages(number, messages)
