"""A sheet with another creature's size and natural attacks. Its scores change by an effect."""

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import weapon_dice
from fullround_rules.model.abilities.printed_buffs import held_in_totals
from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.derived_totals import dex_to_ac, finesses, strength_to_damage
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, SIZES, Sheet, modifier
from fullround_rules.model.creatures.weapon_sizes import resized
from fullround_rules.model.creatures.weapons import is_secondary_kind, weapon_named
from fullround_rules.model.modifier import Modifier, Stat
from fullround_rules.model.shapes.forms import Form, keeps_gear
from fullround_rules.records import changed

_REGENERATION = 5
_ALWAYS = ("melee", "not spell")
"""Conditions that hold for every natural attack."""
_BY_STRENGTH = {"constrict": 2, "rake": 2, "rend": 3, "trample": 3}
"""The halves of its Strength bonus that each of these adds to its dice."""


def shaped(own: Sheet, creature: Sheet, form: Form, dc: int, strength: int) -> Sheet:
    """`dc` is for the abilities that are lent, and `strength` the modifier in the new shape."""
    sheet = _resized(_without_armour(own, keeps_gear(creature)), creature)
    natural = _natural_attacks(sheet, creature, form)
    kept = _wielded(own, sheet) if keeps_gear(creature) else ()
    known = {special.name for special in own.specials}
    lent = tuple(
        _lent(special, sheet, form, dc, strength)
        for special in creature.specials
        if special.name in form.lends and special.name not in known
    )
    if "regeneration" in form.lends and creature.regeneration and not own.regeneration:
        amount, stopped_by = creature.regeneration, creature.regeneration_stopped_by
        sheet = changed(
            sheet, regeneration=min(amount, _REGENERATION), regeneration_stopped_by=stopped_by
        )
    return changed(
        sheet,
        body=creature.body,
        speed=creature.speed,
        routines=kept + natural,
        weapons=own.weapons if keeps_gear(creature) else (),
        specials=own.specials + lent,
    )


def _printed_buffs(sheet: Sheet) -> list[Modifier]:
    return [m for held in held_in_totals(sheet) if not held.effect.weapon for m in held.modifiers]


def _best(modifiers: list[Modifier], kind: str) -> int:
    return max((m.amount for m in modifiers if (m.stat, m.kind) == ("ac", kind)), default=0)


def _without_armour(sheet: Sheet, keeps_worn: bool) -> Sheet:
    """Its own hide goes, and so do armour and a shield that meld. What spells gave stays."""
    parts, spells = sheet.armour, _printed_buffs(sheet)
    enhanced = _best([*spells, *sheet.worn], "natural")
    left = changed(parts, natural=min(parts.natural, enhanced))
    if not keeps_worn:
        armour = min(parts.armour, _best(spells, "armour"))
        shield = min(parts.shield, _best(spells, "shield"))
        left = changed(left, armour=armour, shield=shield, max_dex=None)
    before, after = (each.armour + each.shield + each.natural for each in (parts, left))
    # With no parts given, all that a touch ignores is taken to be armour.
    lost = before - after if before or keeps_worn else max(0, sheet.ac - sheet.touch)
    freed = dex_to_ac(changed(sheet, armour=left)) - dex_to_ac(sheet)
    return changed(
        sheet,
        armour=left,
        ac=sheet.ac - lost + freed,
        touch=sheet.touch + freed,
        flat_footed=sheet.flat_footed - lost,
    )


def _resized(sheet: Sheet, creature: Sheet) -> Sheet:
    change = SIZE_MODIFIERS[creature.size] - SIZE_MODIFIERS[sheet.size]
    steps = SIZES.index(creature.size) - SIZES.index(sheet.size)
    # From Tiny down, Dexterity takes Strength's place in CMB.
    nimble = int(SIZE_MODIFIERS[creature.size] >= 2) - int(SIZE_MODIFIERS[sheet.size] >= 2)
    lead = modifier(sheet.abilities.dexterity) - modifier(sheet.abilities.strength)
    swap = 0 if sheet.has_feat("agile maneuvers") else nimble * lead
    return changed(
        sheet,
        size=creature.size,
        ac=sheet.ac + change,
        touch=sheet.touch + change,
        flat_footed=sheet.flat_footed + change,
        cmb=None if sheet.cmb is None else sheet.cmb - change + swap,
        cmd=None if sheet.cmd is None else sheet.cmd - change,
        grapple=None if sheet.grapple is None else sheet.grapple + 4 * steps,
    )


