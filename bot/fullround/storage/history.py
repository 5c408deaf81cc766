"""Entries as they are stored, which can be handed to another thread or process to decode."""

from fullround.storage import codec
from fullround.storage.anonymising import NO_NAME
from fullround.storage.connection import Row
from fullround.storage.models import CommandRecord, Entry
from fullround_rules.records import record

_DAMAGED = CommandRecord(NO_NAME, "", note="⚠️ The record of this command is damaged.")


def numbers_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def body_of(row: Row) -> bytes:
    body: bytes = row[5]
    return body


def entry_of(row: Row) -> Entry:
    number, user, status, fight, round_number, body, messages = row
    try:
        decoded = codec.decode_record(body)
    except codec.Damaged:
        decoded = _DAMAGED
    return Entry(number, user, status, fight, round_number, decoded, numbers_in(messages))


@record
class History:
    """The changes that still count in some rounds of a fight, and in what surrounds them."""

    fight: int
    first: int
    last: int | None
    rows: tuple[Row, ...]

    @property
    def size(self) -> int:
        """In stored bytes."""
        return sum(len(body_of(row)) for row in self.rows)

    def entries(self) -> list[Entry]:
        """Oldest first."""
        return list(map(entry_of, sorted(self.rows, key=lambda row: row[0])))
