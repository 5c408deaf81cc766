"""Time passing between fights."""

from fullround_rules.engine.abilities.afflictions import MAX_TICKS, progress
from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import finish_effects, run, trigger, use_of
from fullround_rules.engine.attack.system_stages import every_system
from fullround_rules.engine.checks.saves import saving_throw
from fullround_rules.engine.effects import same_effect
from fullround_rules.engine.encounter.upkeep import pass_rounds
from fullround_rules.engine.health.healing import regrow, stabilise
from fullround_rules.engine.health.hit_points import restore, roll_to_recover
from fullround_rules.engine.health.score_damage import change_score
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import flagged
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.events import Healed, Rested
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.damage import NEGATIVE_LEVEL
from fullround_rules.model.timing import DAY, HOUR, NIGHT, ROUNDS_A_MINUTE
from fullround_rules.records import changed


def periods(combatant: Combatant, minutes: int, period: int) -> int:
    """Whole periods that these minutes complete, so that short rests add up to a long one."""
    return (combatant.rested + minutes) // period - combatant.rested // period


def rest(scene: Scene, minutes: int) -> None:
    if scene.round:
        raise Refusal("Nobody can rest during a fight.", "/encounter end")
    scene.emit(Rested(minutes))
    for combatant_id in [c.id for c in scene.in_order() if c.life != "dead"]:
        scene.watch(combatant_id)
        pass_rounds(scene, combatant_id, minutes * ROUNDS_A_MINUTE)
        delayed = _delays(scene[combatant_id])
        _run_out_effects(scene, combatant_id, minutes)
        for effect, delay in delayed:
            if effect in scene[combatant_id].active_effects:
                progress(scene, combatant_id, effect, minutes * ROUNDS_A_MINUTE - delay)
        if scene[combatant_id].life == "dead":
            continue
        regrow(scene, combatant_id, minutes * ROUNDS_A_MINUTE)
        _tend(scene, combatant_id)
        _recovery_checks(scene, combatant_id, minutes)
        if scene[combatant_id].life == "dead":
            continue
        _heal_naturally(scene, combatant_id, minutes)
        _throw_off_negative_levels(scene, combatant_id, minutes)
        for system in every_system(scene):
            system.rest(scene, scene[combatant_id], minutes)
        combatant = scene[combatant_id]
        spent = () if periods(combatant, minutes, NIGHT) else combatant.spent
        scene.put(changed(combatant, rested=combatant.rested + minutes, spent=spent))


def _delays(combatant: Combatant) -> list[tuple[Effect, int]]:
    """Each affliction that is held off, as by delay poison, and for how many more rounds."""
    found = []
    for effect in (each for each in combatant.effects if each.course):
        wards = [w for w in combatant.effects if effect.is_among(w.ability.lasting.suppresses)]
        if wards:
            found.append((effect, max(ward.rounds or 0 for ward in wards)))
    return found


def _tend(scene: Scene, combatant_id: int) -> None:
    """Any conscious ally keeps the fallen from losing more hit points."""
    patient = scene[combatant_id]
    allies = (c for c in scene.in_order() if c.foe == patient.foe and c.id != patient.id)
    if patient.hp < 0 and any(not ally.down and ally.summoner is None for ally in allies):
        stabilise(scene, combatant_id, True)


def _nights_of_healing(combatant: Combatant, minutes: int) -> int:
    """A day of bed rest heals as two nights do, and a shorter rest holds one night at most."""
    days, remainder = divmod(minutes, DAY)
    return 2 * days + (remainder >= NIGHT) if days else min(1, periods(combatant, minutes, NIGHT))


def _play_out_ticks(scene: Scene, combatant_id: int, rounds: int) -> None:
    """Run each-round effects, such as acid, for these rounds."""
    for effect in scene[combatant_id].active_effects:
        steps = effect.ability.on.get("turn", ())
        if steps and effect.rounds and "healing" not in effect.ability.lasting.ends_on:
            for _ in range(min(rounds, MAX_TICKS)):
                now = same_effect(scene[combatant_id], effect)
                if scene[combatant_id].life == "dead" or not now:
                    break
                use = Use(scene, combatant_id, facts=frozenset(["resting"]))
                run(use_of(use, Held(now.ability, now)), steps, combatant_id)


