"""A guard's numbers, in words that need no manual."""

from collections.abc import Sequence

from fullround.presentation.secrecy import Viewer
from fullround.presentation.systems.presenter import Presenter
from fullround.presentation.text import escape
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.engine.stats.defence import current_ac
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Attacked, Event, Who
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Combatant
from fullround_rules.systems.threshold import ASSUMED_HIT_DICE, innate_ac, pool


class ThresholdPresenter(Presenter):
    def lowered_ac(self, combatant: Combatant, viewer: Viewer, book: Rulebook) -> int | None:
        if not viewer.knows(Who.of(combatant), "threshold"):
            return None
        ac = book.armour_class(combatant.sheet).normal
        return innate_ac(combatant.sheet, ac, current_ac(book, combatant))

    def defence_lines(self, combatant: Combatant, viewer: Viewer, book: Rulebook) -> list[str]:
        innate = self.lowered_ac(combatant, viewer, book)
        when = "once the guard breaks" if combatant.guarded else "with the guard down"
        return [] if innate is None else [f"AC **{innate}** {when}"]

    def footer(self, events: Sequence[Event], rules: Rules) -> str:
        """The one rule that explains a guard to someone who has read nothing."""
        blows = (blow for event in events if isinstance(event, Attacked) for blow in event.blows)
        worn = any(blow.eroded for blow in blows)
        return "Hit or miss, each total comes off the guard. Break it to wound." * worn

    def board_note(self) -> str:
        return "❤️ Hit points · 🛡️ Guard, which attacks must break before they wound"

    def sheet_notes(self, sheet: Sheet, book: Rulebook) -> list[str]:
        ac = book.armour_class(sheet).normal
        notes = [f"🛡️ Guard {pool(sheet, ac)}, then AC {innate_ac(sheet, ac, ac)} once it breaks"]
        if sheet.hit_dice is None and sheet.pool is None:
            notes.append(
                f"⚠️ I have no Hit Dice for {escape(sheet.name)}, so I used {ASSUMED_HIT_DICE}. "
                "Set them with `field:hd`."
            )
        return notes
