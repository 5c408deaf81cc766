"""The interpreter's settings for a process that serves many channels.

A full garbage collection stops every channel. Left to Python, it comes whenever any table's work
makes many objects, and often several times over. Here it comes by the clock.
"""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

COLLECT_EVERY = 60.0
_NEVER = 2**30
_holds: list[None] = []


def shorten_stalls() -> None:
    """Run `collect_by_the_clock` with it."""
    gc.freeze()
    gc.set_threshold(5_000, 2, _NEVER)
    # A command waits this long for a busy thread at each of its dozen visits to the database.
    sys.setswitchinterval(0.0005)


async def collect_by_the_clock() -> None:
    while True:
        await asyncio.sleep(COLLECT_EVERY)
        if not _holds:
            gc.collect()


@contextmanager
def no_full_collection() -> Iterator[None]:
    """A large file's sheets are a million objects to walk over, and all are soon freed."""
    _holds.append(None)
    try:
        yield
    finally:
        _holds.pop()
