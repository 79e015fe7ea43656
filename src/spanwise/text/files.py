"""Text files in, with errors that say what to do."""

import codecs
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from spanwise.errors import SpanwiseError

PathLike = str | os.PathLike[str]

_PACKERS: dict[str, Any] = {".gz": gzip, ".xz": lzma}
_ENCODING_REMEDY = "Name its encoding, such as --encoding gb18030, big5, utf-16 or cp1252."


def name_of(path: PathLike) -> str:
    """What a message calls the file."""
    return "standard input" if os.fspath(path) == "-" else os.fspath(path)


def suffix_of(path: PathLike) -> str:
    """The suffix that tells the content, in lower case: `.csv` for `a.CSV.gz`."""
    path = Path(path)
    return (Path(path.stem) if path.suffix.lower() in _PACKERS else path).suffix.lower()


def read_lines(path: PathLike, *, encoding: str | None = "utf-8") -> Iterator[tuple[int, str]]:
    """Stream (number, line without its line end). Only LF ends a line; `-` is standard input.

    An `encoding` of `None` is for files that are always UTF-8, whatever `--encoding` says.
    """
    for number, line in enumerate(read_raw_lines(path, encoding=encoding), 1):
        yield number, line.rstrip("\r\n")


def read_raw_lines(path: PathLike, *, encoding: str | None = "utf-8") -> Iterator[str]:
    """Stream the lines with their line ends: joined, they are the file's text without its BOM."""
    name, done = name_of(path), 0
    encoding, remedy = ("utf-8", "Save it as UTF-8.") if encoding is None else (encoding, _ENCODING_REMEDY)
    try:
        with ExitStack() as stack:
            lines = _open(path, encoding, stack)
            first = lines.readline().removeprefix("\ufeff")
            if first.count("\0") >= max(2, len(first) / 4):
                raise SpanwiseError(f"{name}, line 1: this is UTF-16, or not text. {remedy}")
            if first:
                done = 1
                yield first
            for line in lines:
                done += 1
                yield line
    except UnicodeError as error:
        # Bytes are decoded a block at a time, so the bad ones may stand some lines further on.
        if isinstance(error, UnicodeDecodeError):
            done += error.object[: error.start].count(b"\n")
        raise SpanwiseError(f"{name}, line {done + 1}: this is not {encoding} text. {remedy}") from None
    except FileNotFoundError:
        raise SpanwiseError(f"{name}: there is no such file. Check the path.") from None
    except IsADirectoryError:
        raise SpanwiseError(f"{name} is a folder. Name a file in it.") from None
    except (gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError):
        raise SpanwiseError(
            f"{name}: the file is cut short, or not compressed as its name says. Copy it again, or rename it."
        ) from None
    except OSError as error:
        raise SpanwiseError(
            f"{name} cannot be read: {error.strerror}. Check the path and its rights."
        ) from None


def _open(path: PathLike, encoding: str, stack: ExitStack) -> io.TextIOWrapper:
    try:
        io.TextIOWrapper(io.BytesIO(), codecs.lookup(encoding).name).close()
    except LookupError:
        raise SpanwiseError(
            f"{encoding!r} is not an encoding. Try --encoding gb18030, big5 or utf-16."
        ) from None
    if os.fspath(path) == "-":
        lines = io.TextIOWrapper(sys.stdin.buffer, encoding, newline="\n")
        stack.callback(lambda: lines.closed or lines.detach())  # Standard input is not ours to close.
        return lines
    packer = _PACKERS.get(Path(path).suffix.lower(), io)
    return stack.enter_context(io.TextIOWrapper(packer.open(path, "rb"), encoding, newline="\n"))
