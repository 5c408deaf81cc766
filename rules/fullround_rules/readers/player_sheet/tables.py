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
_TOTALS = ("total", "score", "value", "bonus", "modifier", "mod")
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
        cells = [[cell.strip() for cell in row.split("\t")] for row in rows]
        lines += (_rewritten(cells, weapons) if is_table and len(rows) > 1 else None) or rows
    text = "\n".join(lines)
    # The heading above a table of skills would be taken for the list.
    return re.sub(r"(?im)^skills$", "Offense", text) if "\nSkills: " in text else text


def _rewritten(table: list[list[str]], weapons: list[ListedWeapon]) -> list[str] | None:
    header, *rows = table
    labels = [cell.lower().strip(":") for cell in header]
    if any(re.search(r"\d", label) for label in labels):
        return None
    records = [dict(zip(labels, [*row, *[""] * len(labels)], strict=False)) for row in rows]
    if weapon_of("", dict.fromkeys(labels[1:], "")):
        rest = [(row[0], dict(list(r.items())[1:])) for row, r in zip(rows, records, strict=True)]
        weapons += [weapon for name, values in rest if name and (weapon := weapon_of(name, values))]
        return [""]
    if sum(bool(_LABELS.fullmatch(label)) for label in labels) > 1:
        return [", ".join(f"{a} {b}" for a, b in zip(header, rows[0], strict=False) if a and b)]
    total = next((label for label in _TOTALS if label in labels[1:]), None)
    if total is None:
        return None
    pairs = [(row[0], record[total]) for row, record in zip(rows, records, strict=True)]
    if labels[0].startswith("skill"):
        skills = ", ".join(f"{name} {signed(value)}" for name, value in pairs if value)
        return [f"Skills: {skills}", "Offense"]
    return [f"{name.strip(':')} {value}" for name, value in pairs if value]
