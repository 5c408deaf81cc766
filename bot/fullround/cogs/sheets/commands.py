"""/character and /bestiary: the same seven commands over two collections of saved sheets."""

from collections.abc import Sequence
from functools import partial

from fullround.cogs.sheets import prepared
from fullround.cogs.sheets.cards import conversion_line, sheet_lines
from fullround.cogs.sheets.character_choice import ask_which
from fullround.cogs.sheets.doubt_form import ask_about, is_unsure
from fullround.cogs.sheets.exporting import export_reply, export_sheets
from fullround.cogs.sheets.fields import SHEET_FIELDS, field_named, with_field
from fullround.cogs.sheets.importing.doubts import settled
from fullround.cogs.sheets.importing.report import import_card
from fullround.cogs.sheets.lookup import ready_made_foe
from fullround.cogs.sheets.paste_form import ask_for_paste
from fullround.cogs.sheets.prepared_files import prepared_files
from fullround.cogs.sheets.requests import (
    Delete,
    Export,
    Import,
    InCollection,
    List,
    Set,
    SetWeapon,
    Show,
    for_collection,
)
from fullround.cogs.sheets.saving import AT_ONCE, check_room, save_imported, save_in_parts
from fullround.cogs.sheets.sheet_request import (
    heroes,
    meant_by,
    told_apart,
)
from fullround.cogs.sheets.weapons import with_weapon, without_weapon
from fullround.core.names import find_name, folded, usable_name
from fullround.core.request import (
    Progress,
    Request,
)
from fullround.core.session import Handler, Later, Session
from fullround.core.workers import workers
from fullround.presentation.reply import Card, File, Reply
from fullround.presentation.text import bold, counted, escape, listed, one_page
from fullround.storage.codec import StoredSheet
from fullround.storage.models import Prepared, SheetCollection, Shelf
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.derived_totals import blank_sheet
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.starters import STARTERS
from fullround_rules.systems import rulebook

_EXPORTED_A_SECOND = 1_000
_SHEETS_IN_AN_ENCOUNTER = 10


async def _names(session: Session, request: InCollection) -> list[str]:
    return await session.journal.saved_sheets.names(session.caller.user, request.collection)


async def _load(session: Session, request: InCollection) -> Sheet:
    names = await _names(session, request)
    if not names:
        raise Refusal("You have nothing saved there yet.", f"/{request.collection} {Set.example}")
    if request.name is None and len(names) > 1:
        raise Refusal(f"Say which: {listed(names, 10, 'or')}.", f"name:{names[0]}")
    name = find_name(request.name or names[0], names, "You have nothing saved as")
    return await session.journal.saved_sheets.one(session.caller.user, request.collection, name)


async def _encounter_named(session: Session, request: InCollection) -> Prepared | None:
    is_foe = request.collection == "bestiary"
    return await prepared.meant_among_foes(session, request.name) if is_foe else None


async def _save(session: Session, request: InCollection, sheets: list[Sheet]) -> None:
    check_room(request.collection, await _names(session, request), sheets)
    await session.journal.saved_sheets.save(session.caller.user, request.collection, sheets)
    await session.note()


def _sheet_reply(session: Session, sheet: Sheet, *after: str) -> Reply:
    rules = session.encounter.rules
    lines = [
        conversion_line(sheet, rulebook(rules)),
        *sheet_lines(sheet, rulebook(rules)),
        *after,
    ]
    told = one_page([*lines, *_join_again(session, [sheet])])
    return Reply(private=[Card(told, "gm", portrait=sheet.portrait)])


def _join_again(session: Session, sheets: list[Sheet]) -> list[str]:
    here = {c.name for c in session.visible if c.owner == session.caller.user}
    is_here = any(sheet.name in here for sheet in sheets)
    return ["`/encounter join` again to bring changes to this table."] * is_here


async def import_sheets(session: Session, request: Import) -> Reply | Later:
    if not request.has_files_to_read:
        # In a form's id, a comma separates options.
        name = request.name or ""
        carried = {"name": name} if name and "," not in name else {}
        return ask_for_paste(request, "Paste stat blocks", carried)
    if request.prepared:
        replaced = await prepared.store(session, request.prepared)
        names = listed([bold(each.name) for each in request.prepared], 20)
        told = f"Saved {names}, for `/encounter load`."
        told += f" Replaced: {escape(listed(replaced, 20))}." * bool(replaced)
        return Reply(private=[Card(told, "gm")])
    readings = meant_by(request.name, request.readings) if request.name else request.readings
    is_character = request.collection == "character"
    if is_character and readings[0].in_party and len(heroes(readings)) > 1:
        return ask_which(session.caller, request)
    if is_unsure(readings, needs_name=is_character):
        return ask_about(session.caller, request, readings[0])
    readings, journal, caller = told_apart(settled(readings)), session.journal, session.caller
    sheets, collection = [reading.sheet for reading in readings], request.collection
    book, advice = rulebook(session.encounter.rules), _join_again(session, sheets)
    await session.note()
    if len(sheets) <= AT_ONCE:
        replaced = await save_imported(journal.saved_sheets, caller.user, collection, sheets)
        return Reply(private=[import_card(readings, replaced, advice, book)])
    check_room(collection, await _names(session, request), sheets)

    async def in_parts(_: Progress) -> Reply:
        replaced = await save_in_parts(session, collection, sheets)
        return Reply(private=[import_card(readings, replaced, advice, book)])

    return in_parts


