"""The locks that order the writes of several processes."""

import os
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from pathlib import Path

from filelock import AsyncFileLock
from sqlalchemy import BigInteger, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage.address import Address


def file_lock(address: Address, patience: float) -> AbstractAsyncContextManager[object]:
    """Held for each write, since SQLite before 3.51.3 can damage a file that two processes
    write and checkpoint at the same moment."""
    if not address.file:
        return nullcontext()
    # Whoever may write to the database may take its lock, even if root made the lock.
    path, owned = Path(f"{address.file.resolve()}-lock"), address.file.stat()
    mode = owned.st_mode & 0o666
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        with suppress(OSError):
            path.touch(mode)
            os.chown(path, owned.st_uid, owned.st_gid, follow_symlinks=False)
    return AsyncFileLock(path, patience, mode=mode, poll_interval=0.005, run_in_executor=False)


async def lock(connection: AsyncConnection, key: int) -> None:
    """Until the transaction ends. SQLite needs none, since its one writer has the whole file.

    A channel's key is its id, a user's or a server's is its id inverted, and 0 is the operator's.
    """
    read_only = connection.sync_engine.get_execution_options().get("postgresql_readonly")
    if connection.dialect.name == "postgresql" and not read_only:
        await connection.execute(select(func.pg_advisory_xact_lock(literal(key, BigInteger))))
