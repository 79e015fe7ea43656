"""Requests that arrive while the models are busy go through them together."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

BATCH_SIZE = 20_000  # characters; a request above this is long
TEXT_SIZE = 20  # what a text costs beside its characters


class Work(Hashable, Protocol):
    """Gives one result for each item. Requests whose work is equal can share a call."""

    def __call__(self, items: Sequence[Any], /) -> Sequence[Any]: ...


class _Job(NamedTuple):
    work: Work
    items: Sequence[Any]
    size: int
    done: asyncio.Future[Sequence[Any]]


@dataclass(frozen=True)
class _Failure:
    error: Exception


class Lane:
    """One thread, which takes whatever is waiting. There is no timer: a lone request starts at once."""

    def __init__(self, observe: Callable[[int], None]) -> None:
        self._observe = observe  # the number of requests in each batch
        self._thread = ThreadPoolExecutor(1, "spanwise")
        self._waiting: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None

    async def submit(self, work: Work, items: Sequence[Any], size: int) -> Sequence[Any]:
        job = _Job(work, items, size, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await job.done

    def close(self) -> None:
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            jobs, size = [], 0
            while self._waiting and size < BATCH_SIZE:
                jobs.append(self._waiting.popleft())
                size += jobs[-1].size
            groups: dict[Work, list[_Job]] = {}
            for job in jobs:
                groups.setdefault(job.work, []).append(job)
            for group in groups.values():
                self._observe(len(group))
                outcomes = await asyncio.wrap_future(self._thread.submit(_outcomes, group))
                for job, outcome in zip(group, outcomes, strict=True):
                    if job.done.cancelled():
                        continue
                    if isinstance(outcome, _Failure):
                        job.done.set_exception(outcome.error)
                    else:
                        job.done.set_result(outcome)


def _outcomes(jobs: Sequence[_Job]) -> list[Sequence[Any] | _Failure]:
    """If the batch fails, each request is tried alone, so that only the one at fault fails."""
    try:
        results = iter(jobs[0].work([item for job in jobs for item in job.items]))
        return [[next(results) for _ in job.items] for job in jobs]
    except Exception as error:
        return [_Failure(error)] if len(jobs) == 1 else [_outcomes([job])[0] for job in jobs]
