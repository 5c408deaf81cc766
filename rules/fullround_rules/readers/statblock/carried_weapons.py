"""What only the gear says of a weapon or its ammunition: a material, a plus, a quality."""

import re
from textwrap import shorten

from fullround_rules.model.abilities.innate import weapon_qualities
from fullround_rules.model.creatures.attack import MATERIALS, AttackProfile
from fullround_rules.model.creatures.printed_abilities import MAX_SPECIALS, Special
from fullround_rules.model.creatures.printed_strength import RATING
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.creatures.weapons import (
    enhancement_to_hit,
    in_order,
    is_bow,
    is_crossbow,
    is_held,
    is_same_weapon,
    weapon_named,
)
from fullround_rules.readers.statblock.layout.lists import items
from fullround_rules.records import changed

_MAX_DETAIL = 80
_AGAINST_DR = frozenset((*MATERIALS, "magic"))
_NO_WEAPON = re.compile(r"\b(?:potion|oil|wand|scroll|elixir|ring|figurine|feather token)s?\b")
_AMMUNITION = re.compile(r"\b(arrow|bolt|bullet)s?(?: ?[(\[]\d+[)\]])?$")
_COUNT = re.compile(r"^(?:and )?(?:\d+ |one )?| ?[(\[]\d+[)\]]$")


def with_carried_weapons(sheet: Sheet, gear: str) -> Sheet:
    """What all of a weapon's entries share is played. What only some have is noted for cards."""
    entries = [
        part.strip(" .")
        for entry in items(re.sub(r"(?:^|(?<=, ))\(|, other treasure\)", "", gear))
        if not _NO_WEAPON.search(entry)
        for part in re.split(r" (?:with|and) ", entry)
    ]
    names = {attack.name.lower() for routine in sheet.routines for attack in routine}
    notes: dict[Special, None] = {}

    def completed(attack: AttackProfile) -> AttackProfile:
        if not is_held(attack):
            return attack
        own = _entries_for(attack, [e for e in entries if e not in names - {attack.name.lower()}])
        if is_bow(attack) and (rated := next(filter(None, map(RATING.search, own)), None)):
            attack = changed(attack, rating=int(rated[1] or rated[2]))
        shot = [e for e in entries if (m := _AMMUNITION.search(e)) and m[1] == _shoots(attack)]
        # A few magic arrows are never all that an archer has.
        for group, lasting in ((own, _AGAINST_DR), (shot, frozenset(MATERIALS))):
            traits = [weapon_named(each).traits for each in group] or [()]
            shared = lasting.intersection(*traits)
            attack = changed(attack, traits=in_order({*attack.traits, *shared}))
            if others := [_COUNT.sub("", each) for each in group if _adds_to(attack, each)]:
                detail = shorten(", ".join(dict.fromkeys(others)), _MAX_DETAIL, placeholder=" …")
                notes[Special("part of its gear", "quality", detail, weapon=attack.name)] = None
        return attack

    routines = tuple(tuple(map(completed, routine)) for routine in sheet.routines)
    return changed(sheet, routines=routines, specials=(*sheet.specials, *notes)[:MAX_SPECIALS])


def _entries_for(attack: AttackProfile, entries: list[str]) -> list[str]:
    """A `+1 dagger` on the line is not the plain silver one beside it in the gear."""
    # The line itself tells the two ends of a `+1 shock/masterwork` double weapon apart.
    alike = [each for each in entries if is_same_weapon(attack.name, each) and "/" not in each]
    plus = attack.enhancement, enhancement_to_hit(attack)
    forms = ((each, weapon_named(each)) for each in alike if not _AMMUNITION.search(each))
    same = [each for each, form in forms if (form.enhancement, enhancement_to_hit(form)) == plus]
    found = same or alike * (len(alike) == 1)
    material = set(MATERIALS).intersection(weapon_named(attack.name).traits)
    return [each for each in found if material.issubset(weapon_named(each).traits)]


def _shoots(attack: AttackProfile) -> str | None:
    if is_bow(attack) or is_crossbow(attack):
        return "arrow" if is_bow(attack) else "bolt"
    return "bullet" if attack.ranged and "sling" in attack.name.lower() else None


def _adds_to(attack: AttackProfile, entry: str) -> bool:
    form, own = weapon_named(entry), weapon_qualities(attack.name)
    return bool(
        _AGAINST_DR.intersection(form.traits).difference(attack.traits)
        or any(each not in own for each in weapon_qualities(entry))
    )
