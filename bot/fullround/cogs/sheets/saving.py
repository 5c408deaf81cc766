"""Saving imported sheets. Thousands take several transactions, so that other tables can write."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from fullround.application.sheet_updates import updated
from fullround.storage.codec import Damaged
from fullround.storage.faults import Fault
from fullround.storage.journal import Journal, Work
from fullround.storage.models import Place, SheetCollection
from fullround.storage.saved_sheets import SavedSheets
from fullround_rules.creatures.sheet import Sheet
from fullround_rules.errors import NotAllowed, Refusal

MAX_SAVED: dict[SheetCollection, int] = {"character": 200, "bestiary": 5_000}
AT_ONCE = 25

Drafting = Callable[[Place, Work[list[str]]], Awaitable[list[str]]]


def check_room(collection: SheetCollection, saved: Iterable[str], more: Sequence[Sheet]) -> None:
    names = {name.casefold() for name in (*saved, *(sheet.name for sheet in more))}
    if len(names) > MAX_SAVED[collection]:
        raise Refusal(f"That would pass the limit of {MAX_SAVED[collection]:,} saved sheets.")


async def save_imported(
    saved: SavedSheets, user: int, collection: SheetCollection, sheets: Sequence[Sheet]
) -> list[str]:
    """Returns the names of those that replaced an earlier one."""
    names = await saved.names(user, collection)
    check_room(collection, names, sheets)
    before, replaced, new = set(map(str.casefold, names)), [], []
    for sheet in sheets:
        if sheet.name.casefold() in before:
            replaced.append(sheet.name)
            with suppress(Damaged):
                sheet = updated(await saved.one(user, collection, sheet.name), sheet)
        new.append(sheet)
    # All at the end, since a draft is slow to read what it has written.
    await saved.save(user, collection, new)
    return replaced


async def save_in_parts(
    drafting: Drafting,
    place: Place,
    user: int,
    collection: SheetCollection,
    sheets: Sequence[Sheet],
) -> list[str]:
    async def save(part: Sequence[Sheet], journal: Journal) -> list[str]:
        return await save_imported(journal.saved_sheets, user, collection, part)

    replaced = []
    for done in range(0, len(sheets), AT_ONCE):
        try:
            replaced += await drafting(place, partial(save, sheets[done : done + AT_ONCE]))
        except Refusal as refusal:
            cause = (
                f"My database {refusal.cause}." if isinstance(refusal, Fault) else refusal.reason
            )
            raise NotAllowed(
                f"{cause} The first {done:,} of {len(sheets):,} are saved. It is safe to import "
                "the same file again."
            ) from refusal
    return replaced
