"""The interpreter, which runs an ability's steps on a target."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fullround_rules.engine.abilities.afflictions import contract
from fullround_rules.engine.abilities.check_step import passes_check
from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.costs import regain, spend_from
from fullround_rules.engine.abilities.damage_step import RolledDamage
from fullround_rules.engine.abilities.dispel_step import dispelled
from fullround_rules.engine.abilities.effect_step import apply
from fullround_rules.engine.abilities.immunity import ruled_out
from fullround_rules.engine.abilities.memory import remember
from fullround_rules.engine.abilities.revive_step import revives
from fullround_rules.engine.abilities.save_step import roll_save, saves_again
from fullround_rules.engine.abilities.spell_resistance import overcomes_once, overcomes_resistance
from fullround_rules.engine.effects import (
    add_effect,
    end_effects,
    prolong,
    replace_effect,
    rounds_left,
    same_effect,
    time_out,
)
from fullround_rules.engine.health.healing import heal, restore_scores, roll_healing, stabilise
from fullround_rules.engine.health.wounds import SEVERITIES, mend
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.stacking import total
from fullround_rules.engine.stats.vitals import regenerating
from fullround_rules.model.abilities.ability import Ability, Trigger
from fullround_rules.model.abilities.effect import Effect, FailedSave, condition
from fullround_rules.model.abilities.features import Features, Held
from fullround_rules.model.abilities.steps import (
    Afflict,
    Apply,
    Attack,
    CastSpell,
    Check,
    DealDamage,
    Dispel,
    End,
    Group,
    Heal,
    Kill,
    Maneuver,
    Negate,
    NewSave,
    Offer,
    PastResistance,
    Prolong,
    Regain,
    Remember,
    Repeat,
    Restore,
    Revive,
    Roll,
    SavingThrow,
    Say,
    Shrink,
    Spend,
    Stabilise,
    Step,
    Summon,
    TakeShape,
)
from fullround_rules.model.events import Checked, Immune, LeftToTable, Offered, Slain, Who
from fullround_rules.model.modifier import SCORES
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def run(use: Use, steps: Sequence[Step], target_id: int) -> None:
    for step in steps:
        target = use.scene[target_id]
        if step.is_for(int(use.values.get("place", 0))) and use.holds(step.when, target):
            on_user = step.to == "self" and use.actor is not None
            subject = use.scene[use.actor or 0] if on_user else target
            _play(use, step, subject, target)


def trigger(use: Use, features: Features, when: Trigger, target_id: int) -> None:
    """Play each ability that has this trigger and whose conditions hold."""
    scene, critical_feats = use.scene, 0
    if not (held := features.triggers.get(when)):
        return
    if use.attack:
        # A critical feat that was asked for by name goes before the others.
        chosen = use.attack.facts
        held = tuple(sorted(held, key=lambda each: f"using {each.ability.id}" not in chosen))
    for each in dict.fromkeys(held) if len(held) > 1 else held:
        ability, target = each.ability, scene[target_id]
        own = use_of(use, each)
        only = each.effect.weapon
        if (only and only != use.values.get("weapon")) or not own.holds(ability.when, target):
            continue
        if ability.naming.critical_feat:
            critical_feats += 1
            if critical_feats > 1 + total(own.situation(target), "critical feats"):
                continue
        meets_resistance = ability.aim.resist and ability.kind == "effect"
        if not meets_resistance or overcomes_once(own, each.effect, target, 0):
            run(own, ability.on[when], target_id)


def admits(use: Use, ability: Ability, target: Combatant) -> bool:
    """Whether the ability can affect the target. Emits `Immune` if not."""
    if event := ruled_out(use, ability, target):
        use.scene.emit(event)
    return event is None


def run_and_tell(use: Use, steps: Sequence[Step], target_id: int) -> None:
    """Run a spell's steps, and say so if nothing came of them."""
    scene = use.scene
    told, before = len(scene.events), dict(scene.combatants)
    run(use, steps, target_id)
    if use.spell and len(scene.events) == told and scene.combatants == before:
        scene.emit(Immune(scene.who(target_id), use.name, "nothing to change"))


def use_of(use: Use, held: Held) -> Use:
    effect = held.effect
    values: dict[str, int | str] = {**use.values, "n": held.size, "ticks": effect.ticks}
    values |= {"dice": effect.dice or "", "choice": effect.choice or "", **held.ability.values}
    values |= {} if effect.dc is None else {"DC": effect.dc}
    values |= {} if effect.caster_level is None else {"CL": effect.caster_level}
    return replace(
        use,
        name=effect.name,
        tags=use.tags.union(held.ability.tags, effect.against, effect.metamagic),
        values=values,
        effect=effect,
        spell=effect.spell,
        facts=use.facts | {f"choosing {effect.choice}"} if effect.choice else use.facts,
        role=f"{use.role}{effect.name} ",
        rolled={},
    )


