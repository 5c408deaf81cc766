"""Damage reduction and energy resistance, as people type them."""

import re

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import ENERGIES
from fullround_rules.model.creatures.sheet import DamageReduction, Resistance
from fullround_rules.model.creatures.weapons import TRAIT_WORDS
from fullround_rules.model.syntax.against import read_kinds

MAX_LENGTH = 300
MAX_AMOUNT = 999

ENERGY_WORDS = {energy: energy for energy in ENERGIES} | {
    "electric": "electricity",
    "electrical": "electricity",
    "lightning": "electricity",
    "sonics": "sonic",
    "negative energy": "negative",
    "positive energy": "positive",
}
BYPASS_WORDS = TRAIT_WORDS | {
    "law": "lawful",
    "chaos": "chaotic",
    "adamantite": "adamantine",
    "alchemical silver": "silver",
    "cold-iron": "cold iron",
    "coldiron": "cold iron",
    "blunt": "bludgeoning",
    # No weapon has these as a trait, so the table rules on them.
    **{word: word for word in ("vorpal", "wood", "glass", "obsidian", "jade", "lethal", "mythic")},
}

_DR_EXAMPLE = "10/cold iron and good, 5/-"
_RESIST_EXAMPLE = "fire 10, cold 5"
_NOTHING = ("", "none", "-", "0")


def _tidy(text: str, example: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is over {MAX_LENGTH} characters long.", example)
    return " ".join(re.sub("[-‐-―−]+", "-", text).lower().split())


def _amount(digits: str, example: str) -> int:
    if not 1 <= int(digits) <= MAX_AMOUNT:
        raise Refusal(f"The amount must be from 1 to {MAX_AMOUNT}.", example)
    return int(digits)


def _bypass(text: str) -> str:
    if text in ("", "-", "none"):
        return "—"
    parts = re.split(r" (and|or) ", text.replace(" & ", " and "))
    for word in parts[::2]:
        if word not in BYPASS_WORDS:
            raise Refusal(
                f'"{word}" is not something that gets past DR. Use a material, an alignment, '
                "a damage type, magic, epic, or - for nothing.",
                _DR_EXAMPLE,
            )
    return " ".join(BYPASS_WORDS.get(part, part) for part in parts)


def parse_dr(text: str) -> tuple[DamageReduction, ...]:
    """Read `10/cold iron and good, 5/-`. `none` is no DR."""
    text = _tidy(text, _DR_EXAMPLE)
    if text in _NOTHING:
        return ()
    found = []
    for part in re.split(r" ?[,;] ?(?:and )?| and (?=(?:dr ?)?[0-9])", text.strip(",; ")):
        reduction, *against = re.split(r" (?:vs\.?|versus|against) ", part, maxsplit=1)
        match = re.fullmatch(
            r"(?:dr:? ?|damage reduction )?([0-9]+)(?: ?/ ?(.*)| (.+))?", reduction
        )
        if not match:
            raise Refusal(f'"{part}" is not damage reduction.', _DR_EXAMPLE)
        bypass = _bypass(match[2] or match[3] or "")
        vs = " or ".join(read_kinds(against[0])) if against else None
        found.append(DamageReduction(_amount(match[1], _DR_EXAMPLE), bypass, vs))
    return tuple(dict.fromkeys(found))


def parse_resistances(text: str) -> tuple[Resistance, ...]:
    """Read `fire 10, cold 5`. `none` is no resistance."""
    text = re.sub(r"^resist(?:ances?)?:? (?:to )?", "", _tidy(text, _RESIST_EXAMPLE))
    if text in _NOTHING:
        return ()
    found: dict[str, int] = {}
    for part in re.split(r" ?[,;] ?(?:and )?| and ", text.strip(",; ")):
        match = re.fullmatch(r"([a-z ]+?)[ :/]*([0-9]+)|([0-9]+)[ /]*([a-z][a-z ]*)", part)
        if not match:
            raise Refusal(f'"{part}" needs a kind of energy and an amount.', _RESIST_EXAMPLE)
        word = match[1] or match[4]
        if word not in ENERGY_WORDS:
            known = ", ".join(ENERGIES)
            raise Refusal(f'"{word}" is not a kind of energy. Use {known}.', _RESIST_EXAMPLE)
        energy = ENERGY_WORDS[word]
        if energy in found:
            raise Refusal(f"Resistance to {energy} is given twice.", _RESIST_EXAMPLE)
        found[energy] = _amount(match[2] or match[3], _RESIST_EXAMPLE)
    return tuple(Resistance(energy, amount) for energy, amount in found.items())
