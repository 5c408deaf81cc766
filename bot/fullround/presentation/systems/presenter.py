"""The places where a system may add to a card. Each defaults to nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from fullround.presentation.secrecy import Viewer
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Event
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Combatant

Line = Callable[[Any, Viewer], str | None]


class Presenter:
    lines: ClassVar[Mapping[type[Event], Line]] = {}
    """For each of the system's events, its line on a card."""

    def defence_lines(self, combatant: Combatant, viewer: Viewer, book: Rulebook) -> list[str]:
        """Under its AC, for a viewer who knows that."""
        return []

    def lowered_ac(self, combatant: Combatant, viewer: Viewer, book: Rulebook) -> int | None:
        """An AC that takes the place of its own, now or later."""
        return None

    def sheet_notes(self, sheet: Sheet, book: Rulebook) -> list[str]:
        """What the system makes of a sheet's numbers."""
        return []

    def routine_note(self, routine: Routine) -> str:
        return ""

    def footer(self, events: Sequence[Event], rules: Rules) -> str:
        return ""

    def board_note(self) -> str:
        """Small print that says what its marks on the board mean."""
        return ""

    def rules_lines(self, rules: Rules) -> list[str]:
        return []
