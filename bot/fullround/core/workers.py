"""Other processes for heavy work, so that the event loop never waits for it."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """Processes start when first needed, and end with the program."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`job` must be a module's function that is safe to repeat."""
        try:
            return await self._submit(partial(job, *args, **kwargs))
        except BrokenProcessPool:
            # A worker that was killed, as when memory is short, takes its pool with it.
            return await self._submit(partial(job, *args, **kwargs))

    async def _submit(self, job: Callable[[], T]) -> T:
        if self._pool is None:
            # A fork would copy the database's threads and locks in whatever state they were in.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self.size, context, begin_as_worker)
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise


class Turns:
    """One job at a time for each user and each channel, so that neither can fill a pool."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def of(self, user: int, channel: int) -> AsyncIterator[None]:
        async with (
            self._queues.setdefault(("user", user), asyncio.Lock()),
            self._queues.setdefault(("channel", channel), asyncio.Lock()),
        ):
            yield


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def begin_as_worker() -> None:
    # Ctrl-C reaches the whole process group, and it is the program's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_the_program, daemon=True).start()


def _end_with_the_program() -> None:
    """A program that is killed has no chance to stop its workers."""
    if program := multiprocessing.parent_process():
        program.join()
        os._exit(0)
