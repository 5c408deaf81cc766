"""Backups, and moving a database between SQLite and PostgreSQL."""

import asyncio
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, Table, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage.address import Address, file_address
from fullround.storage.engines import PATIENCE, begin_snapshot, begin_upkeep, connected
from fullround.storage.faults import explained
from fullround.storage.revisions import revision_of, upgrade
from fullround.storage.schema import application, metadata
from fullround_rules.errors import Refusal

_ROWS_AT_ONCE = 500


async def stored_revision(source: Address) -> str:
    revision = None
    # Connecting to a missing file would make it.
    if not source.file or source.file.exists():
        async with connected(source) as connection:
            revision = await connection.run_sync(revision_of, source)
    if revision is None:
        raise Refusal(f"There is no Fullround database there ({source}). Check DATABASE_URL.")
    return revision


async def back_up(source: Address, file: Path) -> Path:
    """Write a SQLite file that holds the source as of one moment. The bot may be running."""
    target = file_address(file)
    assert target.file
    if target.file.exists():
        raise Refusal(f"{target} already exists, and a backup never replaces a file.")
    await stored_revision(source)
    try:
        # Written aside and renamed, so that a file with the backup's name is always whole.
        with tempfile.TemporaryDirectory(dir=target.file.parent, prefix=".backup-") as folder:
            draft = Path(folder, target.file.name)
            os.close(os.open(draft, os.O_CREAT, 0o600))
            if source.file:
                with explained(target):
                    await asyncio.to_thread(_copy_pages, source.file, draft)
            else:
                await copy(source, file_address(draft))
            os.replace(draft, target.file)
    except OSError as error:
        raise Refusal(f"I can't write {target}: {error.strerror}.") from None
    return target.file


def _copy_pages(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=PATIENCE)) as reading,
        closing(sqlite3.connect(target)) as writing,
    ):
        # A first read fixes the moment, and gives up on a lock that `backup` would wait out.
        reading.execute("BEGIN")
        reading.execute("SELECT count(*) FROM sqlite_master").fetchall()
        reading.backup(writing)
        # With a write-ahead log, the backup could not be read from a read-only folder.
        writing.execute("PRAGMA journal_mode=DELETE")


async def copy(source: Address, target: Address) -> dict[str, int]:
    """Fill an empty database, wholly or not at all. Returns the rows copied to each table."""
    revision = await stored_revision(source)
    async with connected(source) as reading, connected(target) as writing:
        await begin_upkeep(writing)
        found = await writing.run_sync(revision_of, target)
        for table in await _tables(writing) if found else ():
            if table.name == application.name:
                # A bot that was only started there has stored nothing that matters.
                await writing.execute(delete(table))
            elif (await writing.execute(select(table).limit(1))).first():
                raise Refusal(f"The database ({target}) already holds data, so I left it alone.")
        if found and found != revision:
            raise Refusal(f"The database ({target}) was set up by another version. Use a new one.")
        target.keep_private()
        await writing.run_sync(upgrade, revision)
        with explained(source):
            await begin_snapshot(reading)
        copied = {}
        for table in await _tables(writing):
            copied[table.name] = await _copy_rows(table, source, reading, writing)
        await writing.commit()
    return copied


async def _tables(connection: AsyncConnection) -> list[Table]:
    # Reflected, since a backup before a migration has the tables of an older version.
    found = MetaData()
    await connection.run_sync(found.reflect, only=lambda name, _: name in metadata.tables)
    return found.sorted_tables


async def _copy_rows(
    table: Table, source: Address, reading: AsyncConnection, writing: AsyncConnection
) -> int:
    count = 0
    with explained(source):
        result = await reading.stream(select(table))
    while True:
        with explained(source):
            rows = await result.mappings().fetchmany(_ROWS_AT_ONCE)
        if not rows:
            return count
        await writing.execute(insert(table), [dict(row) for row in rows])
        count += len(rows)
