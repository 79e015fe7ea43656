"""Where output goes: what is refused before any work, and the one way to a file or standard output."""

import gzip
import lzma
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from spanwise.atomic import replacing
from spanwise.errors import SpanwiseError
from spanwise.text.controls import harmless
from spanwise.text.files import PathLike, name_of, suffix_of

_PACKERS: dict[str, Callable[[Any], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", fileobj=file, mtime=0),
    ".xz": partial(lzma.LZMAFile, mode="wb"),
}
# Files that the shell has opened already, perhaps to append to them.
_DESCRIPTOR = re.compile(r"/dev/std(?:out|err)|/(?:dev|proc/self)/fd/[0-9]+")
# Suffixes that promise something else than text, each with its remedy.
_NOT_TEXT = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "Name a .csv file, which spreadsheets open."),
    **dict.fromkeys((".zip", ".bz2", ".zst", ".7z", ".rar", ".tar", ".tgz"), "To compress, end it in .gz."),
    **dict.fromkeys(
        (".doc", ".docx", ".pptx", ".pdf", ".png", ".jpg", ".pkl", ".pickle", ".arrow", ".db", ".sqlite"),
        "Name a text file, such as .jsonl or .csv.",
    ),
    ".spacy": "Write a .conll file, which `spacy convert` reads.",
    ".parquet": "Only the format parquet gives one.",
}


def is_standard_output(output: Path | None) -> bool:
    """Tell whether the output is standard output: by default, as `-`, or under a name such as /dev/stdout."""
    if output is None or str(output) in ("-", "/dev/stdout"):
        return True
    return output.is_symlink() and _is_file_of(sys.stdout, output)


def check_output(
    output: Path | None, inputs: Iterable[PathLike | None], *, streamed: Sequence[PathLike] = ()
) -> None:
    """Refuse, before any work is done, an output that cannot be written or is one of the inputs.

    The shell may have made standard input or output a file, and then that file counts. `streamed` are further
    inputs, still being read while the output is written: standard output may not be in such a folder either.
    """
    given = [Path(path) for path in (*streamed, *inputs) if path]
    if output is None or is_standard_output(output):
        written = _file_behind(sys.stdout)
        problem = "{} is both read and, as standard output, written. Send the output to another file."
    else:
        _check_place(output, given)
        written = output.stat() if output.is_file() else None
        problem = "{1} is also an input, and would be lost. Name another file."
    in_folders = (file for path in streamed for file in Path(path).rglob("[!.]*"))
    for file in chain(_with_partners(given), in_folders) if written else ():
        read = _file_behind(sys.stdin) if str(file) == "-" else file.stat() if file.is_file() else None
        if read and written and os.path.samestat(read, written):
            name = "the file on standard input" if str(file) == "-" else name_of(file)
            raise SpanwiseError(problem.format(name, output))


def check_file(output: Path | None, inputs: Iterable[PathLike | None]) -> None:
    """Do as `check_output`, for something that has to be a plain file, such as a model."""
    if output is None:
        return
    if is_standard_output(output) or _is_stream(output):
        raise SpanwiseError(f"{output} is not a plain file, and this cannot go to a stream. Name a file.")
    check_output(output, inputs)


def check_suffix(output: Path | None) -> None:
    """Refuse to write text under a name that promises something else."""
    if output is not None and (remedy := _NOT_TEXT.get(suffix_of(output))):
        raise SpanwiseError(f"{output.name} cannot be written as that kind of file. {remedy}")


def _check_place(output: Path, inputs: list[Path]) -> None:
    if not output.absolute().parent.is_dir():
        raise SpanwiseError(f"{output}: there is no folder {output.parent}. Make it first.")
    for given in inputs:
        if given.is_dir() and given.resolve() in (output.resolve(), *output.resolve().parents):
            raise SpanwiseError(f"{output} is inside the input, {given}. Write it somewhere else.")


def _with_partners(inputs: list[Path]) -> Iterator[Path]:
    """Give the paths, and the other file of each pair that is read together."""
    for path in inputs:
        yield path
        for pair in ((".txt", ".ann"), (".src", ".tgt")):
            if path.suffix in pair and all(path.with_suffix(suffix).is_file() for suffix in pair):
                yield from map(path.with_suffix, pair)


def _file_behind(stream: TextIO | None) -> os.stat_result | None:
    """Give the status of the plain file that a standard stream is, or None for a pipe or a terminal."""
    try:
        status = os.fstat(stream.fileno()) if stream else None
    except (OSError, ValueError):
        return None
    return status if status and stat.S_ISREG(status.st_mode) else None


def _is_file_of(stream: TextIO, path: Path) -> bool:
    status = _file_behind(stream)
    return status is not None and path.exists() and os.path.samestat(status, path.stat())


def _is_stream(path: Path) -> bool:
    """Tell whether this is a device, a pipe or an open file: one to write to, and never to replace."""
    is_special = path.exists() and not (path.is_file() or path.is_dir())
    return is_special or bool(_DESCRIPTOR.fullmatch(path.absolute().as_posix()))


@contextmanager
def opened(output: Path | None) -> Iterator[Any]:
    """Open standard output, a stream, or a file that appears only when it is whole, for bytes."""
    if output is None or is_standard_output(output):
        yield sys.stdout.buffer
        return
    if output.is_dir():
        raise SpanwiseError(f"{output} is a folder. Name a file.")
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(output.open("ab") if _is_stream(output) else replacing(output))
        except OSError as error:
            raise SpanwiseError(
                f"{output} cannot be written: {error.strerror}. Check the path and its rights."
            ) from None
        packer = _PACKERS.get(output.suffix.lower())
        yield stack.enter_context(packer(stream)) if packer else stream


def emit(pieces: Iterable[str], output: Path | None, *, bom: bool = False, trusted: bool = False) -> None:
    """Write text as UTF-8. With `bom`, a file starts with one, and a stream does not.

    A lone surrogate is written as its escape, which JSON reads back. On a terminal, control characters are
    spelled out, unless the pieces are `trusted` to hold none from users.
    """
    check_suffix(output)
    to_stdout = is_standard_output(output)
    with opened(output) as stream:
        terminal = sys.stdout.isatty() if to_stdout else stream.isatty()
        if bom and output and not to_stdout and not _is_stream(output):
            stream.write("\ufeff".encode())
        for piece in pieces:
            if terminal and not trusted:
                piece = harmless(piece.replace("\r\n", "\n"), keep="\n\t")
            stream.write(piece.encode(errors="backslashreplace"))
            if terminal:
                stream.flush()


def say(message: object) -> None:
    """Print a line on standard error. Control characters, as in a file's name, are spelled out."""
    print(harmless(str(message)), file=sys.stderr)
