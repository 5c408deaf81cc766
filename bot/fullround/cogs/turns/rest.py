"""/rest."""

import asyncio
from functools import partial
from random import Random
from typing import Annotated

from fullround.core.dispatch import run_command
from fullround.core.replies import answer
from fullround.core.request import EnteredDice, Press, Progress, Request, number
from fullround.core.session import Later, Session, finished
from fullround.core.workers import BRIEF_SECONDS, workers
from fullround.presentation.controls import TakeRest
from fullround.presentation.reply import Reply
from fullround.storage.models import CommandRecord
from fullround_rules.dice.source import TableDice
from fullround_rules.engine.encounter.rest import rest
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.state import Encounter
from fullround_rules.model.timing import HOUR
from fullround_rules.systems import open_scene

_SECONDS_AN_AILMENT = 0.02
"""In a rest, one poison or disease can call for a hundred saves."""


class Rest(Request):
    """Let time pass between fights: thresholds recover and effects run out"""

    command = "rest"
    example = "/rest minutes:10"
    gm_only = True

    minutes: Annotated[int, number("Minutes of rest", 0, 99_999)] = 0
    hours: Annotated[int, number("Hours of rest", 0)] = 0
    dice: EnteredDice = None


async def take_rest(session: Session, request: Rest) -> Reply | Later:
    minutes = request.minutes + HOUR * request.hours
    if not minutes:
        raise Refusal("Say how long the rest is.", request.example)
    ticking = (e for c in session.visible for e in c.effects if e.course or e.ability.on or e.dc)
    seconds = _SECONDS_AN_AILMENT * len([*ticking, *(c for c in session.visible if c.hp < 0)])
    if seconds <= BRIEF_SECONDS:
        scene = session.scene(request.dice)
        rest(scene, minutes)
        return answer(session, await session.record(scene))
    # The table's die can't go to another process, so it rolls the seed of one that can.
    seed = session.services.die(2**63)
    job = partial(
        _rested, session.encounter, minutes, request.dice or "", seed, session.caller.name
    )

    async def later(progress: Progress) -> Reply:
        await progress("Working it out…")
        return await asyncio.shield(_save(session, *await workers.run(job, seconds), progress))

    return later


def _rested(
    encounter: Encounter, minutes: int, entered: str, seed: int, user_name: str
) -> tuple[Encounter, CommandRecord]:
    scene = open_scene(encounter, TableDice(partial(Random(seed).randint, 1), entered), True)
    rest(scene, minutes)
    return finished(scene, user_name, Rest.command)


async def _save(
    session: Session, rested: Encounter, record: CommandRecord, progress: Progress
) -> Reply:
    """Optimistic concurrency: the channel was not locked while the rest was worked out."""
    async with session.reopened() as now:
        if await now.journal.has_applied(now.interaction):
            return Reply(repeat=True)
        if now.encounter != session.encounter or now.journal.damaged:
            raise NotAllowed("The table changed while I worked that out. Run it again.")
        reply = answer(now, await now.push(rested, record))
        outcome = await now.services.with_posts(now, reply)
    return outcome if isinstance(outcome, Reply) else await outcome(progress)


async def rest_from_card(session: Session, button: TakeRest, _: Press) -> Reply | Later:
    if button.rested != TakeRest.so_far(session.encounter):
        raise Refusal("Time has passed since that card, so that rest was not taken again.")
    hours, minutes = divmod(button.minutes, HOUR)
    return await run_command(session, "rest", hours=hours, minutes=minutes)
