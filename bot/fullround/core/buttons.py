"""What every tap needs: its command, and a refusal if it is stale or repeated."""

from dataclasses import replace

from fullround.cogs.registry import COMMANDS
from fullround.core.dispatch import dispatch
from fullround.core.session import Later, Session, then
from fullround.presentation.control_ids import STALE, key_of, number
from fullround.presentation.controls import NextTurn, Panel
from fullround.presentation.reply import Card, Reply
from fullround_rules.combat.events import TurnBegan
from fullround_rules.combat.state import Combatant
from fullround_rules.errors import Refusal

_RECENT = 50
_DONE = "That has already been done."


async def run(session: Session, command: str, **options: object) -> Reply | Later:
    return await dispatch(session, COMMANDS[command], COMMANDS[command].request.of(options))


async def once(session: Session, key: str) -> None:
    """Two taps are two interactions, so the journal is keyed on the card instead."""
    if await session.journal.has_applied(key):
        raise Refusal(_DONE)
    session.interaction = key


async def use_up(session: Session, panel: Panel) -> None:
    await once(session, f"panel:{panel.card}")


def new_card(session: Session) -> str:
    return key_of(session.caller.interaction, 10)


def present(session: Session, combatant_id: int) -> Combatant:
    found = next((c for c in session.visible if c.id == combatant_id), None)
    if found is None:
        raise Refusal(f"{STALE} Someone on it has left.")
    return found


def chosen_targets(session: Session, ids: str) -> list[Combatant]:
    return [present(session, number(each)) for each in ids.split(",")]


def own(session: Session, combatant_id: int) -> Combatant:
    return session.require_owner(present(session, combatant_id), "act for them")


def actors(session: Session) -> list[Combatant]:
    """Those whom the caller can act as, the likeliest first."""
    waiting, now = {c.id for c in session.yet_to_attack}, session.encounter.now
    mine = [c for c in session.visible if session.owns(c)]
    user = session.caller.user

    def order(c: Combatant) -> tuple[bool, ...]:
        off_turn = now is None or c.position != now
        return off_turn, c.down, c.id not in waiting, c.owner not in (None, user), bool(c.summoner)

    return sorted([c for c in mine if c.life != "dead"] or mine, key=order)


def first_actor(session: Session) -> Combatant:
    session.require_table("That")
    return next(iter(actors(session)), None) or session.actor(None)


def closing(reply: Reply | Later, following: Card | None = None) -> Reply | Later:
    """A panel that has acted gives way to any private answer, and to the next panel."""

    def close(done: Reply) -> Reply:
        private = [*done.private, *filter(None, [following])]
        return replace(done, private=private or [Card("Done.", plain=True)], replaces=True)

    return then(reply, close)


async def require_turn(session: Session, turn: NextTurn) -> None:
    """A turn is named after one of its group, who may since have died or left."""
    encounter = session.encounter
    if encounter.round and (turn.fight, turn.round) == (encounter.fight, encounter.round):
        named = encounter.find(turn.acting)
        if named.position == encounter.now if named else await _began_it(session, turn.acting):
            return
    raise Refusal("That turn has already ended.")


async def _began_it(session: Session, combatant_id: int) -> bool:
    turns = await session.journal.latest_events(TurnBegan, _RECENT)
    acting = next((turn.acting for entry, turn in turns if entry.status == "live"), ())
    return any(who.id == combatant_id for who in acting)
