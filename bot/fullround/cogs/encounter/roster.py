"""Joining with a character, and leaving."""

from typing import Annotated

from fullround.cogs.encounter.character_card import character_card, saving, with_card
from fullround.cogs.encounter.newcomers import carried, explained, newcomers
from fullround.cogs.encounter.requests import Join
from fullround.cogs.sheets.character_choice import ask_which
from fullround.cogs.sheets.doubt_form import ask_about, is_unsure
from fullround.cogs.sheets.paste_form import ask_for_paste
from fullround.cogs.sheets.saving import updated
from fullround.cogs.sheets.sheet_request import (
    companions,
)
from fullround.cogs.turns.commands import answer_with_turn
from fullround.core.numbering import free_name
from fullround.core.request import Request, Suggest, text
from fullround.core.saved_gear import with_gear_as_saved
from fullround.core.session import Later, Session, then
from fullround.presentation.reply import Reply
from fullround.presentation.text import escape, listed
from fullround_rules.engine.encounter import roster
from fullround_rules.engine.encounter.gear import as_saved
from fullround_rules.engine.encounter.turns import reposition
from fullround_rules.engine.shapes import leave_shape
from fullround_rules.model.events import Edited, Who
from fullround_rules.records import changed


class Remove(Request):
    """Take someone out of the encounter"""

    command = "encounter remove"
    example = "/encounter remove name:Orc 2"

    name: Annotated[str, text("One name, or several with commas", 2_000), Suggest("targets")]


async def join(session: Session, request: Join, from_form: bool = False) -> Reply | Later:
    if not (request.name or request.has_files_to_read):
        saved = await session.journal.saved_sheets.names(session.caller.user, "character")
        if len(saved) != 1:
            return ask_for_paste(request, "Join with a stat block", carried(request))
        request = request.model_copy(update={"name": saved[0]})
    readings, scene = await newcomers(session, request, "character"), session.scene()
    if len(readings) > 1:
        return ask_which(session.caller, request)
    if is_unsure(readings, needs_name=True):
        return ask_about(session.caller, request, readings[0])
    sheet, user = readings[0].sheet, session.caller.user
    here = next((c for c in session.visible if c.name == sheet.name and c.owner == user), None)
    if here:
        # Joining again is how a character is corrected, or levels up.
        here = leave_shape(scene, here.id)
        known = updated(as_saved(here), sheet)
        scene.put(roster.with_sheet(scene.book, here, known))
        if request.at is not None:
            reposition(scene, [changed(scene[here.id], at=request.at)])
        scene.emit(Edited(Who.of(here), "sheet"))
    else:
        if not session.is_gm:
            free_name(scene, sheet.name)
        sheet = await with_gear_as_saved(session.journal.saved_sheets, user, sheet)
        roster.join(scene, changed(roster.fresh(scene.book, sheet, 0), owner=user, at=request.at))
    lines = explained(scene, readings, from_form or request.has_files_to_read)
    if others := [escape(each.sheet.name) for each in companions(readings[0], request.readings)]:
        lines.append(f"It also holds {listed(others, 10)}. Join again with `name:` to bring one.")
    if scene.book.rules.on("threshold") and not here:
        lines.append("Attacks must break your guard before they wound: `/help topic:threshold`.")
    joined = next(c for c in scene.in_order() if c.name == sheet.name and c.owner == user)
    entry, card = await session.record(scene), character_card(joined, lines)
    if from_form or request.has_files_to_read:
        card = await saving(session, card, joined, here.sheet if here else None)
    return then(answer_with_turn(session, entry, lines), lambda reply: with_card(reply, card))


async def remove(session: Session, request: Remove) -> Reply | Later:
    leaving = [session.require_owner(c, "remove them") for c in session.combatants(request.name)]
    scene = session.scene()
    roster.leave(scene, [combatant.id for combatant in leaving])
    return answer_with_turn(session, await session.record(scene))
