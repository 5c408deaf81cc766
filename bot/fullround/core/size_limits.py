"""Limits on what users bring into a channel, since each change saves all of it.

What play adds is bounded by the rules' own limits, so a channel that is full can still be played.
"""

from collections.abc import Callable

from fullround.storage.codec import sheet_size
from fullround_rules.errors import NotAllowed
from fullround_rules.model.state import Encounter

MAX_SHEETS_BYTES = 1_000_000
MAX_OWN_MODIFIERS = 5_000


def _sheets_size(encounter: Encounter) -> int:
    return sum(map(sheet_size, {c.sheet for c in encounter.combatants}))


def _own_modifiers(encounter: Encounter) -> int:
    return sum(len(effect.modifiers or ()) for c in encounter.combatants for effect in c.effects)


def _grew_past(
    limit: int, size: Callable[[Encounter], int], before: Encounter, after: Encounter
) -> bool:
    grown = size(after)
    return grown > limit and grown > size(before)


def check_growth(before: Encounter, after: Encounter) -> None:
    known = {id(c.sheet) for c in before.combatants}
    has_new_sheets = any(id(c.sheet) not in known for c in after.combatants)
    if has_new_sheets and _grew_past(MAX_SHEETS_BYTES, _sheets_size, before, after):
        raise NotAllowed(
            f"That would take this channel's sheets past {MAX_SHEETS_BYTES // 1_000:,} KB, "
            "the limit. Remove some combatants first."
        )
    if _grew_past(MAX_OWN_MODIFIERS, _own_modifiers, before, after):
        raise NotAllowed(
            f"That would take this channel past {MAX_OWN_MODIFIERS:,} modifiers of your own, "
            "the limit. Remove some effects first."
        )
