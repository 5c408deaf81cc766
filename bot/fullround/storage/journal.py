"""One channel's state and history, within a transaction."""

from contextlib import suppress
from typing import Any

from cachetools import LRUCache
from sqlalchemy import (
    ColumnElement,
    CursorResult,
    Executable,
    Table,
    and_,
    bindparam,
    delete,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage import codec
from fullround.storage.deletion import erase_channel, erase_oldest
from fullround.storage.history import History, StoredEntry, numbers_in, record_in
from fullround.storage.library import Library
from fullround.storage.locks import lock
from fullround.storage.models import NOBODY, Channel, Entry, EntryStatus, Feed, Place
from fullround.storage.reminders import Reminders
from fullround.storage.saved_sheets import SavedSheets
from fullround.storage.schema import channels, entries, members, servers, states
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import MAX_COMBATANTS, Encounter
from fullround_rules.records import changed
from fullround_rules.systems.presets import DEFAULT_RULES

UNDO_STEPS = 250
KEPT_ENTRIES = 20_000
PRUNE_EVERY = 25
_CACHED_COMBATANTS = 1_000
_LARGEST_INTEGER = 2**31 - 1
_NEW = Encounter(DEFAULT_RULES)


def _here(table: Table) -> ColumnElement[bool]:
    """`Journal._execute` fills in the place."""
    return (table.c.guild == bindparam("at_guild")) & (table.c.channel == bindparam("at_channel"))


# Most commands run these. Building a statement takes as long as running it, so they are built once.
_top = and_(*(states.c[key] == channels.c[key] for key in ("guild", "channel", "depth")))
_APPLIED = select(entries.c.number).where(_here(entries), entries.c.interaction == bindparam("key"))
_MEMBER = select(members).where(_here(members), members.c.user_id == bindparam("user"))
_its_entry = and_(
    *(entries.c[key] == states.c[key] for key in ("guild", "channel")),
    entries.c.number == states.c.entry,
)
_CHANNEL = (
    select(channels, states.c.entry, states.c.body, entries.c.body.label("record"))
    .add_columns(
        _APPLIED.correlate(None).exists().label("applied"), _MEMBER.exists().label("member")
    )
    .outerjoin(states, _top)
    .outerjoin(entries, _its_entry)
    .where(_here(channels))
)
"""One statement, since each costs several switches of thread while other channels wait to write."""
_SET_CHANNEL = update(channels).where(_here(channels))
_ENTRIES = select(*(entries.c[name] for name in StoredEntry._fields)).where(_here(entries))
_ENTRY = _ENTRIES.where(entries.c.number == bindparam("which"))
_LATEST = _ENTRIES.where(entries.c.number <= bindparam("last")).order_by(entries.c.number.desc())
_LATEST = _LATEST.limit(bindparam("most"))
_SINCE = _ENTRIES.where(entries.c.number >= bindparam("first")).order_by(entries.c.number)
_SINCE = _SINCE.limit(bindparam("most"))
_SET_ENTRY = update(entries).where(_here(entries), entries.c.number == bindparam("which"))
_INSERT = {table: insert(table) for table in (channels, entries, states, members)}

StateCache = LRUCache[bytes, Encounter]


def state_cache() -> StateCache:
    """Decoded states by their stored bytes, so that no other process can make one stale."""
    return LRUCache(_CACHED_COMBATANTS, getsizeof=lambda state: 1 + len(state.combatants))


def _text(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))


