"""Bringing a database up to date when it is opened."""

import asyncio
import logging
import time
from datetime import UTC, datetime

from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage import schema
from fullround.storage.address import Address, data_folder
from fullround.storage.backups import back_up
from fullround.storage.engines import begin_snapshot, begin_upkeep, connected
from fullround.storage.faults import LOCKED, cause_of
from fullround.storage.revisions import revision_of, upgrade
from fullround_rules.errors import Refusal

log = logging.getLogger(__name__)


async def migrate(address: Address, patience: float) -> None:
    """Back up, then apply every missing migration or none."""
    async with connected(address, patience) as connection:
        # One transaction, or another process's first migration could be seen half-way.
        await begin_snapshot(connection)
        revision = await connection.run_sync(revision_of, address)
        await connection.rollback()
        address.keep_private()
        if address.file:
            await _use_write_ahead_log(connection, patience)
        if revision == schema.REVISION:
            return
        await begin_upkeep(connection)
        # Another process may have done it while this one waited.
        revision = await connection.run_sync(revision_of, address)
        if revision == schema.REVISION:
            return
        if revision:
            await _back_up_first(address, revision)
        try:
            await connection.run_sync(upgrade, schema.REVISION)
        except Exception as error:
            if cause_of(error):
                raise
            log.exception("A migration failed")
            raise Refusal(
                f"Upgrading the database ({address}) failed, and it is as it was."
            ) from error
        await connection.commit()


async def _back_up_first(address: Address, revision: str) -> None:
    folder = address.file.parent if address.file else data_folder()
    stem = address.file.stem if address.file else "fullround"
    name = f"{stem}-revision-{revision}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
    log.warning("Upgrading the database. Its backup is %s", await back_up(address, folder / name))


async def _use_write_ahead_log(connection: AsyncConnection, patience: float) -> None:
    # SQLite does not wait for a lock here, so two processes opening a new file must retry.
    deadline = time.monotonic() + patience
    while True:
        try:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except OperationalError as error:
            if cause_of(error) != LOCKED or time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.02)
