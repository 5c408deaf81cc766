"""Checking a chart that a GM has edited, and putting it in the form that the rules read."""

import re
from collections.abc import Sequence
from typing import get_args

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Body
from fullround_rules.systems.wounds.charts import BUILT_IN, parts_named, span
from fullround_rules.systems.wounds.results import phrases, steps_of
from fullround_rules.systems.wounds.state import Chart

MAX_ROWS = 100
MAX_CELL = 150
_MAX_PART = 24
_ROLL_HEADINGS = re.compile(r"d[0-9%]*|roll|range|die")

Row = tuple[int, list[str]]
"""A row's number in the spreadsheet, and its cells in the chart's own column order."""


def _heading(cell: str) -> str:
    tidy = cell.strip().lower()
    return "roll" if _ROLL_HEADINGS.fullmatch(tidy) else tidy


def _candidates(name: str | None) -> list[Chart]:
    return [BUILT_IN[name]] if name else list(BUILT_IN.values())


def heading_row(
    table: Sequence[Sequence[str]], name: str | None
) -> tuple[Chart, int, list[int]] | None:
    """The chart that the headings belong to, their row, and where each of its columns is."""
    for at, cells in enumerate(table):
        headings = [_heading(cell) for cell in cells]
        for chart in _candidates(name):
            needed = [_heading(cell) for cell in chart.header]
            if set(needed) <= set(headings):
                return chart, at, [headings.index(heading) for heading in needed]
    return None


def read_chart(table: Sequence[Sequence[str]], name: str | None = None) -> Chart:
    """Parse a spreadsheet as a chart, ignoring title rows and extra columns."""
    if found := heading_row(table, name):
        chart, at, columns = found
        return _checked(chart, _rows(table, at, columns))
    expected = "; or ".join(", ".join(chart.header) for chart in _candidates(name))
    raise Refusal(f"I can't find the heading row. It should name these columns: {expected}.")


def _rows(table: Sequence[Sequence[str]], heading_at: int, columns: list[int]) -> list[Row]:
    rows: list[Row] = []
    for number, cells in enumerate(table[heading_at + 1 :], heading_at + 2):
        picked = [" ".join(cells[c].split()) if c < len(cells) else "" for c in columns]
        if not any(picked) or list(cells) == list(table[heading_at]):
            continue
        if max(map(len, picked)) > MAX_CELL:
            raise Refusal(f"Row {number} has a cell longer than {MAX_CELL} characters.")
        rows.append((number, picked))
        if len(rows) > MAX_ROWS:
            raise Refusal(f"A chart can have at most {MAX_ROWS} rows.")
    if not rows:
        raise Refusal("That chart has no rows under its heading.")
    return rows


def _checked(model: Chart, rows: list[Row]) -> Chart:
    if model.name == "locations":
        _check_locations(rows)
    elif model.name == "fumbles":
        _check_rolls(rows, 0, None)
    else:
        _check_parts(rows)
    for number, cells in rows:
        if model.name == "called-shots":
            cells[1] = _penalty(number, cells[1])
        elif model.name == "fumbles" and not cells[1]:
            raise Refusal(f"Row {number} has no result.")
    return Chart(model.name, model.header, tuple(tuple(cells) for _, cells in rows))


def _penalty(number: int, cell: str) -> str:
    match = re.fullmatch(r"[-−–—(]? ?([0-9]{1,2})(?:[.,]0+)?[-)]?", cell)
    if not match:
        raise Refusal(f"Row {number}: “{cell}” is not a penalty, such as -6.")
    return str(-int(match[1]))


def _part(number: int, name: str) -> str:
    if not re.fullmatch(rf"[^\W\d_][\w' -]{{0,{_MAX_PART - 1}}}", name):
        raise Refusal(f"Row {number}: “{name}” is not a part's name of up to {_MAX_PART} letters.")
    return name.lower()


def _check_parts(rows: list[Row]) -> None:
    seen: dict[str, int] = {}
    for number, cells in rows:
        parts = [_part(number, part) for part in parts_named(cells[0])]
        for part in parts:
            if seen.setdefault(part, number) != number:
                raise Refusal(f"Row {number} repeats {part}, which row {seen[part]} has.")
        cells[0] = ", ".join(parts)


def _check_locations(rows: list[Row]) -> None:
    bodies: dict[str, list[Row]] = {body: [] for body in get_args(Body)}
    above = ""
    for number, cells in rows:
        # A merged cell is saved in its first row only.
        above = cells[0] = cells[0].lower() or above
        if above not in bodies:
            raise Refusal(f"Row {number}: “{above}” is not a body plan ({', '.join(bodies)}).")
        cells[2] = _part(number, cells[2])
        bodies[above].append((number, cells))
    for body, own in bodies.items():
        if not own:
            raise Refusal(f"The chart has no rows for the {body} body plan.")
        _check_rolls(own, 1, 20)


def _check_rolls(rows: list[Row], column: int, sides: int | None) -> None:
    """Check that the rows cover each face once. With no `sides`, the last row gives the die."""
    for number, cells in rows:
        match = re.fullmatch(
            r"([0-9]{1,3})(?:[.,]0+)?(?: ?(?:to|\.\.|[-−–—‑]) ?([0-9]{1,3}))?",
            cells[column].lower(),
        )
        low, high = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= low <= high <= (sides or 100):
            raise Refusal(
                f"Row {number}: “{cells[column]}” is not a roll or a range from 1 to "
                f"{sides or 100}. If the spreadsheet made it a date, write it as “1 to 6”."
            )
        cells[column] = str(low) if low == high else f"{low} to {high}"
    expected, previous = 1, 0
    for number, cells in sorted(rows, key=lambda row: span(row[1][column]).start):
        dice = span(cells[column])
        if dice.start < expected:
            raise Refusal(f"Row {number} overlaps row {previous}: both hold {dice.start}.")
        if dice.start > expected:
            raise Refusal(f"There is a gap before row {number}: no row holds {expected}.")
        expected, previous = dice.stop, number
    if sides and expected <= sides:
        raise Refusal(f"There is a gap after row {previous}: no row holds {expected}.")


def notes_only(chart: Chart) -> list[str]:
    """The phrases that the bot will show but cannot apply."""
    if chart.name not in ("effects", "fumbles"):
        return []
    found = (phrase for row in chart.rows for cell in row[1:] for phrase in phrases(cell))
    return list(dict.fromkeys(p for p in found if not steps_of(p, "", chart.name == "fumbles")))
