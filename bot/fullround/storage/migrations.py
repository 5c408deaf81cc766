"""Bringing a database up to date when it is opened."""

import asyncio
import logging
import re
import time
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage import schema
from fullround.storage.address import Address, data_folder
from fullround.storage.backups import back_up
from fullround.storage.engines import begin_snapshot, begin_upkeep, connected
from fullround.storage.faults import LOCKED, cause_of
from fullround.storage.locks import file_lock
from fullround.storage.revisions import revision_of, upgrade
from fullround_rules.errors import Refusal

log = logging.getLogger(__name__)

BACKUP_DAYS = 30
"""For which the backup from before an upgrade is kept. It holds what users have since deleted."""
_LONGEST_UPGRADE = 120
"""Seconds to wait for another process that is upgrading the same file."""
_TIME = "%Y%m%d-%H%M%S-%f"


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
        if revision != schema.REVISION:
            async with file_lock(address, _LONGEST_UPGRADE):
                await _upgrade(connection, address)


async def _upgrade(connection: AsyncConnection, address: Address) -> None:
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
        raise Refusal(f"Upgrading the database ({address}) failed, and it is as it was.") from error
    await connection.commit()


def _backups_prefix(address: Address) -> Path:
    return (address.file or data_folder() / "fullround").with_suffix("")


async def _back_up_first(address: Address, revision: str) -> None:
    file = Path(f"{_backups_prefix(address)}-revision-{revision}-{datetime.now(UTC):{_TIME}}.db")
    log.warning("Upgrading the database. Its backup is %s", await back_up(address, file))


def delete_old_backups(address: Address, now: float) -> None:
    """Only those that an upgrade made and that still have their names."""
    prefix = _backups_prefix(address)
    pattern = re.escape(prefix.name) + r"-revision-[0-9]{4}-([0-9]{8}-[0-9]{6}-[0-9]{6})\.db"
    for file in prefix.parent.glob("*.db"):
        if found := re.fullmatch(pattern, file.name):
            made = datetime.strptime(found[1], _TIME).replace(tzinfo=UTC)
            if now - made.timestamp() >= BACKUP_DAYS * 86_400:
                try:
                    file.unlink()
                    log.info("Deleted %s, the backup from before an upgrade", file)
                except OSError as error:
                    log.warning("Could not delete the old backup %s: %s", file, error.strerror)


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
