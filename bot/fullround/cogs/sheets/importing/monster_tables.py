"""Spreadsheets with a monster on each row, as CSV or TSV."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from fullround.cogs.sheets.importing.doubts import with_skipped
from fullround.cogs.sheets.limits import usable
from fullround.core.text_files import MAX_FILE_BYTES, TITLE_ROWS, separator_of
from fullround_rules.errors import Refusal
from fullround_rules.readers.exports import monster_rows
from fullround_rules.readers.statblock.parser import ParsedSheet, with_notes

MAX_ROWS = 5_000
# Attack lines are the slowest text to read, and 5,000 real rows hold about half of this.
_MAX_ATTACK_TEXT = 1_000_000
_LABELS = re.compile(
    r"(?i)(?<![a-z])(?:ac|hp|hd|armou?r.?class|hit.?(?:points|dice))\W*(?:[,;\t|]|$)"
)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")

# One edition has a column with each monster's whole web page.
csv.field_size_limit(MAX_FILE_BYTES)


class MonsterTable(NamedTuple):
    text: str
    delimiter: str
    header: int
    """How many rows there are up to its header, that included."""
    width: int
    columns: dict[str, int]


class Row(NamedTuple):
    number: int
    """As a spreadsheet numbers it."""
    cells: dict[str, str]
    fault: str | None = None

    def skipped(self, reason: str) -> str:
        name = " ".join(self.cells.get("name", "")[:60].split())
        return f"Row {self.number}{f' ({name})' if name else ''}: {reason}"


def _cells(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = (line[0] for line in _LINE.finditer(text))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def find_table(text: str) -> MonsterTable | None:
    opening = text[:50_000]
    for line in opening.split("\n")[:TITLE_ROWS]:
        # Finding a line's separator is slow, and a vault has thousands of notes to look through.
        if not _LABELS.search(line):
            continue
        delimiter = separator_of(line)
        cells = next(_cells(line, delimiter), [])
        columns = monster_rows.columns_of(cells)
        needed = monster_rows.needed_columns(columns)
        if not needed:
            # Counted in rows, since a title's cell may hold several lines.
            above = sum(1 for _ in _cells(opening[: opening.index(line)], delimiter))
            return MonsterTable(text, delimiter, above + 1, len(cells), columns)
        # A player's sheet has rows of labels too, but not so many in one.
        if len(needed) == 1 and len(columns) > 12:
            raise Refusal(f"That table needs a column headed {needed[0]}.")
    return None


def rows_of(table: MonsterTable, most: int) -> list[Row]:
    rows: list[Row] = []
    number = table.header
    try:
        lines = islice(_cells(table.text, table.delimiter), table.header - 1, None)
        header = next(lines)
        for cells in lines:
            number += 1
            if number > 2**20 or len(rows) > most:
                break
            if any(cell.strip("-: ") for cell in cells) and cells != header:
                row = monster_rows.row_of(cells, table.columns)
                rows.append(Row(number, row, _fault(cells, table)))
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a cell that never ends. Close its quote.") from None
    if len(rows) > most or number > 2**20:
        raise Refusal(f"That table has over {most:,} rows. Split it into smaller files.")
    if not rows:
        raise Refusal("That table has a header, and no rows.")
    return rows


def _fault(cells: list[str], table: MonsterTable) -> str | None:
    if any(cell.strip() for cell in cells[table.width :]):
        return "It has more cells than the header, so some are in the wrong column."
    if any(line.count(table.delimiter) >= table.width - 1 for line in _later_lines(cells, table)):
        return "A quote is not closed, so it takes in the rows below it."
    return None


def _later_lines(cells: list[str], table: MonsterTable) -> list[str]:
    """For a row with too few cells: every line of each cell but the first."""
    return [] if len(cells) == table.width else [n for c in cells for n in c.split("\n")[1:]]


def read_row(row: Row) -> ParsedSheet:
    """The sheet keeps its printed name, and has been checked against the limits."""
    if row.fault:
        raise Refusal(row.fault)
    reading = monster_rows.read_row(row.cells)
    usable(reading.sheet)
    return reading


def read_table(
    table: MonsterTable, so_far: Callable[[int], None] | None
) -> tuple[ParsedSheet, ...]:
    rows = rows_of(table, MAX_ROWS)
    lines = ("melee", "ranged", "attack", "fullattack")
    if sum(len(row.cells.get(line, "")) for row in rows for line in lines) > _MAX_ATTACK_TEXT:
        raise Refusal("That holds too many attacks to read at once. Split it into smaller files.")
    readings, skipped = [], []
    for row in rows:
        try:
            readings.append(read_row(row))
        except Refusal as refusal:
            skipped.append(row.skipped(refusal.reason))
            continue
        if so_far:
            so_far(len(readings))
    if not readings:
        raise Refusal(f"I could read no row of that table. {skipped[0]}")
    warning = monster_rows.missing_columns(table.columns)
    first = with_notes(readings[0], [warning] if warning else [])
    return with_skipped([first, *readings[1:]], skipped)
