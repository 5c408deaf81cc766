"""Whether a combatant is alive, and keeping its hit points in step with its scores."""

from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import has_changes, hp_change, live_score, loss_of
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import total
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.abilities.printed_buffs import ended_temporary_hp
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_AT_ZERO = ("unconscious at 0", "helpless at 0")


def dies_at(combatant: Combatant, book: Rulebook) -> int:
    if combatant.has("destroyed at 0 hp"):
        return 0
    if book.dying == "3.5":
        return -10
    score = live_score(situation_of(combatant, book.edition), "constitution").value
    # In Pathfinder, damage leaves the score itself as it was.
    damage = loss_of(combatant, "constitution").damage if book.edition == "pf1" else 0
    return -(score + damage) if score else -10


def regenerating(combatant: Combatant) -> bool:
    return combatant.sheet.regeneration > 0 and not combatant.regeneration_stopped


def _dead_of_other_causes(combatant: Combatant, book: Rulebook) -> bool:
    if any(w.part == "head" and w.severity == "severed" for w in combatant.wounds):
        return True
    situation = situation_of(combatant, book.edition)
    if not has_changes(situation):
        return False
    levels = combatant.sheet.hit_dice
    drained = levels is not None and levels + total(situation, "levels") <= 0
    return drained or (bool(combatant.score_losses) and live_score(situation, "constitution").lost)


def settled(combatant: Combatant, book: Rulebook) -> Combatant:
    """The combatant with `life` updated from its hit points, scores and wounds."""
    spent = combatant.hp <= 0 and combatant.hp <= dies_at(combatant, book)
    if spent and not (book.edition == "pf1" and regenerating(combatant)):
        return changed(combatant, life="dead")
    unusual = combatant.wounds or combatant.score_losses or combatant.features.moves_scores
    if unusual and _dead_of_other_causes(combatant, book):
        return changed(combatant, life="dead")
    if combatant.life == "dead" or (combatant.hp >= 0 and combatant.life != "alive"):
        return changed(combatant, life="alive" if combatant.hp >= 0 else "stable")
    return combatant


def settled_unless_dead(combatant: Combatant, book: Rulebook) -> Combatant:
    return combatant if combatant.life == "dead" else settled(combatant, book)


def interrupted(combatant: Combatant, book: Rulebook) -> Combatant:
    """The combatant with its rest time reset to zero."""
    if not combatant.rested:
        return combatant
    for system in book.every:
        combatant = system.disturbed(combatant)
    return changed(combatant, rested=0)


def max_hp_of(combatant: Combatant, book: Rulebook) -> int:
    return book.max_hp(combatant.sheet, hp_change(combatant, book.edition))


def put_changed(scene: Scene, after: Combatant) -> None:
    """Store a combatant whose effects, wounds or scores changed, updating its HP and life."""
    before, book = scene[after.id], scene.book
    if any(c.score_losses or c.features.moves_scores or c.sheet.buffs for c in (before, after)):
        gained = max_hp_of(after, book) - max_hp_of(before, book)
        ended = [ended_temporary_hp(c.sheet, c.effects) for c in (before, after)]
        # Damage took the printed temporary hit points first, so those are not lost twice.
        spent = max(0, min(ended[1] - ended[0], -gained, before.max_hp - before.hp))
        after = changed(after, hp=after.hp + gained + spent, max_hp=after.max_hp + gained)
        after = settled_unless_dead(with_scores_at_zero(after, book), book)
    if (after.hp, after.state, after.helpless) != (before.hp, before.state, before.helpless):
        scene.watch(after.id)
    scene.put(after)


def with_scores_at_zero(combatant: Combatant, book: Rulebook) -> Combatant:
    situation = situation_of(combatant, book.edition)
    harmed = {loss.score for loss in combatant.score_losses} - {"constitution"}
    lost = {name for name in harmed if live_score(situation, name).lost}
    kept = tuple(effect for effect in combatant.effects if effect.id not in _AT_ZERO)
    if lost:
        awake = book.edition == "3.5" and lost <= {"strength", "dexterity"}
        kept += (condition(_AT_ZERO[awake]),)
    return combatant if kept == combatant.effects else changed(combatant, effects=kept)
