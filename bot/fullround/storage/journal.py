"""One channel's state and history, within a transaction."""

import secrets
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from itertools import accumulate, compress
from typing import Any, Protocol, TypeVar

from fullround.storage import anonymising as scrubbing
from fullround.storage import codec, queries
from fullround.storage.anonymising import Scrubbed
from fullround.storage.cache import Cached, StateCache
from fullround.storage.connection import Query, Row, Statements
from fullround.storage.deletion import erase_channel, erase_oldest
from fullround.storage.history import History, body_of, entry_of, numbers_in
from fullround.storage.library import Library
from fullround.storage.models import Channel, Entry, EntryStatus, Place
from fullround.storage.reminders import Reminders
from fullround.storage.saved_sheets import SavedSheets
from fullround_rules.combat.events import Event
from fullround_rules.combat.settings import Rules
from fullround_rules.combat.state import MAX_COMBATANTS, Encounter
from fullround_rules.records import changed

UNDO_STEPS = 250
KEPT_ENTRIES = 20_000
PRUNE_EVERY = 25
_RECENT_BYTES = 80_000
_LARGEST_INTEGER = 2**31 - 1
_NO_STAMP = -1

T = TypeVar("T")
E = TypeVar("E", bound=Event)
Work = Callable[["Journal"], Coroutine[Any, Any, T]]


class Transactions(Protocol):
    def writing(self, place: Place, /) -> AbstractAsyncContextManager["Journal"]: ...

    def reading(self, place: Place, /) -> AbstractAsyncContextManager["Journal"]: ...

    async def drafting(self, place: Place, work: Work[T], /) -> T: ...


def _text(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))


