"""Modifiers as people type them, which is also how the catalogue writes its own."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from fullround_rules.errors import Refusal
from fullround_rules.model.modifier import (
    BONUS_TYPES,
    FLAGS,
    SCORES,
    SKILLS,
    Amount,
    Modifier,
    Stat,
)
from fullround_rules.model.syntax.damage import is_hit_points, read_damage
from fullround_rules.model.syntax.defences import ENERGY_WORDS, parse_dr, parse_resistances
from fullround_rules.records import changed

EXAMPLE = "modifiers:+2 morale attack, -4 strength, +1d6 fire damage vs undead, DR 5/magic"

_STAT_WORDS: dict[str, Stat] = {
    **{stat: stat for stat in (*get_args(Amount), *SCORES)},
    **{score[:3]: score for score in SCORES},
    **dict.fromkeys(("attacks", "hit", "attack rolls"), "attack"),
    **dict.fromkeys(("dmg", "damage rolls", "weapon damage"), "damage"),
    **dict.fromkeys(("save", "saving throws", "all saves"), "saves"),
    **dict.fromkeys(("ft", "feet"), "speed"),
    **dict.fromkeys(("confirm criticals", "confirmation", "confirm crits"), "confirm"),
    **dict.fromkeys(("skill checks", "all skills"), "skills"),
    "fort": "fortitude",
    "ref": "reflex",
    "init": "initiative",
    "extra attacks": "extra attack",
    "spell resistance": "sr",
}
_CHANCES: dict[str, Stat] = {
    "miss": "miss chance",
    "target miss": "target miss chance",
    "corporeal miss": "corporeal miss chance",
    "fortification": "fortification",
    "spell miss": "spell miss chance",
    "spell failure": "spell failure",
    "spoken spell failure": "spoken spell failure",
}
_QUALIFIED: dict[str, Stat] = {
    "immune": "immune",
    "immunity": "immune",
    "vulnerable": "vulnerable",
    "vulnerability": "vulnerable",
    "half": "half",
    "counts as": "counts as",
}
_IMMUNITIES = {
    **dict.fromkeys(("mind affecting", "mind-influencing", "mind"), "mind-affecting"),
    **dict.fromkeys(("criticals", "critical hit", "crits"), "critical hits"),
    **dict.fromkeys(("precision damage", "sneak attack", "sneak attacks"), "precision"),
    **dict.fromkeys(("stun", "stunned"), "stunning"),
    **dict.fromkeys(("magic sleep", "magical sleep"), "sleep"),
    **dict.fromkeys(("negative levels", "level drain"), "energy drain"),
    **dict.fromkeys(("bleeding", "bleed damage"), "bleed"),
    **dict.fromkeys(("death magic", "death spells"), "death"),
    **dict.fromkeys(("visual", "sight-based", "attacks relying on sight"), "sight"),
    "nonlethal damage": "nonlethal",
    "fortitude effects": "fortitude effects",
    "diseases": "disease",
    "poisons": "poison",
    "charms": "charm",
    "curses": "curse",
    **ENERGY_WORDS,
}
_LIST_OPENING = re.compile(r"(?:resist(?:ance)?|immun(?:e|ity)|vulnerab(?:le|ility))(?: to)? ")
_DICE = r"\+?([0-9]*d[0-9]+(?:[+-][0-9]+)?)"


def immunity_name(printed: str) -> str:
    name = re.sub(r"^all | (?:effects?|attacks)$", "", printed)
    return _IMMUNITIES.get(printed, _IMMUNITIES.get(name, name))


@lru_cache(maxsize=1024)
def read_modifiers(text: str) -> tuple[Modifier, ...]:
    """`+2 morale attack and damage vs undead, resist acid 20, 20% miss`."""
    found: list[Modifier] = []
    opening = ""
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        # In `resist fire 10, cold 5`, `resist` applies to both.
        modifiers = read_modifier(part) or (opening and read_modifier(opening + part))
        if not modifiers:
            raise Refusal(
                f"I can't read “{part}” as a modifier. Give a number, a bonus type if it has one, "
                "and what it changes: attack, damage, ac, saves, speed, a score or a skill.",
                EXAMPLE,
            )
        if begun := _LIST_OPENING.match(part.lower()):
            opening = begun[0]
        elif read_modifier(part):
            opening = ""
        found += modifiers
    return tuple(found)


def read_modifier(text: str) -> tuple[Modifier, ...] | None:
    """Parse one phrase, or return None if it is not a modifier."""
    tidy = text.lower().replace("−", "-").replace("–", "-").replace("armor", "armour")
    tidy, _, conditions = " ".join(tidy.split()).removesuffix(".").partition(" if ")
    what, *against = re.split(r" (?:vs\.?|versus|against) ", tidy, maxsplit=1)
    when = tuple(conditions.split(" and ")) if conditions else ()
    vs = against[0].replace(" and ", " or ") if against else None
    return tuple(changed(each, vs=vs, when=when) for each in _unconditional(what)) or None


def _unconditional(text: str) -> Iterator[Modifier]:
    if flag := next((flag for flag in FLAGS if flag == text), None):
        yield Modifier(flag)
    elif chance := re.fullmatch(rf"([0-9]{{1,2}}|100)% ({'|'.join(_CHANCES)})(?: chance)?", text):
        yield Modifier(_CHANCES[chance[2]], int(chance[1]))
    elif re.match(r"dr:? ?[0-9]", text):
        yield from (Modifier("dr", dr.amount, of=dr.bypass) for dr in parse_dr(text))
    elif _is_resistance(text):
        for each in parse_resistances(re.sub(r" resist(?:ance)?\b", "", text)):
            yield Modifier("resist", each.amount, of=each.energy)
    elif kind := re.fullmatch(rf"({'|'.join(_QUALIFIED)})(?: to)? ([a-z][a-z' -]*)", text):
        for name in kind[2].split(" and "):
            yield Modifier(_QUALIFIED[kind[1]], of=immunity_name(name))
    elif dice := re.fullmatch(rf"{_DICE}((?: [a-z-]+)*?)( critical)?(?: damage| dmg)?", text):
        (damage,) = read_damage(dice[1] + dice[2])
        stat: Stat = "critical damage" if dice[3] else "extra damage"
        # `+1d4 attack` is no damage, though it has dice.
        if dice[2].strip() not in _STAT_WORDS and is_hit_points(damage):
            yield Modifier(stat, of=damage.kind, dice=damage.dice)
    elif flat := re.fullmatch(rf"\+?([0-9]{{1,3}}) ({'|'.join(ENERGY_WORDS)})(?: damage)?", text):
        yield Modifier("extra damage", of=ENERGY_WORDS[flat[2]], dice=flat[1])
    elif flat := re.fullmatch(r"\+?([0-9]{1,3}) precision(?: damage)?", text):
        yield Modifier("extra damage", of="precision", dice=flat[1])
    else:
        yield from _numbered(text)


def _is_resistance(text: str) -> bool:
    words = text.replace(":", "").split()
    resists = bool({"resist", "resistance"}.intersection(words[:3]))
    return resists and (words[0] == "resist" or not ENERGY_WORDS.keys().isdisjoint(words))


def _numbered(text: str) -> list[Modifier]:
    text = re.sub(r"natural armour(?: bonus)?", "natural", text)
    match = re.fullmatch(r"([+-]?[0-9]{1,4}) ?([a-z ()/]+)", text)
    match = match or re.fullmatch(r"([a-z ()/]+?) ?([+-]?[0-9]{1,4})", text)
    if not match:
        return []
    number, rest = sorted(match.groups(), key=lambda part: not part[-1].isdigit())
    if rest.strip() in _STAT_WORDS:
        return [Modifier(_STAT_WORDS[rest.strip()], int(number))]
    words = [w for w in rest.replace("/", " and ").split() if w not in ("to", "on")]
    words = [w for at, w in enumerate(words) if w != "bonus" or words[at - 1] == "weapon"]
    kind = next((word for word in words if word in BONUS_TYPES), "untyped")
    names = " ".join(word for word in words if word not in BONUS_TYPES).split(" and ")
    if names == [""] and kind in ("armour", "deflection", "dodge", "natural", "shield"):
        names = ["ac"]
    found = []
    for name in names:
        skill = name.removesuffix(" checks")
        if name in _STAT_WORDS:
            found.append(Modifier(_STAT_WORDS[name], int(number), kind))
        elif skill.partition(" (")[0] in SKILLS:
            found.append(Modifier("skill", int(number), kind, of=skill))
        else:
            return []
    return found
