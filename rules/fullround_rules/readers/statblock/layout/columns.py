"""A 3.5 table with a column for each creature, as one block for each."""

import re

from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets
from fullround_rules.readers.statblock.layout.heading import KIND

_MAX_COLUMNS = 12
_GAPS = (r"\t+", r" {2,}", r"\n+")
_HIT_POINTS = re.compile(r"(?i)\(\s?\d[\d,]{0,6}\s?hp\s?\)")
_NEW_SENTENCE = r"(?<![,;])(?<!\bor)(?<!\band)\s(?=[A-Z][a-z]|-(?:\s|$))"
_NEW_ATTACK = r"(?<=[)-])\s(?!or\b|and\b|plus\b)|(?<=ranged|.touch|.melee)\s(?=[A-Z\d])"
# Where one cell ends and the next starts, once a paste has lost its tabs.
_CELL_BREAKS = {
    "hit dice": r"(?<=\))\s(?=\d)",
    "init": r"\s(?=[+-]\d)",
    "speed": r"(?<=\))\s(?=[\dA-Z])",
    "ac": r"(?<=\d)\s(?=\d+\s\()",
    "bab": r"\s(?=\+\d+/)",
    "attack": _NEW_ATTACK,
    "full attack": _NEW_ATTACK,
    "qualities": _NEW_SENTENCE,
    "saves": r"\s(?=Fort)",
    "abilities": r"\s(?=Str)",
    "feats": r"(?!)",
    "skills": r"(?<=[\d)*])\s(?=[A-Z])",
    "special attacks": _NEW_SENTENCE,
}
_SAME = re.compile(r"(?i)\s*\(?same as\b")


def split_columns(block: Block) -> list[Block]:
    row = next((value for name, value in block.fields if name == "hit dice"), "")
    count = len(_HIT_POINTS.findall(row))
    if not 2 <= count <= _MAX_COLUMNS or len(re.findall(r"[+-]\s?\d", block.first("init"))) < 2:
        return [block]
    headings = _headings(block.heading, count)
    columns = [Block(heading, [], block.text, shares_text=True) for heading in headings]
    # The initiative row is too short to wrap, so it shows which separator divides the cells.
    init = next(value for name, value in block.fields if name == "init").strip()
    gap = next((gap for gap in _GAPS if len(re.split(gap, init)) == count), _GAPS[0])
    for name, value in block.fields:
        cells = _cells(name, value, count, gap)
        for at, column in enumerate(columns):
            if cells:
                column.fields.append((name, cells[0] if _SAME.match(cells[at]) else cells[at]))
            elif name in _CELL_BREAKS and value.strip("- \t\n"):
                column.unread.append(f"{name} (its columns run together): {value.strip()}")
    return columns


def _cells(name: str, value: str, count: int, gap: str) -> list[str] | None:
    cells = [cell for cell in re.split(gap, value) if cell.strip()]
    # A column past the last creature holds notes, or the text that follows the table.
    if len(cells) == count or (len(cells) > count and gap == _GAPS[0]):
        return cells[:count]
    if name not in _CELL_BREAKS:
        return None
    value = " ".join(value.split())
    cuts = [cut.end() for cut in re.finditer(_CELL_BREAKS[name], without_brackets(value))]
    if len(cuts) != count - 1:
        return None
    return [value[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def _headings(heading: str, count: int) -> list[str]:
    rows = [row for line in heading.splitlines() if "\t" in line and (row := _row(line))]
    # Names, then sizes and types, and sometimes subtypes in a row of their own.
    rows = rows[-3:] if rows and rows[-1][0].startswith("(") else rows[-2:]
    if rows and all(len(row) >= count for row in rows):
        return ["\n".join(row[at] for row in rows) for at in range(count)]
    kinds = list(KIND.finditer(heading))[-count:]
    # Names such as `Large Animal` aside, the last kinds are the row under the names.
    above = heading[: kinds[0].start()] if kinds else heading
    above = re.sub(r"Size/Type:?\s*$", "", above).strip()
    names = [name.strip() for name in re.split(r"\t| {2,}", above) if name.strip()][-count:]
    if len(names) == count:
        names[0] = names[0].splitlines()[-1]
    else:
        names = _run_together(above.splitlines()[-1] if above else "Creature", count)
    lines = [kind[0] for kind in kinds] if len(kinds) == count else [""] * count
    return [f"{' '.join(name.split())}\n{line}" for name, line in zip(names, lines, strict=True)]


def _row(line: str) -> list[str]:
    cells = (cell.strip() for cell in line.split("\t"))
    return [cell for cell in cells if cell and not cell.startswith("Size/Type")]


def _run_together(row: str, count: int) -> list[str]:
    """Split `Wisp Dread Wisp` at the word that every name shares, or else number the columns."""
    words = row.split() or ["Creature"]
    if len(words) == count:
        return words
    first, last = re.escape(words[0].strip(",")), re.escape(words[-1])
    for gap in (rf"(?<=\b{last}) ", rf" (?={first}\b)"):
        if len(names := re.split(gap, " ".join(words))) == count:
            return names
    return [f"{' '.join(words)[-40:].strip()} (Column {at + 1})" for at in range(count)]
