"""Looking at the fight and its record."""

import asyncio
from collections.abc import Iterable
from typing import Annotated

from fullround.application.pacing import long_job
from fullround.cogs.log.why_card import explain
from fullround.cogs.sheets.cards import sheet_lines
from fullround.core.request import Request, Suggest, flag, number, text
from fullround.core.session import Command, Later, Session
from fullround.presentation.board import board_card, status_line
from fullround.presentation.event_lines import tell
from fullround.presentation.reply import MAX_CARD, Card, File, Reply
from fullround.presentation.secrecy import SECRETS, Viewer
from fullround.presentation.text import escape, one_page, pages
from fullround.storage.models import Entry
from fullround_rules.combat.events import Who
from fullround_rules.errors import Refusal
from fullround_rules.systems import rulebook

MAX_EXPORTED = 5_000
MAX_EXPORTED_BYTES = 8_000_000
"""Within Discord's smallest limit on a file."""


class Show(Request):
    """See the fight as it stands. The GM sees every number"""

    command = "encounter show"
    example = "/encounter show"
    reads_only = True

    name: Annotated[str | None, text("One combatant's whole sheet"), Suggest("combatant")] = None
    repost: Annotated[bool, flag("Post the board again, at the foot of the channel")] = False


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
    reads_only = takes_turns = True


async def show(session: Session, request: Show) -> Reply:
    viewer = session.viewer
    if request.name:
        combatant = session.combatant(request.name)
        lines = [status_line(combatant, viewer)]
        if all(viewer.knows(Who.of(combatant), secret) for secret in SECRETS):
            lines += sheet_lines(combatant.sheet, rulebook(session.encounter.rules))
        return Reply(private=[Card(one_page(lines), "gm", portrait=combatant.sheet.portrait)])
    if request.repost and not session.encounter.round:
        raise Refusal("There is no board until a fight starts.", "/encounter start")
    return Reply(
        private=[board_card(viewer, private=True)], board="repost" if request.repost else None
    )


def _told(entry: Entry, viewer: Viewer, user: int) -> list[str]:
    record = entry.record
    lines = tell(record.events, viewer) or ([record.note] if record.note else [])
    mine = record.secret_for == "me" and entry.user == user
    if mine or (record.secret_for == "gm" and viewer.gm):
        lines.append(record.secret)
    lines = [line for told in lines for line in told.splitlines()]
    if lines and entry.status in ("undone", "amended"):
        return [f"~~{lines[0]}~~ ({entry.status})"]
    if lines and any(die.entered for die in record.dice):
        lines[0] += f" (dice entered by {escape(record.user_name)})"
    return lines


def _newest_told(
    entries: Iterable[Entry], viewer: Viewer, user: int, most: int, room: int
) -> tuple[list[list[str]], bool]:
    """Each entry's lines, until there are `most` or `room` bytes are used, and whether they are."""
    told = []
    for entry in entries:
        if lines := _told(entry, viewer, user):
            told.append(lines)
            room -= sum(len(line.encode()) + 3 for line in lines)
        if len(told) == most or room < 0:
            break
    return told, room < 0


async def log(session: Session, request: Log) -> Later:
    # More are read than shown, or a short log would tell a player that something was hidden.
    entries = await session.journal.newest_first(request.last + 100)
    viewer, user = session.viewer, session.caller.user

    def write() -> Reply:
        # A character takes at most four bytes.
        told, full = _newest_told(entries, viewer, user, request.last, 4 * MAX_CARD)
        latest = pages("\n".join(lines) + "\n" for lines in told)
        footer = "Newest first." + " /encounter export has the rest." * (full or len(latest) > 1)
        return Reply(private=[Card(latest[0] or "Nothing has happened here yet.", footer=footer)])

    return lambda _: asyncio.to_thread(write)


def explanation(session: Session, entry: Entry | None) -> Reply:
    lines = explain(entry.record.events, session.viewer) if entry else []
    if not lines:
        raise Refusal("There is nothing to explain.")
    whole = (File("why.md", "  \n".join(lines).encode()),) if len(pages(lines)) > 1 else ()
    return Reply(private=[Card(one_page(lines, "…the file has the rest."), files=whole)])


async def why(session: Session, _: Why) -> Reply:
    return explanation(session, await session.journal.entry(session.channel.top_entry))


async def export(session: Session, _: Export) -> Later:
    entries = await session.journal.newest_first(MAX_EXPORTED)
    viewer, user = session.viewer, session.caller.user

    def write() -> Reply:
        told, full = _newest_told(entries, viewer, user, MAX_EXPORTED, MAX_EXPORTED_BYTES)
        written = ["  \n".join(lines).encode() for lines in reversed(told)]
        record = b"\n\n".join([b"# Encounter record", *written]) + b"\n"
        whose = "with every number" if viewer.gm else "as the players saw it"
        news = f"This channel's record, {whose}."
        news += f" It holds the last {len(told):,} commands, which fill a file." * full
        return Reply(private=[Card(news, files=(File("encounter.md", record),))])

    return lambda _: long_job(write)


COMMANDS = (
    Command(Show, show),
    Command(Log, log),
    Command(Why, why),
    Command(Export, export),
)
