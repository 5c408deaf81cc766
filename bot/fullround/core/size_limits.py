"""The limit on a channel's bytes. Each change saves them all, so they decide what it costs."""

from fullround.storage.codec import state_size
from fullround_rules.combat.state import Encounter
from fullround_rules.errors import NotAllowed

MAX_STATE_BYTES = 1_000_000
_ORDINARY_GROWTH = 5_000
"""By which one command may grow a channel that an earlier version let past the limit."""


def check_growth(before: Encounter, after: Encounter) -> None:
    if (size := state_size(after)) <= MAX_STATE_BYTES:
        return
    was = state_size(before)
    if was <= MAX_STATE_BYTES or size > was + _ORDINARY_GROWTH:
        raise NotAllowed(
            f"That would take this channel's sheets and effects past {MAX_STATE_BYTES // 1_000:,} "
            "KB, the limit. Remove some combatants or effects first."
        )
