"""How much Strength a weapon's damage holds, where its name does not say."""

import re

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import flat_part
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import Sheet, modifier
from fullround_rules.model.creatures.weapons import adds_strength, is_bow
from fullround_rules.records import changed

RATING = re.compile(r"(?i)\+(\d\d?) ?str|\bstr(?:ength)?\.? ?\+(\d\d?)")


def _beyond_the_weapon(sheet: Sheet, attack: AttackProfile) -> int:
    """The flat damage, less the weapon's plus and its feats."""
    feats = ("weapon specialization", "greater weapon specialization")
    trained = sum(2 * sheet.has_weapon_feat(feat, attack.name) for feat in feats)
    return flat_part(parse(attack.damage or "0")) - attack.enhancement - trained


def bow_rating(sheet: Sheet, attack: AttackProfile) -> int | None:
    """The most Strength that a composite bow adds. None if the weapon has no such limit."""
    if not (is_bow(attack) and adds_strength(attack)) or "adaptive" in attack.name.lower():
        return None
    if named := RATING.search(attack.name):
        return int(named[1] or named[2])
    if attack.rating is not None or attack.origin == "built":
        return attack.rating
    held = _beyond_the_weapon(sheet, attack)
    strength = sheet.abilities.strength
    return max(0, held if strength is None else min(held, modifier(strength)))


def holds_half_strength(sheet: Sheet, attack: AttackProfile) -> bool:
    strength = modifier(sheet.abilities.strength)
    is_printed = attack.natural and attack.origin == "printed" and attack.hp_damage
    return bool(is_printed) and strength > 1 and _beyond_the_weapon(sheet, attack) == strength // 2


def as_gripped(sheet: Sheet, attack: AttackProfile) -> AttackProfile:
    """The attack in the grip that its printed damage shows, as a rider's lance is in one hand."""
    strength = modifier(sheet.abilities.strength)
    is_rock = attack.name.lower() in ("rock", "boulder")
    if attack.origin != "printed" or strength < 2 or (attack.natural and not is_rock):
        return attack
    held, half_again = _beyond_the_weapon(sheet, attack), strength * 3 // 2
    if attack.ranged:
        # Pathfinder's giants hurl with 1½ Strength, which otherwise only a swing has.
        hurled = is_rock and held >= half_again
        return changed(attack, ranged=False, grip="two-handed") if hurled else attack
    if attack.grip == "two-handed" and strength <= held < half_again:
        return changed(attack, grip="one-handed")
    # A shield needs the other hand, and a buff or weapon training could explain the damage.
    unsure = sheet.armour.shield or sheet.level_in("fighter") >= 5 or sheet.printed_with
    alone = any(routine == (attack,) for routine in sheet.routines) and attack.count == 1
    if attack.grip == "one-handed" and held == half_again and alone and not unsure:
        return changed(attack, grip="two-handed")
    return attack
