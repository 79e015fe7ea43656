"""`analyze --workers N`: batches go to a pool of processes, and come back in their order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from spanwise.errors import SpanwiseError
from spanwise.formats.source import Record
from spanwise.parallel.work import Analysis, PickledAnalysis

_AHEAD = 2  # batches for each worker: none waits, and memory stays flat

_analysis: PickledAnalysis  # in a worker


def in_processes(
    analysis: Analysis, batches: Iterable[list[Record]], workers: int
) -> Generator[Any, None, None]:
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), _start, (PickledAnalysis(analysis),)
    )
    waiting: deque[Future[list[Any]]] = deque()
    try:
        for future in _submitted(pool, batches):
            waiting.append(future)
            while waiting and (len(waiting) > _AHEAD * workers or waiting[0].done()):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenProcessPool:
        raise SpanwiseError("A worker was killed, perhaps for lack of memory. Try fewer --workers.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _submitted(pool: ProcessPoolExecutor, batches: Iterable[list[Record]]) -> Iterator[Future[list[Any]]]:
    """A bad row takes its place in the order too."""
    try:
        for batch in batches:
            yield pool.submit(_analyse, batch)
    except SpanwiseError as error:
        failed: Future[list[Any]] = Future()
        failed.set_exception(error)
        yield failed


def _start(analysis: PickledAnalysis) -> None:
    global _analysis
    _analysis = analysis
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _analyse(batch: list[Record]) -> list[Any]:
    return _analysis(batch)
