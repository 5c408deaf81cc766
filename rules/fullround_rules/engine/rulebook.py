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
    """The half of a system that needs no scene. Each method defaults to plain d20."""

    key: ClassVar[str]
    """Its switch in `/rules set`, and the name that its state and settings are stored under."""
    description: ClassVar[str]
    state_type: ClassVar[type[SystemState] | None] = None
    settings_type: ClassVar[type[SystemSettings] | None] = None
    dying: ClassVar[Edition | None] = None
    """Whose dying rules it asks for."""
    runs_last: ClassVar[bool] = False
    """Otherwise stages run in the order that the systems were registered."""
    exact_odds: ClassVar[bool] = False
    """Whether `analysis/` follows all that it does. If not, odds are sampled."""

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
        """It has lost that many hit points."""
        return target

    def summary(self, combatant: Combatant) -> list[str]:
        """A few words for the board, which everyone sees."""
        return []

    # These run while the system is off too, so that its state is right when it comes back on.

    def fitted(self, combatant: Combatant, ac: int) -> Combatant:
        """It has joined, or its sheet or the rules have changed."""
        return combatant

    def disturbed(self, combatant: Combatant) -> Combatant:
        """Its rest is about to be broken off."""
        return combatant

    def fight_ends(self, combatant: Combatant) -> Combatant:
        return combatant


class Rulebook:
    def __init__(self, rules: Rules, every: tuple[CreatureRules, ...]) -> None:
        self.rules = rules
        self.edition = rules.edition
        self.every = every
        self.systems = tuple(system for system in every if system.on)
        """Those that are on, in the order that their stages run."""
        asked = next((system.dying for system in self.systems if system.dying), rules.edition)
        self.dying: Edition = asked if rules.dying == "auto" else rules.dying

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
        ac = self.armour_class(combatant.sheet).normal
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
