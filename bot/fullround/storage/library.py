"""The operator's bestiary, which every GM of this bot can use.

Keys are folded names in UTF-8. Both databases order bytes alike, so a prefix is an index range.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage import codec
from fullround.storage.schema import library, library_words
from fullround_rules.model.creatures.sheet import Sheet

_WORD_START = re.compile(r"(?<=[ (/-])(?=[^\W\d])")


class LibraryEntry(NamedTuple):
    key: str
    """Its name, folded as typed names are."""
    name: str
    body: bytes
    """From `codec.encode_sheet`."""
    unread: tuple[str, ...]


class Library:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection

    async def names(self) -> list[str]:
        return list(await self._connection.scalars(select(library.c.name).order_by(library.c.key)))

    async def search(self, start: str, most: int) -> list[str]:
        """Names that start so, then those with a later word that does."""
        low, found = start.encode(errors="ignore"), list[str]()
        for key in (library.c.key, library_words.c.words):
            if len(found) < most:
                starting = select(key.table.c.name).where(key >= low, key < low + b"\xff")
                found += await self._connection.scalars(starting.order_by(key).limit(most))
        return list(dict.fromkeys(found))[:most]

    async def load(self, key: str) -> tuple[Sheet, tuple[str, ...]] | None:
        """The sheet, and what of it was not understood."""
        found = await self._connection.execute(select(library).where(library.c.key == key.encode()))
        row = found.first()
        return (codec.decode_sheet(row.body), tuple(row.unread.splitlines())) if row else None

    async def save(self, entries: Sequence[LibraryEntry]) -> None:
        """An entry replaces any with the same key."""
        rows = [
            e._asdict() | {"key": e.key.encode(), "unread": "\n".join(e.unread)} for e in entries
        ]
        words = [
            {"words": e.key[word.start() :].encode(), "key": e.key.encode(), "name": e.name}
            for e in entries
            for word in _WORD_START.finditer(e.key)
        ]
        for table, new in ((library, rows), (library_words, words)):
            if new:
                same_key = (column == bindparam(column.name) for column in table.primary_key)
                await self._connection.execute(delete(table).where(*same_key), new)
                await self._connection.execute(insert(table), new)

    async def clear(self) -> None:
        for table in (library, library_words):
            await self._connection.execute(delete(table))
