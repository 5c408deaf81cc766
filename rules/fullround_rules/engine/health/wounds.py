"""Wound records, which stay on a combatant whichever system made them."""

from collections.abc import Collection

from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.vitals import put_changed, settled_unless_dead
from fullround_rules.errors import Refusal
from fullround_rules.model.events import WoundClosed
from fullround_rules.model.state import MAX_WOUNDS, Combatant, Severity, Wound
from fullround_rules.records import changed

SEVERITIES: tuple[Severity, ...] = ("mild", "moderate", "serious", "severed")


def add_wound(scene: Scene, target_id: int, wound: Wound) -> None:
    scene.watch(target_id)
    target = scene[target_id]
    wounds = [*target.wounds, wound]
    if len(wounds) > MAX_WOUNDS:
        wounds.remove(min(wounds, key=lambda old: SEVERITIES.index(old.severity)))
    put_changed(scene, changed(target, wounds=tuple(wounds)))
    scene.put(settled_unless_dead(scene[target_id], scene.book))


def wound_on(target: Combatant, named: str) -> Wound:
    """Find a wound by `arm` or `serious arm`. Of several, the mildest, which heals most easily."""
    words = named.lower().replace("-", " ").split()
    found = [
        wound
        for wound in target.wounds
        if all(
            wound.part.startswith(word) or word in wound.part.split() or word == wound.severity
            for word in words
        )
    ]
    if not found:
        has = ", ".join(f"{wound.severity} {wound.part}" for wound in target.wounds) or "none"
        raise Refusal(f"{target.name} has no wound called “{named}”. Wounds: {has}.")
    return min(found, key=lambda wound: SEVERITIES.index(wound.severity))


def pay_wound(scene: Scene, target_id: int, wound: Wound, amount: int) -> None:
    scene.watch(target_id)
    target = scene[target_id]
    at, left = target.wounds.index(wound), wound.damage - amount
    stays = (changed(wound, damage=left),) if left > 0 else ()
    put_changed(scene, changed(target, wounds=target.wounds[:at] + stays + target.wounds[at + 1 :]))
    if not stays:
        scene.emit(WoundClosed(scene.who(target_id), wound.part, wound.severity))


def mend(scene: Scene, target_id: int, amount: int, severities: Collection[Severity]) -> None:
    """Spend healing on wounds of these severities, oldest first."""
    for wound in scene[target_id].wounds:
        if amount > 0 and wound.severity in severities:
            pay_wound(scene, target_id, wound, amount)
            amount -= wound.damage
