"""Weapons on lines of their own, under no Melee or Ranged label."""

import re

from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.creatures.weapons import is_known
from fullround_rules.readers.exports.weapon_list import ListedWeapon

_BONUS = r"[+-]\d\d?(?: ?/ ?[+-]?\d\d?){0,7}(?![\dd])"
_DICE = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))*"
_WEAPON = re.compile(
    r"(?i) *(?:\d\. )?(?P<name>(?:\+\d |\d )?[a-z][a-z' ,()-]{1,50}?)"
    r"(?: \+(?P<magic>\d)(?=[:,]))?"
    r"[\s:,=(-]{0,4}(?:(?:atk|att|attack|to hit|hit|ab)(?: bonus)?[\s:=]{0,3})?(?:1?d20 ?)?"
    rf"(?P<bonus>{_BONUS})(?P<words>(?:[\s,;:/(=]|\b(?:atk|att|attack|to hit|hit|melee|ranged"
    r"|touch|for|dmg|dam|damage)(?![a-z])){1,12})"
    rf"(?P<damage>{_DICE}|1-(?:[3468]|1[02])(?:[+-]\d\d?)?(?!\d))(?P<rest>.*)"
)
_CRITICAL = re.compile(
    r"(?i)(?:\b(?:c|crit(?:ical)?s?)[: ]{0,2}(?:on )?)?"
    r"((?:1\d ?- ?20|1\d\+|20(?= ?/? ?x))(?: ?/? ?x ?\d)?|(?<![a-z])x ?\d)"
)
_FILLER = re.compile(
    r"(?i)\b(?:dmg|dam|damage|slashing|piercing|bludgeoning|[bps]|two-handed|one-handed|2h|1h"
    r"|melee|ranged|range|\d+ ?(?:ft|feet)|or|and)\b|[\s,;:./()']"
)
_ROLLS = re.compile(r"(?i)[+-]\d.{0,60}?(?:\b|\d)d(?:[3468]|1[02])\b")
_OWN_LINE = re.compile(
    r"(?i) *(?:melee|ranged|full at|special|hp\b|hit [pd]|hd\b|init|ac\b|sq\b|sneak|feats|skills"
    r"|(?:combat |other )?gear|\d(?:st|nd|rd|th)|\d+/day|at will)"
)
_MAX_LINE = 200


def loose_weapons(text: str, read: Sheet, unread: list[str]) -> list[ListedWeapon]:
    """Weapons that the sheet `read` lacks. Likely weapon lines that fail go in `unread`."""
    known = [attack for routine in read.routines for attack in routine]
    weapons = []
    for line in text.split("\n"):
        if len(line) > _MAX_LINE or _OWN_LINE.match(line):
            continue
        numbers = re.sub(r"\s", "", line)
        if any(
            f"{a.bonuses[0]:+d}" in numbers and a.damage in numbers
            for a in known
            if a.bonuses and a.damage
        ):
            continue
        found = _WEAPON.fullmatch(line)
        if found and (is_known(found["name"]) or len(found["name"].split()) <= 3):
            weapons.append(_weapon(found, unread))
        elif _may_be_a_weapon(line):
            unread.append(line.strip())
    return weapons


def _may_be_a_weapon(line: str) -> bool:
    opening = re.split(r"[:(\t]| [+-]?\d", line.strip(), maxsplit=1)[0]
    names_one = len(opening.split()) <= 5 and is_known(opening)
    is_prose = len(line.split()) > 14
    return bool(
        re.search(r"\dd\d|\+\d", line[len(opening) :])
        if names_one
        else not is_prose and _ROLLS.search(line)
    )


def _weapon(found: re.Match[str], unread: list[str]) -> ListedWeapon:
    name = f"+{found['magic']} {found['name']}" if found["magic"] else found["name"]
    name, rest, words = name.strip(" ,(-"), found["rest"], found["words"].lower()
    damage = re.sub(r"^1-", "1d", found["damage"])
    critical = _CRITICAL.search(rest)
    rest = _CRITICAL.sub("", rest)
    if extra := re.search(r"(?:\+|plus) ?(\d\d?d\d\d?(?: [A-Za-z]+)?)", rest):
        damage, rest = f"{damage} plus {extra[1]}", rest.replace(extra[0], "")
    if _FILLER.sub("", rest):
        unread.append(f"{name}: {rest.strip(' ,;()/')}")
    return ListedWeapon(
        name,
        found["bonus"] + " touch" * ("touch" in words),
        damage,
        critical[1] if critical else "",
        ranged=True if "ranged" in words else None,
    )
