"""Storage in plain lists, so that tests play real commands with no database.

`tests/storage/test_memory.py` holds it to the real one.
"""

from collections import defaultdict
from contextlib import asynccontextmanager
from copy import copy
from functools import lru_cache

import pytest

from fullround.storage import codec
from fullround.storage.history import History, StoredEntry
from fullround.storage.models import Channel, Feed
from fullround.storage.saved_sheets import SavedSheets
from fullround_rules.model.state import Encounter
from fullround_rules.systems.presets import DEFAULT_RULES


class MemoryDatabase:
    address = None

    def __init__(self):
        self._journals = defaultdict(_Journal)
        self._sheets = _Sheets()

    @asynccontextmanager
    async def writing(self, place):
        """On a copy, which is kept only if nothing is raised."""
        journal = copy(self._journals[place])
        journal.saved_sheets = copy(self._sheets)
        try:
            yield journal
        except AttributeError as error:
            # The bot would answer this as a failed command, which a test might not notice.
            pytest.fail(f"{error}. A test that needs more of storage is marked real_database.")
        self._journals[place], self._sheets = journal, journal.saved_sheets

    reading = writing


class _Sheets:
    def __init__(self):
        self._saved = {}

    async def names(self, owner, collection):
        return [each.name for each in await self.stored(owner, collection)]

    async def stored(self, owner, collection, names=None):
        wanted = names and [name.casefold() for name in names]
        return [
            stored
            for (*shelf, name), stored in sorted(self._saved.items())
            if shelf == [owner, collection] and (not wanted or name in wanted)
        ]

    async def find(self, owner, collection, name):
        return next((each.decoded() for each in await self.stored(owner, collection, [name])), None)

    one = find

    save, prepared, save_prepared = (
        SavedSheets.save,
        SavedSheets.prepared,
        SavedSheets.save_prepared,
    )

    async def delete(self, owner, shelf, names):
        gone = {(owner, shelf, name.casefold()) for name in names}
        self._saved = {key: stored for key, stored in self._saved.items() if key not in gone}

    async def _put(self, owner, shelf, bodies):
        self._saved = self._saved | {
            (owner, shelf, name.casefold()): codec.StoredSheet(name, body) for name, body in bodies
        }


class _Entry(StoredEntry):
    """An entry never changes, so a log that is read again and again is decoded once."""

    decoded = lru_cache(1_000)(StoredEntry.decoded)


class _NoReminders:
    async def set(self, due):
        pass

    postpone = set


class _EmptyLibrary:
    async def names(self):
        return []

    async def load(self, key):
        return None

    async def search(self, start, most):
        return []


class _Journal:
    """Each write replaces a whole container, so a shallow copy is a transaction."""

    damaged = False
    reminders = _NoReminders()
    library = _EmptyLibrary()

    def __init__(self):
        self._channel = Channel(Encounter(DEFAULT_RULES))
        self._states = ((self._channel.encounter, 0),)
        self._entries = ()
        self._interactions = frozenset()

    async def channel(self, parent=None, interaction="", user=0):
        self.repeat = interaction in self._interactions
        return self._channel

    async def state(self, depth):
        return self._states[depth] if 0 <= depth < len(self._states) else None

    async def has_applied(self, interaction):
        return interaction in self._interactions

    async def entry(self, number):
        return self._entries[number - 1].decoded() if 0 < number <= len(self._entries) else None

    async def feed(self, number):
        entry = await self.entry(number)
        return entry.record.feed if entry else Feed()

    async def latest(self, most, up_to=None):
        return list(self._entries[:up_to][::-1][:most])

    async def since(self, first, most):
        return list(self._entries[first - 1 :][:most])

    async def name_of(self, user):
        theirs = (e.decoded().record.user_name for e in self._entries[::-1] if e.user_id == user)
        return next(theirs, None)

    async def history(self, fight, first=0, last=None):
        counting = (
            e
            for e in self._entries
            if (e.fight, e.status) == (fight, "live")
            and (not e.round or first - 2 <= e.round <= (e.round if last is None else last))
        )
        return History(fight, first, last, tuple(counting))

    async def last_of(self, fight):
        return next((e.decoded() for e in (await self.history(fight)).entries[::-1]), None)

    async def append(self, before, after, entry, interaction):
        body = codec.encode_record(entry.record)
        stored = _Entry(entry.number, entry.user, entry.status, entry.fight, entry.round, body, "")
        self._channel, self._entries = after, (*self._entries, stored)
        self._states = (*self._states[: after.depth], (after.encounter, after.top_entry))
        self._interactions |= {interaction}

    async def replace_state(self, depth, encounter):
        """`append` follows, and does it."""

    async def set_server_rules(self, rules):
        """No test in memory has a second channel that would start with them."""

    async def rewrite(self, entry):
        self._change(entry.number, body=codec.encode_record(entry.record))

    async def set_status(self, number, status):
        self._change(number, status=status)

    def _change(self, number, **values):
        self._entries = tuple(
            e._replace(**values) if e.number == number else e for e in self._entries
        )
