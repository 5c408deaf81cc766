"""The reply to a change: its card for the channel, and anything for the caller alone."""

from dataclasses import replace

from fullround.core.session import Session
from fullround.presentation.cards import event_card, killing_blow
from fullround.presentation.controls import DescribeBlow, Undo
from fullround.presentation.event_lines import involves_unseen, tell
from fullround.presentation.reply import Button, Card, Reply
from fullround.presentation.text import escape, one_page
from fullround.storage.models import Entry
from fullround_rules.model.events import Waived


def entry_card(session: Session, entry: Entry) -> Card | None:
    """None when the channel may know nothing of it."""
    record = entry.record
    notes = []
    if record.redo and record.redo.amends:
        notes.append(f"Amended by {record.user_name}, with the same dice")
    if any(die.entered for die in record.dice):
        notes.append("Dice entered by hand")
    card = event_card(record.events, session.audience, entry.number, " · ".join(notes))
    if card and session.caller.away:
        # Away from a table there is no /undo.
        return replace(
            card, buttons=tuple(b for b in card.buttons if not isinstance(b.control, Undo))
        )
    if card and entry.fight and killing_blow(record.events):
        describe = Button("Describe the blow", DescribeBlow(entry.number))
        return replace(card, buttons=(*card.buttons, describe))
    return card


def answer(session: Session, entry: Entry, private: list[str] | None = None) -> Reply:
    events = entry.record.events
    lines = list(private or [])
    if not lines and session.is_gm and involves_unseen(events, session.audience):
        # A public reply would show the options typed, and with them the unseen foe's name.
        lines = tell(events, session.viewer)
    if session.is_gm:
        waived = dict.fromkeys(event.reason for event in events if isinstance(event, Waived))
        lines += [f"⚠️ {escape(reason)} Allowed, since you are the GM." for reason in waived]
    card = entry_card(session, entry)
    return Reply(
        public=[card] if card else [],
        private=[Card(one_page(lines or ["Done."]), "gm")] if lines or not card else [],
        entry=entry.number,
        board="refresh" if entry.fight else None,
    )
