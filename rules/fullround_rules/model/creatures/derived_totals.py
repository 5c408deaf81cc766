"""Totals (AC, HP, initiative, attacks) derived from scores, size, armour, BAB and feats."""

from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, SIZES, Sheet, Weapon, modifier
from fullround_rules.model.creatures.weapon_sizes import resized
from fullround_rules.model.creatures.weapons import adds_strength, enhancement_to_hit
from fullround_rules.records import changed

_FINESSE = ("rapier", "whip", "spiked chain", "elven curve blade")


def blank_sheet(name: str) -> Sheet:
    return Sheet(
        name, ac=10, touch=10, flat_footed=10, hp=1, from_parts=("ac", "hp", "init"), assumed=SAVES
    )


def finesses(sheet: Sheet, attack: AttackProfile) -> bool:
    nimble = attack.grip == "light" or attack.natural
    nimble = nimble or any(name in attack.name.lower() for name in _FINESSE)
    return nimble and sheet.has_feat("weapon finesse")


def strength_to_damage(
    sheet: Sheet, strength: int, attack: AttackProfile, weak: bool, mighty: bool = False
) -> int:
    """The Strength bonus: ×½ in the off hand, ×1½ in two hands. A penalty is never scaled."""
    if strength < 0 or attack.ranged:
        return strength
    if weak:
        return strength if sheet.has_feat("double slice") and not attack.natural else strength // 2
    return strength * 3 // 2 if mighty or attack.grip == "two-handed" else strength


def dex_to_ac(sheet: Sheet) -> int:
    dex, cap = modifier(sheet.abilities.dexterity), sheet.armour.max_dex
    return dex if cap is None else min(dex, cap)


def rebuilt(sheet: Sheet) -> Sheet:
    """Recompute the totals that are derived from parts. Totals given outright are kept."""
    if "ac" in sheet.from_parts:
        parts, dex = sheet.armour, dex_to_ac(sheet)
        dodge = parts.dodge + sheet.has_feat("dodge")
        touch = 10 + SIZE_MODIFIERS[sheet.size] + dex + dodge + parts.deflection + parts.other
        ac = touch + parts.armour + parts.shield + parts.natural
        sheet = changed(sheet, ac=ac, touch=touch, flat_footed=ac - max(0, dex) - dodge)
        sheet = changed(sheet, assumed=tuple(name for name in sheet.assumed if name in SAVES))
    if "hp" in sheet.from_parts and sheet.rolled_hp is not None:
        levels = sheet.hit_dice or 1
        bonus = modifier(sheet.abilities.constitution) * levels
        sheet = changed(sheet, hp=max(levels, sheet.rolled_hp + bonus))
    if "init" in sheet.from_parts:
        feat = 4 * sheet.has_feat("improved initiative")
        sheet = changed(sheet, init=modifier(sheet.abilities.dexterity) + feat)
    given = tuple(routine for routine in sheet.routines if routine[0].origin != "built")
    return changed(sheet, routines=given + _routines(sheet))


def _routines(sheet: Sheet) -> tuple[Routine, ...]:
    """A routine for each off-hand weapon with the first main-hand one, then each weapon alone."""
    alone: list[Routine] = [(_wielded(sheet, weapon),) for weapon in sheet.weapons]
    mains = [w for w in sheet.weapons if not w.off_hand and w.base.grip != "two-handed"]
    main = next((weapon for weapon in mains if not weapon.base.ranged), None)
    pairs: list[Routine] = []
    for off in sheet.weapons:
        if main and off.off_hand:
            relief = 2 * (off.base.grip == "light")
            penalties = (-4, -4) if sheet.has_feat("two-weapon fighting") else (-6, -10)
            first = _wielded(sheet, main, penalties[0] + relief)
            pairs.append((first, _wielded(sheet, off, penalties[1] + relief, weak=True)))
    return (*pairs, *alone)


def _wielded(sheet: Sheet, weapon: Weapon, penalty: int = 0, weak: bool = False) -> AttackProfile:
    base = weapon.base
    if weapon.medium_dice and base.damage:
        steps = SIZES.index(sheet.size) - SIZES.index("Medium")
        base = changed(base, damage=resized(base.damage, steps, from_medium=True))
    strength, dex = modifier(sheet.abilities.strength), modifier(sheet.abilities.dexterity)
    melee = max(strength, dex) if finesses(sheet, base) else strength

    def feats(*names: str) -> int:
        return sum(sheet.has_weapon_feat(name, base.name) for name in names)

    bonus = (
        (sheet.bab or 0)
        + (dex if base.ranged else melee)
        + SIZE_MODIFIERS[sheet.size]
        + enhancement_to_hit(base)
        + feats("weapon focus", "greater weapon focus")
        + weapon.attack_bonus
        + penalty
    )
    flat = (
        (strength_to_damage(sheet, strength, base, weak) if adds_strength(base) else 0)
        + base.enhancement
        + 2 * feats("weapon specialization", "greater weapon specialization")
        + weapon.damage_bonus
    )
    keen = "keen" in base.name.lower().split() or feats("improved critical")
    return changed(
        base,
        bonuses=(bonus,),
        damage=f"{base.damage}{flat:+}" if flat and base.damage else base.damage,
        threat=max(2, 2 * base.threat - 21) if keen else base.threat,
        origin="built",
    )
