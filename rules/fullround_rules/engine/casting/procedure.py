"""Casting: the cost, the targets, and the attack roll and SR check before the steps run."""

from collections.abc import Sequence
from dataclasses import replace

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.costs import pay, uses_left
from fullround_rules.engine.abilities.interpreter import admits, finish_effects, run
from fullround_rules.engine.attack.dropped_weapons import in_hand
from fullround_rules.engine.attack.on_hit import was_attacked
from fullround_rules.engine.attack.procedure import exert, is_strained
from fullround_rules.engine.casting.assumptions import name_assumptions
from fullround_rules.engine.casting.hindrances import (
    check_can_attack,
    check_can_cast,
    check_score,
    keeps_spell,
    spell_demands,
    spoils,
)
from fullround_rules.engine.casting.lasting_spells import (
    begin_running,
    count_use,
    gets_past_resistance,
    hold_charge,
    running_label,
    stop_other_spells,
)
from fullround_rules.engine.casting.orders import CastOrder, helps, is_attack
from fullround_rules.engine.casting.targets import chosen_targets, within_hit_dice
from fullround_rules.engine.casting.touch_attacks import touch
from fullround_rules.engine.casting.values import use_for, with_variant
from fullround_rules.engine.casting.wards import can_reach, is_warded, protection
from fullround_rules.engine.effects import add_effect, end_on
from fullround_rules.engine.maneuvers.special_attacks import special_maneuver
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import healed_by, situation_of
from fullround_rules.engine.stats.stacking import applying
from fullround_rules.engine.stats.vitals import interrupted
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.abilities.steps import Spend
from fullround_rules.model.events import LeftToTable, Used, Who
from fullround_rules.model.spell_demands import Demands
from fullround_rules.model.timing import DAY, ROUNDS_A_MINUTE
from fullround_rules.records import changed


def cast(scene: Scene, order: CastOrder) -> None:
    order = with_variant(scene, order)
    user, power, ability = scene[order.user], order.power, order.power.ability
    if ability.toggles and any(effect.id == ability.toggles for effect in user.effects):
        finish_effects(scene, user.id, lambda effect: effect.id == ability.toggles)
        return
    use = use_for(scene, order)
    targets = chosen_targets(use, order)
    strained = is_strained(user) and not ability.while_down
    running = running_label(user, ability) is not None
    demands = (
        None if running or power.kind != "spell" else spell_demands(user, power, order.metamagic)
    )
    if demands:
        check_can_cast(scene, user, power.name, demands)
        check_score(scene, user, power, demands)
    announce(scene, changed(order, power=changed(power, uses=None)) if running else order, targets)
    attacks = any(is_attack(use, power, scene[target]) for target in targets)
    if demands and attacks and not ability.attack:
        check_can_attack(scene, user, power.name)
    if demands:
        stop_other_spells(scene, user.id, quickened="quickened" in use.tags)
    if demands is None or _is_cast(use, order, demands):
        _take_effect(use, order, targets, running)
        # Effects that end on attacking end last, so that a ray still benefits from invisibility.
        if attacks:
            end_on(scene, user.id, "attack", stances=False, rolled=False)
    if strained and scene[user.id].hp <= 0:
        exert(scene, user.id)
    scene.settle()


def _is_cast(use: Use, order: CastOrder, demands: Demands) -> bool:
    """Whether the caster gets the spell out. Its use is spent either way."""
    scene, caster = use.scene, use.scene[order.user]
    if not keeps_spell(scene, caster, demands, order.defensively, order.injured):
        return False
    # An attack roll has its own miss chance.
    outward = set(order.targets) - {caster.id} and not order.power.ability.attack
    return not (outward and spoils(scene, caster, use.situation(caster), "spell failure"))


