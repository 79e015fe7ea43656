"""Writing a file so that a failure or a kill leaves the old one whole."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path, *, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended without an error.

    It has the permissions of `mode`, less the umask, from its first byte.
    """
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.unlink(missing_ok=True)
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def sweep(path: Path) -> None:
    """Delete what killed processes left of their writes to `path`. No other may be writing it now."""
    for partial in path.parent.glob(f".{glob.escape(path.name)}.[0-9]*.partial"):
        partial.unlink(missing_ok=True)
