"""The turn card's facts: who to notify, what they missed, and what Again would do."""

from dataclasses import replace

from fullround.cogs.attacks.again import again_label, repeats_of
from fullround.cogs.turns.turn_card import turn_card
from fullround.core.session import Session
from fullround.presentation.reply import Card
from fullround_rules.combat.events import Event, FightBegan, TurnBegan
from fullround_rules.combat.state import Combatant

_LOOK_BACK = 80
"""The most entries that one tap may cost."""


async def with_turn(session: Session, card: Card, entry: int | None) -> Card:
    """`entry` began the turn, and the card has told it. A reminder has none."""
    encounter = session.encounter
    users = {u for c in encounter.acting for u in (session.gms if c.owner is None else (c.owner,))}
    seen = [c for c in encounter.acting if not c.unseen]
    up = [c for c in seen if not c.down] or seen
    repeats = repeats_of(up, encounter)
    own = [c for c in up if c.summoner is None]
    missed = await _since_last_turn(session, own[0], entry) if len(own) == 1 else []
    card = turn_card(card, session.audience, up, missed, again_label(repeats) if repeats else None)
    return replace(card, pings=tuple(sorted(users - {session.caller.user})))


async def _since_last_turn(session: Session, c: Combatant, told: int | None) -> list[Event]:
    """Oldest first."""
    entries, this_round = await session.journal.recent(_LOOK_BACK), session.encounter.round
    found: list[Event] = []
    turn: list[Event] = []
    for entry in (entry for entry in entries if entry.status == "live"):
        for event in reversed(entry.record.events):
            if isinstance(event, FightBegan):
                return (found + turn)[::-1]
            if isinstance(event, TurnBegan):
                if event.round < this_round and any(who.id == c.id for who in event.acting):
                    return found[::-1]
                found, turn = found + turn, []
            elif entry.number != told:
                turn.append(event)
    return (found + turn)[::-1]
