"""The AC line: three totals, and the parts in its bracket."""

import re
from typing import NamedTuple

from fullround_rules.model.creatures.sheet import Armour, modifier
from fullround_rules.model.modifier import SCORES, Modifier, Score
from fullround_rules.readers.statblock.layout.blocks import Block

_TOTAL = r"(-?\d{1,3})(?!\d)"
_TOUCH = re.compile(
    rf"(?i)(?<![a-z])(?:touch|tch|t)(?: AC)?:? ?{_TOTAL}|{_TOTAL} touch(?!:? ?-?\d)"
)
_FLAT = re.compile(
    rf"(?i)(?<![a-z])(?:flat[- ]{{0,2}}foo[a-z]{{1,4}}|flat|ff|fl)(?: AC)?:? ?{_TOTAL}"
    rf"|{_TOTAL} flat(?![-a-z: ]{{0,12}}\d)"
)
_PART = re.compile(r"([+-]) ?(\d{1,3}) ?((?:\+\d )?[a-z][^,;()+]*)")
_SUM = re.compile(r" ?= ?10\b([^(=]*?)(?=\(|touch|flat|$)")
_NAME_FIRST = re.compile(r"(^|, ?)([a-z][a-z ]*) ([+-] ?\d{1,3})(?: ac)?(?=,|$)")
# The first match wins: a shield of faith deflects, and natural armour is not worn.
_KINDS = {
    "dex": r"\bdex",
    "size": r"\bsize|^(small|large) *$",
    "natural": r"natural|barkskin",
    "deflection": r"deflect|protection|faith",
    "dodge": r"dodge|haste",
    "shield": r"shield|buckler",
    "armour": r"armou?r|leather|mail|plate|chain|hide|padded|bracers|scale|shirt|banded|splint",
}


class Defence(NamedTuple):
    ac: int
    touch: int
    flat_footed: int
    armour: Armour


def read_armour(block: Block, dexterity: int | None) -> Defence | None:
    line = block.first("ac")[:400]
    total = re.match(rf"(?:AC )?{_TOTAL}(?: ?/ ?(\d\d?) ?/ ?(\d\d?))?", line)
    if not total:
        return None
    ac, rest = int(total[1]), line[total.end() :]
    parts = _parts(rest)
    dex = parts.pop("dex", None)
    parts.pop("size", None)
    capped = bool(parts.get("armour")) and (dex or 0) >= 0 and (dex or 0) < modifier(dexterity)
    armour = Armour(**parts, max_dex=(dex or 0) if capped else None)

    touch = int(total[2]) if total[2] else _total(_TOUCH, rest)
    if touch is None:
        touch = ac - armour.armour - armour.shield - armour.natural
        block.assumed.append(f"No touch AC is printed: {touch} is used.")
    flat_footed = int(total[3]) if total[3] else _total(_FLAT, rest)
    if flat_footed is None:
        flat_footed = ac - max(0, dex or 0) - armour.dodge
        block.assumed.append(f"No flat-footed AC is printed: {flat_footed} is used.")
    if other := re.search(r"\b(?:or|with|when|while) .{0,40}?\d+,? (?:\(.*?\),? )?touch", rest):
        block.assumed.append(f"The first of two ACs is used, not: {rest[other.start() :][:80]}")
    return Defence(ac, touch, flat_footed, armour)


def within_ac(worn: tuple[Modifier, ...], armour: Armour) -> tuple[Modifier, ...]:
    """The gear's bonuses, less those to AC that a printed breakdown has no part for."""
    if armour == Armour():
        return worn
    absent = [kind for kind in ("armour", "shield", "natural") if not getattr(armour, kind)]
    absent += ["deflection"] * (not armour.deflection and not armour.other)
    return tuple(each for each in worn if not (each.stat == "ac" and each.kind in absent))


def read_ac_scores(block: Block) -> tuple[Score, ...]:
    line = block.first("ac")[:400].lower()
    return tuple(
        score for score in SCORES[3:] if re.search(rf"\+\d+ {score[:3]}(?:{score[3:]})?\b", line)
    )


def missing_acs(block: Block) -> tuple[str, ...]:
    """The ACs that are neither printed nor follow from printed parts."""
    line = block.first("ac")[:400]
    if _parts(line) or re.match(r"\D*\d+ ?/ ?\d+ ?/ ?\d", line):
        return ()
    patterns = {"touch": _TOUCH, "flat_footed": _FLAT}
    return tuple(name for name, pattern in patterns.items() if not pattern.search(line))


def _total(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(found[1] or found[2]) if found else None


def _parts(text: str) -> dict[str, int]:
    text = text.lower()
    # Character sheets add it up: `= 10 + 4 [chain shirt] + 2 [dex]`.
    added = _SUM.match(text)
    brackets = [re.sub(r"[][]", "", added[1])] if added else []
    brackets += re.findall(r"\(([^()]*)", text) + re.findall(r"\[([^][]*)", text)
    brackets = [_NAME_FIRST.sub(r"\1\3 \2", bracket) for bracket in brackets]
    listed = next((bracket for bracket in brackets if _PART.search(bracket)), "")
    parts: dict[str, int] = {}
    for sign, digits, words in _PART.findall(listed):
        if not re.search(r"\b(vs|versus|against)\b", words):
            kind = next((kind for kind, told in _KINDS.items() if re.search(told, words)), "other")
            parts[kind] = parts.get(kind, 0) + int(sign + digits)
    return parts
