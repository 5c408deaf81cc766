"""SQLAlchemy engines, set up so that a commit is durable and a transaction begins when asked."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import NullPool, event
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from fullround.storage.address import Address
from fullround.storage.faults import cause_of, explained
from fullround_rules.errors import Refusal

PATIENCE = 5.0
"""Seconds to wait for a lock or a connection."""
_SILENCE = 30
"""Seconds after which a silent server, or a silent process that holds a lock, is given up on."""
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


def pooled_engine(address: Address, connections: int, patience: float) -> AsyncEngine:
    """For commands. A `Connection` ends its own transactions, so the pool resets nothing."""
    arguments: dict[str, object] = {"timeout": patience}
    if address.file:
        arguments["check_same_thread"] = False
    else:
        arguments["command_timeout"] = _SILENCE
        arguments["server_settings"] = {
            "application_name": "fullround",
            "lock_timeout": f"{patience * 1000:.0f}",
            "idle_in_transaction_session_timeout": f"{_SILENCE}s",
        }
    engine = _engine(
        address,
        connect_args=arguments,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=_SILENCE,
        pool_recycle=-1 if address.file else _LIFETIME,
        pool_reset_on_return=None,
    )
    if not address.file:
        event.listen(engine.sync_engine, "checkout", _replace_if_closed)
        # A polite close would wait for a server that may no longer be heard.
        event.listen(engine.sync_engine, "close", lambda old, _: old.driver_connection.terminate())
    return engine


def _replace_if_closed(connection: Any, *_: object) -> None:
    # Not `pool_pre_ping`, which costs every transaction three more round trips.
    if connection.driver_connection.is_closed():
        raise DisconnectionError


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
