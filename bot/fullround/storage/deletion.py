"""Deleting a channel's or a server's rows, from every table that has the column for it."""

from sqlalchemy import Table, bindparam, delete

from fullround.storage import queries
from fullround.storage.connection import Query, Statements
from fullround.storage.models import Place
from fullround.storage.schema import metadata

STATES_AT_ONCE = 10
ENTRIES_AT_ONCE = 50


def tables_with(*columns: str) -> list[Table]:
    return [table for table in metadata.sorted_tables if set(columns) <= set(table.c.keys())]


def _deletions(*columns: str) -> list[Query]:
    return [
        Query(delete(table).where(*(table.c[c] == bindparam(c) for c in columns)))
        for table in tables_with(*columns)
    ]


_OF_CHANNEL = _deletions("guild", "channel")
_OF_SERVER = _deletions("guild")


async def erase_oldest(connection: Statements, place: Place) -> bool:
    """A few states and entries, as pruning would. False once `erase_channel` has little to do.

    A long record that was deleted in one transaction would keep other tables from writing.
    """
    here = place._asdict()
    states = await connection.read(queries.OLDEST_STATES, here | {"most": STATES_AT_ONCE})
    if many_states := len(states) == STATES_AT_ONCE:
        await connection.write(queries.DROP_STATES_BELOW, here | {"depth": states[-1][0]})
    entries = await connection.read(queries.OLDEST_ENTRIES, here | {"most": ENTRIES_AT_ONCE})
    if many_entries := len(entries) == ENTRIES_AT_ONCE:
        await connection.write(queries.DROP_ENTRIES, here | {"number": entries[-2][0]})
    return many_states or many_entries


async def erase_channel(connection: Statements, place: Place) -> None:
    for query in _OF_CHANNEL:
        await connection.write(query, place._asdict())
    connection.erased = True


async def erase_server(connection: Statements, guild: int) -> None:
    for query in _OF_SERVER:
        await connection.write(query, {"guild": guild})
    connection.erased = True
