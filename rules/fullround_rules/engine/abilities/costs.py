"""Daily uses and recharge times: how many uses are left, and spending one."""

from fullround_rules.engine.abilities.powers import Power, special_powers
from fullround_rules.engine.scene import Scene
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def uses_left(combatant: Combatant, power: Power) -> int | None:
    """Uses left, or None if unlimited. A power that recharges has 1 or 0."""
    if power.pool in dict(combatant.recharging):
        return 0
    if power.uses is None:
        return 1 if power.recharge else None
    return max(0, power.uses - dict(combatant.spent).get(power.pool, 0))


def pay(scene: Scene, user_id: int, power: Power) -> int | None:
    """Spend one use. Returns the rounds until the power recharges, if it does."""
    user = scene[user_id]
    spent, waits = dict(user.spent), dict(user.recharging)
    if power.pool in waits:
        scene.limit(f"{power.name.capitalize()} recharges in {waits[power.pool]} more round(s).")
    elif uses_left(user, power) == 0:
        scene.limit(f"{user.name} has no {power.name} left today.", "/rest hours:8")
    if power.uses is not None:
        spent[power.pool] = min(power.uses, spent.get(power.pool, 0) + 1)
    if power.recharge:
        waits[power.pool] = max(1, scene.roll(power.recharge, "recharge"))
    scene.put(changed(user, spent=tuple(spent.items()), recharging=tuple(waits.items())))
    return waits.get(power.pool)


def special_named(combatant: Combatant, name: str) -> Power | None:
    return next((power for power in special_powers(combatant.sheet) if power.name == name), None)


def spend_special(scene: Scene, user_id: int, name: str) -> None:
    if power := special_named(scene[user_id], name):
        pay(scene, user_id, power)
