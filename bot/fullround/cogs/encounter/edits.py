"""Changing a combatant's numbers, and showing them to the players."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from fullround.cogs.sheets.fields import (
    CHOICES,
    SHEET_FIELDS,
    field_named,
    leaves_ac_alone,
    whole,
    with_field,
    with_max_hp,
)
from fullround.cogs.turns.commands import answer_with_turn
from fullround.core.autocomplete import Typing
from fullround.core.dispatch import require_switch
from fullround.core.names import folded, usable_name
from fullround.core.numbering import free_name
from fullround.core.replies import answer
from fullround.core.request import Request, Suggest, Targets, flag, text
from fullround.core.session import Later, Session
from fullround.presentation.board import status_line
from fullround.presentation.reply import Reply
from fullround.presentation.secrecy import SECRETS
from fullround.presentation.text import escape
from fullround_rules.engine.encounter.roster import with_sheet
from fullround_rules.engine.encounter.turns import reposition
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.vitals import dies_at, settled
from fullround_rules.engine.temporary_hp import with_temporary_hp
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.creatures.sheet import MAX_HP
from fullround_rules.model.events import Edited, Revealed, Vitals, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed
from fullround_rules.systems.threshold import keeps_full_hp, with_erosion


class Edit(Request):
    """Change any number or trait of someone in the encounter"""

    command = "encounter edit"
    example = "/encounter edit target:Ogre field:hp value:12"

    target: Targets
    field: Annotated[str, text("hp, threshold, ac, attacks, size, feats…"), Suggest("field")]
    value: Annotated[str, text("The new value", 2_000), Suggest("value")]


class Reveal(Request):
    """Show the players an unseen foe, or a foe's numbers"""

    command = "encounter reveal"
    example = "/encounter reveal name:Ogre field:ac"
    gm_only = True

    name: Targets
    field: Annotated[
        Literal["presence", "ac", "hp", "threshold", "stats", "all"] | None,
        flag("Default: the presence of an unseen foe, or else all its numbers"),
    ] = None
    hide: Annotated[bool, flag("Hide its revealed numbers again, or else the foe itself")] = False


def _base_hp(scene: Scene, c: Combatant, typed: str) -> Combatant:
    return with_sheet(scene.book, c, with_field(c.sheet, "hp", typed))


def _max_hp(scene: Scene, c: Combatant, typed: str) -> Combatant:
    if scene.book.rules.on("threshold"):
        return with_sheet(
            scene.book, c, with_max_hp(c.sheet, whole(typed, 1, MAX_HP), scene.book.rules)
        )
    return _base_hp(scene, c, typed)


def _raise_dead(scene: Scene, c: Combatant) -> None:
    if c.life == "dead" and not scene.by_gm:
        raise NotAllowed(f"{c.name} is dead: only the GM can bring back the dead.")


def _hp(scene: Scene, c: Combatant, typed: str) -> Combatant:
    if typed.startswith("+"):
        raise Refusal(
            "That sets HP outright, so give the total.", f"/heal target:{c.name} amount:3"
        )
    hp = whole(typed, -MAX_HP, MAX_HP)
    _raise_dead(scene, c)
    c = _max_hp(scene, c, typed) if hp > c.max_hp else c
    return settled(changed(c, hp=hp, life="alive"), scene.book)


def _max_threshold(scene: Scene, c: Combatant, typed: str) -> Combatant:
    return with_sheet(scene.book, c, changed(c.sheet, pool=whole(typed, 0, MAX_HP)))


def _threshold(scene: Scene, c: Combatant, typed: str) -> Combatant:
    """What is left; or as `38/7`, a full new threshold and innate AC."""
    if "/" in typed or typed.lower() == "auto":
        return with_sheet(scene.book, with_erosion(c, 0), with_field(c.sheet, "threshold", typed))
    left = whole(typed, 0, MAX_HP)
    c = _max_threshold(scene, c, typed) if left > (c.max_threshold or 0) else c
    return with_erosion(c, (c.max_threshold or 0) - left)


def _innate_ac(_: Scene, c: Combatant, typed: str) -> Combatant:
    innate = None if typed.lower() == "auto" else whole(typed)
    return changed(c, sheet=changed(c.sheet, innate_ac=innate))


def _name(scene: Scene, c: Combatant, typed: str) -> Combatant:
    name = usable_name(typed)
    if not scene.by_gm:
        free_name(scene, name)
    if any(folded(other.name) == folded(name) for other in scene.in_order() if other.id != c.id):
        raise Refusal(f"The name {name} is taken here.")
    return changed(c, name=name)


def _move(scene: Scene, targets: list[Combatant], count: int) -> None:
    """A whole group moves as one. A member that is moved alone leaves it."""
    moving = {target.id for target in targets}
    while moving:
        first = scene[min(moving)]
        block = [c for c in scene.in_order() if first.group and c.group == first.group]
        if not block or any(c.id not in moving and c.life != "dead" for c in block):
            block = [changed(first, group=None)]
        reposition(scene, [changed(c, at=count) for c in block])
        moving -= {c.id for c in block}


def _group(scene: Scene, c: Combatant, typed: str) -> Combatant:
    group = None if typed.lower() == "none" else usable_name(typed)
    reposition(scene, [changed(c, group=group, at=c.position.count if c.position else c.at)])
    return scene[c.id]


