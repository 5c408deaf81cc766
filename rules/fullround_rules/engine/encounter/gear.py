"""What is left of a creature's gear, at a table and on its saved sheet."""

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import MAX_GEAR, Item
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant
from fullround_rules.readers.statblock.items import gathered
from fullround_rules.records import changed


def unspent(sheet: Sheet) -> Sheet:
    if not any(item.spent for item in sheet.gear):
        return sheet
    return changed(sheet, gear=tuple(changed(item, spent=0) for item in sheet.gear))


def as_saved(c: Combatant) -> Sheet:
    """The sheet, with what has been used up marked on it."""
    spent = dict(c.charges_spent)
    gear = tuple(changed(item, spent=spent.get(item.pool, 0)) for item in c.sheet.gear)
    return changed(c.own_sheet, gear=gear)


def still_spent(old: Sheet, new: Sheet) -> Sheet:
    """An item stays as spent as it was, unless the new sheet gives another count of it."""
    spent = {(item.name, item.count): item.spent for item in old.gear}
    gear = (changed(i, spent=spent.get((i.name, i.count), i.spent)) for i in new.gear)
    return changed(new, gear=tuple(gear))


def carrying(c: Combatant, sheet: Sheet) -> Combatant:
    """Give the combatant a sheet, and take over the counting of what that marks as spent."""
    pools = {item.pool for item in (*c.sheet.gear, *sheet.gear)}
    if not pools:
        return changed(c, sheet=sheet)
    others = (each for each in c.charges_spent if each[0] not in pools)
    spent = ((item.pool, item.spent) for item in sheet.gear if item.spent)
    return changed(c, sheet=unspent(sheet), charges_spent=(*others, *spent))


def left_of(c: Combatant) -> tuple[Item, ...]:
    gear = (item for item in as_saved(c).gear if item.count > item.spent)
    return tuple(changed(item, count=item.count - item.spent, spent=0) for item in gear)


def restocked(c: Combatant, more: tuple[Item, ...]) -> tuple[Item, ...]:
    """The gear with these added. Items of other kinds keep their counts, and stay spent."""
    gear = {item.name: item for item in as_saved(c).gear}
    for item in more:
        alike = (each for each in gear.values() if each.name.partition(" (")[0] == item.name)
        before = [changed(each, count=each.count - each.spent, spent=0) for each in alike]
        for each in gathered([*(each for each in before if each.count), item]):
            if each not in before:
                gear[each.name] = each
    if len(gear) > MAX_GEAR:
        raise Refusal(f"{c.name} can carry {MAX_GEAR} kinds of item, the limit.")
    return tuple(gear.values())
