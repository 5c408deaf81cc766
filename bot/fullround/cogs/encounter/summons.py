"""/encounter summon."""

from typing import Annotated

from fullround.cogs.encounter.newcomers import saved_sheet
from fullround.cogs.sheets.importing.doubts import settled
from fullround.cogs.sheets.sheet_request import Attached, SheetRequest, Statblock
from fullround.core.names import usable_name
from fullround.core.numbering import numbered
from fullround.core.replies import answer
from fullround.core.request import By, Suggest, number, text
from fullround.core.session import Session
from fullround.presentation.reply import Reply
from fullround.presentation.text import counted, escape
from fullround_rules.engine.encounter import roster
from fullround_rules.engine.encounter.summoning import MAX_SUMMONED, check_room
from fullround_rules.engine.stats.scores import number_of
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.records import changed


class Summon(SheetRequest):
    """Summon creatures that act on your turn and leave on time"""

    command = "encounter summon"
    example = "/encounter summon name:Briar Hound rounds:5"

    name: Annotated[str | None, text("A saved foe, or a starter", MAX_NAME), Suggest("foe")] = None
    count: Annotated[int, number("How many", 1, MAX_SUMMONED)] = 1
    rounds: Annotated[int | None, number("Default: your caster level", 1)] = None
    statblock: Statblock = None
    file: Attached = None
    by: By = None


async def summon(session: Session, request: Summon) -> Reply:
    summoner, scene = session.actor(request.by), session.scene()
    if len(request.readings) > 1:
        raise Refusal("That holds several creatures. Summon one kind at a time.")
    if request.readings:
        sheet = settled(request.readings)[0].sheet
        sheet = changed(sheet, name=usable_name(request.name or sheet.name))
    elif not request.name or not (
        saved := await saved_sheet(session, "bestiary", request.name, False)
    ):
        raise Refusal("Give a saved foe's name, or a stat block.", request.example)
    else:
        sheet = saved.sheet
    if summoner.down:
        scene.limit(f"{summoner.name} is {summoner.state} and can't act.")
    check_room(scene, summoner, request.count)
    rounds = request.rounds or number_of(summoner, "CL", scene.book.edition)
    names = numbered(scene, sheet.name, request.count, False)
    for name in names:
        roster.summon(
            scene, summoner, changed(roster.fresh(scene.book, sheet, 0), name=name), rounds
        )
    advice = f"Here for {counted(rounds, 'round')}. Act as {escape(names[0])} with `by:`."
    return answer(session, await session.record(scene), [advice])
