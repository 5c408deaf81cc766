"""Runs Core statements on a pooled connection, in few round trips.

`AsyncConnection.execute` crosses to aiosqlite's thread up to four times for one statement, which
was most of a command's time. So each statement is compiled once, and handed to the driver. Columns
hold only integers, text and bytes, which need no conversion on the way.
"""

import asyncio
import logging
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, Protocol

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine
from sqlalchemy.sql.compiler import SQLCompiler

from fullround.storage.faults import UNREACHABLE, Fault, cause_of

log = logging.getLogger(__name__)

_PROMPT = 1.0
"""Seconds within which a PostgreSQL connection that still works answers a BEGIN."""

Row = Sequence[Any]
Values = Mapping[str, object]
Statement = tuple[str, Sequence[object]]


class Query:
    def __init__(self, statement: ClauseElement, *, brief: bool = False) -> None:
        self._statement = statement
        self.brief = brief
        """Whether it touches only a few rows, by key, so that SQLite needs no thread for it."""
        self._compiled: dict[str, tuple[str, Sequence[str], Values]] = {}

    def bound(self, dialect: Dialect, values: Values) -> Statement:
        if dialect.name not in self._compiled:
            compiled = self._statement.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            literals = {name: value for name, value in compiled.params.items() if value is not None}
            self._compiled[dialect.name] = compiled.string, compiled.positiontup or (), literals
        sql, names, fixed = self._compiled[dialect.name]
        return sql, [fixed[name] if name in fixed else values[name] for name in names]


class Statements(Protocol):
    """What a journal needs of a transaction."""

    erased: bool

    async def read(self, query: Query, values: Values) -> Sequence[Row]: ...

    async def write(self, query: Query, values: Values) -> None: ...

    async def lock(self, key: int) -> None: ...


class Connection(ABC):
    """Once a statement has failed, so does the rest of its transaction, the commit included."""

    def __init__(self, driver: Any, dialect: Dialect) -> None:
        self._driver = driver
        self._dialect = dialect
        self._open = False
        self.error: Exception | None = None
        self.abandoned = False
        """Set to have it dropped, with no wait for a rollback."""
        self.erased = False
        """Whether someone's data was deleted, of which SQLite's log still has copies."""

    async def read(self, query: Query, values: Values) -> Sequence[Row]:
        return await self._fetch(query.bound(self._dialect, values), query.brief)

    async def write(self, query: Query, values: Values) -> None:
        await self._send(query.bound(self._dialect, values), query.brief)

    async def control(self, sql: str, *, brief: bool = False) -> None:
        await self._send((sql, ()), brief)

    async def begin(self, sql: str, *, brief: bool = False) -> None:
        self._open, self.error = True, None
        await self.control(sql, brief=brief)

    async def pragma(self, setting: str) -> Row:
        return (await self._fetch((f"PRAGMA {setting}", ())))[0]

    async def commit(self) -> None:
        await self._fetch(("COMMIT", ()))
        self._open = False

    async def end(self) -> None:
        """Roll back whatever has not been committed."""
        if self._open:
            await self._roll_back()
            self._open = False

    @contextmanager
    def _running(self, sql: str) -> Iterator[None]:
        if self.error:
            raise self.error
        try:
            yield
        except Exception as error:
            self.error = error
            if cause := cause_of(error) or (self._lost() and UNREACHABLE):
                self.error = _logged(cause, error, committing=sql == "COMMIT")
                raise self.error from error
            raise

    def _lost(self) -> bool:
        return False

    @abstractmethod
    async def lock(self, key: int) -> None:
        """In a transaction that writes, wait for any other that holds this key."""

    @abstractmethod
    async def begin_reading(self) -> None: ...

    @abstractmethod
    async def begin_writing(self) -> None: ...

    @abstractmethod
    async def _send(self, statement: Statement, brief: bool) -> None: ...

    @abstractmethod
    async def _fetch(self, statement: Statement, brief: bool = False) -> Sequence[Row]: ...

    @abstractmethod
    async def _roll_back(self) -> None: ...


