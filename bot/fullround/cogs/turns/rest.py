"""A change that takes too long to work out while other channels wait to write."""

import asyncio
from collections.abc import Callable

from fullround.application.pacing import long_job
from fullround.core.replies import answer
from fullround.core.session import Later, Progress, Session
from fullround.core.workers import Turns
from fullround.presentation.reply import Reply
from fullround.storage.journal import Journal
from fullround_rules.combat.scene import Scene
from fullround_rules.errors import NotAllowed

_TURNS = Turns()


def in_a_thread(session: Session, scene: Scene, change: Callable[[], None]) -> Later:
    """`change` works on the scene, which is saved only if the channel is still as it was."""
    caller = session.caller

    async def save(journal: Journal) -> Reply:
        channel, repeat = await journal.channel_and_repeat(caller.parent, session.interaction)
        if repeat:
            return Reply(repeat=True)
        if channel.encounter != session.encounter or journal.damaged:
            raise NotAllowed("The table changed while I worked that out. Run it again.")
        now = Session(caller, journal, channel, session.die)
        now.command, now.interaction = session.command, session.interaction
        return answer(now, await now.record(scene))

    async def later(progress: Progress) -> Reply:
        await progress("Working it out…")
        async with _TURNS.of(caller.user, caller.channel):
            await long_job(change)
        return await asyncio.shield(session.journal.drafting(caller.place, save))

    return later