def finish_effects(
    scene: Scene, target_id: int, over: Callable[[Effect], bool], expired: bool = False
) -> None:
    """End the effects that match `over`, and run their `end` steps.

    `expired` tells the steps that the time ran out on a living bearer.
    """
    if not scene[target_id].effects:
        return
    for effect in end_effects(scene, target_id, over):
        # A printed buff that ends before a fight was never begun, so nothing follows from it.
        begun = not effect.printed or scene.round or effect.ticks
        if begun and (steps := effect.ability.on.get("end")):
            use = Use(scene, target_id, facts=frozenset(["expired"] * expired))
            run(use_of(use, Held(effect.ability, effect)), steps, target_id)


def _play(use: Use, step: Step, subject: Combatant, target: Combatant) -> None:
    """Run one step on `subject`. `target` is the combatant that formulas call the target."""
    scene = use.scene
    match step:
        case Group():
            run(use, step.steps, subject.id)
        case Attack() | Maneuver() | CastSpell() | TakeShape() | Summon() if use.casting:
            use.casting(use, step, subject)
        case Attack():
            # As a rider, the ability came with a blow that has hit.
            run(use, step.hit, subject.id)
        case Check():
            run(use, step.success if passes_check(use, step, target) else step.failure, subject.id)
        case DealDamage():
            RolledDamage(use, step, subject).deal()
        case SavingThrow():
            _save(use, step, subject)
        case NewSave(last_failed=str()):
            _reroll(use, step, subject)
        case NewSave():
            _new_saves(use, step, subject)
        case PastResistance():
            if overcomes_resistance(use, subject, 0):
                run(use, step.past_resistance, subject.id)
        case Repeat():
            for count in range(1, step.repeat + 1):
                nth = replace(use, role=f"{use.role}{count} ", values={**use.values, "nth": count})
                run(nth, step.steps, target.id)
        case Apply():
            apply(use, step, subject, target)
        case Heal():
            formula = use.text(step.heal, target)
            if formula not in use.rolled:
                use.rolled[formula] = use.with_metamagic((formula,), *roll_healing(scene, formula))
            rolled = use.rolled[formula]
            if step.regrows:
                scene.watch(subject.id)
                scene.put(changed(subject, nonlethal=0))
                mend(scene, subject.id, sum(w.damage for w in subject.wounds), SEVERITIES)
            heal(
                scene,
                use.source,
                [subject.id],
                formula,
                rolled,
                temporary=step.temporary,
                ends_with=step.ends_with,
                giver=use.spell or use.name,
            )
        case End():
            _end(use, step, subject)
        case Prolong():
            _prolong(use, step)
        case Dispel():
            for effects in dispelled(use, step, subject):
                finish_effects(scene, subject.id, effects.__contains__)
        case Afflict():
            contract(use, step, subject)
        case Roll():
            for rolled_number in _rolls(use, step, target):
                own = replace(use, values={**use.values, "roll": rolled_number})
                if step.faces:
                    own.name, who = step.faces[rolled_number - 1], Who.of(target)
                    n = rolled_number
                    scene.emit(Checked(who, own.name, n, (), n, None, None, sides=0))
                (run_and_tell if step.faces else run)(own, step.steps, target.id)
        case Offer():
            if step not in use.rolled:
                use.rolled[step] = scene.roll(step.dice, f"{use.role}roll")
            who = Who.of(subject)
            scene.emit(Offered(who, use.source or who, step.dice, use.rolled[step], step.kind))
        case Revive():
            if revives(use, step, subject):
                run(use, step.success, subject.id)
        case Restore():
            chosen = changed(step, score=use.text(step.score, target))
            restore_scores(scene, use.source, subject.id, chosen, use.name)
        case Stabilise():
            stabilise(scene, subject.id, step.stabilise)
        case Shrink():
            _shrink(use, int(use.text(step.shrink, target)))
        case Remember():
            if use.effect:
                remember(scene, use.actor or 0, use.effect, step.remember, target.id)
        case Spend():
            amount = int(use.text(str(step.amount), target))
            spend_from(scene, use.actor or 0, step.spend, amount, use.name)
        case Regain():
            regain(scene, use.actor or 0, use.text(step.regain, target), step.required)
        case Kill():
            _kill(use, subject)
        case Negate():
            use.negated.append(use.name)
        case Say():
            scene.emit(LeftToTable(Who.of(subject), use.name, use.text(step.say, target)))
        case _:
            raise TypeError(f"No way to play {type(step).__name__}")


def _rolls(use: Use, step: Roll, target: Combatant) -> list[int]:
    if not (step.shared and step in use.rolled):
        formula, shown = use.text(step.roll, target), list[int]()
        rolled = use.scene.roll(formula, f"{use.role}roll", shown)
        if step.variable:
            rolled, _ = use.with_metamagic((formula,), rolled, tuple(shown))
        use.rolled[step] = rolled
        if step.shown and use.source:
            shown_roll = Checked(use.source, step.shown, rolled, (), rolled, None, None, sides=0)
            use.scene.emit(_judged(use, step, shown_roll, target))
    result = int(use.rolled[step])
    if result == step.twice_on:
        return [use.scene.dice.roll(result - 1, f"{use.role}further roll") for _ in range(2)]
    return [result]


