"""Reminding whoever is up, once, when their turn has stalled."""

from dataclasses import replace

from fullround.cogs.posts.changed_posts import current_post
from fullround.cogs.posts.turn_prompt import mentioning, users_up
from fullround.core.session import Session
from fullround.presentation.reply import Post
from fullround.presentation.text import counted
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


async def reminder(session: Session) -> Post | None:
    """The turn's post, to be sent again with a mention of those who are not done."""
    encounter = session.encounter
    post = await current_post(session) if _turn(encounter) else None
    if post is None or post.card is None:
        return None
    users, wait = users_up(session), counted(encounter.rules.remind_hours, "hour")
    notice = mentioning(users, f"⏰ Still your turn, after {wait}")
    return replace(post, card=replace(post.card, pings=users, notice=notice)) if users else None
