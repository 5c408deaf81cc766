"""The journal's statements. Each is confined to one channel, unless its name says otherwise."""

from typing import Any

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Integer,
    Table,
    and_,
    bindparam,
    case,
    delete,
    exists,
    insert,
    select,
    update,
)

from fullround.storage.connection import Query
from fullround.storage.schema import channels, entries, members, servers, states


def _given(table: Table, *names: str) -> dict[str, BindParameter[Any]]:
    return {name: bindparam(name, type_=table.c[name].type) for name in names}


def _here(table: Table, *names: str) -> ColumnElement[bool]:
    given = _given(table, "guild", "channel", *names)
    return and_(*(table.c[name] == value for name, value in given.items()))


def insertion(table: Table) -> Query:
    return Query(insert(table).values(_given(table, *table.c.keys())).inline(), brief=True)


def _setting(table: Table, *names: str, by: tuple[str, ...] = ()) -> Query:
    return Query(update(table).where(_here(table, *by)).values(_given(table, *names)), brief=True)


_top = (
    (states.c.guild == channels.c.guild)
    & (states.c.channel == channels.c.channel)
    & (states.c.depth == channels.c.depth)
)
CHANNEL = Query(
    select(
        *channels.c["gms", "last_entry", "depth", "board", "stamp"],
        states.c.entry,
        case((channels.c.stamp != bindparam("cached"), states.c.body)),
        exists().where(_here(entries, "interaction")),
    )
    .join_from(channels, states, _top, isouter=True)
    .where(_here(channels)),
    brief=True,
)
ADD_CHANNEL = insertion(channels)
SET_CHANNEL = _setting(channels, "gms", "last_entry", "depth", "stamp")
SET_BOARD = _setting(channels, "board")

STATE = Query(select(states.c.body, states.c.entry).where(_here(states, "depth")), brief=True)
STATES_ABOVE = Query(
    select(states.c.depth, states.c.body)
    .where(_here(states), states.c.depth > bindparam("depth"))
    .order_by(states.c.depth)
    .limit(bindparam("most", type_=Integer))
)
OLDEST_STATES = Query(
    select(states.c.depth)
    .where(_here(states))
    .order_by(states.c.depth)
    .limit(bindparam("most", type_=Integer))
)
ADD_STATE = insertion(states)
SET_STATE = _setting(states, "body", by=("depth",))
DROP_STATES_BELOW = Query(delete(states).where(_here(states), states.c.depth < bindparam("depth")))
DROP_STATES_ABOVE = Query(delete(states).where(_here(states), states.c.depth > bindparam("depth")))

_entries = select(*entries.c["number", "user_id", "status", "fight", "round", "body", "messages"])
APPLIED = Query(select(entries.c.number).where(_here(entries, "interaction")), brief=True)
STATUS = Query(select(entries.c.status).where(_here(entries, "number")), brief=True)
ENTRY = Query(_entries.where(_here(entries, "number")), brief=True)
_latest = (
    _entries.where(_here(entries))
    .order_by(entries.c.number.desc())
    .limit(bindparam("most", type_=Integer))
)
LATEST = Query(_latest)
RECENT = Query(_latest, brief=True)
LATEST_BY = Query(
    _entries.where(_here(entries, "user_id"))
    .order_by(entries.c.number.desc())
    .limit(bindparam("most", type_=Integer))
)
# No ORDER BY, which would make SQLite walk the channel's whole history instead of the index.
ROUNDS = Query(
    _entries.where(
        _here(entries, "fight"),
        entries.c.round.between(bindparam("first"), bindparam("last")),
        entries.c.status == "live",
    )
)
ADD_ENTRY = insertion(entries)
SET_STATUS = _setting(entries, "status", by=("number",))
SET_MESSAGES = _setting(entries, "messages", by=("number",))
UNDO_ENTRIES_AFTER = Query(
    update(entries)
    .where(_here(entries), entries.c.number > bindparam("after"), entries.c.status == "live")
    .values(status="undone")
)
DROP_ENTRIES = Query(delete(entries).where(_here(entries), entries.c.number <= bindparam("number")))
SET_DEED = _setting(entries, "user_id", "body", by=("number",))
OLDEST_ENTRIES = Query(
    select(entries.c.number)
    .where(_here(entries))
    .order_by(entries.c.number)
    .limit(bindparam("most", type_=Integer))
)
DEEDS_AFTER = Query(
    select(*entries.c["number", "user_id", "body"])
    .where(_here(entries), entries.c.number > bindparam("number"))
    .order_by(entries.c.number)
    .limit(bindparam("most", type_=Integer))
)

_member = _given(members, *members.c.keys())
ADD_MEMBER = Query(
    insert(members).from_select(
        list(_member), select(*_member.values()).where(~exists().where(_here(members, "user_id")))
    ),
    brief=True,
)
DROP_MEMBER = Query(delete(members).where(_here(members, "user_id")))
PLACES_IN_ANY_SERVER = Query(
    select(members.c.guild, members.c.channel).where(members.c.user_id == bindparam("user_id"))
)

_server = servers.c.guild == bindparam("guild", type_=servers.c.guild.type)
SERVER_RULES = Query(select(servers.c.body).where(_server))
ADD_SERVER_RULES = insertion(servers)
DROP_SERVER_RULES = Query(delete(servers).where(_server))
