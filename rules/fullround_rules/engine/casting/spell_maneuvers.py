"""A maneuver that a spell makes with its own bonus, as telekinesis does."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.attack.on_hit import was_attacked
from fullround_rules.engine.checks.saves import mod_term, succeeds
from fullround_rules.engine.maneuvers.opposed import opposed_bonus, opposed_dc
from fullround_rules.engine.stats.defence import current_cmd, denied_dex
from fullround_rules.engine.stats.stacking import flagged, total
from fullround_rules.model.abilities.steps import Maneuver
from fullround_rules.model.events import Checked, Immune, Term, Who, total_of
from fullround_rules.model.state import Combatant

_STRENGTH_CHECKS_IN_35 = ("trip", "bull rush")


def spell_maneuver(use: Use, step: Maneuver, target: Combatant, mod: int) -> int | None:
    """By how much the check succeeded, or None if it failed."""
    scene, kind, own = use.scene, step.maneuver, use.situation(target)
    own.facts |= {kind}
    theirs, in_35 = own.seen_by(target), scene.book.edition == "3.5"
    if theirs.is_immune(kind, "maneuvers") or (kind == "grapple" and flagged(theirs, "slips free")):
        scene.emit(Immune(Who.of(target), kind))
        return None
    bonus = int(use.text(step.bonus, target))
    if not (in_35 and kind in _STRENGTH_CHECKS_IN_35):
        bonus += int(use.text(step.level or "0", target))
    if not (step.shared and step in use.rolled):
        use.rolled[step] = scene.dice.roll(20, "maneuver")
    terms, die = (Term(use.name, bonus), *mod_term(mod)), use.rolled[step]
    result = die + total_of(terms)
    if in_35:
        dc = opposed_dc(scene, opposed_bonus(theirs, kind, True) + total(theirs, "cmd"), bonus)
        success = result >= dc
    else:
        dc = current_cmd(theirs, denied_dex(scene, theirs, own))
        success = target.helpless or succeeds(die, result, dc)
    scene.emit(Checked(Who.of(own.me), kind, die, terms, result, dc, success, Who.of(target)))
    was_attacked(scene, target.id, own.me.id)
    return max(0, result - dc) if success else None
