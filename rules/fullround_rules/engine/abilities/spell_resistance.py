"""The caster level check against spell resistance."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.memory import recalls, remember
from fullround_rules.engine.checks.saves import mod_term
from fullround_rules.engine.stats.situation import Situation, situation_of
from fullround_rules.engine.stats.stacking import applying, gather, greatest
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.creatures.attack import ALIGNMENTS
from fullround_rules.model.events import Checked, Immune, Term, Who, total_of
from fullround_rules.model.state import Combatant


def _is_named(spell: str | None, target: Situation) -> bool:
    """Spell immunity is a resistance that no check overcomes."""
    wards = applying(target, "resists named spells")
    return any(spell in (each.held.effect.choice or "").split(", ") for each in wards)


def overcomes_resistance(use: Use, target: Combatant, mod: int) -> bool:
    scene, caster = use.scene, use.scene[use.actor or 0]
    theirs = use.situation(target).seen_by(target)
    if target.id != caster.id and _is_named(use.spell, theirs):
        scene.emit(Immune(Who.of(target), use.name))
        return False
    # SR against evil also meets an evil spell from a neutral caster.
    theirs.facts |= use.tags.intersection(ALIGNMENTS)
    resistance = max(target.sheet.sr or 0, greatest(theirs, "sr"))
    if not resistance or target.id == caster.id:
        return True
    if target.id in use.overcame:
        return use.overcame[target.id]
    plain, against = (
        situation_of(caster, scene.book.edition, *facts) for facts in ([], ["spell resistance"])
    )
    # `CL` already includes general modifiers, so add only those against SR (Spell Penetration).
    feats = tuple(
        term
        for term in gather(against, "caster level")
        if term not in gather(plain, "caster level") and "from an item" not in use.facts
    )
    terms = (Term("caster level", int(use.text("{CL}", target))), *feats, *mod_term(mod))
    die = scene.dice.roll(20, "spell resistance")
    result = die + total_of(terms)
    success = use.overcame[target.id] = result >= resistance
    scene.emit(
        Checked(
            Who.of(caster),
            "spell resistance",
            die,
            terms,
            result,
            resistance,
            success,
            Who.of(target),
        )
    )
    return success


def overcomes_once(use: Use, casting: Effect, target: Combatant, mod: int) -> bool:
    """A lasting spell, which its user bears as `casting`, meets each creature's SR only once."""
    scene, bearer_id = use.scene, use.actor or 0
    if recalls(scene, bearer_id, casting, "resisted", target.id):
        scene.emit(Immune(Who.of(target), use.name, "resisted earlier"))
        return False
    if recalls(scene, bearer_id, casting, "passed", target.id):
        return True
    at = len(scene.events)
    success = overcomes_resistance(use, target, mod)
    # With no roll there was no resistance, and the target may yet gain some.
    if not success or len(scene.events) > at:
        remember(scene, bearer_id, casting, "passed" if success else "resisted", target.id)
    return success
