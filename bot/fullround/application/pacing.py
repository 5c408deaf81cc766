"""Long work, done so that other channels are served meanwhile."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import TypeVar

from fullround_rules.combat.state import Combatant, Encounter

T = TypeVar("T")

_LONG_JOBS = ThreadPoolExecutor(2, "long job")
CROWD = 120
"""The weight of a table, past which a command about all of it would keep others waiting."""
_BLOWS_IN_A_WEIGHT = 5


def _weight(c: Combatant) -> int:
    blows = sum([attack.blows for routine in c.sheet.routines for attack in routine])
    return 1 + len(c.effects) + len(c.wounds) + blows // _BLOWS_IN_A_WEIGHT


def is_crowded(encounter: Encounter) -> bool:
    so_far = accumulate(map(_weight, encounter.combatants), initial=0)
    return any(weight > CROWD for weight in so_far)


async def long_job(job: Callable[[], T]) -> T:
    """For seconds of work, which must leave the shared threads free for recaps and drafts."""
    return await asyncio.get_running_loop().run_in_executor(_LONG_JOBS, job)
