"""A channel's record in words, as the log's card or as a file. A worker may write these."""

from collections.abc import Iterable, Sequence

from fullround.presentation.card_layout import tell
from fullround.presentation.reply import MAX_CARD, Card, File
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape, pages
from fullround.storage.history import StoredEntry
from fullround.storage.models import Entry

MAX_EXPORTED = 5_000


MAX_EXPORTED_BYTES = 8_000_000
"""Within Discord's smallest limit on a file."""


def _told(entry: Entry, viewer: Viewer, user: int) -> list[str]:
    record = entry.record
    lines = tell(record.events, viewer) or ([record.note] if record.note else [])
    mine = record.secret_for == "me" and entry.user == user
    if mine or (record.secret_for == "gm" and viewer.gm):
        lines.append(record.secret)
    lines = [line for told in lines for line in told.splitlines()]
    if lines and entry.status in ("undone", "amended"):
        return [f"~~{lines[0]}~~ ({entry.status})"]
    if lines and any(die.entered for die in record.dice):
        lines[0] += f" (dice entered by {escape(record.user_name)})"
    return lines


def _newest_told(
    entries: Iterable[StoredEntry], viewer: Viewer, user: int, most: int, room: int
) -> tuple[list[list[str]], bool]:
    """Each entry's lines, up to `most` entries or `room` bytes, and whether room ran out."""
    told = []
    for entry in entries:
        if lines := _told(entry.decoded(), viewer, user):
            told.append(lines)
            room -= sum(len(line.encode()) + 3 for line in lines)
        if len(told) == most or room < 0:
            break
    return told, room < 0


def log_card(entries: Sequence[StoredEntry], viewer: Viewer, user: int, most: int) -> Card:
    # A character takes at most four bytes.
    told, full = _newest_told(entries, viewer, user, most, 4 * MAX_CARD)
    latest = pages("\n".join(lines) + "\n" for lines in told)
    footer = "Newest first." + " /encounter export has the rest." * (full or len(latest) > 1)
    return Card(latest[0] or "Nothing has happened here yet.", footer=footer)


def export_card(entries: Sequence[StoredEntry], viewer: Viewer, user: int) -> Card:
    told, full = _newest_told(entries, viewer, user, MAX_EXPORTED, MAX_EXPORTED_BYTES)
    written = ["  \n".join(lines).encode() for lines in reversed(told)]
    record = b"\n\n".join([b"# Encounter record", *written]) + b"\n"
    whose = "with every number" if viewer.gm else "as the players saw it"
    news = f"This channel's record, {whose}."
    news += f" It holds the last {len(told):,} commands, which fill a file." * full
    return Card(news, files=(File("encounter.md", record),))
