"""Finding a sheet by name: the caller's own, one at the table, the library's, or a starter."""

from fullround.cogs.attacks.weapons import routines_by_name
from fullround.cogs.sheets.prepared import labels
from fullround.core.autocomplete import Typing
from fullround.core.library_names import library_names, one_spelling
from fullround.core.names import find_name, folded, matching
from fullround.core.session import Session
from fullround.storage.models import SheetCollection
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.statblock import ParsedSheet
from fullround_rules.records import changed
from fullround_rules.starters import STARTERS

_STARTERS = {sheet.name: sheet for sheet in STARTERS}
_MOST_SHEETS = 10
"""Whose weapons are offered before a name is given."""


async def _library_or_starter(session: Session, name: str, shared: list[str]) -> ParsedSheet:
    found = await session.journal.library.load(folded(name)) if name in shared else None
    return ParsedSheet(*found) if found else ParsedSheet(_STARTERS[name])


def _at_the_table(session: Session, collection: SheetCollection) -> dict[str, Sheet]:
    """A player's own characters, to update; or for the GM, foes to bring in more of."""
    owner = session.caller.user if collection == "character" else None
    present = [c for c in session.visible if c.owner == owner and session.owns(c)]
    return {c.name if owner else c.sheet.name: c.own_sheet for c in present}


def _matching(name: str, names: list[str], exactly: bool) -> list[str]:
    found = matching(name, list(dict.fromkeys(names)))
    return [each for each in found if not exactly or folded(each) == folded(name)]


async def known_sheet(
    session: Session, collection: SheetCollection, name: str, exactly: bool
) -> tuple[ParsedSheet | None, list[str]]:
    """The sheet, and the names that were tried. `exactly` is for a creature that may be new."""
    saved_sheets, owner = session.journal.saved_sheets, session.caller.user
    own = await saved_sheets.names(owner, collection)
    here = {} if exactly and collection == "bestiary" else _at_the_table(session, collection)
    wants_a_foe = collection == "bestiary" and not exactly
    shared = await library_names(session, name) if wants_a_foe else []
    names = list(dict.fromkeys([*own, *here, *shared, *(_STARTERS if wants_a_foe else ())]))
    if not (found := _matching(name, names, exactly)):
        return None, names
    nearest = [n for n in found if n in own] or [n for n in found if n in here] or found
    chosen = find_name(name, one_spelling(nearest), "")
    if chosen in own:
        return ParsedSheet(await saved_sheets.one(owner, collection, chosen)), names
    if chosen in here:
        return ParsedSheet(changed(here[chosen], name=chosen)), names
    return await _library_or_starter(session, chosen, shared), names


async def ready_made_foe(session: Session, name: str, exactly: bool) -> Sheet | None:
    """From the library or the starters, unless one of the caller's own is meant."""
    own = await session.journal.saved_sheets.names(session.caller.user, "bestiary")
    shared = await library_names(session, name)
    found = _matching(name, [*own, *shared, *_STARTERS], exactly)
    if not found or set(found) & set(own):
        return None
    chosen = find_name(name, one_spelling(found), "")
    return (await _library_or_starter(session, chosen, shared)).sheet


async def suggest_characters(session: Session, _: Typing) -> list[str]:
    return await session.journal.saved_sheets.names(session.caller.user, "character")


async def suggest_foes(session: Session, typing: Typing) -> list[str]:
    here = [c.sheet.name for c in session.visible if c.owner is None and session.is_gm]
    saved = await session.journal.saved_sheets.names(session.caller.user, "bestiary")
    return [*here, *saved, *_STARTERS, *await library_names(session, typing.text)]


async def suggest_foes_and_encounters(session: Session, typing: Typing) -> list[str]:
    return [*await labels(session), *await suggest_foes(session, typing)]


async def suggest_saved_weapons(session: Session, typing: Typing) -> list[str]:
    saved, user, name = session.journal.saved_sheets, session.caller.user, typing.given("name")
    stored = await saved.stored(user, "character", [name] if name else None)
    stored += await saved.stored(user, "bestiary", [name]) if name else []
    return [weapon for each in stored[:_MOST_SHEETS] for weapon in routines_by_name(each.decoded())]
