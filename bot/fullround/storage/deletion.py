"""Deleting a channel's or a server's rows, from every table that has the column for it."""

from sqlalchemy import Table, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage.models import Place
from fullround.storage.schema import entries, in_place, metadata, states

ERASED = "erased"
"""Set in a connection's `info`, to have stray copies of deleted data dropped after the commit."""
STATES_AT_ONCE = 50
ENTRIES_AT_ONCE = 500


def tables_with(*columns: str) -> list[Table]:
    return [table for table in metadata.sorted_tables if set(columns) <= set(table.c.keys())]


async def erase_oldest(connection: AsyncConnection, place: Place) -> bool:
    """Some of the oldest states and entries. False once `erase_channel` has little left to do.

    A long record that was deleted in one transaction would keep other tables from writing.
    """
    more = False
    for key, most in ((states.c.depth, STATES_AT_ONCE), (entries.c.number, ENTRIES_AT_ONCE)):
        here = in_place(key.table, place)
        first_kept = await connection.scalar(
            select(key).where(here).order_by(key).offset(most).limit(1)
        )
        if first_kept is not None:
            await connection.execute(delete(key.table).where(here, key < first_kept))
            more = True
    return more


async def erase_channel(connection: AsyncConnection, place: Place) -> None:
    for table in tables_with("guild", "channel"):
        await connection.execute(delete(table).where(in_place(table, place)))
    connection.info[ERASED] = True


async def erase_server(connection: AsyncConnection, guild: int) -> None:
    for table in tables_with("guild"):
        await connection.execute(delete(table).where(table.c.guild == guild))
    connection.info[ERASED] = True
