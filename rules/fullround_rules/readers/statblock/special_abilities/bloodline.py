"""A bloodrager's or a sorcerer's bloodline, which a block prints under its spells."""

import re

from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.records import changed

_BLOODLINE = re.compile(r"\bBloodline:? ((?!arcana|power|spell)[A-Za-z]{3,20})")


def with_bloodline(sheet: Sheet, text: str) -> Sheet:
    found = _BLOODLINE.search(text)
    if found and not sheet.level_in("bloodrager"):
        # The name says which spells an arcana with no bracket could change.
        specials = (
            changed(each, detail=each.detail or found[1].lower())
            if each.name == "bloodline arcana"
            else each
            for each in sheet.specials
        )
        return changed(sheet, specials=tuple(specials))
    if not found or any(each.name == "bloodline" for each in sheet.specials):
        return sheet
    bloodline = Special("bloodline", "quality", found[1].lower())
    return changed(sheet, specials=(*sheet.specials, bloodline))
