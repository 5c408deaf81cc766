"""PCGen's plain-text character sheet, rewritten in the order of a stat block."""

import re

_MAX_SHEET = 100_000
_ARMOUR = re.compile(r"Total\s*/\s*Touch\s*/\s*Flat Footed\s+AC:\s*(\d+)\s*/\s*(\d+)\s*/\s*(\d+)")
_WEAPON = re.compile(
    r"(?m)^([^\n:]{1,80}):\s+to hit: +(\S+)\s+damage: +(\S+)\s+critical: +(\S+)(\s+range:)?"
)
_COPIED = ("Initiative", "Hit Points", "Fortitude", "Reflex", "Will", "Speed", "BAB")


def from_pcgen(text: str) -> str:
    """Rewrite any PCGen sheets in the text, and leave other text unchanged."""
    if "Touch / Flat Footed" not in text:
        return text
    return "\n".join(_rewritten(sheet) for sheet in re.split(r"(?m)^(?=Name: )", text))


def _rewritten(sheet: str) -> str:
    armour = _ARMOUR.search(sheet, 0, _MAX_SHEET)
    if not armour:
        return sheet
    sheet = sheet[:_MAX_SHEET]
    values = dict(reversed(re.findall(r"(?m)^([A-Z][A-Za-z ]{1,12}): +(\S.*)$", sheet)))
    init, hp, *others = (f"{label} {values[label]}" if label in values else "" for label in _COPIED)
    levels = sum(map(int, re.findall(r"\d{1,2}", values.get("Classes", ""))))
    scores = re.findall(r"(?m)^(STR|DEX|CON|INT|WIS|CHA) +(\d+)", sheet)
    feats = re.search(r"\s Feats \s([\s\S]*?)\s Special Abilities \s", sheet)
    # A feat's description is indented under its name.
    names = re.findall(r"(?m)^[A-Z].*", feats[1]) if feats else []
    lines = [
        re.sub(r"(?<=[a-z])(?=\d)", " ", values.get("Classes", "")),
        values.get("Name", ""),
        init,
        f"AC {armour[1]}, touch {armour[2]}, flat-footed {armour[3]}",
        f"{hp} ({levels} HD)" if levels else hp,
        *others,
        *(
            f"{'Ranged' if ranged else 'Melee'} {name} {bonus} ({damage}/{critical})"
            for name, bonus, damage, critical, ranged in _WEAPON.findall(sheet)
        ),
        ", ".join(" ".join(score) for score in scores),
        f"Feats {', '.join(names)}\nDescription:",
    ]
    return "\n".join(lines)
