"""Reminding whoever is up, once, when their turn has stalled."""

from dataclasses import replace

from fullround.cogs.turns.turn_card import with_turn
from fullround.core.session import Session
from fullround.presentation.reply import Card
from fullround.presentation.text import bold, counted, listed
from fullround.storage.models import Channel
from fullround_rules.model.state import Encounter

_HOUR = 3_600


def _turn(encounter: Encounter) -> tuple[object, ...] | None:
    """Identifies the current turn, or gives None when reminders are off."""
    hours = encounter.rules.remind_hours
    return (
        (encounter.fight, encounter.round, encounter.now, hours)
        if hours and encounter.round
        else None
    )


async def schedule_reminder(session: Session, before: Channel, now: int) -> None:
    """A new turn starts the wait, and a change by whoever is up starts it again."""
    encounter, reminders = session.encounter, session.journal.reminders
    turn, due = _turn(encounter), now + _HOUR * encounter.rules.remind_hours
    if turn != _turn(before.encounter):
        await reminders.set(due if turn else None)
    elif turn and session.channel.depth != before.depth:
        user = session.caller.user
        if any(session.is_gm if c.owner is None else c.owner == user for c in encounter.acting):
            await reminders.postpone(due)


async def reminder(session: Session) -> Card | None:
    encounter = session.encounter
    if _turn(encounter) is None:
        return None
    up = listed([bold(c.name) for c in encounter.acting if not c.unseen], 6) or "the GM"
    card = await with_turn(session, Card(f"⏰ Round {encounter.round} · {up}", "turn"), None)
    wait = counted(encounter.rules.remind_hours, "hour")
    return replace(card, notice=f"Still your turn, after {wait}") if card.pings else None