def _counting_down(combatant: Combatant) -> list[Effect]:
    """The timed effects, but for a poison that is delayed."""
    timed = (effect for effect in combatant.effects if effect.rounds is not None)
    return [e for e in timed if e in combatant.active_effects or not e.is_among(("poison",))]


def _pass_until_expiry(scene: Scene, combatant_id: int, most: int) -> int:
    """Pass time until the next effect runs out, and return the rounds that this took."""
    rounds = min([most, *(e.rounds or 0 for e in _counting_down(scene[combatant_id]))])
    _play_out_ticks(scene, combatant_id, rounds)
    combatant = scene[combatant_id]
    timed = _counting_down(combatant)
    left = tuple(
        changed(e, rounds=max(0, (e.rounds or 0) - rounds)) if e in timed else e
        for e in combatant.effects
    )
    scene.put(changed(combatant, effects=left))
    finish_effects(scene, combatant_id, lambda e: e.rounds == 0, expired=combatant.life != "dead")
    return rounds


def _run_out_effects(scene: Scene, combatant_id: int, minutes: int) -> None:
    """End the effects that expire in this time, and those that any rest ends (bleed, prone).

    They end in order, since one can leave another behind, or hold another off.
    """

    def is_brief(effect: Effect) -> bool:
        return effect.until_turn or "rest" in effect.ability.lasting.ends_on

    def is_over(effect: Effect) -> bool:
        return is_brief(effect) and not (effect.rounds and effect.ability.on)

    rounds = minutes * ROUNDS_A_MINUTE
    finish_effects(scene, combatant_id, is_over)
    while rounds:
        rounds -= _pass_until_expiry(scene, combatant_id, rounds)
    finish_effects(scene, combatant_id, is_brief)
    combatant = scene.put(changed(scene[combatant_id], regeneration_stopped=False))
    use = Use(scene, combatant_id, values={"hours": (combatant.rested + minutes) // HOUR})
    trigger(use, scene[combatant_id].features, "rest", combatant_id)


def _recovery_checks(scene: Scene, combatant_id: int, minutes: int) -> None:
    """Roll to stabilise each round while dying, and to wake each hour while stable."""
    for _ in range(minutes * ROUNDS_A_MINUTE):
        if not scene[combatant_id].losing_blood:
            break
        roll_to_recover(scene, combatant_id)
    for _ in range(periods(scene[combatant_id], minutes, HOUR)):
        if scene[combatant_id].state != "stable":
            break
        roll_to_recover(scene, combatant_id)


def _heal_naturally(scene: Scene, combatant_id: int, minutes: int) -> None:
    combatant = scene[combatant_id]
    nights = _nights_of_healing(combatant, minutes)
    for loss in combatant.score_losses if nights else ():
        if loss.damage:
            change_score(scene, combatant_id, loss.score, -nights, cause="rest")
    combatant = scene[combatant_id]
    if combatant.state in ("dying", "stable") and not combatant.tended:
        return
    if flagged(situation_of(combatant, scene.book.edition), "no natural healing"):
        return
    levels = combatant.sheet.hit_dice or 1
    nonlethal = max(0, combatant.nonlethal - levels * periods(combatant, minutes, HOUR))
    scene.put(changed(combatant, nonlethal=nonlethal))
    if restored := restore(scene, combatant_id, levels * nights):
        scene.emit(Healed(None, scene.who(combatant_id), restored, restored, "rest"))


def _throw_off_negative_levels(scene: Scene, combatant_id: int, minutes: int) -> None:
    """Each day, roll a Fortitude save for each negative level. With no known DC, all end."""
    for _ in range(periods(scene[combatant_id], minutes, DAY)):
        combatant = scene[combatant_id]
        drained = next((e for e in combatant.effects if e.id == NEGATIVE_LEVEL), None)
        if drained is None:
            return
        freed = drained.size or 1
        if drained.dc is not None:
            saves = [saving_throw(scene, combatant, "fortitude", drained.dc) for _ in range(freed)]
            drainer = Use(scene, None, effect=drained).whose_dc(combatant)
            scene.events += [changed(save, source=drainer, cause=NEGATIVE_LEVEL) for save in saves]
            freed = sum(bool(save.success) for save in saves)
        if freed:
            change_score(scene, combatant_id, NEGATIVE_LEVEL, -freed)
