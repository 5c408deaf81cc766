"""Weapons and spells written as a name, then a labelled line for each of their numbers."""

import re

from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.readers.exports.labelled import number_in
from fullround_rules.readers.exports.weapon_list import ListedWeapon
from fullround_rules.readers.player_sheet.tables import weapon_of
from fullround_rules.readers.statblock.spells.entries import spells_listed

_PAIR = re.compile(r" {0,8}([A-Za-z][^:\t]{0,50}):(.*)")
_OPENERS = ("name", "weapon", "weapon name", "spell", "spell name")
_LEVEL = re.compile(
    r"(?i) *(?:cantrips|orisons|level (\d)|(\d)(?:st|nd|rd|th)[ -]level)\b[a-z ]{0,9}:? *"
)
_MAY_BE_EMPTY = re.compile(r"dam|dmg|crit|range\b|type|notes?$|special$|ammo|save$|dc$|weight")
_CHARACTERS_OWN = ("ac", "hp", "hit points", "race", "class", "armor class")


def without_records(
    text: str, weapons: list[ListedWeapon], spells: list[KnownSpell], unread: list[str]
) -> str:
    lines, kept, at = text.split("\n"), [], 0
    shared = KnownSpell("")
    while at < len(lines):
        name, values, end = _record(lines, at)
        if name and (weapon := weapon_of(name, values)):
            weapons.append(weapon)
        elif name and {"school", "components"} & set(values):
            spells += spells_listed(name[:200], _spell(shared, values), unread)
        else:
            shared, end = _under(lines[at], shared), at + 1
            kept.append(lines[at])
        at = end
    return "\n".join(kept)


def _record(lines: list[str], at: int) -> tuple[str, dict[str, str], int]:
    """The entry at `at`: name, values and end. The name is labelled, or alone on the first line."""
    opener = _PAIR.fullmatch(lines[at].rstrip(": "))
    if opener and opener[1].lower() not in _OPENERS:
        return "", {}, at
    name = (opener[2] if opener else lines[at]).strip(": ")
    values: dict[str, str] = {}
    end = at + 1
    while end < min(len(lines), at + 30) and (pair := _PAIR.fullmatch(lines[end])):
        label = pair[1].lower().strip()
        # A label with nothing after it heads the next entry, unless it is one of a weapon's.
        is_a_heading = not pair[2].strip() and not _MAY_BE_EMPTY.match(label)
        if label in _OPENERS or label in values or is_a_heading:
            break
        values[label] = pair[2].strip()
        end += 1
    is_a_record = not set(values) & set(_CHARACTERS_OWN) and len(name) <= 80
    return name if is_a_record and (opener or not re.search(r"\dd\d", name)) else "", values, end


def _under(line: str, shared: KnownSpell) -> KnownSpell:
    """What a heading says of the spells below it."""
    if level := _LEVEL.fullmatch(line):
        return KnownSpell("", level=int(level[1] or level[2] or 0))
    is_spell_like = len(line) < 50 and "spell-like" in line.lower()
    return KnownSpell("", spell_like=True) if is_spell_like else shared


def _spell(shared: KnownSpell, values: dict[str, str]) -> KnownSpell:
    daily = re.search(r"(\d\d?) ?(?:per |/ ?)day", values.get("amount") or values.get("uses", ""))
    dc = re.search(r"DC ?(\d\d)", values.get("save", ""))
    return KnownSpell(
        "",
        caster_level=number_in(values.get("caster level", "")),
        dc=int(dc[1]) if dc else number_in(values.get("dc", "")),
        level=shared.level,
        uses=int(daily[1]) if daily and shared.level != 0 else None,
        spell_like=shared.spell_like,
    )