class _Sqlite(Connection):
    """Whatever may wait for a lock or a disk flush, or take long, runs in aiosqlite's thread.

    The rest runs at once. A visit to the thread costs more than such a statement does, and under
    load the one writer would wait out a whole pass of the event loop for each.
    """

    def __init__(self, driver: Any, dialect: Dialect, direct: sqlite3.Connection) -> None:
        super().__init__(driver, dialect)
        self._direct = direct
        self._thread_idle = True
        """Left false by a cancelled statement, which the thread may still be running."""

    async def lock(self, key: int) -> None:
        """The one writer already has the whole file."""

    async def begin_reading(self) -> None:
        await self.begin("BEGIN", brief=True)

    async def begin_writing(self) -> None:
        if self._thread_idle and self._begins_at_once():
            self._open, self.error = True, None
        else:
            await self.begin("BEGIN IMMEDIATE")

    def _begins_at_once(self) -> bool:
        """False if it would have to wait, or if anything else is amiss."""
        (patience,) = self._direct.execute("PRAGMA busy_timeout").fetchone()
        self._direct.execute("PRAGMA busy_timeout=0").fetchall()
        with suppress(sqlite3.Error):
            self._direct.execute("BEGIN IMMEDIATE")
        self._direct.execute(f"PRAGMA busy_timeout={patience}").fetchall()
        return self._direct.in_transaction

    async def _send(self, statement: Statement, brief: bool) -> None:
        await self._fetch(statement, brief)

    async def _fetch(self, statement: Statement, brief: bool = False) -> Sequence[Row]:
        with self._running(statement[0]):
            if brief and self._thread_idle:
                return self._direct.execute(*statement).fetchall()
            self._thread_idle = False
            # One visit to the thread, where a cursor would take three.
            rows: Sequence[Row] = await self._driver.execute_fetchall(*statement)
            self._thread_idle = True
        return rows

    async def _roll_back(self) -> None:
        if self._thread_idle:
            self._direct.rollback()
        else:
            await self._driver.rollback()


class _Postgres(Connection):
    _reading = False

    async def lock(self, key: int) -> None:
        if not self._reading:
            await self.control(f"SELECT pg_advisory_xact_lock({key:d})")

    async def begin_reading(self) -> None:
        self._reading = True
        await self.begin("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    async def begin_writing(self) -> None:
        # Each statement must see what the lock's last holder committed.
        await self.begin("BEGIN ISOLATION LEVEL READ COMMITTED")

    async def _send(self, statement: Statement, brief: bool) -> None:
        with self._running(statement[0]):
            await self._driver.execute(statement[0], *statement[1])

    async def _fetch(self, statement: Statement, brief: bool = False) -> Sequence[Row]:
        with self._running(statement[0]):
            rows: Sequence[Row] = await self._driver.fetch(statement[0], *statement[1])
        return rows

    async def _roll_back(self) -> None:
        # Left to itself, a silent connection would be waited for a second time.
        async with asyncio.timeout(_PROMPT):
            await self._driver.execute("ROLLBACK")

    def _lost(self) -> bool:
        return bool(self._driver.is_closed())


def _logged(cause: str, error: Exception, committing: bool = False) -> Fault:
    log.error("The database %s: %s", cause, str(error) or type(error).__name__)
    return Fault(cause, committing)


async def _wrapped(pooled: AsyncConnection) -> Connection:
    raw = await pooled.get_raw_connection()
    driver: Any = raw.driver_connection
    if pooled.dialect.name != "sqlite":
        return _Postgres(driver, pooled.dialect)
    if "direct" not in raw.info:
        async with driver.cursor() as cursor:
            raw.info["direct"] = cursor.connection
    return _Sqlite(driver, pooled.dialect, raw.info["direct"])


@asynccontextmanager
async def borrowed(engine: AsyncEngine) -> AsyncIterator[Connection]:
    """Borrow a connection. It goes back outside any transaction, or not at all."""
    try:
        pooled = await engine.connect()
    except Exception as error:
        if cause := cause_of(error):
            raise _logged(cause, error) from error
        raise
    ended = False
    try:
        connection = await _wrapped(pooled)
        try:
            yield connection
        finally:
            try:
                if not connection.abandoned:
                    await connection.end()
                    ended = True
            except Exception as error:
                log.warning("Dropped a database connection that could not roll back: %r", error)
    finally:
        if not ended:
            await pooled.invalidate()
        await pooled.close()


@asynccontextmanager
async def begun(
    engine: AsyncEngine, begin: Callable[[Connection], Awaitable[None]]
) -> AsyncIterator[Connection]:
    """A connection in a transaction. One that died while it was idle is replaced, once."""
    if engine.dialect.name != "sqlite":
        async with borrowed(engine) as connection:
            if await _answers(connection, begin):
                yield connection
                return
        # Whatever cut that one off has most likely cut off the rest.
        await engine.dispose()
    async with borrowed(engine) as connection:
        await begin(connection)
        yield connection


async def _answers(connection: Connection, begin: Callable[[Connection], Awaitable[None]]) -> bool:
    try:
        async with asyncio.timeout(_PROMPT):
            await begin(connection)
    except (TimeoutError, Fault):
        connection.abandoned = True
        return False
    return True