def _take_effect(use: Use, order: CastOrder, targets: Sequence[int], running: bool) -> None:
    scene, power, ability = use.scene, order.power, order.power.ability
    user = scene[order.user]
    if (ability.repeats or ability.most_uses) and not running:
        begin_running(use, ability, user.id)
    if ability.hit_dice:
        targets = within_hit_dice(use, ability, targets)
    shots = int(use.text(f"{{{ability.shots or len(targets)}}}", user))
    missed = False
    if targets:
        use.facts |= {f"first is healed by {healed_by(scene[targets[0]])}"}
    for index, target in enumerate(targets):
        share = shots // len(targets) + (index < shots % len(targets))
        own = replace(use, values={**use.values, "shots": share, "place": index})
        if weapon := in_hand(scene[target]):
            own.values = {"weapon": weapon, **own.values, "armed": 1}
        own.facts |= {"ally"} if scene[target].foe == user.foe else set()
        if scene[target].sheet.creature_type == user.sheet.creature_type:
            own.facts |= {"same type"}
        # An area's or a mass spell's dice are rolled once; anything else rolls for each target.
        once = ability.area or not power.automated or (power.kind == "spell" and not ability.shots)
        own.rolled = use.rolled if once else {}
        missed = _affect(own, order, target)
    if missed and power.kind == "spell" and ability.attack == "melee" and not ability.repeats:
        hold_charge(use, ability, user.id)
    elif targets:
        count_use(scene, ability, user.id, targets[0])
    if power.kind == "spell":
        name_assumptions(use, ability, targets, running)
    if ability.left:
        scene.emit(LeftToTable(Who.of(user), power.name, ability.left))


def announce(scene: Scene, order: CastOrder, targets: Sequence[int]) -> None:
    """Check that the user can act, spend the use, and emit `Used`."""
    user, power = scene[order.user], order.power
    if not power.ability.while_down:
        if user.down:
            scene.limit(f"{user.name} is {user.state} and can't act.")
        else:
            for source in applying(situation_of(user, scene.book.edition), "no spells"):
                scene.limit(f"{user.name} can't use {power.name}: {source.held.effect.name}.")
    spends_itself = any(isinstance(s, Spend) for on in power.ability.on.values() for s in on)
    recharge = None if spends_itself else pay(scene, user.id, power)
    using = (*filter(None, [order.choice]), *(m for m in order.metamagic if m not in power.name))
    left = (
        None
        if power.uses is None or spends_itself
        else uses_left(changed(scene[user.id], recharging=()), power)
    )
    scene.emit(
        Used(
            who=Who.of(user),
            name=power.name,
            kind=power.kind,
            targets=tuple(map(scene.who, targets)),
            automated=power.automated,
            tags=tuple(tag for tag in power.ability.tags if tag != "rider"),
            using=using,
            left=left,
            recharge=recharge,
        )
    )


def _affect(use: Use, order: CastOrder, target_id: int) -> bool:
    """Play the ability on one target. Returns whether its attack roll missed."""
    scene, ability = use.scene, order.power.ability
    target, steps = scene[target_id], ability.on.get("use", ())
    harmless = helps(use, ability, target)
    if not steps or (target.life == "dead" and ability.area):
        return False
    if not (admits(use, ability, target) and can_reach(use, ability, target)):
        return False
    if order.power.kind == "spell" and is_warded(use, order, target):
        return False
    if harmless:
        use.values = {"DC": 0, **use.values}
        run(use, steps, target_id)
        return False
    scene.put(interrupted(target, scene.book))
    if not ability.maneuver or special_maneuver(
        scene, scene[order.user], ability.maneuver, target, order.mod
    ):
        return _harm(use, order, target_id)
    return False


def _harm(use: Use, order: CastOrder, target_id: int) -> bool:
    scene, ability = use.scene, order.power.ability
    hits, missed = [use], False
    if ability.attack:
        hits, missed = touch(use, ability, target_id, order.using, order.mod)
    elif not ability.maneuver and is_attack(use, order.power, scene[target_id]):
        was_attacked(scene, target_id, order.user)
    mod = 0 if ability.attack else order.mod
    if hits and (not ability.resist or gets_past_resistance(use, ability, scene[target_id], mod)):
        for hit in hits:
            run(hit, ability.on["use"], target_id)
    if ability.save_protects and target_id in use.saved:
        protected = changed(condition("saved against"), choice=protection(use), source=order.user)
        add_effect(scene, target_id, protected, DAY * ROUNDS_A_MINUTE, incidental=True)
    return missed
