"""The tables of a sheet: weapons are taken out, and the rest become lines of a stat block."""

import re
from itertools import groupby

from fullround_rules.readers.exports.labelled import SCORES, signed
from fullround_rules.readers.exports.weapon_list import ListedWeapon

_WEAPON_PARTS = {
    "bonus": r"(?:total )?(?:attack|atk|ab|to hit|hit|bonus)(?: bonus(?:es)?| roll| mod\w*)?",
    "damage": r"damage|dmg",
    "critical": r"crit(?:ical)?s?(?: range)?",
    "types": r"(?:damage|dmg) type",
    "use": r"type",
}
_TOTALS = ("total", "final", "max", "maximum", "score", "value", "bonus", "modifier", "mod")
# Beside a column of bases, these are what is added to them.
_ADDED = ("bonus", "modifier", "mod")
_LABELS = re.compile(
    rf"(?i)ac|touch|flat.?footed|ff|hp|init\w*|bab|cm[bd]|speed|fort\w*|ref\w*|will"
    rf"|(?:{'|'.join(SCORES)})\w*"
)


def weapon_of(name: str, values: dict[str, str]) -> ListedWeapon | None:
    """A weapon from a table row or labelled entry, keyed by lower-case label, or None."""
    parts = {
        part: value.strip()
        for part, pattern in _WEAPON_PARTS.items()
        for label, value in reversed(values.items())
        if re.fullmatch(pattern, label)
    }
    if "bonus" not in parts or "damage" not in parts:
        return None
    use = parts.pop("use", "").lower()
    if not parts["damage"] and "touch" in " ".join(values.values()).lower():
        parts["bonus"] += " touch"
    # Ignore a melee label and go by the name, since players mislabel bows.
    ranged = True if re.search("ranged|thrown", use) else None
    types = parts.get("types") or ("" if re.search("melee|ranged", use) else use)
    return ListedWeapon(
        name, parts["bonus"], parts["damage"], parts.get("critical", ""), types, ranged
    )


def without_tables(text: str, weapons: list[ListedWeapon]) -> str:
    lines: list[str] = []
    for is_table, group in groupby(text.split("\n"), key=lambda line: "\t" in line.strip()):
        rows = list(group)
        for table in _parted(rows) if is_table else [rows]:
            cells = [[cell.strip() for cell in row.split("\t")] for row in table]
            lines += (_rewritten(cells, weapons) if is_table and len(table) > 1 else None) or table
    text = "\n".join(lines)
    # The heading above a table of skills would be taken for the list.
    return re.sub(r"(?im)^skills$", "Offense", text) if "\nSkills: " in text else text


def _parted(rows: list[str]) -> list[list[str]]:
    """A table may begin again with other columns."""
    tables: list[list[str]] = []
    for row in rows:
        is_header = not re.search(r"\d", row) and set(
            map(str.strip, row.lower().split("\t"))
        ) & set(_TOTALS)
        if is_header or not tables:
            tables.append([])
        tables[-1].append(row)
    return tables


def _across(header: list[str], row: list[str]) -> str:
    """A row under a header of labels. Its first cell may say when it holds, as `Raging` does."""
    pairs = [f"{label} {cell}" for label, cell in zip(header, row, strict=False) if label and cell]
    is_titled = row[0] and not re.search(r"\d", row[0]) and header[0].lower() != "name"
    if is_titled and not _LABELS.fullmatch(header[0]):
        return f"{row[0]}: {', '.join(pairs[bool(header[0]) :])}"
    return ", ".join(pairs)


def _rewritten(table: list[list[str]], weapons: list[ListedWeapon]) -> list[str] | None:
    header, *rows = table
    # A header's first cell may be empty, and lost with the line's margin.
    if len(header) == len(rows[0]) - 1 and all(map(_LABELS.fullmatch, header)):
        header = ["", *header]
    labels = [cell.lower().strip(":") for cell in header]
    if any(re.search(r"\d", label) for label in labels):
        return None
    records = [dict(zip(labels, [*row, *[""] * len(labels)], strict=False)) for row in rows]
    if weapon_of("", dict.fromkeys(labels[1:], "")):
        rest = [(row[0], dict(list(r.items())[1:])) for row, r in zip(rows, records, strict=True)]
        weapons += [weapon for name, values in rest if name and (weapon := weapon_of(name, values))]
        return [""]
    if sum(bool(_LABELS.fullmatch(label)) for label in labels) > 1:
        # Below ability scores come their modifiers.
        are_scores = any(label.startswith("str") for label in labels)
        return [_across(header, row) for row in (rows[:1] if are_scores else rows)]
    total = next((label for label in _TOTALS if label in labels[1:]), None)
    if total is None or (total in _ADDED and "base" in labels):
        return None
    if skill := next((label for label in labels if re.fullmatch("skills?(?: name)?", label)), None):
        skills = ", ".join(
            f"{each[skill]} {signed(each[total])}" for each in records if each[total]
        )
        return [f"Skills: {skills}", "Offense"]
    pairs = [(row[0], record[total]) for row, record in zip(rows, records, strict=True)]
    return [f"{name.strip(':')} {value}" for name, value in pairs if value]
