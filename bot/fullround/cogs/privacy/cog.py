"""/forget: deleting a user's data, or a channel's."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, get_args

from fullround.core.cog import Cog
from fullround.core.request import USERS_DATA, Progress, Request, flag
from fullround.core.session import Later, Session
from fullround.presentation.reply import Card, Reply
from fullround.presentation.text import bold, counted
from fullround.storage.anonymising import Anonymiser
from fullround.storage.database import Database
from fullround.storage.faults import Fault
from fullround.storage.models import Place, Shelf
from fullround_rules.errors import NotAllowed

log = logging.getLogger(__name__)

_CHANNEL = (
    "This deletes everything I keep for this channel: its fight, combatants, log, rules and GMs. "
    "Threads keep their own, and saved sheets stay. `/encounter export` gives you the log first."
)
_ME = (
    "This deletes your {characters}, {foes} and {encounters}, "
    "and takes your name, your `/roll`s, your prose, your words in recaps and your readied "
    "actions' triggers out of the log of {channels}. "
    "You stop being a GM anywhere, so a channel that has no other can be claimed by anyone. "
    "A character of yours at a table passes to its GM, without its epithet and portrait. "
    "Its name, abilities and deeds stay. "
    "`/character export` and `/bestiary export` give you your sheets first."
)


class Forget(Request):
    """Delete what I keep about you, or about this channel"""

    command = "forget"
    example = "/forget what:me"
    works_anywhere = True
    # An import that is under way would go on saving sheets afterwards.
    queue = USERS_DATA

    what: Annotated[
        Literal["me", "channel"], flag("Your own data in every server, or this channel's")
    ]
    confirm: Annotated[bool, flag("Delete it for good. Without this, I only say what would go")] = (
        False
    )


def _warning(request: Forget, what_goes: str) -> Reply:
    lines = (
        f"⚠️ {what_goes}",
        "Messages already in Discord stay. It can't be undone.",
        f"To go ahead: `/forget what:{request.what} confirm:true`",
    )
    return Reply(private=[Card("\n".join(lines), "warning")])


@contextmanager
def _in_steps(what: str) -> Iterator[None]:
    """Deleting takes many short transactions, so that other tables never wait for the whole job."""
    try:
        yield
    except Fault as fault:
        raise NotAllowed(
            f"My database {fault.cause}, so only part of {what} is deleted. "
            "Run the command again to finish."
        ) from fault
    except Exception as error:
        log.exception("Forgetting failed")
        raise NotAllowed(
            f"Something went wrong on my side, so only part of {what} is deleted. "
            "Tell whoever hosts the bot."
        ) from error


async def _clear(session: Session) -> Reply | None:
    """One step of deleting the channel. Returns None while there are more steps."""
    if await session.journal.erase_oldest():
        return None
    session.channel, session.gms = await session.journal.clear(), ()
    news = f"🗑️ {bold(session.caller.name)} deleted everything I kept for this channel."
    await session.note(news)
    return Reply(public=[Card(news, "warning")], board="refresh")


async def _forget_channel(session: Session, request: Forget) -> Reply | Later:
    caller = session.caller
    if caller.guild and not (session.is_gm or caller.manages_channel):
        raise NotAllowed("Only the GM, or someone with Manage Channels, can delete all of this.")
    if not request.confirm:
        return _warning(request, _CHANNEL)

    async def go_on(progress: Progress) -> Reply:
        await progress("Deleting…")
        reply = None
        with _in_steps("this channel's record"):
            while reply is None:
                async with session.reopened() as now:
                    reply = await _clear(now)
        return reply

    if done := await _clear(session):
        return done
    await session.note(
        f"🗑️ {bold(caller.name)} began to delete this channel's record, and some is gone. "
        "`/forget what:channel` finishes it."
    )
    return go_on


async def _forget_sheets(database: Database, place: Place, user: int) -> None:
    for collection in get_args(Shelf):
        more = True
        while more:
            async with database.writing(place) as journal:
                more = await journal.saved_sheets.delete_some(user, collection)


async def _forget_in(database: Database, place: Place, user: int) -> None:
    if place.guild:
        await Anonymiser(database, place, user).run()
        return
    # Direct messages are the user's alone.
    while True:
        async with database.writing(place) as journal:
            if not await journal.erase_oldest():
                await journal.clear()
                return


async def _forget_user(session: Session, request: Forget) -> Reply | Later:
    journal, user = session.journal, session.caller.user
    if not request.confirm:
        what_goes = _ME.format(
            characters=counted(
                len(await journal.saved_sheets.names(user, "character")), "saved character"
            ),
            foes=counted(len(await journal.saved_sheets.names(user, "bestiary")), "saved foe"),
            encounters=counted(
                len(await journal.saved_sheets.names(user, "encounter")), "prepared encounter"
            ),
            channels=counted(len(await journal.places_of(user)), "channel"),
        )
        return _warning(request, what_goes)
    await session.note()
    places = await journal.places_of(user)

    async def forget_everywhere(progress: Progress) -> Reply:
        await progress("Deleting…")
        with _in_steps("your data"):
            await _forget_sheets(session.services.database, session.caller.place, user)
            for place in places:
                await _forget_in(session.services.database, place, user)
        return Reply(private=[Card("🗑️ Done. I have forgotten you and your saved sheets.")])

    return forget_everywhere


async def forget(session: Session, request: Forget) -> Reply | Later:
    return await (_forget_user if request.what == "me" else _forget_channel)(session, request)


COG = Cog("Privacy", commands={Forget: forget})
