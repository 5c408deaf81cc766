"""A transaction that is worked out in a thread, with no lock held, and then made in one go.

Its statements are only noted. To commit, they are all run in a real transaction, which goes ahead
only if each read gives the rows that the work was given. So the result is what an ordinary
transaction would have made at that moment.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass

from fullround.storage.connection import Connection, Query, Row, Values

Opening = Callable[[], AbstractAsyncContextManager[Connection]]


class Overtaken(Exception):
    """Something that the draft read has changed."""


class _RollBack(Exception):
    pass


@dataclass(frozen=True)
class _Step:
    query: Query
    values: Values
    rows: list[tuple[object, ...]] | None = None
    """None for a write."""


class Draft:
    """Made on the event loop, and used as a connection from one other thread."""

    def __init__(self, writing: Opening, reading: Opening) -> None:
        self._writing, self._reading = writing, reading
        self._loop = asyncio.get_running_loop()
        self._steps: list[_Step] = []
        self._locks: set[int] = set()
        self._written = False
        self.erased = False
        self.closed = False

    async def read(self, query: Query, values: Values) -> Sequence[Row]:
        if self.closed:
            raise Overtaken
        rows = asyncio.run_coroutine_threadsafe(self._rows(query, values), self._loop).result()
        self._steps.append(_Step(query, values, list(map(tuple, rows))))
        return rows

    async def write(self, query: Query, values: Values) -> None:
        self._steps.append(_Step(query, values))
        self._written = True

    async def lock(self, key: int) -> None:
        self._locks.add(key)

    async def _rows(self, query: Query, values: Values) -> Sequence[Row]:
        async with self._rehearsal() if self._written else self._reading() as connection:
            return await connection.read(query, values)

    async def check(self) -> None:
        """Raises if it has been overtaken, when a refusal may rest on two different moments."""
        async with self._rehearsal():
            pass

    @asynccontextmanager
    async def _rehearsal(self) -> AsyncIterator[Connection]:
        """Its writes are made, and then taken back."""
        with suppress(_RollBack):
            async with self._opened() as connection:
                await self._replay(connection)
                yield connection
                raise _RollBack

    async def commit(self) -> None:
        async with self._opened() as connection:
            await self._replay(connection)
            connection.erased |= self.erased

    def _opened(self) -> AbstractAsyncContextManager[Connection]:
        """One that only reads never waits for a writer."""
        return self._writing() if self._written else self._reading()

    async def _replay(self, connection: Connection) -> None:
        for key in sorted(self._locks):
            await connection.lock(key)
        for step in self._steps:
            if step.rows is None:
                await connection.write(step.query, step.values)
            elif list(map(tuple, await connection.read(step.query, step.values))) != step.rows:
                raise Overtaken
