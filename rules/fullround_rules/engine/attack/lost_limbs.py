"""What a body can still attack with, once limbs are useless or severed."""

from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.weapons import hands_for, is_held
from fullround_rules.model.state import Combatant, Wound
from fullround_rules.records import changed

_ARMS, _LEGS = ("arm", "hand"), ("leg", "knee", "foot")
_FORELIMB_ATTACKS = ("claw", "foreclaw", "slam", "pincer", "pincers", "arm")
_PARTS = {
    **dict.fromkeys(("talon", "hoof", "rake", "stamp", "stomp"), _LEGS),
    **dict.fromkeys(("tail", "sting", "stinger"), ("tail",)),
    "wing": ("wing",),
}


def _is_lost(wound: Wound) -> bool:
    return wound.severity == "severed" or any(e.id == "useless limb" for e in wound.effects)


def _lost(combatant: Combatant, parts: tuple[str, ...]) -> int:
    return sum(wound.part in parts and _is_lost(wound) for wound in combatant.wounds)


def hands_left(combatant: Combatant) -> int | None:
    """The hands left, or None if none is lost. A routine of six swords implies six arms."""
    if not (lost := _lost(combatant, _ARMS)):
        return None
    wielded = (
        sum(attack.count for attack in routine if is_held(attack))
        for routine in combatant.sheet.routines
    )
    return max(0, max([2, *wielded]) - lost)


def _natural_left(combatant: Combatant, attack: AttackProfile) -> int:
    """How many of a natural attack remain: each lost limb removes one."""
    if "tail" in attack.name and combatant.has("no tail attack"):
        return 0
    forelimbs = _ARMS if combatant.sheet.body == "humanoid" else _ARMS + _LEGS
    for word in attack.name.lower().split() if attack.natural else ():
        if parts := forelimbs if word in _FORELIMB_ATTACKS else _PARTS.get(word):
            return attack.count - _lost(combatant, parts)
    return attack.count


def with_parts_left(combatant: Combatant, routine: Routine) -> Routine:
    """The routine without the natural attacks whose limbs are lost."""
    if not (combatant.wounds or combatant.has("no tail attack")):
        return routine
    counts = ((attack, _natural_left(combatant, attack)) for attack in routine)
    return tuple(changed(attack, count=count) for attack, count in counts if count > 0)


def with_hands_left(combatant: Combatant, routine: Routine) -> Routine:
    """The routine without the weapons that no hand is left for. The main weapon has priority."""
    if (free := hands_left(combatant)) is None:
        return routine
    kept = []
    for attack in routine:
        needs = hands_for(attack)
        if count := min(attack.count, free // needs) if needs else attack.count:
            kept.append(changed(attack, count=count))
            free -= count * needs
    return tuple(kept)
