"""Poisons and diseases: catching one, each later save, and the cure."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.damage_step import RolledDamage
from fullround_rules.engine.abilities.effect_step import apply
from fullround_rules.engine.checks.saves import saving_throw
from fullround_rules.engine.effects import add_effect, end_effects, replace_effect, same_effect
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.model.abilities.effect import Course, Effect, condition
from fullround_rules.model.abilities.specials.played import imposing, rounds_in
from fullround_rules.model.abilities.step_syntax import literal
from fullround_rules.model.abilities.steps import Afflict, DealDamage
from fullround_rules.model.creatures.printed_abilities import Harm, Save
from fullround_rules.model.events import Immune, LeftToTable, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

MAX_TICKS = 100
"""The most times that one effect acts during one rest."""
_CONDITIONS = {"poison": "poisoned", "disease": "diseased", "curse": "cursed"}


def contract(use: Use, step: Afflict, target: Combatant) -> None:
    scene, affliction = use.scene, step.afflict
    immunities = [affliction.kind, *["fortitude effects"] * (step.save == "fortitude")]
    if situation_of(target, scene.book.edition).is_immune(*immunities):
        scene.emit(Immune(Who.of(target), affliction.kind))
        return
    maker = scene[use.actor].sheet.name if use.actor is not None else ""
    effect = changed(
        condition(_CONDITIONS[affliction.kind]),
        choice=f"{maker} {affliction.name}",
        source=use.actor,
        dc=int(use.values["DC"]),
    )
    old = same_effect(target, effect)
    if any(effect.is_among(each.ability.lasting.suppresses) for each in target.effects):
        # Delay poison puts off even the first save.
        waiting = changed(effect, course=Course(affliction, step.save, 1))
        add_effect(scene, target.id, waiting, source=use.source, cause=affliction.name)
        return
    doses = old is not None and affliction.kind == "poison" and scene.book.edition == "pf1"
    if old and doses:
        # Each further dose raises the DC by 2 and extends the duration by half.
        effect = changed(effect, dc=(old.dc or 0) + 2)
    made = _saves(Use(scene, target.id, affliction.name, effect=effect), step.save, affliction.kind)
    if made and not affliction.always_second_save:
        return
    at_once = not (made or affliction.onset)
    if old and old.course:
        longer = changed(effect, course=old.course, ticks=old.ticks - (affliction.ticks or 0) // 2)
        replace_effect(scene, target.id, old, longer if doses else old)
    elif affliction.ticks != 1 or affliction.onset:
        onset = rounds_in(affliction.onset)
        wait = scene.roll(onset, "onset") if onset else affliction.interval or 0
        course = Course(affliction, step.save, wait, struck=not affliction.onset)
        begun = changed(effect, course=course, ticks=int(not affliction.onset))
        add_effect(scene, target.id, begun, source=use.source, cause=affliction.name)
    if at_once:
        _harm(use, affliction.first, target.id)


def _saves(use: Use, save: Save, kind: str) -> bool:
    assert use.effect
    saver = use.scene[use.actor or 0]
    check = saving_throw(use.scene, saver, save, use.effect.dc, 0, [kind])
    use.scene.emit(changed(check, source=use.whose_dc(saver), cause=use.name))
    return bool(check.success)


def _harm(use: Use, harm: Harm | None, target_id: int) -> None:
    scene = use.scene
    if harm is None:
        scene.emit(LeftToTable(scene.who(target_id), use.name, "what it does"))
        return
    if harm.damage:
        # An affliction's damage is direct, so it bypasses the guard.
        inside = Use(scene, None, use.name, frozenset(["direct"]), role=use.role)
        RolledDamage(inside, DealDamage(literal(harm.damage)), scene[target_id]).deal()
    if harm.condition:
        apply(use, imposing(harm.condition, harm.duration), scene[target_id], scene[target_id])


def progress(scene: Scene, target_id: int, effect: Effect, rounds: int) -> None:
    """Roll each save that falls due in `rounds`. With no known frequency, nothing is rolled."""
    for _ in range(MAX_TICKS):
        course, target = effect.course, scene[target_id]
        if not course or not course.wait or target.life == "dead":
            return
        if course.wait > rounds:
            waiting = changed(course, wait=course.wait - rounds)
            replace_effect(scene, target_id, effect, changed(effect, course=waiting))
            return
        rounds -= course.wait
        affliction, use = course.affliction, Use(scene, target_id, course.affliction.name)
        use.effect = effect
        made = _saves(use, course.save, affliction.kind)
        saves = course.saves + 1 if made else 0 if affliction.consecutive else course.saves
        now = Course(
            affliction, course.save, affliction.interval or 0, saves, course.struck or not made
        )
        later = changed(effect, course=now, ticks=effect.ticks + 1)
        replace_effect(scene, target_id, effect, later)
        if not made:
            harm = affliction.later if course.struck else affliction.first
            _harm(Use(scene, None, affliction.name), harm, target_id)
        if saves == affliction.cure_saves or later.ticks >= (affliction.ticks or later.ticks + 1):
            end_effects(scene, target_id, later.__eq__)
            return
        effect = later
