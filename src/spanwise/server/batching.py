"""Requests that arrive while the models are busy go through them together."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, Protocol

BATCH_SIZE = 20_000  # characters; a request above this is long
TEXT_SIZE = 20  # what a text costs beside its characters


class Work(Hashable, Protocol):
    """Gives one result for each item. Requests whose work is equal can share a call."""

    def __call__(self, items: Sequence[Any], /) -> Sequence[Any]: ...


class _Job(NamedTuple):
    items: Sequence[Any]
    size: int
    done: asyncio.Future[Sequence[Any]]


class Lane:
    """One thread, on which the kinds of work take turns. There is no timer: a lone request starts at once."""

    def __init__(self, observe: Callable[[int], None]) -> None:
        self._observe = observe  # the number of requests in each batch
        self._thread = ThreadPoolExecutor(1, "spanwise")
        self._waiting: dict[Work, deque[_Job]] = {}
        self._draining: asyncio.Task[None] | None = None

    async def submit(self, work: Work, items: Sequence[Any], size: int) -> Sequence[Any]:
        job = _Job(items, size, asyncio.get_running_loop().create_future())
        self._waiting.setdefault(work, deque()).append(job)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await job.done

    async def _drain(self) -> None:
        while self._waiting:
            work = next(iter(self._waiting))
            queue, jobs, size = self._waiting.pop(work), [], 0
            while queue and size < BATCH_SIZE:
                if not (job := queue.popleft()).done.cancelled():  # its client may have gone
                    jobs.append(job)
                    size += job.size
            if queue:  # the rest wait for their next turn
                self._waiting[work] = queue
            if not jobs:
                continue
            self._observe(len(jobs))
            outcomes = await asyncio.wrap_future(self._thread.submit(_outcomes, work, jobs))
            for job, outcome in zip(jobs, outcomes, strict=True):
                if job.done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    job.done.set_exception(outcome)
                else:
                    job.done.set_result(outcome)


def _outcomes(work: Work, jobs: Sequence[_Job]) -> list[Sequence[Any] | Exception]:
    """If the batch fails, each request is tried alone, so that only the one at fault fails."""
    try:
        results = iter(work([item for job in jobs for item in job.items]))
        return [[next(results) for _ in job.items] for job in jobs]
    except Exception as error:
        return [error] if len(jobs) == 1 else [_outcomes(work, [job])[0] for job in jobs]
