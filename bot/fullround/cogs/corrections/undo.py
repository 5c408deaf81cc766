"""/undo."""

from collections.abc import Iterable

from fullround.cogs.stories.commands import with_recaps
from fullround.core.buttons import closing, live_entry_of_card
from fullround.core.dispatch import run_command
from fullround.core.request import Press, Request
from fullround.core.session import Later, Session
from fullround.presentation import controls
from fullround.presentation.board import board_card
from fullround.presentation.card_layout import headline
from fullround.presentation.reply import Card, Reply
from fullround.presentation.text import bold
from fullround.storage.codec import Damaged
from fullround.storage.journal import UNDO_STEPS
from fullround.storage.models import CommandRecord, Entry, EntryStatus, Feed
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import FightEnded
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed


class Undo(Request):
    """Take back the last change in this channel"""

    command = "undo"
    example = "/undo"


async def entry_at(session: Session, depth: int, loaded: Entry | None = None) -> Entry | None:
    """The change that made the state at that depth. It is not read again if it is `loaded`."""
    if depth == session.channel.depth:
        number = session.channel.top_entry
    elif state := await _state(session, depth):
        number = state[1]
    else:
        return None
    return loaded if loaded and loaded.number == number else await session.journal.entry(number)


async def _state(session: Session, depth: int) -> tuple[Encounter, int] | None:
    try:
        return await session.journal.state(depth)
    except Damaged:
        raise NotAllowed(
            "The state before that change is damaged, so undo stops here. Play can go on."
        ) from None


async def _last_change(session: Session) -> list[Entry]:
    """Oldest first: one entry, or a late fix and the turns that it played again."""
    found: list[Entry] = []
    while not found or found[0].record.replays:
        entry = await entry_at(session, session.channel.depth - len(found))
        if entry is None:
            raise NotAllowed("There is nothing to undo in this channel.")
        found.insert(0, entry)
    return found


def _require_own(session: Session, entry: Entry) -> None:
    redo = entry.record.redo
    if entry.user != session.caller.user:
        raise Refusal("The last change was someone else's, so only the GM can undo it.")
    if not (redo and redo.amends) and any(die.role != "roll-off" for die in entry.record.dice):
        foe = next((c.name for c in reversed(session.visible) if c.foe and not c.down), None)
        example = f"/amend target:{foe}" if foe else "/amend mod:2"
        advice = " Fix changes it, and keeps the dice." * bool(redo)
        raise NotAllowed(
            f"That rolled dice, so only the GM can undo it.{advice}", example if redo else None
        )


async def undo(session: Session, _: Undo) -> Reply | Later:
    entries = await _last_change(session)
    entry, redo = entries[0], entries[0].record.redo
    if not session.is_gm:
        _require_own(session, entry)
    depth = session.channel.depth - len(entries)
    earlier = await _state(session, depth)
    if earlier is None:
        raise Refusal(f"Undo goes back {UNDO_STEPS} steps, and that is as far as it has gone.")

    name, fixed = session.caller.name, redo.amends if redo else None
    passed = "the end of a turn" * (entry.record.command == "next")
    what = passed or headline(entry.record.events, session.audience)
    news = f"↩️ {bold(name)} took back {'the fix to' if fixed else ''}".rstrip()
    public = f"{news}: {what}" if what else ""
    private = f"{news}: {headline(entry.record.events, session.viewer) or 'the last change'}"

    top = await session.journal.entry(earlier[1])
    feed = top.record.feed if top else Feed()
    await session.move_feed(feed)
    in_post = feed.kind in ("turn", "lobby")
    note = CommandRecord(name, "undo", note=public, feed=feed if in_post else Feed())
    after = changed(session.channel, encounter=earlier[0], top_entry=earlier[1], depth=depth)
    await session.append(after, note)
    await set_statuses(session, entries, "undone")
    numbers = (fixed, *redo.overtakes) if redo and fixed else ()
    restored = [each for number in numbers if (each := await session.journal.entry(number))]
    await set_statuses(session, restored, "live")
    reply = Reply(
        public=[Card(public, "warning", in_post=in_post)] if public else [],
        private=[] if public else [Card(private, "gm")],
        board="refresh" if entry.fight else None,
    )
    if any(isinstance(event, FightEnded) for event in entry.record.events):
        reply.new_board, reply.brings_down = board_card(session.audience), True
    return with_recaps(session, restored, reply)


async def set_statuses(session: Session, entries: Iterable[Entry], status: EntryStatus) -> None:
    for entry in entries:
        await session.journal.set_status(entry.number, status)
        session.stale_posts.add(entry.record.feed.post)


async def undo_from_card(session: Session, button: controls.Undo, _: Press) -> Reply | Later:
    entry = await live_entry_of_card(session, button.entry)
    if entry.number != (await _last_change(session))[0].number:
        raise Refusal("Other things have happened since. Undo takes them back in order.", "/undo")
    return closing(await run_command(session, "undo"))
