"""Marking on saved characters the gear that has been used up at a table."""

from fullround.storage.codec import Damaged
from fullround.storage.saved_sheets import SavedSheets
from fullround_rules.engine.encounter.gear import as_saved, still_spent
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Encounter


async def _saved_character(saved: SavedSheets, owner: int, name: str) -> Sheet | None:
    try:
        return await saved.find(owner, "character", name)
    except Damaged:
        return None


async def with_gear_as_saved(saved: SavedSheets, owner: int, sheet: Sheet) -> Sheet:
    """Pasting a character again does not refill its potions."""
    known = await _saved_character(saved, owner, sheet.name) if sheet.gear else None
    return still_spent(known, sheet) if known else sheet


async def mark_spent(saved: SavedSheets, before: Encounter, after: Encounter) -> None:
    """It follows every change of state, so an undo gives a potion back there too."""
    carriers = (c for c in after.combatants if c.sheet.gear and c.summoner is None)
    # In order of owner, so that two channels take the owners' locks in the same order.
    for c in sorted(carriers, key=lambda c: c.owner or 0):
        was = before.find(c.id)
        if c.owner is None or was is None or was.charges_spent == c.charges_spent:
            continue
        sheet = await _saved_character(saved, c.owner, c.sheet.name)
        if sheet and (marked := still_spent(as_saved(c), sheet)) != sheet:
            await saved.save(c.owner, "character", [marked])
