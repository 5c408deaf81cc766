"""The rules in force, and what each house-rule system does to one creature's numbers."""

from typing import ClassVar, Literal, NamedTuple

from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Edition, Rules, SystemSettings
from fullround_rules.model.state import Combatant, SystemState

Cause = Literal["blow", "critical", "no roll", "direct"]


class ArmourClass(NamedTuple):
    normal: int
    touch: int
    flat_footed: int


class CreatureRules:
    """A system's hooks that need no scene. Each method defaults to plain d20."""

    key: ClassVar[str]
    """The system's switch in `/rules set`, and the key of its stored state and settings."""
    description: ClassVar[str]
    state_type: ClassVar[type[SystemState] | None] = None
    settings_type: ClassVar[type[SystemSettings] | None] = None
    dying: ClassVar[Edition | None] = None
    """The edition whose dying rules the system selects."""
    runs_last: ClassVar[bool] = False
    """Run this system's stages last. Other systems run in the order that they were registered."""
    exact_odds: ClassVar[bool] = False
    """Whether the exact odds in `analysis/` model the whole system. If not, odds are sampled."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.on = rules.on(self.key)

    def armour_class(self, sheet: Sheet, ac: ArmourClass) -> ArmourClass:
        return ac

    def max_hp(self, sheet: Sheet, hp: int) -> int:
        """`hp` is the sheet's, after changes to Constitution and the like."""
        return hp

    def target_number(self, target: Combatant, ac: int, defence: int, number: int) -> int:
        """`ac` is the target's normal AC before effects, and `defence` its full defence."""
        return number

    def absorb(self, target: Combatant, damage: int, cause: Cause) -> tuple[Combatant, int]:
        """The target afterwards, and how much of the damage never reaches hit points."""
        return target, 0

    def wounded(self, target: Combatant, lost: int) -> Combatant:
        """Called when the target has lost `lost` hit points."""
        return target

    def summary(self, combatant: Combatant) -> list[str]:
        """A few words for the board, which everyone sees."""
        return []

    # These hooks also run while the system is off, so that its state is right when it is turned on.

    def fitted(self, combatant: Combatant, ac: int) -> Combatant:
        """Called when a combatant joins, or its sheet or the rules change."""
        return combatant

    def disturbed(self, combatant: Combatant) -> Combatant:
        """Called just before a combatant's rest is interrupted."""
        return combatant

    def fight_ends(self, combatant: Combatant) -> Combatant:
        return combatant


class Rulebook:
    def __init__(self, rules: Rules, every: tuple[CreatureRules, ...]) -> None:
        self.rules = rules
        self.edition = rules.edition
        self.every = every
        self.systems = tuple(system for system in every if system.on)
        """The enabled systems, in the order that their stages run."""
        asked = next((system.dying for system in self.systems if system.dying), rules.edition)
        dying = rules.edition if rules.dying == "edition" else rules.dying
        self.dying: Edition = asked if dying == "auto" else dying

    def armour_class(self, sheet: Sheet) -> ArmourClass:
        ac = ArmourClass(sheet.ac, sheet.touch, sheet.flat_footed)
        for system in self.systems:
            ac = system.armour_class(sheet, ac)
        return ac

    def max_hp(self, sheet: Sheet, change: int = 0) -> int:
        hp = max(1, sheet.hp + change)
        for system in self.systems:
            hp = system.max_hp(sheet, hp)
        return hp

    def fitted(self, combatant: Combatant) -> Combatant:
        ac = self.armour_class(combatant.own_sheet).normal
        for system in self.every:
            combatant = system.fitted(combatant, ac)
        return combatant

    def target_number(self, target: Combatant, defence: int) -> int:
        if not self.systems:
            return defence
        number, ac = defence, self.armour_class(target.sheet).normal
        for system in self.systems:
            number = system.target_number(target, ac, defence, number)
        return number
