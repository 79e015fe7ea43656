"""Long requests take turns, a slice of time each."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from spanwise.pacing import PACER
from spanwise.server.batching import BATCH_SIZE, Work

SLICE_SECONDS = 0.05
# Work that has begun holds memory, so only this many requests of like size are under way at once.
AT_ONCE = 4
_THREADS = 64  # more than can be under way. Each starts when it is first needed.


class _Dropped(BaseException):
    """Ends work that nobody waits for. No `except Exception` on the way out may catch it."""


class _Job:
    """Work on a thread of its own, which waits at its next `pacing.pause` unless `may_run` is set."""

    def __init__(self, work: Work, items: Sequence[Any]) -> None:
        self._work, self._items = work, items
        self.may_run = threading.Event()
        self._dropped = False

    def __call__(self) -> Sequence[Any]:
        token = PACER.set(self._pace)
        try:
            self._pace()
            return self._work(self._items)
        except _Dropped:
            return ()
        finally:
            PACER.reset(token)

    def drop(self) -> None:
        self._dropped = True
        self.may_run.set()

    def _pace(self) -> None:
        if not self.may_run.is_set():
            self.may_run.wait()
        if self._dropped:
            raise _Dropped


class Turns:
    """A turn ends by the clock. Work that is slow to reach a pause runs beside the next, and stops none."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "spanwise-long")
        self._turn = asyncio.Lock()  # first come, first served
        self._places: dict[int, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE))

    async def submit(self, work: Work, items: Sequence[Any], size: int) -> Sequence[Any]:
        """Give the work's results. If this is cancelled, the work ends at its next pause."""
        # Sizes are alike within a factor of four, so a request never waits for far larger ones to finish.
        async with self._places[(size // BATCH_SIZE).bit_length() // 2]:
            job = _Job(work, items)
            done = asyncio.wrap_future(self._threads.submit(job))
            try:
                while not done.done():
                    async with self._turn:
                        job.may_run.set()
                        await asyncio.wait([done], timeout=SLICE_SECONDS)
                        job.may_run.clear()
            except asyncio.CancelledError:
                job.drop()
                await asyncio.gather(done, return_exceptions=True)  # its place is free once its memory is
                raise
            return done.result()
