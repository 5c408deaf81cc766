"""Saving the foes at a table as a prepared encounter, and loading one."""

import re
from typing import Annotated

from fullround.cogs.encounter.arrivals import announce
from fullround.cogs.sheets.prepared import prepared_names, store, summary
from fullround.cogs.sheets.prepared_files import MAX_PREPARED_NAME, MAX_SCENE, prepared_files
from fullround.cogs.turns.scenes import scene_of
from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.forms import opening
from fullround.core.names import find_name, folded, usable_name
from fullround.core.numbering import numbered
from fullround.core.request import Press, Request, Suggest, text
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, PreparedTap, key_of
from fullround.presentation.reply import (
    MAX_CHOICES,
    MAX_ROWS,
    Button,
    Card,
    Choice,
    Form,
    Menu,
    Question,
    Reply,
)
from fullround.presentation.text import one_page
from fullround.storage.codec import Damaged
from fullround.storage.models import Prepared
from fullround_rules.engine.encounter.prepared import packed_up, unpack
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_NONE_YET = "You have no prepared encounter yet. Add foes in any channel, then save them."


class Save(Request):
    """Save the foes here, with their groups and effects, to load another day"""

    command = "encounter save"
    example = "/encounter save name:Ambush"
    gm_only = True

    name: Annotated[str, text("Only you see it", MAX_PREPARED_NAME), Suggest("prepared")]
    scene: Annotated[
        str | None, text("Where it is, for the recaps: the rope bridge", MAX_SCENE)
    ] = None


class Load(Request):
    """Bring in the foes of an encounter that you saved"""

    command = "encounter load"
    example = "/encounter load name:Ambush"

    name: Annotated[
        str | None, text("Default: choose from a list", MAX_PREPARED_NAME), Suggest("prepared")
    ] = None


async def save(session: Session, request: Save) -> Reply:
    if not (foes := packed_up(session.encounter)):
        raise Refusal("There are no foes here to save. Add them first.", "/encounter add")
    name = usable_name(request.name)
    earlier = await _earlier(session, name)
    scene = request.scene or await scene_of(session) or (earlier.scene if earlier else None)
    new = Prepared(name, foes, scene)
    await store(session, [new])
    lines = summary(new, session.encounter)
    lines[0] = f"💾 Saved {lines[0]}"
    if session.encounter.round:
        lines.append("They are saved unhurt, with their buffs and nothing spent.")
    if earlier:
        lines.append("It replaces the one in this file, which `/bestiary import` brings back.")
    files = tuple(prepared_files([earlier] if earlier else []))
    return Reply(private=[Card(one_page(lines), "gm", files=files)])


async def _earlier(session: Session, name: str) -> Prepared | None:
    same = (each for each in await prepared_names(session) if each.casefold() == name.casefold())
    try:
        saved, old = session.journal.saved_sheets, next(same, None)
        return await saved.prepared(session.caller.user, old) if old else None
    except Damaged:
        return None


async def load(session: Session, request: Load) -> Reply:
    became_gm, names = session.claim_gm("load an encounter"), await prepared_names(session)
    if not request.name:
        return Reply(private=[_panel(session, names)])
    if not names:
        raise Refusal(_NONE_YET, Save.example)
    name = find_name(request.name, names, "You have no prepared encounter called")
    saved = await session.journal.saved_sheets.prepared(session.caller.user, name)
    scene = session.scene()

    def name_for(foe: Combatant) -> str:
        if all(folded(other.name) != folded(foe.name) for other in scene.in_order()):
            return foe.name
        return numbered(scene, re.sub(r" [0-9]+$", "", foe.name), 1, foe.unseen)[0]

    unpack(scene, [changed(foe, prepared_in=key_of(name)) for foe in saved.foes], name_for)
    lines = summary(saved, session.encounter, challenge=False)
    return await announce(session, scene, lines, became_gm)


def _panel(session: Session, names: list[str]) -> Card:
    choices = [Choice(name, key_of(name)) for name in names]
    pages = [choices[at : at + MAX_CHOICES] for at in range(0, len(choices), MAX_CHOICES)]
    menus = (
        Menu(
            f"Load {page[0].label[:20]} to {page[-1].label[:20]}…" if pages[1:] else "Load one…",
            PreparedTap("load", n),
            tuple(page),
        )
        for n, page in enumerate(pages[: MAX_ROWS - 1])
    )
    saving = (Button("Save the foes here", PreparedTap("save")),)
    return Card(
        "**Your prepared encounters**" if names else _NONE_YET,
        "gm",
        buttons=saving * bool(packed_up(session.encounter)),
        menus=tuple(menus),
        plain=True,
    )


async def on_tap(session: Session, tap: PreparedTap, press: Press) -> Reply | Later:
    if tap.step == "open":
        return await run_command(session, Load.command)
    if tap.step == "load":
        names = {key_of(name): name for name in await prepared_names(session)}
        if press.value not in names:
            raise Refusal(f"{STALE} That encounter is no longer saved.")
        return closing(await run_command(session, Load.command, name=names[press.value]))
    if press.answers:
        given = {key: press.answers.get(key, "").strip() or None for key in ("name", "scene")}
        return await run_command(session, Save.command, **given)
    session.require_gm("save an encounter")
    questions = (
        Question("name", "Name", "Only you see it", required=True, longest=MAX_PREPARED_NAME),
        Question("scene", "Where it is, for the recaps", "the rope bridge", longest=MAX_SCENE),
    )
    return opening(Form("Save this encounter", tap, questions))
