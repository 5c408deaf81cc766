"""Slow work runs in worker processes, which start when they are needed and end when they are idle.

Short jobs share one worker, so that only it loads matplotlib. A long job has a worker to itself,
so that no table waits for another's import.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from ctypes import c_int
from typing import TypeVar

from fullround_rules.errors import NotAllowed

T = TypeVar("T")
Counted = Callable[[int], Awaitable[None]]

LONG_JOBS_AT_ONCE = 3
IDLE_SECONDS = 60.0
BRIEF_SECONDS = 0.25
"""A job up to this long runs on the event loop, since starting a process would take longer."""
LONG_SECONDS = 3.0
_POLL_SECONDS = 0.5
_KILLED = "I was stopped while working on that, perhaps for lack of memory. Try again."

_count = c_int()
"""In a worker, memory that is shared with the bot."""


def report_count(done: int) -> None:
    """For a job to say how far it has got."""
    _count.value = done


class _Worker:
    def __init__(self) -> None:
        # A fork would copy the database's threads and locks in whatever state they were in.
        context = multiprocessing.get_context("spawn")
        self._count, self._pid = context.RawValue(c_int), context.RawValue(c_int)
        self.process = ProcessPoolExecutor(1, context, _begin_as_worker, (self._count, self._pid))

    async def run(self, job: Callable[[], T], counted: Counted | None) -> T:
        self._count.value = 0
        result = asyncio.get_running_loop().run_in_executor(self.process, job)
        try:
            while counted and not (await asyncio.wait([result], timeout=_POLL_SECONDS))[0]:
                await counted(self._count.value)
            return await result
        except asyncio.CancelledError:
            # The bot could not exit until the job had finished.
            result.cancel()
            if self._pid.value:
                with suppress(OSError):
                    os.kill(self._pid.value, signal.SIGTERM)
            raise


class _Pool:
    def __init__(self, size: int) -> None:
        self._free = asyncio.Semaphore(size)
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}

    async def run(self, job: Callable[[], T], counted: Counted | None) -> T:
        async with self._free:
            # Twice, since a worker may have been killed while it was idle.
            for _ in range(2):
                with suppress(BrokenProcessPool):
                    return await self._run_in_a_worker(job, counted)
        raise NotAllowed(_KILLED)

    async def _run_in_a_worker(self, job: Callable[[], T], counted: Counted | None) -> T:
        worker, reusable = self._take(), True
        try:
            return await worker.run(job, counted)
        except (BrokenProcessPool, asyncio.CancelledError):
            reusable = False
            raise
        finally:
            if reusable:
                later = asyncio.get_running_loop().call_later
                self._idle[worker] = later(IDLE_SECONDS, self._retire, worker)
            else:
                self._retire(worker)

    def _take(self) -> _Worker:
        if not self._idle:
            return _Worker()
        # The worker that was used last, so that a trickle of jobs lets the others end.
        worker, retirement = self._idle.popitem()
        retirement.cancel()
        return worker

    def _retire(self, worker: _Worker) -> None:
        self._idle.pop(worker, None)
        worker.process.shutdown(wait=False)


class Workers:
    def __init__(self) -> None:
        self._short, self._long = _Pool(1), _Pool(LONG_JOBS_AT_ONCE)

    async def run(
        self, job: Callable[[], T], seconds: float = 1.0, counted: Counted | None = None
    ) -> T:
        """`job` must pickle and be safe to repeat, and `seconds` is a rough guess at its length.

        Call this outside a transaction.
        """
        if seconds <= BRIEF_SECONDS:
            return job()
        return await (self._long if seconds > LONG_SECONDS else self._short).run(job, counted)


workers = Workers()


def _begin_as_worker(count: c_int, pid: c_int) -> None:
    global _count
    _count, pid.value = count, os.getpid()
    # Ctrl-C reaches the whole process group, and the bot answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    """A bot that is killed has no chance to stop its workers."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
