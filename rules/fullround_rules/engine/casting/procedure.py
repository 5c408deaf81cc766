"""Casting: the cost, the targets, and the steps that attack or cast another spell."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.costs import pay, uses_left
from fullround_rules.engine.abilities.interpreter import admits, finish_effects, run, run_and_tell
from fullround_rules.engine.abilities.powers import in_edition, lasting_label, spell_power
from fullround_rules.engine.attack.dropped_weapons import in_hand
from fullround_rules.engine.attack.on_hit import was_attacked
from fullround_rules.engine.attack.procedure import exert, is_strained
from fullround_rules.engine.casting.activation import check_requirements, is_free, is_toggled_off
from fullround_rules.engine.casting.assumptions import name_assumptions
from fullround_rules.engine.casting.brackets import as_bracketed, left_of_bracket
from fullround_rules.engine.casting.extracts import is_extract
from fullround_rules.engine.casting.hindrances import (
    check_can_attack,
    check_can_cast,
    check_form,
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
    keep_dc_for_variants,
    running_label,
    stop_other_spells,
)
from fullround_rules.engine.casting.magic_devices import name_device_check
from fullround_rules.engine.casting.orders import CastOrder, helps, is_attack
from fullround_rules.engine.casting.spell_maneuvers import spell_maneuver
from fullround_rules.engine.casting.targets import chosen_targets, within_hit_dice
from fullround_rules.engine.casting.touch_attacks import touch
from fullround_rules.engine.casting.turning import after_turning
from fullround_rules.engine.casting.values import use_for, with_variant
from fullround_rules.engine.casting.wards import can_reach, is_warded, note_second_try, protection
from fullround_rules.engine.effects import add_effect, end_on
from fullround_rules.engine.encounter.summoning import bring
from fullround_rules.engine.maneuvers.special_attacks import special_maneuver
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.shapes import take_shape
from fullround_rules.engine.stats.situation import healed_by, situation_of
from fullround_rules.engine.stats.stacking import applying
from fullround_rules.engine.stats.vitals import interrupted
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.abilities.steps import (
    Attack,
    CastSpell,
    Maneuver,
    Spend,
    Step,
    Summon,
    TakeShape,
)
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.events import Immune, LeftToTable, Spent, Used, Who
from fullround_rules.model.spell_demands import PLACED, Demands
from fullround_rules.model.spell_durations import APART
from fullround_rules.model.state import Combatant
from fullround_rules.model.timing import DAY, ROUNDS_A_MINUTE
from fullround_rules.records import changed

_FINAL = ("death", "disintegration")
"""The tags of what slays beyond the reach of breath of life."""
Delivery = Callable[[Use, CastOrder, Sequence[int], bool], None]
"""What follows a casting that is not lost, in place of `take_effect`."""


def cast(scene: Scene, order: CastOrder, deliver: Delivery | None = None) -> None:
    order = with_variant(scene, order)
    order = changed(order, power=as_bracketed(order.power))
    user, power, ability = scene[order.user], order.power, order.power.ability
    ended = [effect for effect in user.effects if is_toggled_off(user, order, effect)]
    if ended and not order.creature:
        finish_effects(scene, user.id, ended.__contains__)
        return
    use = use_for(scene, order)
    check_requirements(use, user, ability)
    check_form(scene, user, power)
    targets = chosen_targets(use, order)
    strained = is_strained(user) and not ability.activation.while_down
    running = running_label(user, ability) is not None
    is_cast = power.kind == "spell" and not (running or is_extract(user, power))
    demands = spell_demands(user, power, order.metamagic) if is_cast else None
    if power.needs_a_caster and not running:
        check_can_cast(scene, user, power.name, Demands(None, speech=True, gestures=False))
        if power.name.startswith("scroll"):
            if any(effect.name == "blinded" for effect in user.active_effects):
                scene.limit(f"{user.name} can't read {power.name}: blinded.")
            demands = spell_demands(user, power, order.metamagic)
    elif demands:
        check_can_cast(scene, user, power.name, demands)
        check_score(scene, user, power, demands)
    free = running or is_free(user, ability)
    announce(scene, changed(order, power=changed(power, uses=None)) if free else order, targets)
    attacks = any(is_attack(use, power, scene[target]) for target in targets)
    if demands and attacks and not ability.attack:
        check_can_attack(scene, user, power.name)
    if demands:
        stop_other_spells(scene, user.id, quickened="quickened" in use.tags)
    if demands is None or _is_cast(use, order, demands):
        (deliver or take_effect)(use, order, targets, running)
        # Effects that end on attacking end last, so that a ray still benefits from invisibility.
        if attacks:
            end_on(scene, user.id, "attack", stances=False, rolled=False)
    if power.needs_a_caster and power.is_spell and not running:
        name_device_check(use, power)
    if strained and scene[user.id].hp <= 0:
        exert(scene, user.id)
    scene.settle()


def _is_cast(use: Use, order: CastOrder, demands: Demands) -> bool:
    """Whether the caster gets the spell out. Its use is spent either way."""
    scene, caster = use.scene, use.scene[order.user]
    using = [f"using {option.name}" for option in order.using]
    if not keeps_spell(scene, caster, demands, order.defensively, order.injured, *using):
        return False
    # An attack roll has its own miss chance.
    outward = set(order.targets) - {caster.id} and not order.power.ability.attack
    return not (outward and spoils(scene, caster, use.situation(caster), "spell failure"))


def take_effect(use: Use, order: CastOrder, targets: Sequence[int], running: bool) -> None:
    scene, power, ability = use.scene, order.power, order.power.ability
    user = scene[order.user]
    if (ability.activation.repeats or ability.activation.most_uses) and not running:
        begin_running(use, ability, user.id)
    if ability.aim.hit_dice:
        targets = within_hit_dice(use, ability, targets)
    shots = int(use.text(f"{{{ability.aim.shots or len(targets)}}}", user))
    use.casting = partial(_play_step, order)
    run(use, ability.on.get("begin", ()), user.id)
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
        apart = ability.aim.shots or ability.id in PLACED
        once = ability.aim.area or not power.automated or (power.is_spell and not apart)
        own.rolled = use.rolled if once else {}
        own.facts |= {"first was hit"} if targets[0] in use.hit else set()
        if reached := after_turning(own, order, scene[target]) if power.is_spell else target:
            _affect(own, order, reached)
    keep_dc_for_variants(use, ability, user.id)
    is_touch = power.is_spell and ability.attack and ability.attack.attack == "melee"
    if is_touch and targets and targets[-1] in use.missed and not ability.activation.repeats:
        hold_charge(use, ability, user.id)
    elif targets:
        count_use(scene, ability, user.id, targets[0])
    on_caster = ability.id in APART or not (targets or "save" in ability.origin.usual)
    if power.is_spell and not power.automated and on_caster:
        run(use, lasting_label(ability), user.id)
    if power.is_spell:
        is_drunk = power.kind == "item" and not power.needs_a_caster
        name_assumptions(use, ability, targets, running or is_drunk)
    if bracket := left_of_bracket(power, str(use.values["choice"])):
        scene.emit(LeftToTable(Who.of(user), power.name, f"its printed “{bracket}”"))
    if ability.left:
        scene.emit(LeftToTable(Who.of(user), power.name, ability.left))


def announce(scene: Scene, order: CastOrder, targets: Sequence[int]) -> None:
    """Check that the user can act, spend the use, and emit `Used`."""
    user, power = scene[order.user], order.power
    if not power.ability.activation.while_down:
        if user.down:
            scene.limit(f"{user.name} is {user.state} and can't act.")
        else:
            for source in applying(situation_of(user, scene.book.edition), "no spells"):
                scene.limit(f"{user.name} can't use {power.name}: {source.held.effect.name}.")
    # A strike such as Stunning Fist spends its use as its attack is made.
    steps = power.ability.on.get("attack", ()) if power.ability.activation.strikes else ()
    spends_itself = any(isinstance(step, Spend) for step in steps)
    recharge = None if spends_itself else pay(scene, user.id, power)
    is_new = power.is_spell and running_label(user, power.ability) is None
    choice = order.choice or (power.usual_choice if is_new else None)
    using = (*filter(None, [choice]), *(m for m in order.metamagic if m not in power.name))
    using += (f"in place of {order.in_place_of}",) if order.in_place_of else ()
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
    if left is not None and power.cost > 1:
        # `left` counts uses, and the pool's other abilities count its points.
        points = uses_left(scene[user.id], changed(power, cost=1)) or 0
        scene.emit(Spent(Who.of(user), power.pool, power.cost, points))


def _affect(use: Use, order: CastOrder, target_id: int) -> None:
    scene, ability = use.scene, order.power.ability
    target = scene[target_id]
    harmless = helps(use, ability, target)
    if not ability.steps or (target.life == "dead" and ability.aim.area):
        return
    if order.power.is_spell and target_id != order.user and _is_inward(ability):
        # The target is only whom the spell is against, so none of its defences meets it.
        _run_steps(use, order, target_id)
        return
    if target.life == "dead" and "target is living" in ability.aim.only:
        scene.emit(Immune(Who.of(target), use.name, "nothing to change"))
        return
    if not (admits(use, ability, target) and can_reach(use, ability, target)):
        return
    if order.power.is_spell and is_warded(use, order, target):
        return
    if harmless:
        use.values = {"DC": 0, **use.values}
        _run_steps(use, order, target_id)
    else:
        scene.put(interrupted(target, scene.book))
        _harm(use, order, target_id)
    if scene[target_id].life == "dead" != target.life and not use.tags.isdisjoint(_FINAL):
        scene.record_death(target_id, is_final=True)
    after = ability.aim.immune_after
    reached = ability.attack is None or target_id in use.hit
    if (after == "use" and reached) or (after == "save" and target_id in use.saved):
        protected = changed(condition("saved against"), choice=protection(use), source=order.user)
        add_effect(scene, target_id, protected, DAY * ROUNDS_A_MINUTE, incidental=True)
        note_second_try(use, ability, target_id)


def _is_inward(ability: Ability) -> bool:
    return not ability.aim.only and all(step.to == "self" for step in ability.steps)


def _run_steps(use: Use, order: CastOrder, target_id: int) -> None:
    (run_and_tell if order.power.automated else run)(use, order.power.ability.steps, target_id)


def _harm(use: Use, order: CastOrder, target_id: int) -> None:
    scene, ability = use.scene, order.power.ability
    # An attack step meets spell resistance itself, once it has hit.
    rolls = ability.attack is not None and ability.attack.is_for(int(use.values["place"]))
    if not (rolls or ability.maneuver) and is_attack(use, order.power, scene[target_id]):
        was_attacked(scene, target_id, order.user)
    if rolls or _gets_through(use, order, target_id, order.mod):
        _run_steps(use, order, target_id)


def _gets_through(use: Use, order: CastOrder, target_id: int, mod: int) -> bool:
    ability = order.power.ability
    return not ability.aim.resist or gets_past_resistance(use, ability, use.scene[target_id], mod)


def _play_step(order: CastOrder, use: Use, step: Step, target: Combatant) -> None:
    scene = use.scene
    match step:
        case Attack():
            _attack(use, order, step, target)
        case Maneuver(level=str()):
            if (margin := spell_maneuver(use, step, target, order.mod)) is not None:
                run(replace(use, values={**use.values, "margin": margin}), step.success, target.id)
            else:
                run(use, step.failure, target.id)
        case Maneuver():
            if special_maneuver(scene, scene[order.user], step.maneuver, target, order.mod):
                run(use, step.success, target.id)
        case CastSpell():
            _cast_another(use, order, step, target)
        case TakeShape():
            take_shape(use, step, target, order.creature)
        case Summon():
            bring(use, step, target, order.creature, order.namer)


def _attack(use: Use, order: CastOrder, step: Attack, target: Combatant) -> None:
    ability = order.power.ability
    willing, hits = helps(use, ability, target), [use]
    if not (willing or use.delivered):
        hits, missed = touch(use, ability, step, target.id, order.using, order.mod)
        use.missed += [target.id] * missed
    use.values = {**use.values, "hits": len(hits)}
    if not hits:
        run(use, step.miss, target.id)
        return
    use.hit.append(target.id)
    if willing or _gets_through(use, order, target.id, 0):
        for hit in hits:
            run(hit, step.hit, target.id)


def _cast_another(use: Use, order: CastOrder, step: CastSpell, target: Combatant) -> None:
    scene, dc = use.scene, use.values.get("DC")
    known = KnownSpell(step.cast, int(use.text(step.level, target)), int(dc) if dc else None)
    power = changed(in_edition(spell_power(known), scene.book.edition), kind="special")
    choice = order.choice if order.choice in power.ability.choices else None
    inner = CastOrder(order.user, power, (target.id,), choice=choice, mod=order.mod)
    inner = with_variant(scene, changed(inner, delivered=use.multiplier * use.delivered))
    own = use_for(scene, inner)
    take_effect(own, inner, chosen_targets(own, inner), running=False)
