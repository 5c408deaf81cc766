"""Who may attack whom, and with which options. A limit refuses a player and warns the GM."""

from fullround_rules.engine.attack.action import AttackAction
from fullround_rules.engine.attack.options import OPTIONS, what_it_needs
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.planning import wielding
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.action_limits import slowed_by_damage
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.engine.stats.stacking import applying, flagged
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import with_included


def unwarded(scene: Scene, order: AttackOrder, own: Situation) -> list[int]:
    def warded(target: int) -> bool:
        wards = scene[target].features.sources.get("sanctuary")
        return bool(wards and any(order.attacker not in ward.held.effect.passed for ward in wards))

    if flagged(own, "ignores sanctuary"):
        return list(order.targets)
    if open_targets := [target for target in order.targets if not warded(target)]:
        return open_targets
    name = scene[order.targets[0]].name
    raise Refusal(
        f"{name} is under sanctuary. Make the Will save first, or add using:will save if it was "
        "made at the table.",
        f"/check kind:will target:{name}",
    )


def check_attacker(action: AttackAction) -> None:
    scene, attacker, own = action.scene, action.attacker, action.situation
    if attacker.down:
        scene.limit(f"{attacker.name} is {attacker.state} and can't attack.")
    else:
        for source in applying(own, "no attacks"):
            scene.limit(f"{attacker.name} can't attack: {source.held.effect.name}.")
    if not action.order.full:
        return
    for source in applying(own, "no full attack"):
        name = source.held.effect.name
        scene.limit(f"{attacker.name} can't make a full attack: {name}.", "/attack")
    if (why := slowed_by_damage(attacker)) and not flagged(own, "not staggered"):
        scene.limit(f"{attacker.name} can't make a full attack: {why}.", "/attack")
    if scene.surprise and scene.round == 1:
        scene.limit("A surprise round leaves no time for a full attack.", "/attack")


def check_options(action: AttackAction) -> None:
    scene, order = action.scene, action.order
    if not (order.using or action.options.chosen):
        return
    target = action.situation.others[0]
    each_weapon = [
        action.towards(wielding(action.situation, weapon, "main"), target)[0]
        for weapon in order.routine
    ]
    for option in order.using:
        needs = (need for ability in with_included(OPTIONS[option.name]) for need in ability.needs)
        unmet = (need for need in needs if not any(s.all_hold((need,)) for s in each_weapon))
        if need := next(unmet, None):
            scene.limit(*what_it_needs(option.name, need))
    for name in action.options.too_large():
        scene.limit(f"That is more {name} than {action.attacker.name}'s BAB allows.")
