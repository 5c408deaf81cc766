"""Which immunities, and which limits on its targets, stop the whole of an ability."""

import re

from fullround_rules.engine.abilities.context import Use
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import EFFECTS
from fullround_rules.model.abilities.steps import (
    Apply,
    DealDamage,
    Kill,
    SavingThrow,
    Step,
    all_steps,
)
from fullround_rules.model.events import Immune, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")


def ruled_out(use: Use, ability: Ability, target: Combatant) -> Immune | None:
    """Why the ability can't affect the target, if it can't."""
    event, theirs = Immune(Who.of(target), use.name), use.situation(target).seen_by(target)
    names = stopped_by(ability, target)
    if theirs.is_immune(*names):
        sources = theirs.features.sources["immune"]
        givers = (s.held.ability for s in sources if s.modifier.of in names and theirs.applies(s))
        # A hidden effect is only the mark that an earlier use left.
        marked = all(giver.lasting.hidden for giver in givers)
        return changed(event, why="already targeted") if marked else event
    unmet = [each for each in ability.aim.only if not use.holds((each,), target)]
    if not unmet:
        return None
    if any("target immune " in each for each in unmet):
        return event
    if all(each.startswith(("{target_HD", "{target_HP")) for each in unmet):
        return changed(event, why="hit dice" if "target_HD" in unmet[0] else "hit points")
    if unmet == ["target has fascinated"]:
        return changed(event, why="not fascinated")
    first = next(each for each in unmet if not each.startswith(("{target_HD", "{target_HP")))
    return changed(
        event, why="condition" if "not target has " in first else "wrong target", unmet=first
    )


def stopped_by(ability: Ability, target: Combatant) -> list[str]:
    """Immunity to an energy stops only that damage, so a spell that does more gets through.

    Silence stops the sound itself.
    """

    def gets_through(tag: str) -> bool:
        if tag not in _ENERGIES or ability.kind != "spell":
            return False
        silenced = tag == "sonic" and any(e.id == "silence" for e in target.active_effects)
        return not silenced and any(_does_more(step, tag) for step in all_steps(ability.steps))

    return [ability.id, *(tag for tag in ability.tags if not gets_through(tag))]


def _does_more(step: Step, energy: str) -> bool:
    if isinstance(step, Apply):
        return step.effect in EFFECTS and energy not in EFFECTS[step.effect].tags
    if isinstance(step, DealDamage | SavingThrow) and step.damage:
        return any(energy not in part for part in re.sub(r"{.*?}", "", step.damage).split(","))
    return isinstance(step, Kill)
