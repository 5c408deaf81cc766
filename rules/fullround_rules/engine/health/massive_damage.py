"""3.5's save against dying from one great blow."""

from fullround_rules.engine.checks.saves import saving_throw
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.model.events import Harm, Slain, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

MASSIVE_DAMAGE = 50
_DC = 15
_CAUSE = "massive damage"


def fears_massive_damage(target: Combatant, edition: str) -> bool:
    """A stand-in, such as a bare AC, has no life to lose."""
    at_risk = edition == "3.5" and target.id > 0 and target.life != "dead"
    return at_risk and not situation_of(target, edition).is_immune("fortitude effects")


def risk_massive_damage(scene: Scene, target_id: int, harm: Harm | None) -> None:
    target = scene[target_id]
    if harm and harm.to_hp >= MASSIVE_DAMAGE and fears_massive_damage(target, scene.book.edition):
        save = changed(saving_throw(scene, target, "fortitude", _DC), cause=_CAUSE)
        scene.emit(save)
        if not save.success:
            scene.put(changed(target, life="dead"))
            scene.emit(Slain(Who.of(target), _CAUSE))
