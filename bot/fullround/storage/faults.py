"""Trouble with the database, in words that are true for whoever meets it."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import filelock
from sqlalchemy import exc

from fullround_rules.errors import NotAllowed, Refusal

log = logging.getLogger(__name__)

LOCKED = "is locked by another program"
UNREACHABLE = "can't be reached"
BUSY = "is too busy"
_FORBIDDEN = "can't be opened: check the permissions of the file, its -lock file and its folder"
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
    sqlite3.SQLITE_CANTOPEN: _FORBIDDEN,
}
_SYSTEM = {errno.EACCES: _FORBIDDEN, errno.EROFS: _READ_ONLY, errno.ENOSPC: _FULL}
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
        return cause_of(error.orig) or (UNREACHABLE if error.connection_invalidated else None)
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, exc.TimeoutError):
        return BUSY
    if isinstance(error, filelock.Timeout):
        return LOCKED
    if isinstance(error, OSError):
        return _SYSTEM.get(error.errno or 0, UNREACHABLE)
    state = getattr(error, "sqlstate", None) or ""
    return next((cause for code, cause in _POSTGRES.items() if state.startswith(code)), None)


@contextmanager
def as_faults(committing: bool = False) -> Iterator[None]:
    """For users. The detail goes to the log."""
    try:
        yield
    except Exception as error:
        cause = cause_of(error)
        if cause is None:
            raise
        detail = error.orig if isinstance(error, exc.DBAPIError) else error
        log.error("The database %s: %r", cause, detail)
        raise Fault(cause, committing) from error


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
