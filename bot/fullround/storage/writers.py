"""How commands take turns to write: to a whole SQLite file, or to one channel in PostgreSQL."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from sqlalchemy.ext.asyncio import AsyncEngine

from fullround.storage.connection import Connection, begun, borrowed
from fullround.storage.faults import Fault
from fullround.storage.models import Place

_GROUP = 32
"""The most commands in one commit, so that the first of a burst does not wait for the last."""
_READERS_FINISH = 100
"""Milliseconds for which readers may keep SQLite's log from being emptied."""


async def _empty_log(connection: Connection) -> None:
    """If a backup is reading, `erased` stays set, and the next commit tries again."""
    (patience,) = await connection.pragma("busy_timeout")
    await connection.pragma(f"busy_timeout={_READERS_FINISH}")
    connection.erased = bool((await connection.pragma("wal_checkpoint(TRUNCATE)"))[0])
    await connection.pragma(f"busy_timeout={patience}")


class _Turn:
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.granted: asyncio.Future[Connection] = loop.create_future()
        self.keep: asyncio.Future[bool] = loop.create_future()
        self.settled: asyncio.Future[None] = loop.create_future()

    def settle(self, error: Exception | None) -> None:
        if self.granted.cancelled():
            return
        awaited = self.settled if self.granted.done() else self.granted
        if awaited.done():
            return
        if error:
            awaited.set_exception(error)
        else:
            self.settled.set_result(None)


class GroupCommit:
    """Commands run one at a time. Those that were waiting share a commit, and so one disk flush.

    A task of its own begins and ends every transaction, so a cancelled command can't strand one.
    """

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._held = AsyncExitStack()
        self._connection: Connection | None = None
        self._waiting: deque[_Turn] = deque()
        self._server: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def transaction(self, _: Place) -> AsyncIterator[Connection]:
        turn = _Turn()
        self._waiting.append(turn)
        if self._server is None or self._server.done():
            self._server = asyncio.create_task(self._serve())
        try:
            connection = await turn.granted
        except BaseException:
            turn.keep.set_result(False)
            raise
        keep = False
        try:
            yield connection
            keep = True
        finally:
            if not turn.keep.done():
                turn.keep.set_result(keep)
                # A refusal waits too: its reason may rest on a change that then fails to commit.
                await turn.settled

    async def _serve(self) -> None:
        while self._waiting:
            group: list[_Turn] = []
            failure = None
            try:
                await self._commit_group(group)
            except Exception as error:
                failure = error
                if isinstance(error, Fault) or not group:
                    self._turn_away(Fault(error.cause) if isinstance(error, Fault) else error)
                await self._release()
            for turn in group:
                turn.settle(failure)

    def _turn_away(self, error: Exception) -> None:
        """All have waited out the same lock, and a try for each would multiply the wait."""
        while self._waiting:
            self._waiting.popleft().settle(error)

    async def _commit_group(self, group: list[_Turn]) -> None:
        connection = self._connection = self._connection or await self._held.enter_async_context(
            borrowed(self._engine)
        )
        await connection.begin_writing()
        while self._waiting and len(group) < _GROUP:
            if group:
                await connection.control("SAVEPOINT command", brief=True)
            turn = self._waiting.popleft()
            if turn.granted.cancelled():
                continue
            group.append(turn)
            turn.granted.set_result(connection)
            keep = await turn.keep
            if connection.error:
                raise connection.error
            if not keep:
                if len(group) == 1:
                    await connection.end()
                    return
                await connection.control("ROLLBACK TO command")
        await connection.commit()
        if connection.erased:
            try:
                await _empty_log(connection)
            except Fault:
                # The commands are saved, so they must not hear of it.
                await self._release()

    async def _release(self) -> None:
        self._connection = None
        await self._held.aclose()
        # A file opened while it was read-only stays so until it is opened again.
        await self._engine.dispose()

    async def close(self) -> None:
        while self._server and not self._server.done():
            await asyncio.wait([self._server])
        await self._release()


class ChannelLocks:
    """Channels write side by side. Within one, a lock in the server orders every process."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._queues: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def transaction(self, place: Place) -> AsyncIterator[Connection]:
        # Queueing here first stops one busy channel from holding every connection.
        async with (
            self._queues.setdefault(place, asyncio.Lock()),
            begun(self._engine, lambda each: each.begin_writing()) as connection,
        ):
            await connection.lock(place.channel)
            yield connection
            await connection.commit()

    async def close(self) -> None:
        for queue in list(self._queues.values()):
            async with queue:
                pass
        await self._engine.dispose()
