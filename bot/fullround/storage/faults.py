"""Trouble with the database, in words that are true for whoever meets it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from fullround_rules.errors import NotAllowed, Refusal

LOCKED = "is locked by another program"
UNREACHABLE = "can't be reached"
_FULL = "is on a disk that is full"
_READ_ONLY = "is read-only"
_DAMAGED = "is damaged"
_FAILING = "is on a disk that failed to read or write"

_SQLITE = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_IOERR: _FAILING,
    sqlite3.SQLITE_NOTADB: "is not a SQLite file",
    sqlite3.SQLITE_CANTOPEN: "can't be opened: check the permissions of the file and its folder",
}
# By SQLSTATE, or by its first characters.
_POSTGRES = {
    "08": UNREACHABLE,
    "25006": _READ_ONLY,
    "28P01": "refused the user name or password",
    "28": "does not accept this user name, address or sslmode",
    "3D000": "does not exist",
    "40P01": LOCKED,
    "42501": "does not grant this user the permissions it needs",
    "53100": _FULL,
    "53300": "has too many connections",
    "55P03": LOCKED,
    "57P": UNREACHABLE,
    "58": _FAILING,
    "XX001": _DAMAGED,
}


class Fault(NotAllowed):
    """The database failed a command, through no fault of the command's."""

    def __init__(self, cause: str, committing: bool = False) -> None:
        # A commit that is cut off may have landed; one that is turned down has not.
        if committing and cause in (UNREACHABLE, _FAILING):
            fate = "I can't tell whether that was saved. See /encounter log before repeating it"
        else:
            fate = "nothing was changed. Try again in a moment"
        super().__init__(
            f"My database {cause}, so {fate}. If this goes on, tell whoever hosts the bot."
        )
        self.cause = cause


def cause_of(error: BaseException) -> str | None:
    """None for an error that is a bug rather than a fault."""
    if isinstance(error, exc.DBAPIError) and error.orig:
        return UNREACHABLE if error.connection_invalidated else cause_of(error.orig)
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, exc.TimeoutError):
        return "is too busy"
    if isinstance(error, OSError):
        return UNREACHABLE
    state = getattr(error, "sqlstate", None) or ""
    return next((cause for code, cause in _POSTGRES.items() if state.startswith(code)), None)


@contextmanager
def explained(database: object) -> Iterator[None]:
    """For the operator, who is told which database it is."""
    try:
        yield
    except Exception as error:
        cause = cause_of(error)
        if cause is None:
            raise
        detail = ""
        if isinstance(error, OSError):
            detail = f" ({error.strerror or str(error) or 'no answer'})"
        raise Refusal(f"The database ({database}) {cause}{detail}.") from None
