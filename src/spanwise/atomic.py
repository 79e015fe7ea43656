"""Writing a file so that a failure or a kill leaves the old one whole, and nothing half-written."""

import glob
import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# By default these end Python without running any `finally`.
_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_unfinished: list[Path] = []


@contextmanager
def replacing(path: Path, *, mode: int | None = None) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path`, or of what it links to, if the block ends without an error.

    From its first byte it has the permissions of `mode`, or else those of the file that it replaces.
    """
    path = path.resolve()
    inherits = mode is None and path.is_file()
    first_mode = 0o600 if inherits else mode or 0o666
    with (
        unfinished(path) as partial,
        open(partial, "xb", opener=lambda name, flags: os.open(name, flags, first_mode)) as file,
    ):
        if inherits:
            copy_rights(path, partial)
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()
        partial.replace(path)


@contextmanager
def unfinished(path: Path) -> Iterator[Path]:
    """Give a hidden name beside `path`. What has that name is deleted after the block, or at a SIGTERM."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    in_main_thread = threading.current_thread() is threading.main_thread()
    # A program that handles a signal itself decides whether it stops.
    caught = [each for each in _STOPS if in_main_thread and signal.getsignal(each) == signal.SIG_DFL]
    for each in caught:
        signal.signal(each, _clean_up_and_stop)
    _unfinished.append(partial)
    try:
        _delete(partial)
        yield partial
    finally:
        _delete(partial)
        _unfinished.remove(partial)
        for each in caught:
            if signal.getsignal(each) is _clean_up_and_stop:
                signal.signal(each, signal.SIG_DFL)


def copy_rights(old: Path, new: Path) -> None:
    """Give `new` the permissions of `old`, and its group and owner as far as this user may."""
    status = old.stat()
    with suppress(OSError, AttributeError):  # Windows has no chown
        os.chown(new, -1, status.st_gid)
        os.chown(new, status.st_uid, -1)
    with suppress(OSError):  # some file systems have no permissions
        shutil.copymode(old, new)


def sweep(path: Path) -> None:
    """Delete what killed processes left of their writes to `path`. No other may be writing it now."""
    path = path.resolve()
    for partial in path.parent.glob(f".{glob.escape(path.name)}.[0-9]*.partial"):
        _delete(partial)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _clean_up_and_stop(number: int, _: object) -> None:
    for partial in _unfinished:
        _delete(partial)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # The first process of a container outlives the signal.
