"""The tables. A change here needs a migration.

Call a server's id `guild` and a channel's `channel`: that is how their rows are found and deleted.
"""

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

from fullround.storage.models import Place

REVISION = "0009"
"""The last migration."""

metadata = MetaData()


def _channel_key() -> list[Column[int]]:
    # The server is part of every key, so that no query can reach into another server.
    return [
        Column("guild", BigInteger, primary_key=True, autoincrement=False),
        Column("channel", BigInteger, primary_key=True, autoincrement=False),
    ]


channels = Table(
    "channels",
    metadata,
    *_channel_key(),
    Column("gms", Text, nullable=False),
    Column("last_entry", Integer, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("board", BigInteger),
)

entries = Table(
    "entries",
    metadata,
    *_channel_key(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("interaction", String(64), nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("status", String(8), nullable=False),
    Column("fight", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("messages", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("entries_by_interaction", "guild", "channel", "interaction", unique=True),
    Index("entries_by_round", "guild", "channel", "fight", "round"),
)

reminders = Table("reminders", metadata, *_channel_key(), Column("due", BigInteger, nullable=False))

# A stack for each channel: a change pushes, an undo pops, and the bottom is pruned.
states = Table(
    "states",
    metadata,
    *_channel_key(),
    Column("depth", Integer, primary_key=True, autoincrement=False),
    Column("entry", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# Where each user has played or been a GM, so that their data can be found and deleted.
members = Table(
    "members",
    metadata,
    *_channel_key(),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Index("members_by_user", "user_id"),
)

# A deleted channel, or with channel 0 a server that removed the bot, and since when.
removals = Table("removals", metadata, *_channel_key(), Column("since", BigInteger, nullable=False))

# The rules that a server's new channels start with, as a state with nobody in it.
servers = Table(
    "servers",
    metadata,
    Column("guild", BigInteger, primary_key=True, autoincrement=False),
    Column("body", LargeBinary, nullable=False),
)

sheets = Table(
    "sheets",
    metadata,
    Column("owner", BigInteger, primary_key=True, autoincrement=False),
    Column("shelf", String(16), primary_key=True),
    Column("folded_name", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# The operator's bestiary. `key` is the folded name.
library = Table(
    "library",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("name", Text, nullable=False),
    Column("unread", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# Each key from every later word on, so that “dragon” finds the Adult Red Dragon by an index.
library_words = Table(
    "library_words",
    metadata,
    Column("words", LargeBinary, primary_key=True),
    Column("key", LargeBinary, primary_key=True),
    Column("name", Text, nullable=False),
)


# The Discord application that the database serves. It has one row, or none before the first start.
application = Table(
    "application", metadata, Column("id", BigInteger, primary_key=True, autoincrement=False)
)


def in_place(table: Table, place: Place) -> ColumnElement[bool]:
    return (table.c.guild == place.guild) & (table.c.channel == place.channel)
