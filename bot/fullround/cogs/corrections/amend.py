"""/undo and /amend."""

from dataclasses import replace
from typing import Annotated

from fullround.application.guests import bring_character
from fullround.cogs.attacks.commands import (
    CalledShot,
    Extra,
    FullAttack,
    SingleAttack,
    Using,
    Weapon,
    hp_dealt,
    perform,
)
from fullround.cogs.spells import commands as powers
from fullround.core.replies import answer, entry_card
from fullround.core.request import Request, Suggest, number, text
from fullround.core.session import Command, Session
from fullround.presentation.cards import struck
from fullround.presentation.event_lines import headline, involves_unseen
from fullround.presentation.reply import Card, Reply, Revision
from fullround.presentation.text import bold
from fullround.storage.codec import Damaged
from fullround.storage.journal import UNDO_STEPS
from fullround.storage.models import CommandRecord, Entry, Redo
from fullround_rules.combat.events import Attacked, Narrated, Used
from fullround_rules.dice.source import RolledDie
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.records import changed

_ATTACKS: dict[str, type[FullAttack | CalledShot]] = {
    kind.command: kind for kind in (FullAttack, SingleAttack, CalledShot)
}
_POWERS: dict[str, type[powers.Cast | powers.UseAbility]] = {
    kind.command: kind for kind in (powers.Cast, powers.UseAbility)
}


class Undo(Request):
    """Take back the last change in this channel"""

    command = "undo"
    example = "/undo"


class Amend(Request):
    """Fix the last attack's or spell's bonus, target or weapon, keeping its dice"""

    command = "amend"
    example = "/amend mod:2"
    works_anywhere = True

    mod: Annotated[
        int | None, number("The bonus or penalty that it should have had", -999, 999)
    ] = None
    target: Annotated[str | None, text("Who it should have hit", 2_000), Suggest("targets")] = None
    weapon: Weapon = None
    using: Using = None
    extra: Extra = None
    hits: Annotated[
        str | None,
        text("Where each hit goes: Orc crit, Chief, Chief tail slap"),
        Suggest("targets"),
    ] = None
    dice: Annotated[str | None, text("Dice for anything not rolled before: d8=5")] = None


async def _last_change(session: Session, verb: str) -> Entry:
    entry = await session.journal.entry(session.channel.top_entry)
    if entry is None:
        raise NotAllowed(f"There is nothing to {verb} in this channel.")
    return entry


def _strike(session: Session, entry: Entry, why: str) -> list[Revision]:
    """The entry's own card is struck through; what followed it, such as a recap, is blanked."""
    card = entry_card(session, entry)
    return [
        Revision(message, struck(card if card and not index else None, why))
        for index, message in enumerate(entry.messages)
    ]


async def missed_strikes(session: Session, number: int) -> list[Revision]:
    """For an entry that may have been taken back before its messages were known."""
    entry = await session.journal.entry(number)
    if entry is None or entry.status not in ("undone", "amended"):
        return []
    return _strike(session, entry, entry.status.capitalize())


async def undo(session: Session, _: Undo) -> Reply:
    entry = await _last_change(session, "undo")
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
    revisions = _strike(session, entry, f"Undone by {name}")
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


async def _dice_so_far(session: Session, entry: Entry, redo: Redo) -> tuple[RolledDie, ...]:
    """Those of an amendment since undone count too, or amend and undo would be a reroll."""
    since = min(session.channel.last_entry - entry.number, 1_000)
    record = (await session.journal.latest_made_at(redo.base, since) or entry).record
    return record.dice + record.spare_dice


async def amend(session: Session, request: Amend) -> Reply:
    entry = await _last_change(session, "amend")
    redo = entry.record.redo
    if redo is None:
        advice = "Use /undo instead." if session.is_gm else "Ask the GM to undo it."
        raise NotAllowed(
            f"An attack or spell can be amended, but the last change was not one. {advice}"
        )
    acts = (event for event in entry.record.events if isinstance(event, Attacked | Used))
    if (act := next(acts, None)) is None:
        raise NotAllowed("That only ended an effect, so there is nothing to amend.", "/undo")
    attacker = act.attacker if isinstance(act, Attacked) else act.who
    present = session.encounter.find(attacker.id)
    if not (
        session.owns(present) if present else session.is_gm or redo.author == session.caller.user
    ):
        raise NotAllowed("The last attack was not yours, so only the GM can amend it.")
    if not session.is_gm and involves_unseen(entry.record.events, session.viewer):
        raise NotAllowed("Only the GM can amend that attack.")
    changes = request.model_dump(exclude_none=True, exclude={"dice"})
    if not changes:
        raise Refusal(
            "Say what to change: mod, target, weapon, using, extra or hits.", request.example
        )
    base = await session.journal.state(redo.base)
    if base is None:
        raise NotAllowed("That attack is too far back to amend.")
    stale = ("hits",) if changes.keys() & {"target", "weapon"} else ()
    options = {name: value for name, value in redo.options.items() if name not in stale} | changes

    # The attack is made again where it was first made, in its author's name.
    earlier = changed(session.channel, encounter=base[0])
    then = Session(session.caller, session.journal, earlier, session.die)
    scene = then.scene(request.dice, await _dice_so_far(session, entry, redo))
    scene.by_gm = session.is_gm or redo.by_gm
    if present is None:
        then.caller = replace(session.caller, user=redo.author, name=redo.author_name)
        then.gms = session.gms if redo.by_gm else ()
    if redo.command in _POWERS:
        powers.perform(then, scene, _POWERS[redo.command].of(dict(options)))
    else:
        again = _ATTACKS[redo.command].of({k: v for k, v in options.items() if k != "hits"})
        await bring_character(then, again)
        perform(then, scene, again, str(options.get("hits", "")))
    for event in entry.record.events:
        if isinstance(event, Narrated) and event.kind == "say":
            scene.emit(event)

    revisions = _strike(session, entry, f"Amended by {session.caller.name}")
    encounter, record = session.finish(scene)
    record = changed(record, redo=changed(redo, options=options, amends=entry.number))
    reply = answer(session, await session.push(encounter, record))
    await session.journal.set_status(entry.number, "amended")
    reply.revisions, reply.data = (
        revisions,
        (
            powers.data_of(record.events)
            if redo.command in _POWERS
            else {"damage": hp_dealt(record.events)}
        ),
    )
    return reply


COMMANDS = (Command(Undo, undo), Command(Amend, amend))
