"""The plain numbers of a block: hit points, saves, ability scores and the like."""

import re

from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.creatures.sheet import Abilities
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets

_SIGNED = r"([+-]? ?\d{1,3})(?!\d)"
_HIT_POINTS = r"(\d{1,2},\d{3}|\d{1,5})(?!\d)"
_SCORES = (
    "str(?:ength)?",
    "dex(?:terity)?",
    "con(?:stitution)?",
    "int(?:elligence)?",
    "wis(?:dom)?",
    "cha(?:risma)?",
)


def _number(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text, re.IGNORECASE)
    return int(re.sub("[ ,]", "", found[1])) if found else None


def leading(block: Block, name: str) -> int | None:
    """The number that a field starts with. A dash in its place is None, and so is no field."""
    value = block.first(name)
    number = _number(f"^{_SIGNED}", value)
    if number is None and value and not value.startswith("-"):
        block.unread.append(f"{name}: {value}")
    return number


def initiative(block: Block) -> int | None:
    if re.match(r"[+-]\d+\w?/[+-]\d", value := block.first("init")):
        block.assumed.append(
            f"The first of two initiatives is used: {value[:20].split()[0].strip(',;')}"
        )
    return leading(block, "init")


def hit_points(block: Block) -> int | None:
    # A table gives them inside its Hit Dice row, and `hp 20 of 31` gives the full number last.
    row = block.first("hit dice")[:200]
    return (
        _number(rf"\( ?{_HIT_POINTS} ?hp", row)
        or _number(rf"^(?:\d{{1,5}} ?(?:/|of) ?)?{_HIT_POINTS}", block.first("hp"))
        or _number(rf"^\d+d[\d +-]+\({_HIT_POINTS}\)", row)
    )


def hit_dice(block: Block) -> int | None:
    row = block.first("hit dice")[:200]
    text = re.split(r"(?i)\( ?[\d,]+ ?hp|;", row)[0]
    if not row:
        bracket = re.match(r"[^();]{0,30}\(((?:[^()]|\([^()]*\))*)", block.first("hp")[:200])
        text = bracket[1] if bracket else ""
    stated = _number(r"(?<![\d/])(\d{1,3}) ?HD", text)
    dice = re.findall(r"(?<!\d)(\d{1,3})( ?/ ?\d{1,2})? ?[dD] ?\d", text)
    total = stated or sum(int(count) for count, fraction in dice if not fraction)
    if total or dice or re.search(r"\d/\d", text):
        return max(1, total)
    return _number(r"^(\d{1,3})(?!\d)", text) or None if row else None


def abilities(block: Block) -> Abilities:
    text = without_brackets(block.first("abilities")[:200])
    # Hero Lab prints `Str 20/26`: without its magic items, then with them.
    scores = [
        _number(rf"(?<![a-z]){name}:? ?(?:\d\d?/(?=\d))?(\d{{1,3}})(?!\d)", text)
        for name in _SCORES
    ]
    if not text:
        block.assumed.append("No ability scores are printed.")
    elif not all(re.search(rf"(?i){name}:? ?(\d|-|Ø|n/a|,)", text) for name in _SCORES):
        block.unread.append(f"abilities: {text}")
    return Abilities(*scores)


def saves(block: Block) -> tuple[int, int, int]:
    text = without_brackets(block.first("saves")[:300])
    # Players keep a cloak's bonus apart: `Fort +3+1`.
    text = re.sub(r"(?:[+-]\d\d?){2,5}(?!\d)", _added_up, text)
    fortitude, reflex, will = (
        _number(rf"(?<![a-z]){name}\.?:? ?{_SIGNED}", text)
        for name in ("fort(?:itude)?", "ref(?:lex)?", "will")
    )
    if not text:
        block.assumed.append("No saves are printed: +0 is used.")
    elif None in (fortitude, reflex, will) and not re.search(r"(?i)(ref|will) -(?! ?\d)", text):
        block.unread.append(f"saves: {text}")
    return fortitude or 0, reflex or 0, will or 0


def missing_saves(block: Block) -> tuple[str, ...]:
    text = block.first("saves")[:300].lower()
    return tuple(save for save in SAVES if save[:3] not in text)


def _added_up(terms: re.Match[str]) -> str:
    return f"{sum(map(int, re.findall(r'[+-][0-9]+', terms[0]))):+d}"


def grapple(block: Block) -> int | None:
    # After a slash, `+6/+1` is a second attack unless the label said grapple.
    if re.search(r"(?i)/gr(apple|p)\b", block.text):
        return _number(rf"^[+-]?\d+ ?/ ?{_SIGNED}", block.first("bab"))
    return leading(block, "grapple")


def speed(block: Block) -> int:
    """The land speed, or the first other speed if there is none."""
    speeds = re.findall(
        r"(?i)(?<!\d)(\d{1,4}) ?(?:ft|feet|'|$)", without_brackets(block.first("speed"))
    )
    if not speeds:
        block.assumed.append("No speed is printed: 30 ft. is used.")
        return 30
    return next((int(feet) for feet in speeds if int(feet)), 0)


def concentration(block: Block) -> int | None:
    text = " ".join(block.all("spells", "skills", "special attacks", "other"))
    found = re.findall(r"(?i)\bconcentration:? ([+-]\d{1,3})(?!\d)", text)
    return max(map(int, found), default=None)
