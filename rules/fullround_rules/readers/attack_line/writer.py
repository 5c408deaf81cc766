"""Writes routines as an attack line that parses back to the same routines."""

from collections.abc import Iterable

from fullround_rules.model.creatures.attack import AttackProfile, Damage, Routine
from fullround_rules.model.creatures.weapons import weapon_named


def write_attacks(routines: Iterable[Routine]) -> str:
    return " or ".join(", ".join(map(_attack, routine)) for routine in routines)


def _attack(attack: AttackProfile) -> str:
    bonuses = "/".join(f"{bonus:+d}" for bonus in attack.bonuses)
    properties = _properties(attack)
    if not bonuses and (properties or attack.name != "swarm"):
        bonuses = "automatic"
    damage = _damage(attack)
    parts = [_counted_name(attack), bonuses, *properties, damage and f"({damage})"]
    return " ".join(filter(None, parts))


def _counted_name(attack: AttackProfile) -> str:
    name = attack.name
    if attack.count == 1:
        return name
    if name.endswith("s"):
        return f"{attack.count} {name}"
    plurals = (name.removesuffix("f") + "ves", name + ("es" if name.endswith("ch") else "s"))
    # Only a natural attack is read back from its plural.
    plural = next((word for word in plurals if weapon_named(word).name == name), name)
    return f"{attack.count} {plural}"


def _properties(attack: AttackProfile) -> list[str]:
    """The property words that the weapon's name does not already imply."""
    named = weapon_named(attack.name)
    words = [trait for trait in attack.traits if trait not in named.traits]
    if attack.grip != named.grip:
        words.append(attack.grip)
    if attack.natural != named.natural:
        words.append("natural" if attack.natural else "manufactured")
    if attack.reach and not named.reach:
        words.append("reach")
    if attack.ranged != named.ranged:
        words.append("ranged" if attack.ranged else "melee")
    if attack.touch and not named.touch:
        words.append("touch")
    return words


def _damage(attack: AttackProfile) -> str:
    main, riders = attack.damage or "", attack.riders
    if main and attack.deals == "ability":
        main, riders = (riders[0], riders[1:]) if riders else (f"{main} ability", riders)
    elif main and attack.deals:
        main += f" {attack.deals}"
    if attack.threat != 20:
        main += f"/{attack.threat}-20"
    if attack.multiplier != 2:
        main += f"/x{attack.multiplier}"
    added = [*map(_extra, attack.extras), *riders]
    if not added:
        return main
    # With no dice of its own, an attack's first extra would be read as its damage.
    needs_plus = main or added[0][0].isdigit() or added[0][1:2].isdigit()
    return f"{main} {'plus ' if needs_plus else ''}{' and '.join(added)}".strip()


def _extra(extra: Damage) -> str:
    return " ".join(filter(None, (extra.dice, extra.kind, extra.vs and f"vs. {extra.vs}")))
