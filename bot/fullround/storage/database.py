"""An open database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Self
from weakref import WeakValueDictionary

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage.address import locate
from fullround.storage.deletion import ERASED
from fullround.storage.engines import PATIENCE, SILENCE, begun, pooled_engine
from fullround.storage.faults import BUSY, Fault, as_faults
from fullround.storage.journal import Journal, state_cache
from fullround.storage.locks import file_lock, lock
from fullround.storage.migrations import migrate
from fullround.storage.models import Place

_READERS = 3
_POSTGRES_WRITERS = 5
_CHECKPOINT_WAIT_MS = 100


class Database:
    """One writer at a time in each channel, and readers that never wait for a writer."""

    def __init__(self, url: str, patience: float = PATIENCE) -> None:
        self.address = locate(url)
        self._patience = patience
        writers = 1 if self.address.file else _POSTGRES_WRITERS
        self._readers = pooled_engine(self.address, _READERS, patience, read_only=True)
        self._writers = pooled_engine(self.address, writers, patience, read_only=False)
        # A semaphore serves commands in order of arrival, which the pool alone does not.
        self._free_writers = asyncio.Semaphore(writers)
        self._channel_locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._states = state_cache()

    async def __aenter__(self) -> Self:
        await migrate(self.address, self._patience)
        self._file_lock = file_lock(self.address, self._patience)
        return self

    async def __aexit__(self, *_: object) -> None:
        """Waits for the writes in flight."""
        for channel_lock in list(self._channel_locks.values()):
            async with channel_lock:
                pass
        await self._writers.dispose()
        await self._readers.dispose()

    @asynccontextmanager
    async def writing(self, place: Place) -> AsyncIterator[Journal]:
        async with self.transaction(place) as connection:
            yield Journal(connection, place, self._states)

    @asynccontextmanager
    async def reading(self, place: Place) -> AsyncIterator[Journal]:
        async with self.snapshot() as connection:
            yield Journal(connection, place, self._states)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Sees the database as of one moment."""
        with as_faults():
            async with begun(self._readers, "BEGIN", self._patience) as connection:
                yield connection

    @asynccontextmanager
    async def transaction(self, place: Place) -> AsyncIterator[AsyncConnection]:
        """Holds the channel's lock. Commits on the way out, or on an error rolls back."""
        with as_faults():
            async with (
                self._turn_to_write(place),
                self._file_lock,
                begun(self._writers, "BEGIN IMMEDIATE", self._patience) as connection,
            ):
                await lock(connection, place.channel)
                yield connection
                with as_faults(committing=True):
                    await connection.commit()
                if connection.info.pop(ERASED, False):
                    await self._drop_copies(connection)

    @asynccontextmanager
    async def _turn_to_write(self, place: Place) -> AsyncIterator[None]:
        # The channel's lock comes first, so that one busy channel can't hold every connection.
        channel_lock = self._channel_locks.setdefault(place, asyncio.Lock())
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(SILENCE):
                    await held.enter_async_context(channel_lock)
                    await held.enter_async_context(self._free_writers)
            except TimeoutError:
                raise Fault(BUSY) from None
            yield

    async def _drop_copies(self, connection: AsyncConnection) -> None:
        """Deleted data lingers in the cache, and in SQLite's write-ahead log."""
        self._states.clear()
        if not self.address.file:
            return
        # The command is saved, so a failure here must not reach its caller.
        with suppress(DBAPIError):
            await connection.exec_driver_sql(f"PRAGMA busy_timeout={_CHECKPOINT_WAIT_MS}")
            result = await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            # A backup that is reading blocks the checkpoint, and the next commit tries again.
            connection.info[ERASED] = bool(result.scalar())
            await connection.exec_driver_sql(f"PRAGMA busy_timeout={self._patience * 1000:.0f}")
