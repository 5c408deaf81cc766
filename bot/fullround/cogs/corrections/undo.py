"""/undo, and striking out the cards of what no longer counts."""

from fullround.core.buttons import entry_of_card
from fullround.core.dispatch import run_command
from fullround.core.replies import entry_card
from fullround.core.request import Press, Request
from fullround.core.session import Later, Session
from fullround.presentation import controls
from fullround.presentation.cards import struck
from fullround.presentation.event_lines import headline
from fullround.presentation.reply import Card, Reply, Revision
from fullround.presentation.text import bold
from fullround.storage.codec import Damaged
from fullround.storage.journal import UNDO_STEPS
from fullround.storage.models import CommandRecord, Entry
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.records import changed


class Undo(Request):
    """Take back the last change in this channel"""

    command = "undo"
    example = "/undo"


async def last_change(session: Session, verb: str) -> Entry:
    entry = await session.journal.entry(session.channel.top_entry)
    if entry is None:
        raise NotAllowed(f"There is nothing to {verb} in this channel.")
    return entry


def strike(session: Session, entry: Entry, why: str) -> list[Revision]:
    """The entry's own card is struck through; what followed it, such as a recap, is blanked."""
    card = entry_card(session, entry)
    return [
        Revision(message, struck(card if card and not index else None, why))
        for index, message in enumerate(entry.messages)
    ]


async def undo(session: Session, _: Undo) -> Reply:
    entry = await last_change(session, "undo")
    amends = entry.record.redo.amends if entry.record.redo else None
    if not session.is_gm:
        if entry.user != session.caller.user:
            raise Refusal("The last change was someone else's, so only the GM can undo it.")
        if not amends and any(die.role != "roll-off" for die in entry.record.dice):
            example = "/amend target:Orc 2" if entry.record.redo else None
            raise NotAllowed("That rolled dice, so only the GM can undo it.", example)
    try:
        earlier = await session.journal.state(session.channel.depth - 1)
    except Damaged:
        raise NotAllowed(
            "The state before that change is damaged, so undo stops here. Play can go on."
        ) from None
    if earlier is None:
        raise Refusal(f"Undo goes back {UNDO_STEPS} steps, and that is as far as it has gone.")

    name = session.caller.name
    revisions = strike(session, entry, f"Undone by {name}")
    what = headline(entry.record.events, session.audience)
    news = f"↩️ {bold(name)} took back {'the amendment to' if amends else ''}".rstrip()
    public = f"{news}: {what}" if what else ""
    private = f"{news}: {headline(entry.record.events, session.viewer) or 'the last change'}"
    depth = session.channel.depth - 1
    after = changed(session.channel, encounter=earlier[0], top_entry=earlier[1], depth=depth)
    await session.append(after, CommandRecord(name, "undo", note=public))
    await session.journal.set_status(entry.number, "undone")
    if amends and (original := await session.journal.entry(amends)):
        await session.journal.set_status(amends, "live")
        card = entry_card(session, original)
        revisions += [Revision(message, card) for message in original.messages[:1] if card]
    return Reply(
        public=[Card(public, "warning")] if public else [],
        private=[] if public else [Card(private, "gm")],
        revisions=revisions,
        board="refresh" if entry.fight else None,
    )


async def undo_from_card(session: Session, button: controls.Undo, _: Press) -> Reply | Later:
    entry = await entry_of_card(session, button.entry)
    if entry.status != "live":
        raise Refusal(f"That has already been {entry.status}.")
    if entry.number != session.channel.top_entry:
        raise Refusal("Other things have happened since. Undo takes them back in order.", "/undo")
    return await run_command(session, "undo")
