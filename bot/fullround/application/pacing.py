"""Long work, done so that other channels are served meanwhile."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from time import perf_counter
from typing import TypeVar

from fullround_rules.combat.state import Combatant, Encounter

T = TypeVar("T")

_SLICE = 0.01
_NEVER = 2**30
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


def shorten_stalls() -> None:
    """For a process that serves many channels."""
    # Under load, the collector's walks over every module and cached state were the longest stalls.
    gc.freeze()
    # Young objects are collected in small lots, and the whole heap seldom.
    gc.set_threshold(5_000, 2, 30)
    # A command waits this long for a busy thread at each of its dozen visits to the database.
    sys.setswitchinterval(0.0005)


class LongWork:
    """While any is under way, the collector leaves old objects alone.

    A large file's sheets are a million of them, all soon freed, and every channel would wait for
    each walk over them.
    """

    def __init__(self) -> None:
        self._running = 0
        self._usual = gc.get_threshold()

    def __enter__(self) -> None:
        if not self._running:
            self._usual = gc.get_threshold()
            gc.set_threshold(*self._usual[:2], _NEVER)
        self._running += 1

    def __exit__(self, *_: object) -> None:
        self._running -= 1
        if not self._running:
            gc.set_threshold(*self._usual)


LONG_WORK = LongWork()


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
