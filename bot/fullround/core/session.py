"""What a handler is given: one caller in one channel, within a transaction."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from fullround.core.feed import following
from fullround.core.name_lookup import NameLookup
from fullround.core.request import Caller, Progress, Request
from fullround.core.saved_gear import mark_spent
from fullround.core.size_limits import check_growth
from fullround.presentation.card_layout import tell
from fullround.presentation.reply import Reply
from fullround.presentation.secrecy import Viewer
from fullround.storage.database import Database
from fullround.storage.journal import Journal
from fullround.storage.models import Channel, CommandRecord, Entry, EntryStatus, Feed, Redo
from fullround_rules.dice.source import Die, RolledDie, TableDice
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import NotAllowed
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Event, Narrated
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed
from fullround_rules.systems import open_scene

Later = Callable[[Progress], Awaitable[Reply]]
"""A handler returns one of these to finish after the commit, in transactions of its own."""
Handler = Callable[["Session", Any], Awaitable[Reply | Later]]
Narrate = Callable[[int, str, str], Awaitable[str | None]]
"""Given a server, instructions and facts, a language model's answer."""


def then(outcome: Reply | Later, finish: Callable[[Reply], Reply]) -> Reply | Later:
    """Changes a reply, whether it is ready or still to come."""
    if isinstance(outcome, Reply):
        return finish(outcome)

    async def later(progress: Progress) -> Reply:
        return finish(await outcome(progress))

    return later


def finished(scene: Scene, user_name: str, command: str) -> tuple[Encounter, CommandRecord]:
    assert isinstance(scene.dice, TableDice)
    encounter, events = scene.finish()
    dice = tuple(scene.dice.rolled)
    return encounter, CommandRecord(user_name, command, events, dice, scene.dice.spare)


@dataclass(frozen=True)
class Command:
    request: type[Request]
    handler: Handler


@dataclass(frozen=True)
class Services:
    """What all sessions share."""

    database: Database
    die: Die
    commands: Mapping[str, Command]
    with_posts: Callable[["Session", Reply | Later], Awaitable[Reply | Later]]
    narrate: Narrate | None = None