class Journal:
    def __init__(self, connection: AsyncConnection, place: Place, cache: StateCache) -> None:
        self._connection = connection
        self._place = place
        self._cache = cache
        self.damaged = False
        """Whether `channel` found its state unreadable, and gave an earlier one."""
        self.repeat = False
        """Whether `channel` found that its interaction had been applied before."""
        self._known_member: int | None = None
        self._top: tuple[int, bytes] | None = None
        """The number and record of the entry that made the state, as `channel` found them."""
        self.saved_sheets = SavedSheets(connection)
        self.reminders = Reminders(connection, place)
        self.library = Library(connection)

    async def _execute(self, statement: Executable, **values: object) -> CursorResult[Any]:
        place = {"at_guild": self._place.guild, "at_channel": self._place.channel}
        return await self._connection.execute(statement, place | values)

    async def _insert(self, table: Table, **values: object) -> None:
        await self._connection.execute(_INSERT[table], self._place._asdict() | values)

    async def _delete(self, table: Table, *where: ColumnElement[bool]) -> None:
        await self._execute(delete(table).where(_here(table), *where))

    # Reading

    async def channel(
        self, parent: int | None = None, interaction: str = "", user: int = NOBODY
    ) -> Channel:
        """With nothing stored, a thread has its parent's GMs and rules, and a channel its
        server's rules."""
        row = (await self._execute(_CHANNEL, key=interaction, user=user)).first()
        if row is None:
            if parent is None:
                return Channel(await self._starting_state())
            place = self._place._replace(channel=parent)
            above = await Journal(self._connection, place, self._cache).channel()
            return Channel(Encounter(rules=above.encounter.rules), above.gms)
        self.repeat, self._known_member = bool(row.applied), user if row.member else None
        self._top = (row.entry, row.record) if row.record else None
        try:
            encounter = self._decoded(row.body)
        except codec.Damaged:
            self.damaged, good = True, await self._last_good(row.depth)
            encounter = good[1] if good else _NEW
        gms, top_entry = numbers_in(row.gms), row.entry or 0
        return Channel(encounter, gms, row.last_entry, row.depth, top_entry, row.board, True)

    def _decoded(self, body: bytes) -> Encounter:
        encounter = self._cache[body] = self._cache.get(body) or codec.decode_encounter(body)
        return encounter

    async def _starting_state(self) -> Encounter:
        statement = select(servers.c.body).where(servers.c.guild == self._place.guild)
        if body := await self._connection.scalar(statement):
            with suppress(codec.Damaged):
                return self._decoded(body)
        return _NEW

    async def state(self, depth: int) -> tuple[Encounter, int] | None:
        """The encounter at that depth and the entry that made it, unless it has been pruned."""
        statement = select(states).where(_here(states), states.c.depth == depth)
        row = (await self._execute(statement)).first()
        return (self._decoded(row.body), row.entry) if row else None

    async def _last_good(self, below: int) -> tuple[int, Encounter, int] | None:
        """The depth of the latest state that can be read, and what `state` gives for it."""
        for depth in range(below - 1, max(below - UNDO_STEPS - PRUNE_EVERY, 0) - 1, -1):
            with suppress(codec.Damaged):
                if found := await self.state(depth):
                    return depth, *found
        return None

    async def has_applied(self, interaction: str) -> bool:
        return (await self._execute(_APPLIED, key=interaction)).first() is not None

    async def _entries(self, statement: Executable, **values: object) -> list[StoredEntry]:
        return list(map(StoredEntry._make, await self._execute(statement, **values)))

    async def entry(self, number: int) -> Entry | None:
        found = await self._entries(_ENTRY, which=min(number, _LARGEST_INTEGER))
        return found[0].decoded() if found else None

    async def feed(self, number: int) -> Feed:
        """As that entry left it."""
        if self._top and self._top[0] == number:
            return record_in(self._top[1]).feed
        entry = await self.entry(number)
        return entry.record.feed if entry else Feed()

    async def latest(self, most: int, up_to: int = _LARGEST_INTEGER) -> list[StoredEntry]:
        """Newest first, whatever their status."""
        return await self._entries(_LATEST, most=most, last=up_to)

    async def since(self, first: int, most: int) -> list[StoredEntry]:
        """From that entry on, oldest first, whatever their status."""
        return await self._entries(_SINCE, first=first, most=most)

    async def name_of(self, user: int) -> str | None:
        """The user's name when they last did something here."""
        theirs = _LATEST.where(entries.c.user_id == user)
        found = await self._entries(theirs, most=1, last=_LARGEST_INTEGER)
        return found[0].decoded().record.user_name if found else None

    async def history(self, fight: int, first: int = 0, last: int | None = None) -> History:
        """An entry is filed by the round in which it began, and the fight's start by round 0."""
        # A round opens with the event that closed the one before. A turn can pass over the dying
        # into a further round, so that event's command may have begun one round earlier still.
        spans = [(first - 2, _LARGEST_INTEGER if last is None else last), *[(0, 0)] * (first > 2)]
        counting = _ENTRIES.where(entries.c.fight == fight, entries.c.status == "live")
        found: list[StoredEntry] = []
        for span in spans:
            # No ORDER BY, which would make SQLite walk the channel's whole history.
            found += await self._entries(counting.where(entries.c.round.between(*span)))
        return History(fight, first, last, tuple(sorted(found)))

    async def last_of(self, fight: int) -> Entry | None:
        """The latest change that still counts in that fight."""
        counting = _ENTRIES.where(entries.c.fight == fight, entries.c.status == "live")
        latest = counting.order_by(entries.c.round.desc(), entries.c.number.desc()).limit(1)
        return next((each.decoded() for each in await self._entries(latest)), None)

    async def with_boards_since(self, message: int) -> list[Place]:
        """Every channel whose board is newer than that message, in any server."""
        statement = select(channels.c.guild, channels.c.channel).where(channels.c.board > message)
        return [Place(*row) for row in await self._connection.execute(statement)]

    async def places_of(self, user: int) -> list[Place]:
        """Every channel that holds anything of the user's, in any server."""
        statement = select(members.c.guild, members.c.channel).where(members.c.user_id == user)
        return [Place(*row) for row in await self._connection.execute(statement)]

    # Writing

    async def append(self, before: Channel, after: Channel, entry: Entry, interaction: str) -> None:
        """Write the entry, and push or pop the stack of states to match `after`."""
        if before.stored:
            await self._execute(_SET_CHANNEL, **_columns(after))
        else:
            await self._insert(channels, **_columns(after))
            await self._push(before)
        await self._add_entry(entry, interaction)
        if after.depth > before.depth:
            await self._push(after)
        elif after.depth < before.depth:
            await self._delete(states, states.c.depth > after.depth)
        new_gms = set(after.gms).difference(before.gms if before.stored else ())
        for user in {entry.user, *new_gms}:
            await self._add_member(user)

    async def _add_entry(self, entry: Entry, interaction: str) -> None:
        await self._insert(
            entries,
            number=entry.number,
            interaction=interaction,
            user_id=entry.user,
            status=entry.status,
            fight=entry.fight,
            round=entry.round,
            messages="",
            body=codec.encode_record(entry.record),
        )
        if entry.number % PRUNE_EVERY == 0 and entry.number > KEPT_ENTRIES:
            await self._delete(entries, entries.c.number <= entry.number - KEPT_ENTRIES)

    async def _add_member(self, user: int) -> None:
        if user != self._known_member and not (await self._execute(_MEMBER, user=user)).first():
            await self._insert(members, user_id=user)

    async def _push(self, channel: Channel) -> None:
        body = codec.encode_encounter(channel.encounter)
        self._cache[body] = channel.encounter
        await self._insert(states, depth=channel.depth, entry=channel.top_entry, body=body)
        if channel.depth % PRUNE_EVERY == 0 and channel.depth > UNDO_STEPS:
            await self._delete(states, states.c.depth < channel.depth - UNDO_STEPS)

    async def replace_state(self, depth: int, encounter: Encounter) -> None:
        statement = update(states).where(_here(states), states.c.depth == depth)
        await self._execute(statement, body=codec.encode_encounter(encounter))

    async def rewrite(self, entry: Entry) -> None:
        body = codec.encode_record(entry.record)
        await self._execute(_SET_ENTRY, which=entry.number, body=body)

    async def set_status(self, number: int, status: EntryStatus) -> None:
        await self._execute(_SET_ENTRY, which=number, status=status)

    async def set_messages(self, number: int, messages: tuple[int, ...]) -> None:
        await self._execute(_SET_ENTRY, which=number, messages=_text(messages))

    async def set_board(self, message: int | None) -> None:
        await self._execute(_SET_CHANNEL, board=message)

    async def go_back_to_last_good(self, damaged: Channel) -> tuple[Channel, int | None]:
        """Also returns how many changes that loses: None if it is all of them."""
        good = await self._last_good(damaged.depth)
        depth, encounter, entry = good or (0, _NEW, 0)
        # Old cards may hold any id that the lost commands could have given out.
        unused = encounter.next_id + MAX_COMBATANTS * (damaged.last_entry - entry)
        encounter = changed(encounter, next_id=unused)
        repaired = changed(damaged, encounter=encounter, depth=depth, top_entry=entry)
        await self._delete(states, states.c.depth >= depth)
        lost = update(entries).where(_here(entries), entries.c.number > entry)
        await self._execute(lost.where(entries.c.status == "live"), status="undone")
        await self._push(repaired)
        return repaired, damaged.depth - depth if good else None

    async def set_server_rules(self, rules: Rules) -> None:
        guild, body = self._place.guild, codec.encode_encounter(Encounter(rules))
        # Two of the server's channels can do this at once.
        await lock(self._connection, ~guild)
        await self._connection.execute(delete(servers).where(servers.c.guild == guild))
        await self._connection.execute(insert(servers), {"guild": guild, "body": body})

    # Deleting

    async def erase_oldest(self) -> bool:
        """Call it before `clear`, each time in a new transaction, until it gives False."""
        return await erase_oldest(self._connection, self._place)

    async def clear(self) -> Channel:
        """Delete all but the counts of entries and ids, so that old buttons find nothing new."""
        old = await self.channel()
        if not old.stored:
            return old
        start = changed(await self._starting_state(), next_id=old.encounter.next_id)
        empty = Channel(start, last_entry=old.last_entry, board=old.board, stored=True)
        await erase_channel(self._connection, self._place)
        self._known_member = None
        await self._insert(channels, board=old.board, **_columns(empty))
        await self._push(empty)
        return empty


def _columns(channel: Channel) -> dict[str, Any]:
    return {"gms": _text(channel.gms), "last_entry": channel.last_entry, "depth": channel.depth}
