"""Saving imported sheets. Thousands take several transactions, so that other tables can write."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from fullround.core.session import Session
from fullround.storage.codec import Damaged
from fullround.storage.faults import Fault
from fullround.storage.models import SheetCollection
from fullround.storage.saved_sheets import SavedSheets
from fullround_rules.engine.encounter.gear import still_spent
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.records import changed

MAX_SAVED: dict[SheetCollection, int] = {"character": 200, "bestiary": 5_000}
AT_ONCE = 25


# No file from elsewhere holds these.
_SET_AT_THE_TABLE = ("actions", "a20_techniques", "pronouns", "epithet", "portrait", "gear")


def updated(old: Sheet, new: Sheet) -> Sheet:
    """The newer sheet, with what only the older one can have."""
    kept = {field: getattr(old, field) for field in _SET_AT_THE_TABLE if not getattr(new, field)}
    return still_spent(old, changed(new, **kept))


def check_room(collection: SheetCollection, saved: Iterable[str], more: Sequence[Sheet]) -> None:
    names = {name.casefold() for name in (*saved, *(sheet.name for sheet in more))}
    if len(names) > MAX_SAVED[collection]:
        raise Refusal(f"That would pass the limit of {MAX_SAVED[collection]:,} saved sheets.")


async def save_imported(
    saved: SavedSheets, user: int, collection: SheetCollection, sheets: Sequence[Sheet]
) -> list[str]:
    """Returns the names of the sheets that replaced an earlier one."""
    check_room(collection, await saved.names(user, collection), sheets)
    stored = await saved.stored(user, collection, [sheet.name for sheet in sheets])
    earlier, replaced, new = {each.name.casefold(): each for each in stored}, [], []
    for sheet in sheets:
        if old := earlier.get(sheet.name.casefold()):
            replaced.append(sheet.name)
            with suppress(Damaged):
                sheet = updated(old.decoded(), sheet)
        new.append(sheet)
    await saved.save(user, collection, new)
    return replaced


async def save_in_parts(
    session: Session, collection: SheetCollection, sheets: Sequence[Sheet]
) -> list[str]:
    """After the command's own transaction."""
    caller, replaced = session.caller, []
    for done in range(0, len(sheets), AT_ONCE):
        try:
            async with session.services.database.writing(caller.place) as journal:
                part = sheets[done : done + AT_ONCE]
                replaced += await save_imported(journal.saved_sheets, caller.user, collection, part)
        except Refusal as refusal:
            cause = (
                f"My database {refusal.cause}." if isinstance(refusal, Fault) else refusal.reason
            )
            raise NotAllowed(
                f"{cause} The first {done:,} of {len(sheets):,} are saved. It is safe to import "
                "the same file again."
            ) from refusal
    return replaced
