"""The stages that a house-rule system may fill in. Each one defaults to plain d20."""

from typing import cast

from fullround_rules.engine.attack.action import (
    AttackAction,
    PendingBlow,
    Roll,
    RollResolution,
    Threat,
)
from fullround_rules.engine.rulebook import CreatureRules
from fullround_rules.engine.scene import Scene
from fullround_rules.model.events import Defence
from fullround_rules.model.state import Combatant


class System(CreatureRules):
    # An attack, in the order that the stages run

    def declare(self, action: AttackAction) -> None:
        """Check the order, add penalties, or cancel the attack before it is rolled."""

    def lay_out(self, action: AttackAction, rolls: list[Roll]) -> list[Roll]:
        return rolls

    def defend(self, resolution: RollResolution, target: Combatant, defence: Defence) -> Defence:
        return defence

    def begin(self, resolution: RollResolution) -> None:
        """The attack and defence dice are known, and no blow has been taken."""

    def erode(self, resolution: RollResolution, blow: PendingBlow) -> None:
        """A blow is about to be judged."""

    def judge(self, resolution: RollResolution, blow: PendingBlow) -> None:
        """Change the outcome of a blow that has been compared with its target number."""

    def confirmed(self, resolution: RollResolution, threat: Threat) -> None:
        """A threat has become a critical."""

    def filter_hit(self, resolution: RollResolution, blow: PendingBlow) -> None:
        """Decide finally whether a blow that hit deals damage."""

    def aftermath(self, resolution: RollResolution) -> None:
        """Every blow of the roll has been taken."""

    def attacked(self, action: AttackAction) -> None:
        """The whole command is resolved."""

    # Time

    def turn_begins(self, scene: Scene, combatant: Combatant) -> None:
        """Runs once a round, even if the turn is interrupted and resumed."""

    def turn_ends(self, scene: Scene, combatant: Combatant) -> None:
        pass

    def rest(self, scene: Scene, combatant: Combatant, minutes: int) -> None:
        """Also runs while the system is off. `combatant.rested` does not yet include `minutes`."""


def systems_on(scene: Scene) -> tuple[System, ...]:
    # `Rulebook` types its systems as `CreatureRules`, since it cannot import this module.
    return cast("tuple[System, ...]", scene.book.systems)


def every_system(scene: Scene) -> tuple[System, ...]:
    return cast("tuple[System, ...]", scene.book.every)