def _judged(use: Use, step: Roll, roll: Checked, target: Combatant) -> Checked:
    if step.at_least:
        dc = int(use.text(step.at_least, target))
        return changed(roll, dc=dc, success=roll.total >= dc, source=Who.of(target))
    if step.at_most:
        dc = int(use.text(step.at_most, target))
        return changed(roll, dc=dc, success=roll.total <= dc)
    return roll


def _penalty(effect: Effect, score: str) -> int:
    modifiers = Held(effect.ability, effect).modifiers
    return sum(min(0, each.amount) for each in modifiers if each.stat == score)


def _end(use: Use, step: End, subject: Combatant) -> None:
    listed = [effect for effect in subject.effects if effect.is_among(step.end)]
    worst = min(SCORES, key=lambda score: sum(_penalty(effect, score) for effect in listed))

    def matches(effect: Effect) -> bool:
        named = effect.is_among(step.end) or effect.spell in step.spells
        named = named and not effect.is_among(step.sparing)
        named = named and (not step.one_score or _penalty(effect, worst) < 0)
        return named and (effect.source == use.actor or not step.given)

    kept = [*filter(matches, reversed(subject.effects))][: int(use.text(step.keeping, subject))]

    def over(effect: Effect) -> bool:
        return matches(effect) and effect not in kept

    lingers = use.scene.roll(str(step.after), f"{use.role}rounds") if step.after else 0
    for combatant_id in list(use.scene.combatants) if step.given else [subject.id]:
        if lingers:
            for effect in filter(over, use.scene[combatant_id].effects):
                time_out(use.scene, combatant_id, effect, lingers)
        else:
            finish_effects(use.scene, combatant_id, over)
    if step.becomes and listed:
        lengths = [rounds_left(each, use.scene.round, use.scene.now) for each in listed]
        rounds = None if None in lengths else max(filter(None, lengths), default=1)
        milder = changed(
            condition(step.becomes), spell=listed[0].spell, caster_level=listed[0].caster_level
        )
        add_effect(use.scene, subject.id, milder, rounds)


def _prolong(use: Use, step: Prolong) -> None:
    for bearer in [c for c in use.scene.combatants.values() if c.life != "dead"]:
        for effect in bearer.effects:
            if effect.source == use.actor and effect.is_among(step.prolong):
                prolong(use.scene, bearer.id, effect, step.by)


def _shrink(use: Use, amount: int) -> None:
    scene, bearer = use.scene, use.scene[use.actor or 0]
    if effect := use.effect and same_effect(bearer, use.effect):
        if (left := (effect.size or 1) - amount) > 0:
            replace_effect(scene, bearer.id, effect, changed(effect, size=left))
        else:
            finish_effects(scene, bearer.id, lambda each: each is effect)


def _save(use: Use, step: SavingThrow, target: Combatant) -> None:
    check = roll_save(use, step, target)
    if check is None or use.scene[target.id].life == "dead":
        return
    earlier = use.failed
    use.failed = None if check.success else FailedSave(step.save, check.dc or 0)
    run(use, step.success if check.success else step.failure, target.id)
    use.failed = earlier


def _new_saves(use: Use, step: NewSave, target: Combatant) -> None:
    for effect in target.effects:
        if effect.is_among(step.new_save) and saves_again(use, step, target, effect):
            if step.success:
                run(use, step.success, target.id)
            else:
                finish_effects(use.scene, target.id, effect.__eq__)


def _reroll(use: Use, step: NewSave, target: Combatant) -> None:
    let_in = [e for e in target.effects if e.failed and e.failed.save == step.last_failed]
    if not let_in:
        what = "the new save, with /check, since the last one left no effect"
        use.scene.emit(LeftToTable(Who.of(target), use.name, what))
    elif saves_again(use, step, target, last := let_in[-1]):
        cause = last.failed, last.source
        finish_effects(use.scene, target.id, lambda each: (each.failed, each.source) == cause)
        use.scene.emit(LeftToTable(Who.of(target), use.name, "any damage that the failure did"))


def _kill(use: Use, target: Combatant) -> None:
    if target.life == "dead":
        return
    if regenerating(target) and use.attack and not _stops_regeneration(use):
        use.scene.emit(Immune(Who.of(target), use.name))
        return
    use.scene.watch(target.id)
    use.scene.put(changed(target, life="dead"))
    use.scene.emit(Slain(Who.of(target), use.name, use.source))


def _stops_regeneration(use: Use) -> bool:
    """3.5 never suspends regeneration, so only a blow that dealt lethal damage can kill."""
    return use.scene.book.edition == "3.5" and bool(use.values.get("lethal"))