class Session(NameLookup):
    def __init__(
        self, services: Services, caller: Caller, journal: Journal, channel: Channel
    ) -> None:
        super().__init__(caller, channel)
        self.services = services
        self.journal = journal
        self.command = ""
        self.interaction = caller.interaction
        self.guest: Sheet | None = None
        """Away from a table, the saved character that attacks."""
        self.stale_posts: set[int] = set()
        """Those that this command may have changed."""
        self._feed: Feed | None = None
        self._told: tuple[Encounter, Sequence[Event], list[str]] | None = None

    @classmethod
    async def load(cls, services: Services, caller: Caller, journal: Journal) -> "Session":
        channel = await journal.channel(caller.parent, caller.interaction, caller.user)
        session = cls(services, caller, journal, channel)
        no_foes = all(c.owner is not None for c in session.encounter.combatants)
        if caller.in_private_thread and no_foes and not session.is_gm:
            session.gms_absent = not any([await journal.name_of(gm) for gm in session.gms])
        return session

    @asynccontextmanager
    async def reopened(self) -> AsyncIterator["Session"]:
        """For a `Later`: this command's session, in a new transaction."""
        async with self.services.database.writing(self.caller.place) as journal:
            session = await self.load(self.services, self.caller, journal)
            session.command, session.interaction = self.command, self.interaction
            yield session

    def scene(self, dice: str | None = None, kept: tuple[RolledDie, ...] = ()) -> Scene:
        if dice and not (self.is_gm or self.encounter.rules.manual_dice):
            raise NotAllowed(
                "The GM has switched off dice entered by hand. Leave out the dice option."
            )
        return open_scene(
            self.encounter, TableDice(self.services.die, dice or "", kept), self.is_gm
        )

    def finish(self, scene: Scene) -> tuple[Encounter, CommandRecord]:
        return finished(scene, self.caller.name, self.command)

    async def record(self, scene: Scene) -> Entry:
        return await self.push(*self.finish(scene))

    async def record_for_amending(
        self, scene: Scene, request: Request, actor: int | None, fellows: Sequence[Request] = ()
    ) -> Entry:
        """With the request's options and its group's, so that /amend can run it again."""
        options, caller = request.model_dump(exclude_defaults=True, exclude={"dice"}), self.caller
        # Kept only as an event, so that there is one copy for /forget to find.
        if actor and (line := options.pop("say", None)):
            scene.emit(Narrated("say", line, caller.user, scene.who(actor)))
        if actor and (acting := self.encounter.find(actor)):
            options["by"] = acting.name
        redo = Redo(
            options, self.channel.depth, caller.user, caller.name, self.is_gm, request.command
        )
        others = tuple((each.command, each.model_dump(exclude_defaults=True)) for each in fellows)
        encounter, record = self.finish(scene)
        return await self.push(encounter, changed(record, redo=changed(redo, fellows=others)))

    def told(self, events: Sequence[Event]) -> list[str]:
        """For the channel. The new change is told once, for the feed, its card and its post."""
        if self._told and self._told[0] is self.encounter and self._told[1] == events:
            return self._told[2]
        return tell(events, self.audience)

    async def feed(self) -> Feed:
        if self._feed is None:
            self._feed = await self.journal.feed(self.channel.top_entry)
        return self._feed

    async def feed_after(self, encounter: Encounter, record: CommandRecord) -> Feed:
        """If that were the next entry."""
        lines, number = tell(record.events, Viewer(encounter)), self.channel.last_entry + 1
        self._told, size = (encounter, record.events, lines), sum(len(line) + 1 for line in lines)
        return following(await self.feed(), number, record, size, self.encounter, encounter)

    async def move_feed(self, new: Feed) -> None:
        old, self._feed = await self.feed(), new
        self.stale_posts |= old.with_buttons ^ new.with_buttons | {old.post, new.post}
        if old.result != new.result:
            self.stale_posts |= {old.result, new.result}

    async def push(
        self,
        encounter: Encounter,
        record: CommandRecord,
        feed: Feed | None = None,
        round_number: int | None = None,
    ) -> Entry:
        """A change that undo can take back. A fix gives the feed and round of what it replaces."""
        check_growth(self.encounter, encounter)
        number, depth = self.channel.last_entry + 1, self.channel.depth + 1
        feed = feed or await self.feed_after(encounter, record)
        await self.move_feed(feed)
        after = changed(self.channel, encounter=encounter, depth=depth, top_entry=number)
        return await self.append(after, changed(record, feed=feed), "live", round_number)

    async def note(self, text: str = "") -> Entry:
        """A line for the log, which also stops a repeated interaction applying twice."""
        return await self.append(
            self.channel, CommandRecord(self.caller.name, self.command, note=text)
        )

    async def append(
        self,
        after: Channel,
        record: CommandRecord,
        status: EntryStatus = "note",
        round_number: int | None = None,
    ) -> Entry:
        before, number = self.channel, self.channel.last_entry + 1
        if after.encounter.next_id < before.encounter.next_id:
            # Cards and menus hold combatants' ids, so an id that an undo frees must not be reused.
            kept = changed(after.encounter, next_id=before.encounter.next_id)
            after = changed(after, encounter=kept)
            if after.depth < before.depth:
                await self.journal.replace_state(after.depth, kept)
        fight = after.encounter.fight if before.encounter.round or after.encounter.round else 0
        began_in = before.encounter.round if round_number is None else round_number
        entry = Entry(number, self.caller.user, status, fight, began_in, record)
        self.channel = changed(after, gms=self.gms, last_entry=number, stored=True)
        await mark_spent(self.journal.saved_sheets, before.encounter, after.encounter)
        await self.journal.append(before, self.channel, entry, self.interaction)
        return entry
