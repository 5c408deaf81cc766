"""The reply to a change: its card for the channel, and anything for the caller alone."""

from dataclasses import replace

from fullround.core.session import Session
from fullround.presentation.card_layout import involves_unseen, tell
from fullround.presentation.cards import event_card
from fullround.presentation.controls import Why
from fullround.presentation.reply import Button, Card, Reply
from fullround.presentation.results import hints_in, is_result
from fullround.presentation.text import escape, one_page
from fullround.storage.models import Entry
from fullround_rules.model.events import Waived
from fullround_rules.model.settings import Rules


def entry_notes(entry: Entry, rules: Rules) -> list[str]:
    """Small print: how the dice came, and a house rule that the fight has not yet explained."""
    record, notes = entry.record, []
    if record.redo and record.redo.amends:
        notes.append(f"Fixed by {record.user_name}, with the same dice")
    if any(die.entered for die in record.dice):
        notes.append("Dice entered by hand")
    hints = hints_in(record.events, rules) if record.feed.new_hints else {}
    return notes + [text for key, text in hints.items() if key in record.feed.new_hints]


def entry_card(session: Session, entry: Entry) -> Card | None:
    """None when the channel may know nothing of it."""
    events, notes = entry.record.events, entry_notes(entry, session.encounter.rules)
    card = event_card(events, session.told(events), session.audience, " · ".join(notes))
    if card and session.caller.away:
        # Away from a table there are no posts, since no message there can be edited later.
        return replace(card, buttons=(Button("Why?", Why(entry.number)),) * is_result(events))
    return card and replace(card, in_post=True)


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
    if not (card or lines):
        lines = tell(events, session.viewer) or ["That is set. The players see nothing new."]
    return Reply(
        public=[card] if card else [],
        private=[Card(one_page(lines), "gm")] if lines else [],
        entry=entry.number,
        board="refresh" if entry.fight else None,
    )
