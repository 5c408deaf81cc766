"""The story of a round, and of a whole fight."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fullround.cogs.stories import jobs
from fullround.cogs.stories.jobs import Told
from fullround.cogs.stories.narrator.retelling import UseBuiltIn, as_narrated, retold
from fullround.cogs.stories.recovery import recovery_lines
from fullround.core.buttons import entry_of_card
from fullround.core.request import Press, Progress, Request, flag, number
from fullround.core.session import Later, Session
from fullround.core.workers import workers
from fullround.presentation.reply import Card, Reply, Retelling
from fullround.presentation.text import one_page
from fullround.recap_records import Memory
from fullround.storage.faults import Fault
from fullround.storage.history import History, seconds_to_tell
from fullround.storage.models import Entry
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import FightEnded, RoundEnded
from fullround_rules.records import changed

log = logging.getLogger(__name__)

_UNTOLD = "⚠️ That is saved, but its story went wrong on my side. `/recap` tries again."
_SECONDS_TO_DRAW = 1.0
_FIGHTS_BACK = 5
_NO_RECORD = "I no longer have the whole record of {}."


class TellRecap(Request):
    """Tell the story of a round, or of the whole fight"""

    command = "recap"
    example = "/recap round:2"
    reads_only = True
    queue = "stories"

    round: Annotated[int | None, number("Default: the last finished round", 1)] = None
    chronicle: Annotated[bool, flag("The whole fight, with its chart and a Markdown file")] = False


def _voice(session: Session) -> str:
    """`off` stops only what nobody asked for."""
    voice = session.encounter.rules.voice
    return "plain" if voice == "off" else voice


async def _history(session: Session, fight: int, last: int | None = None) -> History:
    """Read in its own transaction, so that no lock is held while the story is written."""
    async with session.services.database.reading(session.caller.place) as journal:
        return await journal.history(fight, last=last)


async def _recaps(session: Session, fight: int, first: int, last: int) -> list[Told]:
    history = await _history(session, fight, last)
    job = partial(jobs.recaps, history, _voice(session), first)
    return await workers.run(job, seconds_to_tell(history.entries))


async def _remembered(session: Session, fight: int) -> tuple[Memory, ...]:
    """As that fight began. One whose story was never saved gives way to the one before it."""
    async with session.services.database.reading(session.caller.place) as journal:
        for earlier in range(fight - 1, 0, -1)[:_FIGHTS_BACK]:
            ending = await journal.last_of(earlier)
            if ending and ending.record.memories is not None:
                return ending.record.memories
    return ()


async def _store(session: Session, entry: Entry, **fields: Any) -> bool:
    """In the entry's record. False if the entry no longer counts."""
    # The command is saved. Recaps that are not are told again when they are needed.
    with suppress(Fault):
        async with session.services.database.writing(session.caller.place) as journal:
            # Read again, in case /undo or /forget has come meanwhile.
            saved = await journal.entry(entry.number)
            if not saved or saved.status != "live":
                return False
            await journal.rewrite(changed(saved, record=changed(saved.record, **fields)))
    return True


async def _remember(session: Session, ending: Entry) -> None:
    history = await _history(session, ending.fight)
    job = partial(jobs.memories, history, await _remembered(session, ending.fight))
    await _store(session, ending, memories=await workers.run(job, seconds_to_tell(history.entries)))


async def _chronicle(
    session: Session, fight: int, recovery: Sequence[str] | None = None
) -> Told | None:
    history, memories = await _history(session, fight), await _remembered(session, fight)
    job = partial(jobs.chronicle, history, _voice(session), session.audience, memories, recovery)
    return await workers.run(job, _SECONDS_TO_DRAW + seconds_to_tell(history.entries))