def _wielded(own: Sheet, sheet: Sheet) -> tuple[Routine, ...]:
    """Its weapons, which grow or shrink with it."""
    change = SIZE_MODIFIERS[sheet.size] - SIZE_MODIFIERS[own.size]
    steps = SIZES.index(sheet.size) - SIZES.index(own.size)

    def fitted(attack: AttackProfile) -> AttackProfile:
        grows = attack.damage and not attack.deals
        damage = resized(attack.damage or "", steps, own.size == "Medium") if grows else None
        bonuses = tuple(bonus + change for bonus in attack.bonuses)
        return changed(attack, bonuses=bonuses, damage=damage or attack.damage)

    routines = (tuple(fitted(a) for a in routine if not a.natural) for routine in own.routines)
    return tuple(filter(None, routines))


def _natural_attacks(sheet: Sheet, creature: Sheet, form: Form) -> tuple[Routine, ...]:
    routines = []
    for routine in creature.routines:
        parts = [a for a in routine if a.natural and a.bonuses and not (a.ranged or a.touch)]
        if parts:
            routines.append(tuple(_attack(sheet, part, parts, form) for part in parts))
    return tuple(sorted(dict.fromkeys(routines), key=lambda r: -sum(a.count for a in r)))


def _held(sheet: Sheet, *stats: Stat) -> int:
    """What gear and printed buffs add, which a sheet's totals are expected to hold."""
    best: dict[object, int] = {}
    for place, each in enumerate((*sheet.worn, *_printed_buffs(sheet))):
        applies = all("natural" in c.split(" or ") or c in _ALWAYS for c in each.when)
        if each.stat in stats and applies and not each.vs:
            key = place if each.kind == "untyped" else each.kind
            best[key] = max(best.get(key, each.amount), each.amount)
    return sum(best.values())


def _to_hit(sheet: Sheet, attack: AttackProfile) -> int:
    strength, dex = modifier(sheet.abilities.strength), modifier(sheet.abilities.dexterity)
    return (
        (sheet.bab or 0)
        + (max(strength, dex) if finesses(sheet, attack) else strength)
        + SIZE_MODIFIERS[sheet.size]
        + sheet.has_weapon_feat("weapon focus", attack.name)
        + _held(sheet, "attack", "melee attack")
    )


def _attack(
    sheet: Sheet, part: AttackProfile, parts: list[AttackProfile], form: Form
) -> AttackProfile:
    """The creature's dice, with the sheet's own bonuses."""
    gap = max(each.bonuses[0] for each in parts) - part.bonuses[0]
    secondary = gap >= 2 or (gap > 0 and is_secondary_kind(part.name))
    alone = len(parts) == part.count == 1
    penalty = secondary * (2 if sheet.has_feat("multiattack") else 5)
    flat = strength_to_damage(sheet, modifier(sheet.abilities.strength), part, secondary, alone)
    flat += _held(sheet, "damage", "melee damage")
    return changed(
        weapon_named(part.name),
        natural=True,
        bonuses=(_to_hit(sheet, part) - penalty,),
        damage=part.hp_damage and _with_bonus(part.hp_damage, flat),
        count=part.count,
        threat=20 - sheet.has_weapon_feat("improved critical", part.name),
        riders=tuple(rider for rider in part.riders if rider.lower() in form.lends),
        origin="printed",
    )


def _with_bonus(damage: str, flat: int) -> str:
    """The damage's dice with another bonus. A tiny bite has no dice, and deals 1."""
    dice = weapon_dice(parse(damage)).text if parse(damage).has_dice else "1"
    return f"{dice}{flat:+}" if flat else dice


def _lent(special: Special, sheet: Sheet, form: Form, dc: int, strength: int) -> Special:
    """Its DC is the spell's, and its damage takes the bearer's Strength."""
    special = changed(special, dc=special.dc and dc, detail="")
    if special.name not in _BY_STRENGTH or not special.dice:
        return special
    bonus = strength if strength < 0 else strength * _BY_STRENGTH[special.name] // 2
    dice = _with_bonus((special.name == "rend" and form.rend) or special.dice, bonus)
    special = changed(special, dice=dice, damage=special.damage and dice)
    if not special.attacks:
        return special
    # A rake is an attack, so the shape's effect adds its Strength as it is rolled.
    flat = modifier(sheet.abilities.strength) + _held(sheet, "damage", "melee damage")
    to_hit = _to_hit(sheet, weapon_named("claw"))
    return changed(special, attacks=f"2 claws {to_hit:+} ({_with_bonus(dice, flat)})")
