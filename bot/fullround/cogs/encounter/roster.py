"""Adding foes, joining with a character, and leaving."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator

from fullround.cogs.encounter.arrivals import announce
from fullround.cogs.encounter.character_card import character_card, saving, with_card
from fullround.cogs.encounter.foes_form import AddFoes, foes_form
from fullround.cogs.encounter.unknown_foe import offers
from fullround.cogs.sheets.cards import conversion_line, reading_lines
from fullround.cogs.sheets.character_choice import ask_which
from fullround.cogs.sheets.doubt_form import ask_about, is_unsure
from fullround.cogs.sheets.fields import hit_dice, read_cr, read_threshold, with_field, with_max_hp
from fullround.cogs.sheets.importing.doubts import settled
from fullround.cogs.sheets.lookup import known_sheet, ready_made_foe
from fullround.cogs.sheets.paste_form import ask_for_paste, asking, carrying
from fullround.cogs.sheets.saving import updated
from fullround.cogs.sheets.sheet_request import (
    Attached,
    SheetRequest,
    Statblock,
    companions,
    heroes,
    meant_by,
)
from fullround.cogs.turns.commands import answer_with_turn
from fullround.core.names import find_name, near, usable_name
from fullround.core.numbering import free_name, numbered
from fullround.core.request import Request, Suggest, flag, number, text
from fullround.core.saved_gear import with_gear_as_saved
from fullround.core.session import Later, Session, then
from fullround.presentation.reply import Reply
from fullround.presentation.text import escape, listed
from fullround.storage.models import SheetCollection
from fullround_rules.engine.encounter import roster
from fullround_rules.engine.encounter.gear import as_saved
from fullround_rules.engine.encounter.turns import reposition
from fullround_rules.engine.foes.improvised import improvised
from fullround_rules.engine.foes.templates import TEMPLATES, left_as_printed, with_templates
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.shapes import leave_shape
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.creatures.sheet import MAX_HP, MAX_NAME, Sheet
from fullround_rules.model.events import Edited, Who
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import MAX_COMBATANTS
from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.readers.statblock import ParsedSheet
from fullround_rules.records import changed

_NUMBERS = (
    "ac",
    "touch",
    "flat_footed",
    "hd",
    "hp",
    "bab",
    "init",
    "saves",
    "attacks",
    "dr",
    "threshold",
)

_NAMELESS = "Creature"

Ac = Annotated[int | None, number("Armour class", -99, 999)]
Touch = Annotated[int | None, number("Touch AC. Default: its AC", -99, 999)]
FlatFooted = Annotated[int | None, number("Flat-footed AC. Default: its AC", -99, 999)]
Hp = Annotated[int | None, number("Hit points", 1, MAX_HP)]
Hd = Annotated[
    int | None, number("Hit Dice or level; 1 for a fraction", 1, 999), BeforeValidator(hit_dice)
]
Attacks = Annotated[str | None, text("2 claws +8 (1d6+4 plus grab), bite +8 (1d6+4)", 2_000)]
GivenThreshold = Annotated[
    str | None, text("Threshold and innate AC, as 38/7. hp then counts as converted")
]
Bab = Annotated[int | None, number("Base attack bonus", 0, 999)]
Init = Annotated[int | None, number("Initiative modifier", -99, 999)]
At = Annotated[int | None, number("A fixed initiative count, in place of a roll", -99, 999)]
Saves = Annotated[str | None, text("Fortitude, Reflex and Will, as +5/+2/+1")]
Dr = Annotated[str | None, text("Damage reduction, such as 5/magic")]


class Join(SheetRequest):
    """Join with your character: a saved one, a stat block, or a few numbers"""

    command = "encounter join"
    example = "/encounter join name:Brakka ac:18 hp:40 hd:5 attacks:longsword +9 (1d8+4/19-20)"

    name: Annotated[
        str | None, text("A saved character, or a new name", MAX_NAME), Suggest("character")
    ] = None
    ac: Ac = None
    hp: Hp = None
    hd: Hd = None
    attacks: Attacks = None
    bab: Bab = None
    saves: Saves = None
    init: Init = None
    at: At = None
    statblock: Statblock = None
    file: Attached = None
    threshold: GivenThreshold = None
    dr: Dr = None
    touch: Touch = None
    flat_footed: FlatFooted = None


class Add(SheetRequest):
    """Add a foe: a saved one, a stat block, or a few numbers. Alone, it opens a form"""

    command = "encounter add"
    example = "/encounter add name:Ogre ac:17 hp:30 hd:4 attacks:greatclub +7 (2d8+7)"

    name: Annotated[str | None, text("A saved foe, or a new name", MAX_NAME), Suggest("foe")] = None
    count: Annotated[int, number("How many; they are numbered", 1, MAX_COMBATANTS)] = 1
    statblock: Statblock = None
    file: Attached = None
    ac: Ac = None
    hp: Hp = None
    hd: Hd = None
    attacks: Attacks = None
    threshold: GivenThreshold = None
    bab: Bab = None
    saves: Saves = None
    init: Init = None
    at: At = None
    dr: Dr = None
    touch: Touch = None
    flat_footed: FlatFooted = None
    ally: Annotated[bool, flag("On the party's side")] = False
    unseen: Annotated[bool, flag("Hidden from players until you reveal it")] = False
    group: Annotated[bool, flag("They share one initiative and one turn")] = False
    template: Annotated[
        str | None, text("Simple templates, with commas: advanced, giant", 32), Suggest("template")
    ] = None
    cr: Annotated[
        str | None, text("Its CR. A foe with no other numbers is improvised from it", 10)
    ] = None


class Remove(Request):
    """Take someone out of the encounter"""

    command = "encounter remove"
    example = "/encounter remove name:Orc 2"

    name: Annotated[str, text("One name, or several with commas", 2_000), Suggest("targets")]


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


async def _readings(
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
    for field in _NUMBERS:
        if (value := getattr(request, field)) is not None:
            sheet = with_field(sheet, field, str(value))
    return with_max_hp(sheet, request.hp, rules) if request.threshold and request.hp else sheet


def _explained(scene: Scene, readings: list[ParsedSheet], pasted: bool) -> list[str]:
    lines = []
    for reading in readings:
        lines.append(conversion_line(reading.sheet, scene.book))
        lines += reading_lines(reading, scene.book, brief=not pasted or len(readings) > 3)
    return lines


def _carried(request: Add | Join) -> dict[str, object]:
    """A form can carry only the few options that fit in its id."""
    if any(getattr(request, field) is not None for field in _NUMBERS):
        raise Refusal("Those numbers need a name, or a stat block to go with.", request.example)
    return request.model_dump(exclude_defaults=True)


def _as_asked(sheet: Sheet, request: Add, edition: str) -> Sheet:
    """A copy of a foe that is here already has its templates, and does not gain them twice."""
    sheet = changed(sheet, cr=read_cr(request.cr)) if request.cr else sheet
    words = re.findall(r"[^\W\d]+", request.template or "")
    asked = Counter(find_name(word, TEMPLATES, "There is no template called") for word in words)
    return with_templates(sheet, list((asked - Counter(sheet.templates)).elements()), edition)


def _how_made(sheet: Sheet, request: Add) -> Iterator[str]:
    if sheet.improvised:
        attacks = escape(write_attacks(sheet.routines))
        yield f"🎭 Improvised from the usual numbers for its CR: {attacks}"
    elif request.cr and not (request.hp or request.has_files_to_read):
        yield "It has numbers of its own on file, so `cr` only sets its challenge and XP."
    if sheet.templates:
        left = listed([escape(each) for each in left_as_printed(sheet)], 6)
        yield f"Rebuilt as {listed(sheet.templates)}." + f" ✋ Not rebuilt: {left}." * bool(left)


async def add(session: Session, request: Add) -> Reply:
    became_gm = session.claim_gm("add foes")
    if not (request.name or request.has_files_to_read):
        if not request.cr:
            return asking(request, foes_form(AddFoes(carrying(_carried(request)))))
        request = request.model_copy(update={"name": _NAMELESS})
    try:
        found, scene = await _readings(session, request, "bestiary"), session.scene()
    except NotOnFile as refusal:
        options = request.model_dump(exclude_defaults=True, exclude={"name"})
        if not options.keys().isdisjoint(_NUMBERS):
            raise Refusal(f"{refusal.reason} For someone new, give ac, hp and hd, or cr.") from None
        return offers(refusal.reason, usable_name(request.name or ""), options)
    if is_unsure(found):
        return ask_about(session.caller, request, found[0])
    edition = scene.book.edition
    readings = [changed(r, sheet=_as_asked(r.sheet, request, edition)) for r in settled(found)]
    for sheet in (reading.sheet for reading in readings):
        for name in numbered(scene, sheet.name, request.count, request.unseen):
            foe = changed(
                roster.fresh(scene.book, sheet, 0),
                name=name,
                foe=not request.ally,
                unseen=request.unseen,
                at=request.at,
                group=sheet.name if request.group else None,
            )
            roster.join(scene, foe)
    lines = _explained(scene, readings, request.has_files_to_read)
    lines += dict.fromkeys(line for each in readings for line in _how_made(each.sheet, request))
    if request.unseen:
        in_order = " They keep their numbers, so reveal them in order." * (request.count > 1)
        lines.append(f"Unseen until `/encounter reveal`.{in_order}")
    return await announce(session, scene, lines, became_gm)


async def join(session: Session, request: Join, from_form: bool = False) -> Reply | Later:
    if not (request.name or request.has_files_to_read):
        saved = await session.journal.saved_sheets.names(session.caller.user, "character")
        if len(saved) != 1:
            return ask_for_paste(request, "Join with a stat block", _carried(request))
        request = request.model_copy(update={"name": saved[0]})
    readings, scene = await _readings(session, request, "character"), session.scene()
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
    lines = _explained(scene, readings, from_form or request.has_files_to_read)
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
