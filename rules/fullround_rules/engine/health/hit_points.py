"""Hit points: losing them, regaining them, and dying."""

from collections.abc import Sequence

from fullround_rules.engine.effects import end_effects, end_on, lose_temporary_hp, replace_effect
from fullround_rules.engine.health.damage import SHARED
from fullround_rules.engine.rulebook import Cause
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import score_of
from fullround_rules.engine.stats.vitals import interrupted, settled, settled_unless_dead
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.events import Checked, Damaged, DamageRoll, Harm, Term, Who, total_of
from fullround_rules.records import changed


def inflict(
    scene: Scene,
    target_id: int,
    rolls: Sequence[DamageRoll],
    cause: Cause,
    traits: frozenset[str] = frozenset(),
    spares: bool = False,
    worn: int = 0,
) -> Harm:
    """Apply damage to the target. With `spares`, it cannot take the last hit point.

    `worn` is the part of it that an attack roll has already taken from the guard.
    """
    scene.watch(target_id)
    if scene[target_id].effects:
        _wear_wards(scene, target_id, rolls, traits)
        _pass_on_share(scene, target_id, rolls)
    lethal = sum([roll.dealt for roll in rolls if not roll.nonlethal])
    nonlethal = sum([roll.dealt for roll in rolls if roll.nonlethal])
    if not lethal + nonlethal:
        return Harm(tuple(rolls))
    book = scene.book
    target, absorbed = interrupted(scene[target_id], book), worn
    for system in book.systems:
        target, taken = system.absorb(target, lethal + nonlethal - absorbed, cause)
        absorbed += taken
    from_nonlethal = min(nonlethal, absorbed)
    nonlethal -= from_nonlethal
    lethal -= absorbed - from_nonlethal
    sheet, stopped = target.sheet, target.regeneration_stopped
    if book.edition == "pf1":
        if nonlethal and not sheet.regeneration:
            overflow = min(nonlethal, max(0, target.nonlethal + nonlethal - target.max_hp))
            lethal, nonlethal = lethal + overflow, nonlethal - overflow
        if lethal + nonlethal and sheet.regeneration_stopped_by:
            kinds = {*traits, *(roll.kind for roll in rolls if roll.dealt)}
            stopped = stopped or not kinds.isdisjoint(sheet.regeneration_stopped_by)

    if spares:
        lethal = min(lethal, target.temporary_hp + max(0, target.hp - 1))
    buffered = min(target.temporary_hp, lethal)
    lost = lethal - buffered
    if buffered:
        scene.put(target)
        lose_temporary_hp(scene, target_id, buffered)
        target = scene[target_id]
    target = changed(
        target,
        hp=target.hp - lost,
        nonlethal=target.nonlethal + nonlethal,
        life="alive" if lost and target.life != "dead" else target.life,
        tended=target.tended and not lost,
        regeneration_stopped=stopped,
    )
    for system in book.systems if lost else ():
        target = system.wounded(target, lost)
    scene.put(settled_unless_dead(target, book))
    end_on(scene, target_id, "damage")
    return Harm(tuple(rolls), absorbed, lethal, nonlethal)


def _wear_wards(
    scene: Scene, target_id: int, rolls: Sequence[DamageRoll], traits: frozenset[str]
) -> None:
    """Deduct the damage that was absorbed from wards such as stoneskin."""
    for effect in scene[target_id].effects:
        if not effect.ability.lasting.wears_out:
            continue
        held = Held(effect.ability, effect)
        stopped = sum(
            min(ward.amount, -term.amount)
            for ward in held.modifiers
            if traits.issuperset(ward.when)
            for roll in rolls
            for term in roll.changed_by
            if (term.label == "DR" and ward.stat == "dr" and ward.of not in traits)
            or (term.label == "resistance" and ward.stat == "resist" and ward.of == roll.kind)
        )
        if stopped >= held.size:
            end_effects(scene, target_id, effect.__eq__)
        elif stopped:
            replace_effect(scene, target_id, effect, changed(effect, size=held.size - stopped))


def _pass_on_share(scene: Scene, target_id: int, rolls: Sequence[DamageRoll]) -> None:
    """Deal what shield other spared the target to that spell's caster."""
    share = -sum(term.amount for roll in rolls for term in roll.changed_by if term.label == SHARED)
    for ward in scene[target_id].features.sources.get("shares damage", ())[:1] if share else ():
        if caster := scene.combatants.get(ward.held.effect.source or 0):
            harm = inflict(scene, caster.id, plain_damage(share), "no roll")
            broke, name = scene.guard_broke(caster), ward.held.effect.name
            scene.emit(Damaged(None, Who.of(caster), harm, "ongoing", None, broke, name))


def plain_damage(amount: int) -> list[DamageRoll]:
    return [DamageRoll("untyped", str(amount), (), amount, amount)]


def restore(scene: Scene, target_id: int, amount: int) -> int:
    """Any healing stabilises and stops bleeding. Returns the hit points regained."""
    scene.watch(target_id)
    target = scene[target_id]
    regained = max(0, min(amount, target.max_hp - target.hp))
    if amount > 0:
        stable = target.life == "alive" and target.hp < 0
        target = changed(
            target,
            hp=target.hp + regained,
            nonlethal=max(0, target.nonlethal - amount),
            life="stable" if stable else target.life,
            tended=target.hp + regained < 0,
        )
        scene.put(settled(target, scene.book))
        end_on(scene, target_id, "healing")
    return regained


def roll_to_recover(scene: Scene, combatant_id: int) -> None:
    """A dying creature's check to stabilise, or a stable one's to wake.

    Failure costs 1 HP, except for someone who is tended.
    """
    scene.watch(combatant_id)
    combatant, who = scene[combatant_id], Who.of(scene[combatant_id])
    dying = combatant.life == "alive"
    kind = "stabilise" if dying else "wake"
    if scene.book.dying == "pf1":
        die = scene.dice.roll(20, kind)
        constitution = score_of(combatant, "constitution", scene.book.edition)
        terms = (Term("Con", constitution.now), Term("HP", combatant.hp))
        total = die + total_of(terms)
        check = Checked(who, kind, die, terms, total, 10, die == 20 or total >= 10)
    else:
        die = scene.dice.roll(100, kind)
        check = Checked(who, kind, die, (), die, 10, die <= 10, sides=100)
    if combatant.tended and not (dying or check.success):
        return
    scene.emit(check)
    if check.success:
        scene.put(changed(combatant, life="stable" if dying else "awake"))
        return
    # Not `inflict`, because this lost point must not restart dying or interrupt rest.
    scene.put(settled(changed(combatant, hp=combatant.hp - 1), scene.book))
    scene.emit(Damaged(None, who, Harm(tuple(plain_damage(1)), to_hp=1), "dying"))
