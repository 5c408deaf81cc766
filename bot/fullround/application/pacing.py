"""Long work, done so that other channels are served meanwhile."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from time import perf_counter
from typing import TypeVar

from fullround_rules.combat.state import Combatant, Encounter

T = TypeVar("T")

_SLICE = 0.01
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


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Rests for as long as it has worked. Use it outside a transaction."""
    began = perf_counter()
    for item in items:
        yield item
        if (worked := perf_counter() - began) > _SLICE:
            await asyncio.sleep(min(worked, 5 * _SLICE))
            began = perf_counter()