def _side(_: Scene, c: Combatant, typed: str) -> Combatant:
    if typed.lower() not in ("foe", "ally"):
        raise Refusal(f"A side is foe or ally, not “{typed}”.", "field:side value:ally")
    return changed(c, foe=typed.lower() == "foe")


def _state(scene: Scene, c: Combatant, typed: str) -> Combatant:
    if typed.lower() == "dead":
        return changed(c, life="dead")
    if typed.lower() not in ("stable", "dying") or c.hp >= 0:
        raise Refusal(
            "A state is dead, or below 0 HP stable or dying. Otherwise set hp.", "value:stable"
        )
    _raise_dead(scene, c)
    life: Literal["stable", "alive"] = "stable" if typed.lower() == "stable" else "alive"
    edited = settled(changed(c, life=life), scene.book)
    if edited.life == "dead":
        limit = dies_at(c, scene.book)
        if c.hp > limit:
            raise Refusal(f"{c.name} is dead of a wound or a lost score. Heal that first.")
        raise Refusal(
            f"{c.name} has {c.hp} HP and dies at {limit}, so raise the hit points first.",
            f"/encounter edit target:{c.name} field:hp value:{limit + 1}",
        )
    return edited


COMBATANT_FIELDS: dict[str, Callable[[Scene, Combatant, str], Combatant]] = {
    "hp": _hp,
    "max_hp": _max_hp,
    "threshold": _threshold,
    "max_threshold": _max_threshold,
    "innate_ac": _innate_ac,
    "base_hp": _base_hp,
    "temporary_hp": lambda _, c, typed: with_temporary_hp(c, whole(typed, 0)),
    "nonlethal": lambda _, c, typed: changed(c, nonlethal=whole(typed, 0)),
    "state": _state,
    "name": _name,
    "group": _group,
    "side": _side,
}
FIELDS = list(dict.fromkeys([*COMBATANT_FIELDS, "initiative", *SHEET_FIELDS]))


async def edit(session: Session, request: Edit) -> Reply | Later:
    targets = [session.require_owner(c, "edit them") for c in session.combatants(request.target)]
    field = field_named("initiative" if request.field == "at" else request.field, FIELDS)
    if field in ("threshold", "max_threshold", "innate_ac"):
        require_switch(session, "threshold", f"Editing {field}")
    if field in ("side", "group"):
        session.require_gm(f"change a {field}")
    scene = session.scene()
    if field == "initiative":
        _move(scene, targets, whole(request.value, -99, 999))
    # Foes that were added together share a sheet, which is slow to check when it is large.
    sheets = {id(c.sheet): c.sheet for c in targets}
    if field in SHEET_FIELDS and field not in COMBATANT_FIELDS:
        sheets = {key: with_field(sheet, field, request.value) for key, sheet in sheets.items()}
    for target_id in (target.id for target in targets):
        scene.watch(target_id)
        target = scene[target_id]
        if field in COMBATANT_FIELDS:
            scene.put(COMBATANT_FIELDS[field](scene, target, request.value))
        elif field in SHEET_FIELDS:
            scene.put(with_sheet(scene.book, target, sheets[id(target.sheet)]))
        scene.emit(Edited(Who.of(target), field, request.value))
    entry = await session.record(scene)
    edited = [c for c in session.encounter.combatants if c.id in {t.id for t in targets}]
    done = f"✏️ Set {escape(field)} to {escape(request.value)}."
    if any(leaves_ac_alone(c.sheet, field) for c in edited):
        done += " AC was given as a total, so it stays: edit `ac` too if it should move."
    rules = session.encounter.rules
    if rules.on("threshold") and not keeps_full_hp(rules) and field in ("hp", "max_hp"):
        before = {target.id: target.max_hp for target in targets}
        if any(c.max_hp != before[c.id] for c in edited):
            done += (
                "\n⚠️ That changed the maximum in converted hit points. For the total on the "
                "sheet, `/undo` and use `field:base_hp`."
            )
    lines = [done, *(status_line(c, session.viewer) for c in edited)]
    return answer_with_turn(session, entry, lines)


async def reveal(session: Session, request: Reveal) -> Reply:
    scene, hidden = session.scene(), []
    for target in session.combatants(request.name):
        wholly = not target.revealed if request.hide else target.unseen
        field = request.field or ("presence" if wholly else "all")
        named = set(SECRETS) if field == "all" else {field}
        known = set(target.revealed) - named if request.hide else set(target.revealed) | named
        if request.hide and field == "presence" and target.owner is not None:
            raise Refusal("A player's character can't be unseen.", "/effect add name:invisible")
        target = changed(
            target,
            revealed=tuple(secret for secret in SECRETS if secret in known),
            unseen=request.hide and (target.unseen or field == "presence"),
        )
        scene.put(target)
        if request.hide:
            what = "unseen" if field == "presence" else f"{field} hidden"
            hidden.append(f"{escape(target.name)}: {what.replace('all', 'numbers')}")
        else:
            ac = scene.book.armour_class(target.sheet).normal
            scene.emit(Revealed(Who.of(target), field, Vitals.of(target), ac))
    return answer(session, await session.record(scene), hidden)


async def suggest_values(session: Session, typing: Typing) -> Sequence[str]:
    choices = CHOICES | {"state": ("dead", "stable", "dying"), "side": ("foe", "ally")}
    return choices.get(typing.given("field") or "", ())
