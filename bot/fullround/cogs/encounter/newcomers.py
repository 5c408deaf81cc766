"""A newcomer's sheet: from a paste, from a file of sheets, or from the numbers given."""

from fullround.cogs.encounter.requests import NUMBERS, Add, Join
from fullround.cogs.sheets.cards import conversion_line, reading_lines
from fullround.cogs.sheets.fields import read_cr, read_threshold, with_field, with_max_hp
from fullround.cogs.sheets.lookup import known_sheet, ready_made_foe
from fullround.cogs.sheets.sheet_request import (
    heroes,
    meant_by,
)
from fullround.core.names import near, usable_name
from fullround.core.session import Session
from fullround.storage.models import SheetCollection
from fullround_rules.engine.foes.improvised import improvised
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Rules
from fullround_rules.readers.statblock import ParsedSheet
from fullround_rules.records import changed


class NotOnFile(Refusal):
    """No sheet has the name."""


async def saved_sheet(
    session: Session, collection: SheetCollection, name: str, exactly: bool
) -> ParsedSheet | None:
    """`exactly` is set when the request could describe a new creature, so a prefix won't match."""
    known, names = await known_sheet(session, collection, name, exactly)
    if known or exactly:
        return known
    reason = f"Nothing saved is called “{name}”.{near(name, names)}"
    if collection == "bestiary":
        raise NotOnFile(reason)
    raise Refusal(
        f"{reason} For someone new, give "
        f"ac, hp{' and hd' if session.encounter.rules.on('threshold') else ''}, or a stat block.",
        Join.example,
    )


async def newcomers(
    session: Session, request: Add | Join, collection: SheetCollection
) -> list[ParsedSheet]:
    readings = list(request.readings)
    if readings and request.name:
        readings = meant_by(request.name, readings)[:1]
    elif collection == "character" and readings:
        readings = heroes(readings)
    elif not readings:
        assert request.name
        complete = request.hp is not None and (request.ac is not None or bool(request.threshold))
        cr = request.cr if isinstance(request, Add) and not complete else None
        known = await saved_sheet(session, collection, request.name, exactly=complete or bool(cr))
        if cr and not known:
            book = await ready_made_foe(session, request.name, exactly=True)
            known = ParsedSheet(book or improvised(usable_name(request.name), read_cr(cr)))
        readings = [known or ParsedSheet(_by_hand(session, request, request.name))]
    rules = session.encounter.rules
    return [
        changed(
            each,
            sheet=_with_numbers(each.sheet, request, rules),
            doubts=tuple(d for d in each.doubts if getattr(request, d.field, None) is None),
        )
        for each in readings
    ]


def _by_hand(session: Session, request: Add | Join, name: str) -> Sheet:
    if session.encounter.rules.on("threshold") and request.hd is None and not request.threshold:
        raise Refusal(
            "The threshold is worked out from Hit Dice, so give hd, or give the threshold itself.",
            request.example,
        )
    # An innate AC is half of a full one.
    ac = 2 * read_threshold(request.threshold)[1] if request.threshold else 10
    return Sheet(usable_name(name), ac, ac, ac, hp=1, assumed=("touch", "flat_footed", *SAVES))


def _with_numbers(sheet: Sheet, request: Add | Join, rules: Rules) -> Sheet:
    for field in NUMBERS:
        if (value := getattr(request, field)) is not None:
            sheet = with_field(sheet, field, str(value))
    return with_max_hp(sheet, request.hp, rules) if request.threshold and request.hp else sheet


def explained(scene: Scene, readings: list[ParsedSheet], pasted: bool) -> list[str]:
    lines = []
    for reading in readings:
        lines.append(conversion_line(reading.sheet, scene.book))
        lines += reading_lines(reading, scene.book, brief=not pasted or len(readings) > 3)
    return lines


def carried(request: Add | Join) -> dict[str, object]:
    """A form can carry only the few options that fit in its id."""
    if any(getattr(request, field) is not None for field in NUMBERS):
        raise Refusal("Those numbers need a name, or a stat block to go with.", request.example)
    return request.model_dump(exclude_defaults=True)
