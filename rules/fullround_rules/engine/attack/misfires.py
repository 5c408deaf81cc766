"""A low natural roll on which a weapon fails, as a firearm does."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import trigger
from fullround_rules.engine.attack.action import PendingBlow, PlannedAttack, RollResolution
from fullround_rules.engine.stats.stacking import total


def misfires(resolution: RollResolution, planned: PlannedAttack, slot: int, target: int) -> bool:
    """If the weapon misfires, the blow is a miss that wears no guard, and the attack is over."""
    own, action = planned.situation, resolution.action
    if "misfire" not in own.features.sources or not 0 < resolution.die <= total(own, "misfire"):
        return False
    defence, first = resolution.defence(target, planned).total, not resolution.blows
    reached, adjustments = resolution.slot_total(slot), resolution.adjustments(slot)
    blow = PendingBlow(planned, slot, first, target, reached, adjustments, defence, resolution.die)
    blow.target_number = resolution.target_number(planned)
    resolution.blows.append(blow)
    values = {"weapon": planned.attack.name, "weapon_dice": planned.attack.hp_damage or "0"}
    use = Use(action.scene, own.me.id, values=values, attack=own)
    action.afterwards.append(lambda: trigger(use, own.features, "misfire", own.me.id))
    action.spent = True
    return True
