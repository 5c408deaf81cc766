"""A guard's numbers, in words that need no manual."""

from collections.abc import Sequence

from fullround.presentation.secrecy import Viewer
from fullround.presentation.systems.presenter import Presenter
from fullround.presentation.text import escape
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.engine.stats.defence import current_ac
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Attacked, Damaged, Event, Who
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Combatant
from fullround_rules.systems.threshold import ASSUMED_HIT_DICE, innate_ac, pool


class ThresholdPresenter(Presenter):
    def defence_lines(self, combatant: Combatant, viewer: Viewer, book: Rulebook) -> list[str]:
        if not viewer.knows(Who.of(combatant), "threshold"):
            return []
        ac = book.armour_class(combatant.sheet).normal
        innate = innate_ac(combatant.sheet, ac, current_ac(book, combatant))
        when = "once the guard breaks" if combatant.guarded else "with the guard down"
        return [f"AC **{innate}** {when}"]

    def footer(self, events: Sequence[Event], rules: Rules) -> str:
        """The one rule that explains this card to someone who has read nothing."""
        if not rules.on("threshold"):
            return ""
        rolls = [roll for event in events if isinstance(event, Attacked) for roll in event.rolls]
        blows = [blow for roll in rolls for blow in roll.blows]
        spells = [event for event in events if isinstance(event, Damaged)]
        if any(b.broke_guard for b in blows) or any(spell.broke_guard for spell in spells):
            return "A broken guard stays down until a rest: hits come easily now, and they wound."
        if any(blow.harm and blow.harm.to_threshold for blow in blows):
            return "A critical gets past a guard, which takes half of its damage."
        if any(roll.die == 1 and blow.eroded for roll in rolls for blow in roll.blows):
            return "Even a miss must be fended off, so its total comes off the guard."
        if any(blow.eroded for blow in blows):
            return "Hit or miss, each total comes off the guard. Break it to wound."
        if any(spell.harm.to_threshold for spell in spells):
            return "A guard takes damage before hit points do."
        return ""

    def board_note(self) -> str:
        return "🛡️ Guard: attacks wear it down, and wound once it breaks"

    def sheet_notes(self, sheet: Sheet, book: Rulebook) -> list[str]:
        ac = book.armour_class(sheet).normal
        notes = [f"🛡️ Guard {pool(sheet, ac)}, then AC {innate_ac(sheet, ac, ac)} once it breaks"]
        if sheet.hit_dice is None and sheet.pool is None:
            notes.append(
                f"⚠️ I have no Hit Dice for {escape(sheet.name)}, so I used {ASSUMED_HIT_DICE}. "
                "Set them with `field:hd`."
            )
        return notes
