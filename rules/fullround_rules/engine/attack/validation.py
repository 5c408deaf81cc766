"""Who may attack whom, and with which options. A limit refuses a player and warns the GM."""

from collections.abc import Sequence

from fullround_rules.engine.attack.action import AttackAction
from fullround_rules.engine.attack.options import OPTIONS, what_it_needs
from fullround_rules.engine.attack.planning import hands, wielding
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.action_limits import slowed_by_damage
from fullround_rules.engine.stats.situation import Hand, Situation
from fullround_rules.engine.stats.stacking import applying, flagged
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import with_included
from fullround_rules.model.abilities.features import Source
from fullround_rules.model.creatures.attack import AttackProfile


def unwarded(scene: Scene, own: Situation, targets: Sequence[int]) -> list[int]:
    """The targets that no sanctuary keeps from this attacker. Refuses if there are none."""

    def warded(target: int) -> bool:
        wards = scene[target].features.sources.get("sanctuary")
        return bool(wards and any(own.me.id not in ward.held.effect.passed for ward in wards))

    if flagged(own, "ignores sanctuary"):
        return list(targets)
    if open_targets := [target for target in targets if not warded(target)]:
        return open_targets
    name = scene[targets[0]].name
    wards = scene[targets[0]].features.sources["sanctuary"]
    if any(own.me.id in ward.held.effect.resisted for ward in wards):
        raise Refusal(
            f"{name} is under sanctuary, and {own.me.name} failed the Will save, so can't attack "
            "them while it lasts."
        )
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


def check_weapons(action: AttackAction) -> None:
    """The weapons that a condition rules out, such as a bow for the prone."""
    order, attacker = action.order, action.attacker
    if order.spell or "cannot wield" not in action.situation.features.sources:
        return

    def hindrances(weapon: AttackProfile, hand: Hand = "main") -> list[Source]:
        return applying(wielding(action.situation, weapon, hand), "cannot wield")

    for weapon, hand in zip(order.used, hands(order.used), strict=True):
        if weapon.bonuses and (found := hindrances(weapon, hand)):
            others = (a.name for r in attacker.sheet.routines for a in r if not hindrances(a))
            action.scene.limit(
                f"{attacker.name} can't use the {weapon.name}: {found[0].held.effect.name}.",
                next((f"weapon:{name}" for name in others), None),
            )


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
        needs = (
            need for ability in with_included(OPTIONS[option.name]) for need in ability.naming.needs
        )
        unmet = (need for need in needs if not any(s.all_hold((need,)) for s in each_weapon))
        if need := next(unmet, None):
            scene.limit(*what_it_needs(option.name, need))
    for name in action.options.too_large():
        scene.limit(f"That is more {name} than {action.attacker.name}'s BAB allows.")
