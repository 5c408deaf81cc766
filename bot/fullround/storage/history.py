"""Entries as they are stored, which are decoded only when reached, and in any process."""

from collections.abc import Iterable
from typing import NamedTuple

from fullround.storage import codec
from fullround.storage.models import NO_NAME, CommandRecord, Entry, EntryStatus
from fullround_rules.records import record

_BYTES_TOLD_A_SECOND = 500_000
_DAMAGED = CommandRecord(NO_NAME, "", note="⚠️ The record of this command is damaged.")


def numbers_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def record_in(body: bytes) -> CommandRecord:
    try:
        return codec.decode_record(body)
    except codec.Damaged:
        return _DAMAGED


class StoredEntry(NamedTuple):
    number: int
    user_id: int
    status: EntryStatus
    fight: int
    round: int
    body: bytes
    messages: str

    def decoded(self) -> Entry:
        decoded, messages = record_in(self.body), numbers_in(self.messages)
        return Entry(
            self.number, self.user_id, self.status, self.fight, self.round, decoded, messages
        )


def seconds_to_tell(entries: Iterable[StoredEntry]) -> float:
    """An estimate, for decoding them and putting them into words."""
    return sum(len(entry.body) for entry in entries) / _BYTES_TOLD_A_SECOND


@record
class History:
    """The changes that still count in some rounds of a fight, and in what surrounds them."""

    fight: int
    first: int
    last: int | None
    entries: tuple[StoredEntry, ...]
    """Oldest first."""
