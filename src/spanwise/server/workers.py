"""`serve --workers N`: processes that share one socket, and a parent that replaces any that dies.

Each worker has a pipe to the parent. It says there that it is ready, or why it cannot start, and either side
learns of the other's end when the pipe closes.
"""

import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory
from typing import Any, cast

from spanwise.errors import SpanwiseError

# Prometheus's client reads this as it is imported, and then keeps each process's counts in that folder.
METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


def in_workers(
    count: int, job: tuple[Callable[..., None], Any], listener: socket.socket, ready: Callable[[], None]
) -> None:
    """Call `serve(service, listener, ready)` in each worker, where `job` is `(serve, service)`."""
    with TemporaryDirectory(prefix="spanwise-") as folder:
        os.environ[METRICS_FOLDER] = folder
        pool = _Pool(pickle.dumps(job), listener)
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, pool.stop)
        try:
            pool.keep(count, ready)
        finally:
            listener.close()
            pool.finish()


class _Pool:
    def __init__(self, pickled: bytes, listener: socket.socket) -> None:
        self._pickled, self._listener = pickled, listener
        self._workers: dict[Connection, BaseProcess] = {}
        self._ready: set[Connection] = set()
        self._stopping = False

    def stop(self, *_: object) -> None:
        self._stopping = True

    def keep(self, count: int, ready: Callable[[], None]) -> None:
        """Keep so many workers going until `stop`. Call `ready` when they all first are."""
        announced = False
        while not self._stopping:
            while len(self._workers) < count:
                self._start()
            for pipe in wait(list(self._workers), timeout=0.1):
                if not self._stopping:
                    self._hear(cast(Connection, pipe))
            if len(self._ready) == count and not announced:
                announced = True
                ready()

    def finish(self) -> None:
        """Wait while the workers finish the requests in hand."""
        for pipe in self._workers:
            pipe.close()
        for process in self._workers.values():
            process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(self._pickled, self._listener, theirs))
        with theirs:
            process.start()
        self._workers[ours] = process

    def _hear(self, pipe: Connection) -> None:
        try:
            failure = pipe.recv()
        except (EOFError, OSError):
            self._bury(pipe)
            return
        if failure:
            raise SpanwiseError(failure)
        self._ready.add(pipe)

    def _bury(self, pipe: Connection) -> None:
        from prometheus_client.multiprocess import mark_process_dead

        process = self._workers.pop(pipe)
        pipe.close()
        process.join()
        if pipe not in self._ready:
            raise SpanwiseError("A worker died at once, perhaps for lack of memory. Try fewer --workers.")
        self._ready.remove(pipe)
        mark_process_dead(process.pid)  # type: ignore[no-untyped-call]
        if process.exitcode:
            print(f"warning: A worker ended with code {process.exitcode}. Starting another.", file=sys.stderr)


def _work(pickled: bytes, listener: socket.socket, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # until it serves, Ctrl-C is the parent's to answer
    threading.Thread(target=_stop_with, args=(parent,), daemon=True).start()
    try:
        serve, service = pickle.loads(pickled)
        serve(service, listener, lambda: parent.send(None))
    except SpanwiseError as error:
        parent.send(str(error))


def _stop_with(parent: Connection) -> None:
    wait([parent])  # the parent sends nothing, so this is its end closing
    signal.raise_signal(signal.SIGTERM)