async def set_fields(session: Session, request: Set) -> Reply:
    if (request.field is None) != (request.value is None):
        raise Refusal("field and value go together.", "field:natural_armour value:2")
    typed = request.model_dump(exclude_none=True, exclude={"name", "field", "value"})
    changes = [*typed.items(), *([(request.field, request.value)] if request.field else [])]
    if not changes:
        raise Refusal("Give at least one thing to set.", request.example)
    names = await _names(session, request)
    # A prefix is not enough here, or Dan could never be made beside Daniel.
    if request.name and folded(request.name) not in map(folded, names):
        is_foe = request.collection == "bestiary"
        sheet = await ready_made_foe(session, request.name, exactly=True) if is_foe else None
        sheet, old = sheet or blank_sheet(usable_name(request.name)), None
    else:
        sheet = await _load(session, request)
        old = sheet.name
    for field, value in changes:
        sheet = with_field(sheet, field_named(field, list(SHEET_FIELDS)), str(value))
    if old and sheet.name != old:
        if sheet.name.casefold() in {name.casefold() for name in names if name != old}:
            raise Refusal(f"You already have a sheet called {sheet.name}.")
        await session.journal.saved_sheets.delete(session.caller.user, request.collection, [old])
    await _save(session, request, [sheet])
    unfinished = "hp" in sheet.from_parts and sheet.rolled_hp is None
    return _sheet_reply(session, sheet, *["⚠️ Give `rolled_hp:` or `hp:` next."] * unfinished)


async def set_weapon(session: Session, request: SetWeapon) -> Reply:
    sheet = await _load(session, request)
    if request.remove:
        sheet = without_weapon(sheet, request.weapon)
    else:
        bonuses = request.attack_bonus, request.damage_bonus
        sheet = with_weapon(sheet, request.weapon, request.damage, *bonuses, request.off_hand)
    await _save(session, request, [sheet])
    return _sheet_reply(session, sheet)


async def show(session: Session, request: Show) -> Reply:
    if encounter := await _encounter_named(session, request):
        return Reply(private=[Card(one_page(prepared.summary(encounter, session.encounter)), "gm")])
    name = request.name if request.collection == "bestiary" else None
    foe = await ready_made_foe(session, name, exactly=False) if name else None
    return _sheet_reply(session, foe or await _load(session, request))


async def list_sheets(session: Session, request: List) -> Reply:
    names = await _names(session, request)
    names = [name for name in names if folded(request.name or "") in folded(name)]
    lines = [f"**{counted(len(names), 'saved sheet')}**", *map(escape, names)]
    if request.collection == "bestiary":
        own = await prepared.prepared_names(session)
        if own := [name for name in own if folded(request.name or "") in folded(name)]:
            lines.insert(0, f"**Prepared encounters:** {escape(listed(own, 40))}")
        lines.insert(0, f"**Starter foes:** {escape(', '.join(sheet.name for sheet in STARTERS))}")
    return Reply(private=[Card(one_page(lines, "…and more: narrow it with `name:`."), "gm")])


async def export(session: Session, request: Export) -> Later:
    saved, user = session.journal.saved_sheets, session.caller.user
    one, encounters = await _encounter_named(session, request), []
    if one or (request.collection == "bestiary" and not request.name):
        encounters = await saved.stored(user, "encounter", [one.name] if one else None)
    names: list[str] | None = [] if one else None
    if not encounters and (request.name or not await _names(session, request)):
        names = [(await _load(session, request)).name]
    stored = await saved.stored(user, request.collection, names)
    sheets = len(stored) + _SHEETS_IN_AN_ENCOUNTER * len(encounters)
    job = partial(_exported, request.collection, stored, encounters)
    return lambda _: workers.run(job, sheets / _EXPORTED_A_SECOND)


def _exported(
    collection: str, sheets: Sequence[StoredSheet], encounters: Sequence[StoredSheet]
) -> Reply:
    cards = export_reply(collection, sheets).private if sheets else []
    return Reply(private=[*cards, *prepared.export_cards(encounters)])


async def delete(session: Session, request: Delete) -> Reply:
    if request.name is None:
        raise Refusal("Say which one to delete.", request.example)
    shelf: Shelf = request.collection
    if encounter := await _encounter_named(session, request):
        name, shelf, (file,) = encounter.name, "encounter", prepared_files([encounter])
    else:
        sheet = await _load(session, request)
        name, file = sheet.name, File("deleted.json", export_sheets([sheet]))
    await session.journal.saved_sheets.delete(session.caller.user, shelf, [name])
    await session.note()
    told = f"Deleted {bold(name)}. If that was a slip, import this file to have it back."
    return Reply(private=[Card(told, "gm", files=(file,))])


_COLLECTIONS: tuple[SheetCollection, ...] = ("character", "bestiary")
_HANDLERS: dict[type[InCollection], Handler] = {
    Import: import_sheets,
    Set: set_fields,
    SetWeapon: set_weapon,
    Show: show,
    List: list_sheets,
    Export: export,
    Delete: delete,
}
COMMANDS: dict[type[Request], Handler] = {
    for_collection(request, collection): handler
    for collection in _COLLECTIONS
    for request, handler in _HANDLERS.items()
}
