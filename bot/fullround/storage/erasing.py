"""Deleting a channel's or a server's rows, from every table that has the column for it."""

from sqlalchemy import Table, bindparam, delete

from fullround.storage.connection import Query, Statements
from fullround.storage.models import Place
from fullround.storage.schema import metadata


def tables_with(*columns: str) -> list[Table]:
    return [table for table in metadata.sorted_tables if set(columns) <= set(table.c.keys())]


def _deletions(*columns: str) -> list[Query]:
    return [
        Query(delete(table).where(*(table.c[c] == bindparam(c) for c in columns)))
        for table in tables_with(*columns)
    ]


_OF_CHANNEL = _deletions("guild", "channel")
_OF_SERVER = _deletions("guild")


async def erase_channel(connection: Statements, place: Place) -> None:
    for query in _OF_CHANNEL:
        await connection.write(query, place._asdict())
    connection.erased = True


async def erase_server(connection: Statements, guild: int) -> None:
    for query in _OF_SERVER:
        await connection.write(query, {"guild": guild})
    connection.erased = True
