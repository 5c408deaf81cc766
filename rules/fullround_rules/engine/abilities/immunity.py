"""Which immunities stop the whole of an ability."""

import re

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
from fullround_rules.model.state import Combatant

_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")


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
