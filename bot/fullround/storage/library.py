"""The operator's bestiary, which every GM of this bot can use.

Keys are folded names in UTF-8. Both databases order bytes alike, so a prefix is an index range.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Column, Integer, bindparam, delete, select

from fullround.storage import codec
from fullround.storage.connection import Query, Statements
from fullround.storage.queries import insertion
from fullround.storage.schema import library, library_words
from fullround_rules.creatures.sheet import Sheet

# No channel or user has this lock, since Discord's ids are far larger.
_LOCK = 0
_WORD_START = re.compile(r"(?<=[ (/-])(?=[^\W\d])")


class LibraryEntry(NamedTuple):
    key: str
    """Its name, folded as typed names are."""
    name: str
    body: bytes
    """From `codec.encode_sheet`."""
    unread: tuple[str, ...]


def _starting(key: Column[Any], name: Column[Any]) -> Query:
    within = (key >= bindparam("low")) & (key < bindparam("high"))
    return Query(select(name).where(within).order_by(key).limit(bindparam("most", type_=Integer)))


_BY_START = _starting(library.c.key, library.c.name)
_BY_WORD = _starting(library_words.c.words, library_words.c.name)
_ALL = Query(select(library.c.name).order_by(library.c.key))
_named = library.c.key == bindparam("key")
_ONE = Query(select(library.c.body, library.c.unread).where(_named))
_DELETE = Query(delete(library).where(_named))
_DELETE_WORDS = Query(
    delete(library_words).where(
        library_words.c.words == bindparam("words"), library_words.c.key == bindparam("key")
    )
)
_ADD, _ADD_WORDS = insertion(library), insertion(library_words)
_CLEAR = (Query(delete(library)), Query(delete(library_words)))


class Library:
    def __init__(self, connection: Statements) -> None:
        self._connection = connection

    async def names(self) -> list[str]:
        return [name for (name,) in await self._connection.read(_ALL, {})]

    async def search(self, start: str, most: int) -> list[str]:
        """Names that start so, then those with a later word that does."""
        low = start.encode(errors="ignore")
        bounds = {"low": low, "high": low + b"\xff", "most": most}
        rows = [*await self._connection.read(_BY_START, bounds)]
        if len(rows) < most:
            rows += await self._connection.read(_BY_WORD, bounds)
        return list(dict.fromkeys(name for (name,) in rows))[:most]

    async def load(self, key: str) -> tuple[Sheet, tuple[str, ...]] | None:
        """The sheet, and what of it was not understood."""
        for body, unread in await self._connection.read(_ONE, {"key": key.encode()}):
            return codec.decode_sheet(body), tuple(unread.splitlines())
        return None

    async def save(self, entries: Sequence[LibraryEntry]) -> None:
        """An entry replaces any with the same key."""
        await self._connection.lock(_LOCK)
        for entry in entries:
            row = entry._asdict() | {"key": entry.key.encode(), "unread": "\n".join(entry.unread)}
            await self._connection.write(_DELETE, row)
            await self._connection.write(_ADD, row)
            for word in _WORD_START.finditer(entry.key):
                row["words"] = entry.key[word.start() :].encode()
                await self._connection.write(_DELETE_WORDS, row)
                await self._connection.write(_ADD_WORDS, row)

    async def clear(self) -> None:
        await self._connection.lock(_LOCK)
        for query in _CLEAR:
            await self._connection.write(query, {})