class Journal:
    def __init__(
        self, connection: Statements, place: Place, cache: StateCache, database: Transactions
    ) -> None:
        self._connection = connection
        self._place = place
        self._key = {"guild": place.guild, "channel": place.channel}
        self._cache = cache
        self._current: Cached | None = None
        self.damaged = False
        """Whether `channel` found its state unreadable, and gave an earlier one."""
        self.saved_sheets = SavedSheets(connection)
        self.reminders = Reminders(connection, place)
        self.library = Library(connection)
        self._database = database
        self.writing, self.reading = database.writing, database.reading
        self.drafting = database.drafting
        """Each opens another transaction. Use them only once this one is over."""

    async def _read(self, query: Query, **values: object) -> Sequence[Row]:
        return await self._connection.read(query, values | self._key)

    async def _write(self, query: Query, **values: object) -> None:
        await self._connection.write(query, values | self._key)

    # Reading

    async def channel(self, parent: int | None = None) -> Channel:
        """A thread with nothing stored starts with its parent's GMs and rules.

        A channel starts with its server's rules.
        """
        return (await self.channel_and_repeat(parent, None))[0]

    async def channel_and_repeat(
        self, parent: int | None, interaction: str | None
    ) -> tuple[Channel, bool]:
        """`channel` and `has_applied`, which every change needs, in one round trip."""
        cached = self._cache.get(self._place)
        known = cached.stamp if cached else _NO_STAMP
        rows = await self._read(queries.CHANNEL, cached=known, interaction=interaction)
        if not rows:
            if parent is None:
                return Channel(await self._starting_state()), False
            place = Place(self._place.guild, parent)
            above = await Journal(self._connection, place, self._cache, self._database).channel()
            return Channel(Encounter(rules=above.encounter.rules), above.gms), False
        gms, last_entry, depth, board, stamp, top_entry, body, repeat = rows[0]
        if not cached or cached.stamp != stamp or top_entry is None:
            try:
                cached = Cached(stamp, codec.decode_encounter(body))
                self._cache.put(self._place, cached)
            except codec.Damaged:
                self.damaged, good = True, await self._last_good(depth)
                cached = Cached(_NO_STAMP, good[1] if good else Encounter())
        self._current = cached
        gms, top_entry = numbers_in(gms), top_entry or 0
        found = Channel(cached.encounter, gms, last_entry, depth, top_entry, board, True)
        return found, bool(repeat)

    async def _starting_state(self) -> Encounter:
        rows = await self._read(queries.SERVER_RULES)
        with suppress(codec.Damaged):
            return codec.decode_encounter(rows[0][0]) if rows else Encounter()
        return Encounter()

    async def state(self, depth: int) -> tuple[Encounter, int] | None:
        """The encounter at that depth and the entry that made it, unless it has been pruned."""
        rows = await self._read(queries.STATE, depth=depth)
        return (codec.decode_encounter(rows[0][0]), rows[0][1]) if rows else None

    async def _last_good(self, below: int) -> tuple[int, Encounter, int] | None:
        """The depth of the latest state that can be read, and what `state` gives for it."""
        for depth in range(below - 1, max(below - UNDO_STEPS - PRUNE_EVERY, 0) - 1, -1):
            with suppress(codec.Damaged):
                if found := await self.state(depth):
                    return depth, *found
        return None

    async def has_applied(self, interaction: str) -> bool:
        return bool(await self._read(queries.APPLIED, interaction=interaction))

    async def entry(self, number: int) -> Entry | None:
        rows = await self._read(queries.ENTRY, number=min(number, _LARGEST_INTEGER))
        return entry_of(rows[0]) if rows else None

    async def latest(self, most: int) -> list[Entry]:
        """Oldest first, whatever their status."""
        return [entry_of(row) for row in reversed(await self._read(queries.LATEST, most=most))]

    async def newest_first(self, most: int) -> Iterator[Entry]:
        """Each is decoded when it is reached, which may be after the transaction."""
        return map(entry_of, await self._read(queries.LATEST, most=most))

    async def recent(self, most: int) -> Iterator[Entry]:
        """As `newest_first`, but it stops short of more than the event loop should decode."""
        rows = await self._read(queries.RECENT, most=most)
        sizes = accumulate(len(body_of(row)) for row in rows)
        return map(entry_of, compress(rows, (size <= _RECENT_BYTES for size in sizes)))

    async def latest_events(self, kind: type[E], entries: int) -> Iterator[tuple[Entry, E]]:
        """Those in the last entries, newest first. Entries that have none are not decoded."""
        return (
            (entry, event)
            for entry in await self._holding(b'["%s",' % kind.tag.encode(), entries)
            for event in reversed(entry.record.events)
            if isinstance(event, kind)
        )

    async def latest_made_at(self, depth: int, entries: int) -> Entry | None:
        """The last attack, spell or amendment that began from the state at that depth."""
        found = await self._holding(b'"base":%d,' % depth, entries)
        return next((e for e in found if e.record.redo and e.record.redo.base == depth), None)

    async def _holding(self, text: bytes, most: int) -> Iterator[Entry]:
        rows = await self._read(queries.LATEST, most=most)
        return (entry_of(row) for row in rows if codec.may_hold(body_of(row), text))

    async def name_of(self, user: int) -> str | None:
        """As it was when they last did something here."""
        rows = await self._read(queries.LATEST_BY, user_id=user, most=1)
        return entry_of(rows[0]).record.user_name if rows else None

    async def history(self, fight: int, first: int = 0, last: int | None = None) -> History:
        """Of these rounds. An entry is filed by the round in which it began: `start` by round 0."""
        # A round opens with the event that closed the one before. A turn can pass over the dying
        # into a further round, so that event's command may have begun one round earlier still.
        end = _LARGEST_INTEGER if last is None else last
        rows = [*await self._read(queries.ROUNDS, fight=fight, first=first - 2, last=end)]
        if first > 2:
            rows += await self._read(queries.ROUNDS, fight=fight, first=0, last=0)
        return History(fight, first, last, tuple(map(tuple, rows)))

    # Writing

    async def append(self, before: Channel, after: Channel, entry: Entry, interaction: str) -> None:
        """Write the entry, and push or pop the stack of states to match `after`."""
        known = self._current or Cached(_NO_STAMP, before.encounter)
        stamp = await self._set_channel(after, new=not before.stored)
        if not before.stored:
            await self._push(before)
        await self._add_entry(entry, interaction)
        if after.depth > before.depth:
            await self._push(after)
        elif after.depth < before.depth:
            await self._write(queries.DROP_STATES_ABOVE, depth=after.depth)
        newcomers = {entry.user, *after.gms} - known.members
        for user in newcomers:
            await self._write(queries.ADD_MEMBER, user_id=user)
        self._current = Cached(stamp, after.encounter, known.members | newcomers)
        self._cache.put(self._place, self._current)

    async def _set_channel(self, channel: Channel, new: bool = False) -> int:
        stamp = secrets.randbits(63)
        await self._write(
            queries.ADD_CHANNEL if new else queries.SET_CHANNEL,
            gms=_text(channel.gms),
            last_entry=channel.last_entry,
            depth=channel.depth,
            board=channel.board,
            stamp=stamp,
        )
        return stamp

    async def _add_entry(self, entry: Entry, interaction: str) -> None:
        await self._write(
            queries.ADD_ENTRY,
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
            await self._write(queries.DROP_ENTRIES, number=entry.number - KEPT_ENTRIES)

    async def _push(self, channel: Channel) -> None:
        body = codec.encode_encounter(channel.encounter)
        await self._write(
            queries.ADD_STATE, depth=channel.depth, entry=channel.top_entry, body=body
        )
        if channel.depth % PRUNE_EVERY == 0 and channel.depth > UNDO_STEPS:
            await self._write(queries.DROP_STATES_BELOW, depth=channel.depth - UNDO_STEPS)

    async def replace_state(self, depth: int, encounter: Encounter) -> None:
        await self._write(queries.SET_STATE, depth=depth, body=codec.encode_encounter(encounter))

    async def rewrite(self, entry: Entry) -> None:
        body = codec.encode_record(entry.record)
        await self._write(queries.SET_DEED, number=entry.number, user_id=entry.user, body=body)

    async def set_status(self, number: int, status: EntryStatus) -> None:
        await self._write(queries.SET_STATUS, number=number, status=status)

    async def set_messages(self, number: int, messages: tuple[int, ...]) -> EntryStatus | None:
        """Returns the entry's status, which may have changed while its cards were being sent."""
        await self._write(queries.SET_MESSAGES, number=number, messages=_text(messages))
        # Not RETURNING, which the SQLite of some supported systems lacks.
        rows = await self._read(queries.STATUS, number=number)
        return rows[0][0] if rows else None

    async def set_board(self, message: int | None) -> None:
        await self._write(queries.SET_BOARD, board=message)

    async def go_back_to_last_good(self, damaged: Channel) -> tuple[Channel, int | None]:
        """Also returns how many changes that loses: None if it is all of them."""
        good = await self._last_good(damaged.depth)
        depth, encounter, entry = good or (0, Encounter(), 0)
        # Old cards may hold any id that the lost commands could have given out.
        unused = encounter.next_id + MAX_COMBATANTS * (damaged.last_entry - entry)
        encounter = changed(encounter, next_id=unused)
        repaired = changed(damaged, encounter=encounter, depth=depth, top_entry=entry)
        await self._write(queries.DROP_STATES_ABOVE, depth=depth - 1)
        await self._write(queries.UNDO_ENTRIES_AFTER, after=entry)
        await self._push(repaired)
        return repaired, damaged.depth - depth if good else None

    async def set_server_rules(self, rules: Rules) -> None:
        # Two channels can do this at once. Discord gives no user the id of a server.
        await self._connection.lock(~self._place.guild)
        await self._write(queries.DROP_SERVER_RULES)
        await self._write(queries.ADD_SERVER_RULES, body=codec.encode_encounter(Encounter(rules)))

    # Deleting

    async def erase_oldest(self) -> bool:
        """Before `clear`, each time in a transaction of its own, until it gives False."""
        return await erase_oldest(self._connection, self._place)

    async def clear(self) -> Channel:
        """Delete all but the counts of entries and ids, so that old buttons find nothing new."""
        old = await self.channel()
        if not old.stored:
            return old
        start = changed(await self._starting_state(), next_id=old.encounter.next_id)
        empty = Channel(start, last_entry=old.last_entry, board=old.board, stored=True)
        await erase_channel(self._connection, self._place)
        await self._set_channel(empty, new=True)
        await self._push(empty)
        await self._rewritten(empty)
        return empty

    async def places_of(self, user: int) -> list[Place]:
        """Every channel that holds anything of theirs, in any server."""
        return [Place(*row) for row in await self._read(queries.PLACES_IN_ANY_SERVER, user_id=user)]

    async def forget(self, user: int, after: Scrubbed) -> Scrubbed | None:
        """Take a user out of the record, and hand their characters to the GM.

        A long history takes several calls, so that other tables are not kept waiting. This
        returns where to go on from, or None when it is done.
        """
        if further := await scrubbing.scrub_some(self._connection, self._place, user, after):
            return further
        channel = await self.channel()
        await self._write(queries.DROP_MEMBER, user_id=user)
        await self._rewritten(changed(channel, gms=tuple(gm for gm in channel.gms if gm != user)))
        return None

    async def _rewritten(self, channel: Channel) -> None:
        await self._set_channel(channel)
        self._connection.erased = True
        self._current = None
        self._cache.drop(self._place)
