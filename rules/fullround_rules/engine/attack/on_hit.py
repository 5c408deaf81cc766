"""What follows an attack's rolls: riders, and the abilities that a hit sets off."""

import re
from collections import Counter

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import (
    admits,
    run,
    trigger,
    use_of,
)
from fullround_rules.engine.attack.action import AttackAction, PendingBlow
from fullround_rules.engine.effects import end_on
from fullround_rules.engine.health.massive_damage import risk_massive_damage
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.abilities.innate import is_its_wounding
from fullround_rules.model.abilities.riders import halving_save, rider_ability
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.events import LeftToTable


def has_follow_ups(own: Situation, attack: AttackProfile) -> bool:
    """Whether a hit with this attack can do more than damage."""
    for held in own.features.held:
        on, chosen = held.ability.on, (c for c in held.ability.when if c.startswith("using "))
        after = any(step.to != "self" for step in on.get("attack", ()))
        if (after or "hit" in on or "critical" in on) and own.facts.issuperset(chosen):
            return True
    return any(rider_ability(own.me.sheet, rider) or halving_save(rider) for rider in attack.riders)


def follow_blows(action: AttackAction) -> None:
    """Run riders and triggers in the order of the blows, after all of the attack rolls."""
    scene, attacker = action.scene, action.order.attacker
    for target in action.targets:
        was_attacked(scene, target, attacker)
    for blow in action.landed:
        risk_massive_damage(scene, blow.target, blow.harm)
        if blow.riders or blow.planned.situation.features.triggers:
            _follow(action, blow)
    triggers = action.situation.features.triggers
    for index, target in enumerate(action.targets if "attack" in triggers else ()):
        blows = [blow for blow in action.landed if blow.target == target]
        own = action.damage(blows[0].planned, target).own if blows else action.situation
        both = {"main", "off"} <= {blow.planned.hand for blow in blows}
        facts = ["both hands hit"] * both + ["first target"] * (not index)
        hits = Counter(blow.planned.attack.name for blow in blows)
        facts += [f"hit {n} {name}" for name, most in hits.items() for n in range(1, most + 1)]
        use = Use(action.scene, action.order.attacker, attack=own, facts=frozenset(facts))
        trigger(use, action.situation.features, "attack", target)
    own_roll = not action.order.detached
    end_on(scene, attacker, "attack", stances=own_roll, rolled=own_roll, against=action.targets[0])


def was_attacked(scene: Scene, target: int, attacker: int) -> None:
    """What any attack, maneuver or harmful spell does to its target, whatever its result."""
    end_on(scene, target, "attacked")
    if "attacked" in (features := scene[target].features).triggers:
        trigger(Use(scene, target), features, "attacked", attacker)


def _follow(action: AttackAction, blow: PendingBlow) -> None:
    scene, harm, attack = action.scene, blow.harm, blow.planned.attack
    damage = action.damage(blow.planned, blow.target)
    own, critical = damage.own, blow.outcome == "critical"
    sneak = (extra.dice for extra in damage.extras if extra.kind == "precision" and blow.precise)
    values: dict[str, int | str] = {
        "weapon": attack.name,
        "dealt": harm.dealt if harm else 0,
        "lethal": harm.to_hp if harm else 0,
        "sneak_dice": sum(int(count) for dice in sneak for count in re.findall(r"(\d+)d", dice)),
    }
    known = {
        "first hit": blow is action.landed[0],
        "natural 20": blow.die == 20,
        "critical": critical,
        "dropped them": blow.dropped,
        "at their mercy": own.others[0].helpless,
    }
    facts = frozenset(fact for fact, holds in known.items() if holds)
    use = Use(scene, action.order.attacker, "", frozenset(), values, own, facts)
    use.role = f"{blow.role} "
    for rider in blow.riders:
        ability = rider_ability(own.me.sheet, rider)
        if is_its_wounding(attack.name, rider):
            continue
        if ability and scene[blow.target].life != "dead":
            played = use_of(use, Held(ability, Effect(ability.shown or attack.name)))
            # A critical multiplies ability damage only if it is the weapon's main damage.
            if attack.deals == "ability" and rider == attack.riders[0]:
                played.multiplier = blow.multiplier
            if admits(played, ability, scene[blow.target]):
                run(played, ability.on["use"], blow.target)
                left = LeftToTable(scene.who(action.order.attacker), ability.shown, ability.left)
                if ability.left and left not in scene.events:
                    scene.emit(left)
    for when in ("hit", "critical") if critical else ("hit",):
        if scene[blow.target].life != "dead":
            trigger(use, own.features, when, blow.target)
    trigger(use, own.features, "landed", blow.target)
