"""/amend, which makes the last roll again with the same dice."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from fullround.cogs.attacks.commands import (
    CalledShot,
    Extra,
    FullAttack,
    Spell,
    Using,
    Weapon,
    bring_character,
    hp_dealt,
    perform,
)
from fullround.cogs.attacks.planned import PlannedAttack, roll_together
from fullround.cogs.corrections.fixable import Fixable, fixable
from fullround.cogs.corrections.passed_turns import play_again
from fullround.cogs.corrections.undo import set_statuses
from fullround.cogs.dice.check import Check, check_data, roll_check
from fullround.cogs.effects.damage_and_healing import Damage, damage_data, deal
from fullround.cogs.spells import commands as spells
from fullround.cogs.stories.commands import with_recaps
from fullround.core.feed import with_result
from fullround.core.replies import answer, entry_card
from fullround.core.request import Request, Suggest, number, text
from fullround.core.session import Later, Session
from fullround.presentation.reply import Reply
from fullround.storage.models import Entry, Redo
from fullround_rules.dice.source import RolledDie
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import Event, Narrated
from fullround_rules.records import changed

Changes = Mapping[str, str | int | bool]


class Amend(Request):
    """Fix the last roll's bonus, target or weapon, keeping its dice"""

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
    spell: Spell = None
    choice: Annotated[str | None, text("The energy, condition or creature meant", 60)] = None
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


async def amend(session: Session, request: Amend) -> Reply | Later:
    last = await fixable(session)
    if not last.is_callers(session):
        raise NotAllowed("The last roll was not yours, so only the GM can amend it.")
    changes = request.model_dump(exclude_none=True, exclude={"dice"})
    if not changes:
        raise Refusal(
            "Say what to change: mod, target, weapon, using, extra, choice or hits.",
            request.example,
        )
    return await make_again(session, last, with_changes(last, changes), request.dice)


def with_changes(last: Fixable, changes: Changes) -> Redo:
    """A group shares out any new targets in turn."""
    stale = ("hits",) if changes.keys() & {"target", "weapon"} else ()

    def own(options: Changes, place: int) -> dict[str, str | int | bool]:
        merged = {name: value for name, value in options.items() if name not in stale} | {**changes}
        if last.redo.fellows and "target" in changes:
            names = str(changes["target"]).split(",")
            merged["target"] = names[place % len(names)].strip()
        return merged

    fellows = tuple(
        (command, own(options, place))
        for place, (command, options) in enumerate(last.redo.fellows, 1)
    )
    return changed(last.redo, options=own(last.redo.options, 0), fellows=fellows)


async def make_again(
    session: Session, last: Fixable, redo: Redo, dice: str | None = None
) -> Reply | Later:
    entry, session.command = last.entry, Amend.command
    # The roll is made again where it was first made.
    earlier = changed(session.channel, encounter=last.base)
    then = Session(session.services, session.caller, session.journal, earlier)
    scene = then.scene(dice, await _dice_so_far(session, entry, redo))
    scene.by_gm = session.is_gm or redo.by_gm
    if not (last.actor and last.is_callers(session)):
        then.caller = replace(session.caller, user=redo.author, name=redo.author_name)
        then.gms = (redo.author,) if redo.by_gm else ()
    _grant(scene, redo.granted)
    await _perform(then, scene, redo)
    _grant(scene, ())
    for event in entry.record.events:
        if isinstance(event, Narrated) and event.kind == "say":
            scene.emit(event)

    encounter, record = session.finish(scene)
    overtaken = [passed.entry for passed in last.passed]
    redo = changed(redo, amends=entry.number, overtakes=tuple(each.number for each in overtaken))
    old = entry.record.feed
    told = with_result(old, record.events, encounter)
    feed = changed(told, new_hints=old.new_hints + told.new_hints) if old.post else None
    fixed = await session.push(encounter, changed(record, redo=redo), feed, entry.round)
    await set_statuses(session, [entry, *overtaken], "amended")
    reply = answer(session, fixed)
    reply.data = _data(redo.command, record.events)
    replayed = await play_again(session, last.passed)
    if (await session.feed()).post != fixed.record.feed.post and (
        card := entry_card(session, fixed)
    ):
        # Its post is further up the channel, where the change would be missed.
        reply.private.insert(0, replace(card, in_post=False))
    return with_recaps(session, replayed, reply)


def _grant(scene: Scene, granted: tuple[tuple[int, str], ...]) -> None:
    for c in list(scene.combatants.values()):
        kinds = tuple(k for whose, what in granted if whose == c.id for k in what.split(" or "))
        if kinds != c.counts_bonuses_vs:
            scene.put(changed(c, counts_bonuses_vs=kinds))


async def _perform(then: Session, scene: Scene, redo: Redo) -> None:
    if redo.fellows:
        group = [
            PlannedAttack(
                then.combatant(str(options["by"])),
                command,
                options,
                then.combatants(str(options["target"])),
                str(options.get("weapon", "")),
            )
            for command, options in ((redo.command, redo.options), *redo.fellows)
        ]
        roll_together(then, scene, group, share_out=False)
        return
    options: dict[str, object] = dict(redo.options)
    kind = then.services.commands[redo.command].request
    hits = options.pop("hits", "") if issubclass(kind, FullAttack | CalledShot) else ""
    match request := kind.of(options):
        case FullAttack() | CalledShot():
            await bring_character(then, request)
            perform(then, scene, request, str(hits))
        case spells.Cast() | spells.UseAbility():
            await spells.perform(then, scene, request)
        case Check():
            roll_check(then, scene, request)
        case Damage():
            deal(then, scene, request)


def _data(command: str, events: tuple[Event, ...]) -> dict[str, object]:
    if command == Check.command:
        return check_data(events)
    if command == Damage.command:
        return damage_data(events)
    if command in (spells.Cast.command, spells.UseAbility.command):
        return spells.data_of(events)
    return {"damage": hp_dealt(events)}
