"""The attacks that a powerful charge or a rake makes, from the little that a block prints."""

import re

from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.records import changed

_CHARGE_BONUS = 2
_BONUS = re.compile(r"(?<![\w+-])([+-]\d\d?)(?![\dd])")


def _natural(routines: tuple[Routine, ...]) -> list[AttackProfile]:
    attacks = (attack for routine in routines for attack in routine)
    return [each for each in attacks if each.natural and each.bonuses and not each.ranged]


def printed_bonus(special: Special) -> int | None:
    """The attack bonus in `gore +13, 2d6+9`."""
    found = _BONUS.search(special.detail)
    return int(found[1]) if found else None


def with_strikes(special: Special, routines: tuple[Routine, ...]) -> Special:
    """A charge's weapon, a rake's attack line or an awesome blow's damage, if none is printed."""
    if special.name == "awesome blow" and not special.damage:
        melee = [a for routine in routines for a in routine if a.hp_damage and not a.ranged]
        melee.sort(key=lambda attack: "slam" not in attack.name)
        return changed(special, damage=melee[0].hp_damage if melee else None)
    if special.name not in ("powerful charge", "rake") or not (natural := _natural(routines)):
        return special
    if special.name == "powerful charge":
        horned = (each for each in natural if re.search("gore|horn|antler|butt", each.name))
        return changed(special, weapon=special.weapon or next(horned, natural[0]).name)
    if special.attacks or not special.dice:
        return special
    claw = next((each for each in natural if re.search("claw|talon", each.name)), natural[0])
    return changed(special, attacks=f"2 rakes {claw.bonuses[0]:+} ({special.dice})")


def guesses_its_rake(special: Special) -> bool:
    return special.name == "rake" and bool(special.attacks) and printed_bonus(special) is None


def charged(attack: AttackProfile, charge: Special, sheet: Sheet) -> AttackProfile:
    """The attack as a powerful charge makes it, before the charge's own +2."""
    if attack.name != (charge.weapon or attack.name) or not charge.dice:
        return attack
    if (bonus := printed_bonus(charge)) is not None:
        return changed(attack, damage=charge.dice, bonuses=(bonus - _CHARGE_BONUS,))
    # A horn that is secondary beside a weapon is primary when it charges alone.
    beside = (a for routine in sheet.routines if attack in routine for a in routine)
    is_secondary = attack.natural and any(not each.natural for each in beside)
    bonuses = tuple(each + _secondary_penalty(sheet) * is_secondary for each in attack.bonuses)
    return changed(attack, damage=charge.dice, bonuses=bonuses)


def _secondary_penalty(sheet: Sheet) -> int:
    return 2 if sheet.has_feat("multiattack") else 5
