"""What buttons share: refusing a tap that is stale or repeated."""

from dataclasses import replace

from fullround.core.session import Later, Session, then
from fullround.presentation.controls import STALE, OnTurn
from fullround.presentation.reply import Card, Reply
from fullround.storage.models import Entry
from fullround_rules.errors import Refusal
from fullround_rules.model.events import TurnBegan
from fullround_rules.model.state import Combatant

_RECENT = 50
_DONE = "That has already been done."


async def once(session: Session, key: str) -> None:
    """A double tap is two interactions, so the card is used as the idempotency key instead."""
    if await session.journal.has_applied(key):
        raise Refusal(_DONE)
    session.interaction = key


async def entry_of_card(session: Session, number: int) -> Entry:
    entry = await session.journal.entry(number)
    if entry is None:
        raise Refusal(STALE)
    return entry


async def live_entry_of_card(session: Session, number: int) -> Entry:
    return still_live(await entry_of_card(session, number))


def still_live(entry: Entry) -> Entry:
    if entry.status != "live":
        raise Refusal(f"That has already been {entry.status}.")
    return entry


def present(session: Session, combatant_id: int) -> Combatant:
    found = next((c for c in session.visible if c.id == combatant_id), None)
    if found is None:
        raise Refusal(f"{STALE} Someone on it has left.")
    return found


def closing(reply: Reply | Later, following: Card | None = None) -> Reply | Later:
    """A panel that has acted becomes the private answer or the panel that follows, or goes."""

    def close(done: Reply) -> Reply:
        return replace(done, private=[*done.private, *filter(None, [following])], replaces=True)

    return then(reply, close)


async def require_turn(session: Session, turn: OnTurn) -> None:
    """Refuses an old turn's button. The combatant that names the turn may have left since."""
    encounter = session.encounter
    if encounter.round and (turn.fight, turn.round) == (encounter.fight, encounter.round):
        named = encounter.find(turn.acting)
        if encounter.is_up(named) if named else await _began_it(session, turn.acting):
            return
    raise Refusal("That turn has already ended.")


async def _began_it(session: Session, combatant_id: int) -> bool:
    for stored in await session.journal.latest(_RECENT):
        events = stored.decoded().record.events if stored.status == "live" else ()
        if turns := [event for event in events if isinstance(event, TurnBegan)]:
            return any(who.id == combatant_id for who in turns[-1].acting)
    return False
