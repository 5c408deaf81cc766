"""/encounter log, /encounter export and /why."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from fullround.cogs.log.record import MAX_EXPORTED, export_card, log_card
from fullround.cogs.log.why_card import explain
from fullround.core.buttons import entry_of_card
from fullround.core.cog import Cog
from fullround.core.request import USERS_DATA, Press, Progress, Request, number
from fullround.core.session import Later, Session
from fullround.core.workers import workers
from fullround.presentation import controls
from fullround.presentation.reply import Card, File, Reply
from fullround.presentation.text import one_page, pages
from fullround.storage.history import StoredEntry, seconds_to_tell
from fullround.storage.models import Entry
from fullround_rules.errors import Refusal


class Log(Request):
    """See what has happened lately"""

    command = "encounter log"
    example = "/encounter log last:20"
    reads_only = True

    last: Annotated[int, number("How many commands", 1, 100)] = 15


class Why(Request):
    """See every die and modifier behind the last change"""

    command = "why"
    example = "/why"
    works_anywhere = True
    reads_only = True


class Export(Request):
    """Get this channel's record as a Markdown file"""

    command = "encounter export"
    example = "/encounter export"
    reads_only = True
    queue = USERS_DATA


def _written_later(write: Callable[[], Card], entries: Sequence[StoredEntry]) -> Later:
    async def later(_: Progress) -> Reply:
        return Reply(private=[await workers.run(write, seconds_to_tell(entries))])

    return later


async def log(session: Session, request: Log) -> Later:
    # More are read than shown, or a short log would tell a player that something was hidden.
    entries = await session.journal.latest(request.last + 100)
    write = partial(log_card, entries, session.viewer, session.caller.user, request.last)
    return _written_later(write, entries[: request.last])


async def export(session: Session, _: Export) -> Later:
    entries = await session.journal.latest(MAX_EXPORTED)
    return _written_later(
        partial(export_card, entries, session.viewer, session.caller.user), entries
    )


def _explanation(session: Session, entry: Entry | None) -> Reply:
    lines = explain(entry.record.events, session.viewer) if entry else []
    if not lines:
        raise Refusal("There is nothing to explain.")
    whole = (File("why.md", "  \n".join(lines).encode()),) if len(pages(lines)) > 1 else ()
    return Reply(private=[Card(one_page(lines, "…the file has the rest."), files=whole)])


async def why(session: Session, _: Why) -> Reply:
    return _explanation(session, await session.journal.entry(session.channel.top_entry))


async def why_from_card(session: Session, button: controls.Why, _: Press) -> Reply:
    return _explanation(session, await entry_of_card(session, button.entry))


COG = Cog(
    "Log", commands={Log: log, Why: why, Export: export}, buttons={controls.Why: why_from_card}
)
