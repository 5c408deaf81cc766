"""Saving throws."""

from collections.abc import Iterable

from fullround_rules.engine.checks.rerolls import roll_d20
from fullround_rules.engine.effects import end_on, replace_effect, use_up_bonuses
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.caveats import if_assumed, open_bonuses
from fullround_rules.engine.stats.defence import has_lost_dex
from fullround_rules.engine.stats.scores import has_changes, live_score
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.engine.stats.stacking import gather
from fullround_rules.errors import Refusal
from fullround_rules.model.against import kinds_of_spell, ruled_out, with_implied
from fullround_rules.model.creatures.printed_abilities import GRACES, Save
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Caveat, Checked, Term, Who, total_of
from fullround_rules.model.modifier import Score
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_SCORE_FOR: dict[Save, Score] = {
    "fortitude": "constitution",
    "reflex": "dexterity",
    "will": "wisdom",
}


def succeeds(die: int, total: int, needed: int) -> bool:
    """A natural 20 always succeeds, and a natural 1 always fails."""
    return die == 20 or (die != 1 and total >= needed)


def mod_term(amount: int) -> tuple[Term, ...]:
    return (Term("mod", amount),) if amount else ()


def save_terms(situation: Situation, save: Save, no_dex: bool = False) -> tuple[Term, ...]:
    saver, edition = situation.me, situation.edition
    bonuses = gather(situation, "saves", save, without=("dodge",) if no_dex else ())
    terms = (Term(save, getattr(saver.sheet, save)), *bonuses)
    if save == "reflex" and saver.helpless:
        terms += (Term("helpless", -5 - live_score(situation, "dexterity").printed),)
    elif has_changes(situation):
        undead = save == "fortitude" and saver.sheet.creature_type == "undead" and edition == "pf1"
        terms += live_score(situation, "charisma" if undead else _SCORE_FOR[save]).terms
    if has_changes(situation) and _has_grace(saver.sheet):
        charisma = live_score(situation, "charisma")
        terms += charisma.shifted(max(0, charisma.now) - max(0, charisma.printed))
    return terms


def _has_grace(sheet: Sheet) -> bool:
    """Whether its saves hold its Charisma bonus. An archetype may have traded that away."""
    return any(special.name in GRACES for special in sheet.specials) or any(
        own.name in ("paladin", "antipaladin") and own.level > 1 and not own.archetype
        for own in sheet.classes
    )


def saving_throw(
    scene: Scene,
    saver: Combatant,
    save: Save,
    dc: int | None,
    mod: int = 0,
    tags: Iterable[str] = (),
    source: Combatant | None = None,
) -> Checked:
    """Roll a save. `tags` say what the save is against, such as fear or poison."""
    others, edition = (source,) if source else (), scene.book.edition
    kinds = with_implied(frozenset(tags))
    situation = Situation(saver, edition, saver.features, others, kinds)
    die, other = roll_d20(scene, saver, f"{save} save", "reroll saves")
    terms = save_terms(situation, save, has_lost_dex(scene, situation)) + mod_term(mod)
    total = die + total_of(terms)
    success = None if dc is None else succeeds(die, total, dc)
    caveats = if_assumed(saver, save)
    if save == "reflex" and saver.has("fails reflex"):
        success, caveats = False, (Caveat(saver.id, "fails", "no Dexterity"),)
    if dc is None or die not in (1, 20):
        margin = None if dc is None else total - dc
        caveats += open_bonuses(situation, ("saves", save), ruled_out(kinds), margin)
    use_up_bonuses(scene, saver.id, terms)
    if success is False and saver.id in scene.combatants:
        end_on(scene, saver.id, "failed save")
    return Checked(
        Who.of(saver), save, die, terms, total, dc, success, caveats=caveats, discarded=other
    )


def save_against_sanctuary(
    scene: Scene, attacker: Combatant, warded: Combatant, dc: int | None, mod: int
) -> None:
    ward = warded.features.sources["sanctuary"][0].held.effect
    dc = ward.size if dc is None else dc
    if dc is None:
        raise Refusal("Give sanctuary's DC.", f"/check kind:will target:{warded.name} dc:14")
    if attacker.id in ward.resisted:
        scene.limit(f"{attacker.name} has already failed the one save against this sanctuary.")
    check = changed(
        saving_throw(scene, attacker, "will", dc, mod, kinds_of_spell("sanctuary")),
        against=Who.of(warded),
    )
    scene.emit(check)
    if check.success:
        replace_effect(scene, warded.id, ward, changed(ward, passed=(*ward.passed, attacker.id)))
    else:
        failed = (*ward.resisted, attacker.id)
        replace_effect(scene, warded.id, ward, changed(ward, resisted=failed))
