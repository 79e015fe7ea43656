"""`analyze --ray ADDRESS`: tasks read the files, a pool of actors analyses, and the driver writes in order.

The rows of the dataset are pickles of batches, read by our own readers. Arrow's would guess a type for each
of a user's fields, so that the output would differ from one process's.
"""

import logging
import os
import pickle
import socket
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

from spanwise.errors import SpanwiseError, require_extra
from spanwise.formats.notes import Notes
from spanwise.formats.reading import files_in
from spanwise.parallel.work import Analysis, PickledAnalysis, Reading, batches
from spanwise.text.files import suffix_of

_BLOCK_BYTES = 1 << 18  # about a batch: a block is the least that an actor can be given
_ACTORS_PER_READER = 8
_ROW_FILES = (".jsonl", ".ndjson", ".parquet")

Row = dict[str, bytes]


def on_ray(
    analysis: Analysis,
    reading: Reading,
    paths: Sequence[str],
    notes: Notes,
    *,
    address: str,
    workers: int | None,
    threads: int,
) -> Generator[Any, None, None]:
    files = [file for path in paths for file in _parts(path, reading, notes)]
    # Ray prints news of a lost worker among our results, whose writer holds the real stream by now.
    with redirect_stdout(sys.stderr), connected(address, cpus=workers and workers * threads) as ray:
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.target_max_block_size = _BLOCK_BYTES
        context.enable_progress_bars = context.print_on_execution_start = False
        room = max(1, int(ray.cluster_resources().get("CPU", 0)) // threads)
        most = workers or room
        readers = ray.data.TaskPoolStrategy(size=1 + most // _ACTORS_PER_READER)
        actors = ray.data.ActorPoolStrategy(min_size=min(most, room), max_size=most)
        dataset = (
            ray.data.from_items([{"path": file} for file in files], override_num_blocks=len(files))
            # Readers claim no CPU, or they could not start beside a full pool.
            .flat_map(_read, fn_args=(reading, Path.cwd()), compute=readers, num_cpus=0)
            .map(_Actor, fn_constructor_args=(PickledAnalysis(analysis),), compute=actors, num_cpus=threads)
        )
        try:
            for row in dataset.iter_rows():
                yield from _unpacked(pickle.loads(row["pickled"]), notes)
        except ray.exceptions.RayError as error:
            reason = str(error).strip().rpartition("\n")[2][:200]
            raise SpanwiseError(
                f"The Ray job failed ({reason}). Check that every node has this release of Spanwise."
            ) from None


@contextmanager
def connected(address: str, *, cpus: int | None) -> Iterator[Any]:
    """Ray, joined to a cluster, or started on loopback if the address is "local"."""
    require_extra("ray", "Running on Ray", "ray", "pyarrow", "pandas")
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    if address == "local":
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on any system, this keeps Ray on loopback
    elif address != "auto":
        _check_reachable(address)
    import ray
    import ray.data

    for handler in logging.getLogger("ray.data").handlers:
        handler.setLevel(logging.ERROR)
    own: dict[str, Any] = {"num_cpus": cpus, "include_dashboard": False} if address == "local" else {}
    try:
        # Even with the dashboard and usage statistics off, its server would call Ray's makers and ask the
        # clouds' metadata addresses where it runs. Ray has no setting for that, and the job needs no server.
        with patch("ray._private.node.Node.start_api_server"):
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **own)
    except (ConnectionError, RuntimeError, ValueError) as error:
        raise _no_ray(address, error) from None
    try:
        yield ray
    finally:
        ray.shutdown()


def _check_reachable(address: str) -> None:
    """Ray itself would go on trying for minutes."""
    host, _, port = address.rpartition(":")
    if not host or "/" in host or not port.isdecimal():
        raise _no_ray(address, "this is not an address")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
    except (OSError, OverflowError, ValueError) as error:
        raise _no_ray(address, error) from None


def _no_ray(address: str, cause: object) -> SpanwiseError:
    reason = " ".join(str(cause).split())[:200]
    return SpanwiseError(f"There is no Ray at {address} ({reason}). Give HOST:PORT, auto or local.")


def _parts(path: str, reading: Reading, notes: Notes) -> list[str]:
    """The files of a folder of rows, to be read side by side; or else the path, to be read as one."""
    if Path(path).is_dir() and reading.options.format in (None, "jsonl", "parquet"):
        files = list(files_in(Path(path), Notes()))
        if files and all(suffix_of(file) in _ROW_FILES for file in files):
            return [str(file) for file in files_in(Path(path), notes)]
    return [path]


def _read(row: dict[str, str], reading: Reading, folder: Path) -> Iterator[Row]:
    """A file's batches, and then its notes or its error, which so keep their place in the order."""
    notes = Notes()
    try:
        with chdir(folder) if folder.is_dir() else nullcontext():
            for batch in batches(reading(row["path"], notes)):
                yield {"pickled": pickle.dumps(batch)}
        yield {"pickled": pickle.dumps(notes)}
    except SpanwiseError as error:
        yield {"pickled": pickle.dumps(SpanwiseError(str(error)))}


class _Actor:
    def __init__(self, analysis: PickledAnalysis) -> None:
        self._analysis = analysis

    def __call__(self, row: Row) -> Row:
        batch = pickle.loads(row["pickled"])
        try:
            return {"pickled": pickle.dumps(self._analysis(batch))} if isinstance(batch, list) else row
        except SpanwiseError as error:
            return {"pickled": pickle.dumps(SpanwiseError(str(error)))}


def _unpacked(content: list[Any] | Notes | SpanwiseError, notes: Notes) -> list[Any]:
    if isinstance(content, SpanwiseError):
        raise content
    if isinstance(content, list):
        return content
    for note in content:
        for number, case in enumerate(note.cases):
            notes.add(note.what, case, count=0 if number else note.count)
    return []
