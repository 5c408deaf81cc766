"""/gear add and remove."""

from typing import Annotated

from fullround.cogs.spells.own_sheet import record_edit
from fullround.core.names import find_name
from fullround.core.request import By, Request, Suggest, number, text
from fullround.core.session import Session
from fullround.core.spell_names import unlabelled
from fullround.presentation.reply import Reply
from fullround.presentation.text import bold, escape, shortened
from fullround_rules.engine.encounter.gear import as_saved, carrying, left_of, restocked
from fullround_rules.model.creatures.printed_abilities import MAX_CHARGES, Item
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant
from fullround_rules.readers.statblock.items import EXAMPLE, parse_items
from fullround_rules.records import changed


class AddGear(Request):
    """Add potions, oils, wands, scrolls or alchemical items, for /use"""

    command = "gear add"
    example = EXAMPLE

    items: Annotated[
        str, text("potions of haste (2), wand of bless (CL 3, 20 charges), acid", 1_000)
    ]
    by: By = None


class RemoveGear(Request):
    """Take away an item that was sold, lost or handed over"""

    command = "gear remove"
    example = "/gear remove item:potion of haste count:1"

    item: Annotated[str, text("The item", 100), Suggest("item")]
    count: Annotated[int | None, number("How many. Default: all", 1, MAX_CHARGES)] = None
    by: By = None


async def _with_gear(
    session: Session, owner: Combatant, gear: tuple[Item, ...], news: str
) -> Reply:
    def edit(sheet: Sheet) -> Sheet:
        return changed(sheet, gear=gear)

    # A saved foe is the pattern for the next one, which arrives with all of its gear.
    on_saved = None if owner.owner is None else edit
    owner = carrying(owner, edit(owner.sheet))
    carried = ", ".join(f"{item.name} ({item.count})" for item in left_of(owner)) or "nothing"
    news += f" {bold(owner.name)} carries {shortened(escape(carried), 1_200)}."
    return await record_edit(session, session.scene(), owner, "gear", news, on_saved)


async def add_gear(session: Session, request: AddGear) -> Reply:
    owner = session.actor(request.by)
    return await _with_gear(session, owner, restocked(owner, parse_items(request.items)), "Added.")


async def remove_gear(session: Session, request: RemoveGear) -> Reply:
    owner = session.actor(request.by)
    gear = {item.name: item for item in as_saved(owner).gear}
    name = find_name(unlabelled(owner, request.item), gear, f"{owner.name} has no item called")
    item = gear[name]
    if request.count and request.count < item.count - item.spent:
        gear[name] = changed(item, spent=item.spent + request.count)
    else:
        del gear[name]
    return await _with_gear(session, owner, tuple(gear.values()), "Removed.")
