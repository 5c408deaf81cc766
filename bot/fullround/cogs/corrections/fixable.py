"""Finding the roll that can still be fixed, or saying what is in the way."""

from dataclasses import dataclass

from fullround.cogs.corrections.undo import entry_at
from fullround.cogs.turns.prose import PROSE_COMMAND
from fullround.core.session import Session
from fullround.presentation.card_layout import headline, involves_unseen
from fullround.presentation.results import actors_in
from fullround.storage.models import Entry, Redo
from fullround_rules.errors import NotAllowed
from fullround_rules.model.events import Checked, Damaged
from fullround_rules.model.state import Combatant, Encounter

_PASSING = ("next", PROSE_COMMAND)
"""Commands that a fix can play again, since nobody chose anything in them."""
_MOST_PASSED = 40


@dataclass(frozen=True)
class Passed:
    entry: Entry
    before: Encounter
    after: Encounter


@dataclass(frozen=True)
class Fixable:
    entry: Entry
    redo: Redo
    base: Encounter
    """As it was before the roll."""
    passed: tuple[Passed, ...]
    """The turns since, oldest first."""

    @property
    def actor(self) -> Combatant | None:
        """None for a trap, a stand-in, or several who each rolled a save."""
        return next(
            (c for c in self.base.combatants if c.name == self.redo.options.get("by")), None
        )

    def is_callers(self, session: Session) -> bool:
        if actor := self.actor:
            return session.owns(session.encounter.find(actor.id) or actor)
        return session.is_gm or self.redo.author == session.caller.user


async def fixable(session: Session, wanted: Entry | None = None) -> Fixable:
    """The last roll, if only turns have passed since. `wanted` is the entry that it must be."""
    depth, after, passed = session.channel.depth, session.encounter, list[Passed]()
    while (entry := await entry_at(session, depth, wanted)) and entry.record.command in _PASSING:
        before = await session.journal.state(depth - 1)
        if before is None or len(passed) == _MOST_PASSED:
            raise NotAllowed("That is too far back to fix.")
        passed.insert(0, Passed(entry, before[0], after))
        depth, after = depth - 1, before[0]
    if entry is None:
        raise NotAllowed("There is nothing to amend in this channel.")
    redo, events = entry.record.redo, entry.record.events
    undoing = "You can /undo it." if session.is_gm else "The GM can undo it."
    if wanted and wanted.number != entry.number:
        what = headline(events, session.viewer).replace("**", "") or "a change by the GM"
        raise NotAllowed(f"It is too late to fix that, since this came after it: {what}. {undoing}")
    if redo is None:
        raise NotAllowed(
            f"Only an attack, a spell, a check or damage can be fixed, and the last change was "
            f"none of those. {undoing}"
        )
    if not (actors_in(events) or any(isinstance(event, Checked | Damaged) for event in events)):
        raise NotAllowed("That rolled nothing, so there is nothing to amend.", "/undo")
    if not session.is_gm and involves_unseen(events, session.viewer):
        raise NotAllowed("Only the GM can amend that.")
    if (base := await session.journal.state(redo.base)) is None:
        raise NotAllowed("That is too far back to fix.")
    return Fixable(entry, redo, base[0], tuple(passed))
