"""The `Check` step, up to its result."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.checks.rerolls import roll_d20
from fullround_rules.engine.checks.skills import CASTER_CHECKS, check_terms
from fullround_rules.engine.effects import use_up_bonuses
from fullround_rules.model.abilities.steps import Check
from fullround_rules.model.events import Checked, Term, Who, total_of
from fullround_rules.model.state import Combatant


def passes_check(use: Use, step: Check, target: Combatant) -> bool:
    scene, user = use.scene, use.scene[use.actor or 0]
    if step.check == "caster level":
        terms: tuple[Term, ...] = (Term(step.check, int(use.text("{CL}", target))),)
    else:
        terms = check_terms(user, step.check, scene.book.edition)
    if bonus := int(use.text(step.bonus, target)):
        terms += (Term(use.name, bonus),)
    role, dc = f"{use.role}check", int(use.text(step.dc, target))
    die, other = (
        (scene.dice.roll(20, role), None)
        if step.check in CASTER_CHECKS
        else roll_d20(scene, user, role)
    )
    total = die + total_of(terms)
    # The DC comes from the target's numbers, so it is as secret as they are.
    kind, theirs = f"{step.check} check", Who.of(target)
    scene.emit(
        Checked(
            Who.of(user), kind, die, terms, total, dc, total >= dc, source=theirs, discarded=other
        )
    )
    use_up_bonuses(scene, user.id, terms)
    return total >= dc
