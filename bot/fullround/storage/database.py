"""An open database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Self, TypeVar
from weakref import WeakValueDictionary

from fullround.storage.address import locate
from fullround.storage.cache import StateCache
from fullround.storage.connection import Connection, Query, Row, Values, begun
from fullround.storage.drafts import Draft, Overtaken
from fullround.storage.engines import PATIENCE, pooled_engine
from fullround.storage.journal import Journal, Work
from fullround.storage.migrations import migrate
from fullround.storage.models import Place
from fullround.storage.writers import ChannelLocks, GroupCommit
from fullround_rules.errors import Refusal

T = TypeVar("T")

_READERS = 3
_POSTGRES_WRITERS = 5
_DRAFTS = 3
"""Tries, after which the work is done under the lock, where nothing can overtake it."""
_DRAFT_THREADS = 2


class Database:
    """One writer at a time in each channel, and readers that never wait for it."""

    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        self.address = locate(url)
        self._patience = patience
        self._readers = pooled_engine(self.address, _READERS, patience)
        self._writers = (
            GroupCommit(pooled_engine(self.address, 1, patience))
            if self.address.file
            else ChannelLocks(pooled_engine(self.address, _POSTGRES_WRITERS, patience))
        )
        self._cache = StateCache()
        self._draft_queues: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._draft_threads = asyncio.Semaphore(_DRAFT_THREADS)

    async def __aenter__(self) -> Self:
        await migrate(self.address, self._patience)
        return self

    async def __aexit__(self, *_: object) -> None:
        """Waits for the writes in flight."""
        # A crowded channel's command visits the writer before it becomes a draft.
        await self._writers.close()
        for queue in list(self._draft_queues.values()):
            async with queue:
                pass
        await self._writers.close()
        await self._readers.dispose()

    @asynccontextmanager
    async def writing(self, place: Place) -> AsyncIterator[Journal]:
        """Commits on the way out, or on an error rolls back."""
        async with self._writers.transaction(place) as connection:
            yield Journal(connection, place, self._cache, self)

    @asynccontextmanager
    async def reading(self, place: Place) -> AsyncIterator[Journal]:
        """Sees the database as of one moment."""
        async with self._snapshot() as connection:
            yield Journal(connection, place, self._cache, self)

    async def drafting(self, place: Place, work: Work[T]) -> T:
        """As `writing`, for long work, which runs in a thread while other channels write.

        It is run again if what it read has changed meanwhile, so it must do nothing but use the
        journal. A channel's drafts are made in the order that they came.
        """
        async with self._draft_queues.setdefault(place, asyncio.Lock()):
            for _ in range(_DRAFTS):
                with suppress(Overtaken):
                    return await self._draft(place, work)
            async with self.writing(place) as journal:
                return await work(journal)

    async def _draft(self, place: Place, work: Work[T]) -> T:
        # The shared cache is not safe to use from a thread.
        draft, cache = Draft(lambda: self.transaction(place), self._snapshot), StateCache()
        if cached := self._cache.get(place):
            cache.put(place, cached)
        journal = Journal(draft, place, cache, self)
        try:
            async with self._draft_threads:
                outcome = await asyncio.to_thread(lambda: asyncio.run(work(journal)))
        except Refusal:
            await draft.check()
            raise
        finally:
            draft.closed = True
        await draft.commit()
        if cached := cache.get(place):
            self._cache.put(place, cached)
        else:
            self._cache.drop(place)
        return outcome

    def _snapshot(self) -> AbstractAsyncContextManager[Connection]:
        return begun(self._readers, lambda each: each.begin_reading())

    def transaction(self, place: Place) -> AbstractAsyncContextManager[Connection]:
        """As `writing`, for work that is outside any journal."""
        return self._writers.transaction(place)

    async def read(self, query: Query, values: Values) -> Sequence[Row]:
        async with self._snapshot() as connection:
            return await connection.read(query, values)
