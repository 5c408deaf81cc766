"""Daily uses, pools, charges and recharge times: how many uses are left, and spending one."""

from fullround_rules.engine.abilities.powers import Power, powers_of, special_powers
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.pools import is_called
from fullround_rules.model.events import Regained, Spent, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def _spent(combatant: Combatant, power: Power) -> dict[str, int]:
    return dict(combatant.charges_spent if power.has_charges else combatant.spent)


def uses_left(combatant: Combatant, power: Power) -> int | None:
    """Uses left, or None if unlimited. A power that recharges has 1 or 0."""
    if power.pool in dict(combatant.recharging):
        return 0
    if power.uses is None:
        return 1 if power.recharge else None
    return max(0, power.uses - _spent(combatant, power).get(power.pool, 0)) // power.cost


def pay(scene: Scene, user_id: int, power: Power) -> int | None:
    """Spend one use. Returns the rounds until the power recharges, if it does."""
    user = scene[user_id]
    spent, waits = _spent(user, power), dict(user.recharging)
    if power.pool in waits:
        scene.limit(f"{power.name.capitalize()} recharges in {waits[power.pool]} more round(s).")
    elif uses_left(user, power) == 0:
        _run_out(scene, user, power)
    if power.uses is not None:
        spent[power.pool] = min(power.uses, spent.get(power.pool, 0) + power.cost)
    if power.recharge:
        waits[power.pool] = max(1, scene.roll(power.recharge, "recharge"))
    kept = tuple(spent.items())
    user = changed(user, charges_spent=kept) if power.has_charges else changed(user, spent=kept)
    scene.put(changed(user, recharging=tuple(waits.items())))
    return waits.get(power.pool)


def _run_out(scene: Scene, user: Combatant, power: Power) -> None:
    if power.has_charges:
        scene.limit(f"{user.name} has no {power.name} left.")
    elif power.kind == "special" and (power.pool != power.name or power.cost > 1):
        scene.limit(f"{user.name} has too little {power.pool} left: this takes {power.cost}.")
    elif power.kind == "spell" and ", " in power.pool:
        scene.limit(
            f"{user.name} has no {power.pool.rpartition(', ')[0]} left today.", "/rest hours:8"
        )
    else:
        scene.limit(f"{user.name} has no {power.name} left today.", "/rest hours:8")


def special_named(combatant: Combatant, name: str) -> Power | None:
    return next((power for power in special_powers(combatant.sheet) if power.name == name), None)


def regain(scene: Scene, user_id: int, pool: str, required: bool) -> None:
    user = scene[user_id]
    spent = dict(user.spent)
    power = next((p for p in powers_of(user.sheet) if p.name == pool and spent.get(p.pool)), None)
    if required and not pool:
        raise Refusal(f"{user.name} has no prepared spells to recall.")
    if required and not power:
        raise Refusal(f"{user.name} has not spent {pool} today.")
    if power:
        spent[power.pool] -= 1
        user = scene.put(changed(user, spent=tuple(spent.items())))
        scene.emit(Regained(Who.of(user), pool, uses_left(user, power) or 0))


def spend_from(scene: Scene, user_id: int, pool: str, amount: int, ability: str) -> None:
    """A sheet that lacks the pool is not counted, as when it uses a feat that it does not list."""
    powers = special_powers(scene[user_id].sheet)
    if power := next((each for each in powers if is_called(each.name, pool)), None):
        pay(scene, user_id, changed(power, cost=power.cost * amount))
        if pool != ability and (left := uses_left(scene[user_id], power)) is not None:
            scene.emit(Spent(scene.who(user_id), pool, amount, left))
