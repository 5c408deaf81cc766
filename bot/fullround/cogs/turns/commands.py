"""Starting and ending a fight, and passing the turn."""

from dataclasses import replace
from typing import Annotated

from fullround.cogs.stories.commands import with_recaps
from fullround.cogs.turns.scenes import scene_of
from fullround.core.buttons import require_turn
from fullround.core.dispatch import run_command
from fullround.core.replies import answer
from fullround.core.request import EnteredDice, Press, Request, Suggest, flag, text
from fullround.core.session import Later, Session
from fullround.presentation.board import board_card
from fullround.presentation.controls import EndFight, NextTurn, StartFight, StepIn
from fullround.presentation.foe_notes import xp_line
from fullround.presentation.reply import Card, Reply
from fullround.presentation.text import bold, listed
from fullround.storage.models import Entry
from fullround_rules.engine.encounter import roster, turns
from fullround_rules.engine.encounter.difficulty import of_the_fallen
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import FightBegan, Narrated
from fullround_rules.model.state import Combatant, Encounter

Name = Annotated[str | None, text("Who. Default: you, or whoever is up"), Suggest("actor")]


class Start(Request):
    """Roll initiative and begin the fight"""

    command = "encounter start"
    example = "/encounter start"
    gm_only = True

    surprised: Annotated[
        str | None,
        text("Who sits out a surprise round: names, party or foes", 2_000),
        Suggest("targets"),
    ] = None
    dice: Annotated[
        str | None, text("Initiative d20s rolled at the table, in order of joining")
    ] = None
    scene: Annotated[
        str | None, text("Where it is, for the recaps: the rope bridge. Up to 200 characters", 200)
    ] = None


class Next(Request):
    """End the turn"""

    command = "next"
    example = "/next"

    dice: EnteredDice = None


class Delay(Request):
    """Give up your turn for now. Use it again to step back in"""

    command = "encounter delay"
    example = "/encounter delay"

    name: Name = None


class Ready(Request):
    """Ready an action. Use it again when the action is triggered"""

    command = "encounter ready"
    example = "/encounter ready trigger:the door opens"

    trigger: Annotated[str, text("What you are waiting for", 100)] = ""
    name: Name = None


class End(Request):
    """End the fight. Characters stay as they are, and foes leave"""

    command = "encounter end"
    example = "/encounter end"
    gm_only = True

    keep: Annotated[bool, flag("The foes stay too")] = False


def answer_with_turn(
    session: Session, entry: Entry, private: list[str] | None = None
) -> Reply | Later:
    """A change that may have passed the turn, and so ended a round or the fight."""
    return with_recaps(session, [entry], answer(session, entry, private))


async def start(session: Session, request: Start) -> Reply | Later:
    surprised = session.combatants(request.surprised) if request.surprised else []
    scene = session.scene(request.dice)
    turns.start_fight(scene, [combatant.id for combatant in surprised])
    if setting := request.scene or await scene_of(session):
        began = next(n for n, event in enumerate(scene.events) if isinstance(event, FightBegan))
        scene.events.insert(began + 1, Narrated("scene", setting, session.caller.user))
    entry = await session.record(scene)
    reply = replace(answer(session, entry), new_board=board_card(session.audience))
    return with_recaps(session, [entry], reply)


async def next_turn(session: Session, request: Next) -> Reply | Later:
    acting = session.encounter.acting
    if acting and not any(map(session.owns, acting)):
        whose = [c.name for c in acting if not c.unseen] or ["the GM"]
        are = "are" if whose[1:] else "is"
        raise NotAllowed(f"It is not your turn: {listed(whose, 4)} {are} up.")
    scene = session.scene(request.dice)
    # A GM whose own character is in the block speaks for that character first.
    done = [c for c in acting if c.owner == session.caller.user]
    if session.encounter.also and done:
        turns.finish_turn(scene, [c.id for c in done])
    else:
        turns.next_turn(scene)
    entry = await session.record(scene)
    if entry.record.events:
        return answer_with_turn(session, entry)
    news = Card(f"✅ Done: {listed([bold(c.name) for c in done])}", in_post=True)
    return Reply([news], entry=entry.number, board="refresh")


def _waiter(session: Session, name: str | None, waiting: list[Combatant]) -> Combatant:
    """A player's waiting character comes first. The GM's default is always whoever is up."""
    own = [c for c in waiting if c.owner == session.caller.user and not session.is_gm]
    return own[0] if own and not name else session.actor(name)


async def delay(session: Session, request: Delay) -> Reply | Later:
    waiting = [c for c in session.visible if c.delaying]
    scene = session.scene()
    turns.delay(scene, _waiter(session, request.name, waiting).id)
    return answer_with_turn(session, await session.record(scene))


async def ready(session: Session, request: Ready) -> Reply | Later:
    waiting = [c for c in session.visible if c.readied_action is not None]
    scene = session.scene()
    waiter = _waiter(session, request.name, waiting)
    turns.ready(scene, waiter.id, request.trigger)
    secret = ["The players are not told the trigger."] if waiter.foe and request.trigger else None
    return answer_with_turn(session, await session.record(scene), secret)


async def end(session: Session, request: End) -> Reply | Later:
    foes = [] if request.keep else [c.id for c in session.encounter.combatants if c.foe]
    scene = session.scene()
    # With no fight running there may still be foes to clear away.
    if scene.round or not foes:
        turns.end_fight(scene)
    roster.leave(scene, foes)
    # Foes who stay were counted when their fight ended.
    ended = session.encounter if session.encounter.round else Encounter(session.encounter.rules)
    entry = await session.record(scene)
    reply = answer(session, entry, list(filter(None, [xp_line(ended)])))
    reply.data["xp"] = of_the_fallen(ended).xp if ended.rules.edition == "pf1" else None
    return with_recaps(session, [entry], reply)


async def start_from_card(session: Session, button: StartFight, _: Press) -> Reply | Later:
    if session.encounter.fight != button.after:
        raise Refusal("That fight has already been started.")
    return await run_command(session, "encounter start")


async def next_from_card(session: Session, button: NextTurn, _: Press) -> Reply | Later:
    await require_turn(session, button)
    return await run_command(session, "next")


async def end_from_card(session: Session, button: EndFight, _: Press) -> Reply | Later:
    if not session.encounter.round or session.encounter.fight != button.fight:
        raise Refusal("That fight has already ended.")
    return await run_command(session, "encounter end")


async def step_in(session: Session, button: StepIn, _: Press) -> Reply | Later:
    """Takes a delayed turn, or a readied action. A player's own character comes first."""
    await require_turn(session, button)
    waiting = [c for c in session.visible if c.delaying or c.readied_action is not None]
    own = [c for c in waiting if c.owner == session.caller.user]
    own = own or [c for c in waiting if c.owner is None and session.is_gm]
    if len(own) != 1:
        reason = (
            "Several of yours are waiting, so say which." if own else "Nobody of yours is waiting."
        )
        raise Refusal(reason, f"/encounter delay name:{own[0].name}" if own else None)
    command = Delay.command if own[0].delaying else Ready.command
    return await run_command(session, command, name=own[0].name)
