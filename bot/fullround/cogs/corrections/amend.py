"""/amend, which runs the last attack or spell again with the same dice."""

from dataclasses import replace
from typing import Annotated

from fullround.cogs.attacks.commands import (
    CalledShot,
    Extra,
    FullAttack,
    SingleAttack,
    Using,
    Weapon,
    bring_character,
    hp_dealt,
    perform,
)
from fullround.cogs.corrections.undo import last_change, strike
from fullround.cogs.spells import commands as spells
from fullround.core.replies import answer
from fullround.core.request import Request, Suggest, number, text
from fullround.core.session import Session
from fullround.presentation.event_lines import involves_unseen
from fullround.presentation.reply import Reply
from fullround.storage.models import Entry, Redo
from fullround_rules.dice.source import RolledDie
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import Attacked, Narrated, Used
from fullround_rules.records import changed

_ATTACKS: dict[str, type[FullAttack | CalledShot]] = {
    kind.command: kind for kind in (FullAttack, SingleAttack, CalledShot)
}
_POWERS: dict[str, type[spells.Cast | spells.UseAbility]] = {
    kind.command: kind for kind in (spells.Cast, spells.UseAbility)
}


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


async def _dice_so_far(session: Session, entry: Entry, redo: Redo) -> tuple[RolledDie, ...]:
    """An amendment's dice count even once it is undone, or amend and undo would be a reroll."""
    since = await session.journal.latest(min(session.channel.last_entry - entry.number, 1_000))
    undone = (stored.decoded().record for stored in since if stored.status == "undone")
    record = next((r for r in undone if r.redo and r.redo.base == redo.base), entry.record)
    return record.dice + record.spare_dice


async def amend(session: Session, request: Amend) -> Reply:
    entry = await last_change(session, "amend")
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
    then = Session(session.services, session.caller, session.journal, earlier)
    scene = then.scene(request.dice, await _dice_so_far(session, entry, redo))
    scene.by_gm = session.is_gm or redo.by_gm
    if present is None:
        then.caller = replace(session.caller, user=redo.author, name=redo.author_name)
        then.gms = session.gms if redo.by_gm else ()
    if redo.command in _POWERS:
        spells.perform(then, scene, _POWERS[redo.command].of(dict(options)))
    else:
        again = _ATTACKS[redo.command].of({k: v for k, v in options.items() if k != "hits"})
        await bring_character(then, again)
        perform(then, scene, again, str(options.get("hits", "")))
    for event in entry.record.events:
        if isinstance(event, Narrated) and event.kind == "say":
            scene.emit(event)

    revisions = strike(session, entry, f"Amended by {session.caller.name}")
    encounter, record = session.finish(scene)
    record = changed(record, redo=changed(redo, options=options, amends=entry.number))
    reply = answer(session, await session.push(encounter, record))
    await session.journal.set_status(entry.number, "amended")
    reply.revisions = revisions
    is_power = redo.command in _POWERS
    reply.data = spells.data_of(record.events) if is_power else {"damage": hp_dealt(record.events)}
    return reply
