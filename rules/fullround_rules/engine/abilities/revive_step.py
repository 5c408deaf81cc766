"""The `Revive` step: healing someone who has only just died."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.health.healing import roll_healing
from fullround_rules.engine.health.hit_points import restore
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.vitals import dies_at
from fullround_rules.model.abilities.steps import Revive
from fullround_rules.model.events import Healed, LeftToTable, Who
from fullround_rules.model.state import Combatant, Death
from fullround_rules.model.timing import TurnTime


def revives(use: Use, step: Revive, target: Combatant) -> bool:
    scene, who, death = use.scene, Who.of(target), target.died

    def leave(what: str) -> None:
        scene.emit(LeftToTable(who, use.name, what))

    if death and death.is_final:
        leave("a stronger spell, since this one can't undo such a death")
    elif death and _is_too_late(scene, death):
        leave("a stronger spell, since more than a round has passed")
    elif target.hp > dies_at(target, scene.book):
        leave("a death that did not come from lost hit points, which the GM undoes with /heal")
    else:
        formula = use.text(step.revive, target)
        amount, dice = use.with_metamagic((formula,), *roll_healing(scene, formula))
        at, restored = len(scene.events), restore(scene, target.id, amount)
        healed = Healed(use.source, who, amount, restored, "healing", None, formula, dice)
        scene.events.insert(at, healed)
        if not (death and scene.now):
            leave("when it died, which is taken to be within a round")
    return scene[target.id].life != "dead"


def _is_too_late(scene: Scene, death: Death) -> bool:
    if scene.now is None:
        return death.fight != scene.fight
    if death.time is None or death.fight != scene.fight:
        return True
    return TurnTime(scene.round - 1, scene.now).order > death.time.order
