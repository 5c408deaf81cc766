"""The d20 of a save or a check, which luck can have rolled twice."""

from fullround_rules.engine.effects import use_up_bonuses
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import gather
from fullround_rules.model.events import total_of
from fullround_rules.model.modifier import Stat
from fullround_rules.model.state import Combatant


def roll_d20(
    scene: Scene, roller: Combatant, role: str, reroll: Stat = "reroll checks"
) -> tuple[int, int | None]:
    """The die that counts, and any that is discarded. Good and bad luck cancel."""
    die = scene.dice.roll(20, role)
    if reroll not in roller.features.sources:
        return die, None
    luck = gather(situation_of(roller, scene.book.edition), reroll)
    use_up_bonuses(scene, roller.id, luck)
    if not (net := total_of(luck)):
        return die, None
    worse, better = sorted((die, scene.dice.roll(20, f"{role} reroll")))
    return (better, worse) if net > 0 else (worse, better)
