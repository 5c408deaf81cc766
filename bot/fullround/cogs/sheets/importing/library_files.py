"""Files into library entries. A table's rows are shared among worker processes."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from fullround.cogs.sheets.importing.any_file import lone_table, read_file, unfenced
from fullround.cogs.sheets.importing.doubts import settled
from fullround.cogs.sheets.importing.monster_tables import Row, read_row, rows_of
from fullround.cogs.sheets.importing.zip_files import ZIP_MARK
from fullround.cogs.sheets.limits import numbered_repeats, usable
from fullround.core.names import folded
from fullround.core.text_files import MAX_ATTACHMENT_BYTES, decode_text
from fullround.core.workers import workers
from fullround.storage.codec import decode_sheet, encode_sheet
from fullround.storage.library import LibraryEntry
from fullround_rules.errors import Refusal
from fullround_rules.readers.exports.monster_rows import missing_columns
from fullround_rules.readers.statblock.parser import SKIPPED, ParsedSheet
from fullround_rules.records import changed

MAX_LIBRARY_ROWS = 50_000
_BATCH = 200


class Loaded(NamedTuple):
    entries: list[LibraryEntry]
    skipped: list[str]
    warning: str | None = None
    """What all of its entries lack."""


async def load_file(content: bytes, done: Callable[[int, int], None], name: str = "") -> Loaded:
    """`done` is told how many rows have been read, and how many there are."""
    is_text = not content.startswith(ZIP_MARK)
    table = lone_table(unfenced(decode_text(content, MAX_ATTACHMENT_BYTES))) if is_text else None
    if table is None:
        readings = settled(read_file(content, name=name))
        skipped = [n.removeprefix(SKIPPED) for n in readings[0].unread if n.startswith(SKIPPED)]
        return Loaded([_entry(reading) for reading in readings], skipped)
    rows, warning = rows_of(table, MAX_LIBRARY_ROWS), missing_columns(table.columns)
    # Starting a process takes longer than a few batches do.
    finished, seconds = 0, 0 if len(rows) <= 3 * _BATCH else len(rows) / _BATCH

    async def read(batch: list[Row]) -> Loaded:
        nonlocal finished
        part = await workers.run(partial(read_rows, batch, warning), seconds)
        finished += len(batch)
        done(finished, len(rows))
        return part

    parts = await asyncio.gather(*(read(rows[n : n + _BATCH]) for n in range(0, len(rows), _BATCH)))
    entries = [entry for part in parts for entry in part.entries]
    skipped = [reason for part in parts for reason in part.skipped]
    if not entries:
        raise Refusal(f"I could read no row of that table. {skipped[0]}")
    return Loaded(entries, skipped, warning)


def read_rows(rows: list[Row], warning: str | None) -> Loaded:
    loaded = Loaded([], [])
    for row in rows:
        try:
            loaded.entries.append(_entry(read_row(row), *filter(None, [warning])))
        except Refusal as refusal:
            loaded.skipped.append(row.skipped(refusal.reason))
    return loaded


def _entry(reading: ParsedSheet, *warnings: str) -> LibraryEntry:
    sheet = usable(reading.sheet)
    unread = (*warnings, *(note for note in reading.unread if not note.startswith(SKIPPED)))
    return LibraryEntry(folded(sheet.name), sheet.name, encode_sheet(sheet), unread)


def with_distinct_names(entries: Sequence[LibraryEntry]) -> list[LibraryEntry]:
    """A second, different creature of one name is numbered, the same way in every run."""
    unique = list(dict.fromkeys(entries))
    names = numbered_repeats([entry.name for entry in unique], folded)
    return [
        entry if name == entry.name else _renamed(entry, name)
        for entry, name in zip(unique, names, strict=True)
    ]


def _renamed(entry: LibraryEntry, name: str) -> LibraryEntry:
    body = encode_sheet(changed(decode_sheet(entry.body), name=name))
    return entry._replace(key=folded(name), name=name, body=body)
