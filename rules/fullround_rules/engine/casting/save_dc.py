"""How a change in a caster's ability score moves the save DCs that its sheet prints."""

from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.stats.scores import score_of
from fullround_rules.model.creatures.casting_score import casting_score
from fullround_rules.model.state import Combatant


def dc_change(caster: Combatant, power: Power, edition: str) -> int:
    score = score_of(caster, casting_score(caster.sheet, power.pool, edition), edition)
    return score.now - score.printed
