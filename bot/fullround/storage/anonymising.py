"""Taking a user out of stored JSON, and leaving what happened at the table."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from fullround.storage import queries
from fullround.storage.codec import DAMAGE, may_hold, packed, unpacked
from fullround.storage.connection import Statements
from fullround.storage.models import Place

NOBODY, NO_NAME = 0, "Someone"
ROWS_AT_ONCE = 50
_SECONDS_AT_ONCE = 0.01


class Scrubbed(NamedTuple):
    """The last entry and the last state that are done."""

    entry: int = 0
    depth: int = -1


async def scrub_some(
    connection: Statements, place: Place, user: int, done: Scrubbed
) -> Scrubbed | None:
    """None once it has reached the end.

    States go from the bottom up, so that an undo between two calls brings nothing back.
    """
    key, deadline = place._asdict() | {"most": ROWS_AT_ONCE}, monotonic() + _SECONDS_AT_ONCE
    while rows := await connection.read(queries.DEEDS_AFTER, key | {"number": done.entry}):
        for number, author, old in rows:
            if (body := _or_blank(anonymous, old, user, author == user)) is not None:
                row = {"number": number, "user_id": NOBODY if author == user else author}
                await connection.write(queries.SET_DEED, key | row | {"body": body})
            done = Scrubbed(number, done.depth)
            if monotonic() > deadline:
                return done
    while rows := await connection.read(queries.STATES_ABOVE, key | {"depth": done.depth}):
        for depth, old in rows:
            # Never once the top one is done, since its cached copy must go in the same commit.
            if depth != rows[0][0] and monotonic() > deadline:
                return done
            if (body := _or_blank(disowned, old, user)) is not None:
                await connection.write(queries.SET_STATE, key | {"depth": depth, "body": body})
            done = Scrubbed(done.entry, depth)
    return None


def _or_blank(scrub: Callable[..., bytes | None], *arguments: object) -> bytes | None:
    """A damaged row can't be searched for a user, so it is emptied."""
    try:
        return scrub(*arguments)
    except DAMAGE:
        return b""


def disowned(body: bytes, user: int) -> bytes | None:
    """An encounter with the GM running that user's characters. None if they have none."""
    document = unpacked("state", body)
    theirs = [combatant for combatant in document["combatants"] if combatant.get("owner") == user]
    for combatant in theirs:
        combatant["owner"] = None
    return packed(document) if theirs else None


def anonymous(body: bytes, user: int, theirs: bool) -> bytes | None:
    """A record of theirs, or one that amends or quotes them, without them. None for any other."""
    document = unpacked("entry", body)
    record, names = document["record"], set()
    if theirs:
        names.add(record["user_name"])
        record["user_name"] = NO_NAME
        record.update(note="", secret="", secret_for=None)
    if (redo := record.get("redo")) and redo["author"] == user:
        names.add(redo["author_name"])
        redo.update(author=NOBODY, author_name=NO_NAME)
    words = [e for tag, e in document["events"] if tag == "narrated" and e["author"] == user]
    for event in words:
        event.update(text="", author=NOBODY)
    if not (names or words):
        return None
    if may_hold(body, b'"id":-'):
        _rename_guests(document["events"], names)
    return packed(document)


def _rename_guests(value: object, names: set[str]) -> None:
    """Someone who attacks with no character has a stand-in, which bears their own name."""
    if isinstance(value, dict):
        if value.get("id", 0) < 0 and value.get("name") in names:
            value["name"] = NO_NAME
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            _rename_guests(item, names)
