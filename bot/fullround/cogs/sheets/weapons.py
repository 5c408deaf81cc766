"""Giving a saved sheet a weapon: by name, to be worked out from parts, or as a whole line."""

import re

from fullround.cogs.attacks.weapons import routine_name, routines_by_name
from fullround.cogs.sheets.limits import checked
from fullround.core.names import find, folded
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.derived_totals import rebuilt
from fullround_rules.model.creatures.sheet import MAX_NAME, Sheet, Weapon
from fullround_rules.model.creatures.weapons import weapon_named
from fullround_rules.readers.attack_line import parse_attacks
from fullround_rules.records import changed

_HAS_A_BONUS = re.compile(
    r"[a-z)] +[+\-−–][0-9]+ *(?:[/(0-9]|melee|ranged|touch)|[0-9]d[0-9]", re.I
)


def _base(name: str, damage: str | None) -> AttackProfile:
    if len(name) > MAX_NAME:
        raise Refusal(f"A weapon's name can have at most {MAX_NAME} characters.")
    # `longsword +1` is how 3.5 players write `+1 longsword`.
    name = re.sub(r"^(.+?) +(\+[0-9]+)$", r"\2 \1", " ".join(name.split()))
    base = weapon_named(name)
    if damage:
        typed = parse_attacks(f"{name} +0 ({damage})")[0][0]
        own_critical = (typed.threat, typed.multiplier) != (20, 2) or "/" in damage
        critical = typed if own_critical else base
        return changed(typed, bonuses=(), threat=critical.threat, multiplier=critical.multiplier)
    if base.damage is None:
        raise Refusal(f"I don't know the dice of a {name}.", f"weapon:{name} damage:1d8/19-20")
    return base


def with_weapon(
    sheet: Sheet, weapon: str, damage: str | None, to_hit: int, to_damage: int, off_hand: bool
) -> Sheet:
    """The weapon replaces any of the same name."""
    if _HAS_A_BONUS.search(weapon):
        if damage or to_hit or to_damage or off_hand:
            raise Refusal("A whole line has its own totals. Give it alone, or give only the name.")
        new = parse_attacks(weapon)
        names = {folded(routine_name(routine)) for routine in new}
        kept = tuple(r for r in sheet.routines if folded(routine_name(r)) not in names)
        weapons = tuple(w for w in sheet.weapons if folded(w.base.name) not in names)
        return checked(rebuilt(changed(sheet, routines=kept + new, weapons=weapons)))
    built = Weapon(_base(weapon, damage), to_hit, to_damage, off_hand, medium_dice=not damage)
    name = folded(built.base.name)

    def same(old: Weapon) -> bool:
        return folded(old.base.name) == name and old.off_hand == off_hand

    weapons = tuple(built if same(old) else old for old in sheet.weapons)
    weapons += () if any(map(same, sheet.weapons)) else (built,)
    routines = tuple(r for r in sheet.routines if folded(routine_name(r)) != name)
    return checked(rebuilt(changed(sheet, routines=routines, weapons=weapons)))


def without_weapon(sheet: Sheet, weapon: str) -> Sheet:
    gone = find(weapon, routines_by_name(sheet), f"{sheet.name} has no attack called")
    weapons = tuple(
        w for w in sheet.weapons if gone[0].origin != "built" or w.base.name != gone[-1].name
    )
    routines = tuple(routine for routine in sheet.routines if routine is not gone)
    return rebuilt(changed(sheet, routines=routines, weapons=weapons))
