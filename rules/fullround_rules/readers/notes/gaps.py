"""A note may tell of one creature twice, and each telling fills the other's gaps."""

from typing import Any

from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.readers.statblock.parser import ParsedSheet
from fullround_rules.records import changed

# How each note on what was assumed opens, and the fields that it is about.
_GAPS = {
    "No size": ("size",),
    "No type": ("creature_type", "subtypes", "body"),
    "No initiative": ("init",),
    "No Hit Dice": ("hit_dice",),
    "No base attack": ("bab",),
    "No touch": ("touch",),
    "No flat-footed": ("flat_footed",),
    "No saves": SAVES,
    "No ability scores": ("abilities",),
    "No speed": ("speed",),
    "No attacks": ("routines",),
}
_EMPTY_IF_NOT_GIVEN = (
    *("cmb", "cmd", "grapple", "sr", "dr", "immunities", "resistances", "alignment"),
    *("feats", "skills", "spells", "specials"),
)


def _gaps(reading: ParsedSheet) -> set[str]:
    return {gap for gap in _GAPS for note in reading.assumed if note.startswith(gap)}


def fuller(one: ParsedSheet, other: ParsedSheet) -> ParsedSheet:
    """Whichever has fewer gaps, or else the first, with what only the other gives."""
    if len(_gaps(other)) < len(_gaps(one)):
        one, other = other, one
    closed = _gaps(one) - _gaps(other)
    fields = [field for gap in closed for field in _GAPS[gap]]
    fields += [field for field in _EMPTY_IF_NOT_GIVEN if getattr(one.sheet, field) in (None, ())]
    given: dict[str, Any] = {field: getattr(other.sheet, field) for field in fields}
    still = tuple(field for field in one.sheet.assumed if field not in given)
    return changed(
        one,
        sheet=changed(one.sheet, **given, assumed=still),
        assumed=tuple(note for note in one.assumed if not note.startswith(tuple(closed))),
        unread=tuple(dict.fromkeys(one.unread + other.unread * ("No attacks" in closed))),
    )
