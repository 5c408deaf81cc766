"""/encounter add."""

import re
from collections import Counter
from collections.abc import Iterator

from fullround.cogs.encounter.arrivals import announce
from fullround.cogs.encounter.foes_form import AddFoes, foes_form
from fullround.cogs.encounter.newcomers import NotOnFile, carried, explained, newcomers
from fullround.cogs.encounter.requests import NUMBERS, Add
from fullround.cogs.encounter.unknown_foe import offers
from fullround.cogs.sheets.doubt_form import ask_about, is_unsure
from fullround.cogs.sheets.fields import read_cr
from fullround.cogs.sheets.importing.doubts import settled
from fullround.cogs.sheets.paste_form import asking, carrying
from fullround.cogs.sheets.prepared import prepared_names
from fullround.core.names import find_name, matching, usable_name
from fullround.core.numbering import numbered
from fullround.core.session import Session
from fullround.presentation.reply import Reply
from fullround.presentation.text import escape, listed
from fullround_rules.engine.encounter import roster
from fullround_rules.engine.foes.templates import TEMPLATES, left_as_printed, with_templates
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.records import changed

_NAMELESS = "Creature"
_FILLER = ("and", "simple", "creature", "template", "templates")


def _as_asked(sheet: Sheet, request: Add, edition: str) -> Sheet:
    """A copy of a foe that is here already has its templates, and does not gain them twice."""
    sheet = changed(sheet, cr=read_cr(request.cr)) if request.cr else sheet
    typed = re.findall(r"(?:half-)?[^\W\d]+", (request.template or "").lower())
    words = [word for word in typed if word not in _FILLER] or typed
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
            return asking(request, foes_form(AddFoes(carrying(carried(request)))))
        request = request.model_copy(update={"name": _NAMELESS})
    try:
        found, scene = await newcomers(session, request, "bestiary"), session.scene()
    except NotOnFile as refusal:
        options = request.model_dump(exclude_defaults=True, exclude={"name"})
        if not options.keys().isdisjoint(NUMBERS):
            raise Refusal(f"{refusal.reason} For someone new, give ac, hp and hd, or cr.") from None
        name = usable_name(request.name or "")
        return offers(refusal.reason, name, options, matching(name, await prepared_names(session)))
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
    lines = explained(scene, readings, request.has_files_to_read)
    lines += dict.fromkeys(line for each in readings for line in _how_made(each.sheet, request))
    if request.unseen:
        in_order = " They keep their numbers, so reveal them in order." * (request.count > 1)
        lines.append(f"Unseen until `/encounter reveal`.{in_order}")
    return await announce(session, scene, lines, became_gm)
