"""An attack as it is declared, before any die is rolled."""

from fullround_rules.engine.attack.options import Option
from fullround_rules.model.creatures.attack import Damage, Routine
from fullround_rules.records import record


@record
class Assignment:
    """Where the attacker wants one hit to go."""

    target: int
    critical: bool = False
    weapon: str | None = None


@record
class AttackOrder:
    attacker: int
    targets: tuple[int, ...]
    routine: Routine
    full: bool = True
    mod: int = 0
    extras: tuple[Damage, ...] = ()
    using: tuple[Option, ...] = ()
    hits: tuple[Assignment, ...] = ()
    move: int = 0
    acrobatics: int = 0
    aim: str | None = None
    called: str | None = None
    target_moved: bool = False
    spell: bool = False
    """The order is a spell's or ability's touch attack. The ability deals the damage."""
    detached: bool = False
    """A conjured weapon attacks by itself, so nothing that its maker has or suffers counts."""

    @property
    def used(self) -> Routine:
        return self.routine if self.full else self.routine[:1]
