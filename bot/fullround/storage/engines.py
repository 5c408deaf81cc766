"""SQLAlchemy engines, set up so that a commit is durable and a transaction begins when asked."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import NullPool, event, func, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from fullround.storage.address import Address
from fullround.storage.faults import cause_of, explained
from fullround_rules.errors import Refusal

PATIENCE = 5.0
"""Seconds to wait for a lock or a connection."""
SILENCE = 30
"""Seconds to wait for a silent server, a silent holder of a lock, or a turn to write."""
_PROMPT = 1.0
"""Seconds within which a PostgreSQL connection that still works gives its first answer."""
_LIFETIME = 120
"""Seconds for which a connection is reused. Routers drop older idle ones without a word."""
_PRAGMAS = (
    "synchronous=FULL",
    "secure_delete=ON",
    # With keys on, a migration that rebuilds a table would delete the rows that refer to it.
    "foreign_keys=OFF",
    "journal_size_limit=16000000",
)


def _configure_sqlite(connection: Any, _: object) -> None:
    # The driver's own BEGIN comes too late to stop two commands reading the same state.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _engine(address: Address, **options: Any) -> AsyncEngine:
    engine = create_async_engine(address.url, hide_parameters=True, **options)
    if address.file:
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def pooled_engine(address: Address, size: int, patience: float, read_only: bool) -> AsyncEngine:
    options: dict[str, Any] = {"connect_args": {"timeout": patience}}
    if not address.file:
        options["connect_args"] |= {
            "command_timeout": SILENCE,
            "server_settings": {"application_name": "fullround"},
        }
        options |= {
            "pool_recycle": _LIFETIME,
            # Each of a writer's statements must see what the lock's last holder committed.
            "isolation_level": "REPEATABLE READ" if read_only else "READ COMMITTED",
            "execution_options": {"postgresql_readonly": True} if read_only else {},
        }
    # Closing a connection already rolls back what it left open.
    options["pool_reset_on_return"] = None
    engine = _engine(address, pool_size=size, max_overflow=0, pool_timeout=SILENCE, **options)
    event.listen(engine.sync_engine, "handle_error", _discard_after_a_fault)
    if not address.file:
        # A polite close would wait for a server that may no longer be heard.
        event.listen(engine.sync_engine, "close", lambda old, _: old.driver_connection.terminate())
    return engine


def _discard_after_a_fault(context: ExceptionContext) -> None:
    """Nothing more of the transaction can then run, and a file that was read-only is reopened."""
    if not context.is_disconnect and cause_of(context.original_exception):
        context.is_disconnect, context.invalidate_pool_on_disconnect = True, False


@asynccontextmanager
async def begun(
    engine: AsyncEngine, sqlite_begin: str, patience: float
) -> AsyncIterator[AsyncConnection]:
    """A connection in a transaction, which is rolled back unless it is committed."""
    if engine.dialect.name == "sqlite":
        async with engine.connect() as connection:
            await connection.exec_driver_sql(sqlite_begin)
            yield connection
        return
    # Set for each transaction, since PgBouncer refuses these as start-up parameters.
    timeouts = select(
        func.set_config("lock_timeout", f"{patience * 1000:.0f}", True),
        func.set_config("idle_in_transaction_session_timeout", f"{SILENCE}s", True),
    )
    async with engine.connect() as connection:
        try:
            await asyncio.wait_for(connection.execute(timeouts), _PROMPT)
        except (TimeoutError, DBAPIError):
            # The connection died while it was idle, and most likely the rest of the pool too.
            await connection.invalidate()
            await engine.dispose()
        else:
            yield connection
            return
    async with engine.connect() as connection:
        await connection.execute(timeouts)
        yield connection


@asynccontextmanager
async def connected(address: Address, patience: float = PATIENCE) -> AsyncIterator[AsyncConnection]:
    """One connection for upkeep. What is not committed is rolled back."""
    engine = _engine(address, connect_args={"timeout": patience}, poolclass=NullPool)
    with explained(address):
        try:
            connection = await engine.connect()
        except DBAPIError as error:
            if cause_of(error):
                raise
            # Such as a missing certificate, which the driver explains well enough.
            raise Refusal(f"I can't connect to the database ({address}): {error.orig}.") from None
        try:
            yield connection
        finally:
            await connection.close()


async def begin_snapshot(connection: AsyncConnection) -> None:
    """Read every table as of one moment, while others write."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN")
    else:
        await connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


async def begin_upkeep(connection: AsyncConnection) -> None:
    """One transaction that covers changes of schema too, and that only one process is in."""
    if connection.dialect.name == "sqlite":
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        await connection.exec_driver_sql("SELECT pg_advisory_xact_lock(20, 20)")