async def _add_stories(session: Session, entry: Entry, reply: Reply, narrate: bool) -> None:
    encounter, ended = session.encounter, _rounds_ended(entry)
    new = await _recaps(session, entry.fight, ended[0], ended[-1])
    if not await _store(session, entry, recaps=tuple(told.recap for told in new if told.recap)):
        return
    over = any(isinstance(event, FightEnded) for event in entry.record.events)
    if over and entry.record.memories is None:
        await _remember(session, entry)
    recovery = recovery_lines(session.audience) if over and encounter.fight == entry.fight else []
    if encounter.rules.voice == "off":
        new = []
    elif over and (story := await _chronicle(session, entry.fight, recovery)):
        new, recovery = [*new, story], []
    post, narrator = entry.record.feed.post, session.services.narrate
    stories = [changed(told, card=replace(told.card, leads_to=post)) for told in new]
    cards = [as_narrated(session, told, entry.number).card for told in stories]
    cards += [Card(one_page(recovery), "story", leads_to=post)] if recovery else []
    at = len(reply.public) if over or entry.record.replays else 0
    reply.public[at:at] = cards
    if narrate and narrator and encounter.rules.narrator:
        reply.retellings += [
            Retelling(told.card, partial(retold, narrator, session, entry, told))
            for told in stories
            if not told.narration
        ]


def _rounds_ended(entry: Entry) -> list[int]:
    return [e.round for e in entry.record.events if isinstance(e, RoundEnded | FightEnded)]


def with_recaps(
    session: Session, entries: Sequence[Entry], reply: Reply, narrate: bool = True
) -> Reply | Later:
    """Adds the rounds and any fight that these entries ended."""
    closing = [entry for entry in entries if _rounds_ended(entry)]

    async def after_the_commit(_: Progress) -> Reply:
        try:
            for entry in closing:
                await _add_stories(session, entry, reply, narrate)
        except Exception:
            # The turn has passed, and a refusal would have the GM pass it again.
            log.exception("Telling a story failed in channel %s", session.caller.channel)
            reply.private.append(Card(_UNTOLD, "warning"))
        return reply

    return after_the_commit if closing else reply


async def use_built_in(session: Session, control: UseBuiltIn, _: Press) -> Reply | Later:
    session.require_gm("go back to the built-in telling")
    entry = await entry_of_card(session, control.entry)
    if entry.status != "live":
        raise Refusal("That round no longer counts.")
    await session.journal.rewrite(changed(entry, record=changed(entry.record, narrations=())))
    await session.note()
    session.stale_posts.add(entry.record.feed.post)
    return with_recaps(session, [entry], Reply(), narrate=False)


async def _last_finished(session: Session) -> int:
    if session.encounter.round:
        return session.encounter.round - 1
    history = await _history(session, session.encounter.fight)
    if last := await workers.run(
        partial(jobs.last_round, history), seconds_to_tell(history.entries)
    ):
        return last
    raise NotAllowed(_NO_RECORD.format("any round"))


async def _round(session: Session, wanted: int) -> Told:
    for told in await _recaps(session, session.encounter.fight, wanted, wanted):
        return told
    if wanted <= (last := await _last_finished(session)):
        raise NotAllowed(_NO_RECORD.format(f"round {wanted}"))
    raise Refusal(f"The last finished round is {last}.", f"/recap round:{last}")


async def tell_recap(session: Session, request: TellRecap) -> Later:
    encounter = session.encounter
    if not encounter.fight:
        raise Refusal("There has been no fight here to tell of.", "/encounter start")
    if request.chronicle and request.round:
        raise Refusal("A chronicle tells every round, so leave out round.", "/recap chronicle:true")
    if encounter.round == 1:
        raise Refusal("The first round is not over yet. Its story is told when it ends.", "/next")

    async def tell(progress: Progress) -> Reply:
        if request.chronicle:
            await progress("Writing the chronicle…")
            if not (told := await _chronicle(session, encounter.fight)):
                raise NotAllowed(_NO_RECORD.format("any round"))
        else:
            told = await _round(session, request.round or await _last_finished(session))
        told = as_narrated(session, told)
        return Reply([told.card], data=told.data())

    return tell
