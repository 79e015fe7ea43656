"""What every reader works with: an open file, the user's options, and a count of repairs and skips."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.formats.notes import BAD_ROW, Case, Notes
from spanwise.text.files import PathLike, name_of, read_raw_lines, suffix_of

T = TypeVar("T")

# What is decided per file is decided from its head, so that the rest can stream.
_HEAD_LINES = 5000
_HEAD_CHARS = 200_000
SKIP_REMEDY = "To go on past such rows, use --on-error skip."
_CHOICES = {
    "on_error": ("stop", "skip"),
    "join": ("space", "none", None),
    "offsets": ("code-points", "utf-16", "code-points-lf", "utf-16-lf", "graphemes", None),
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The options of `spanwise.read`, which describes them."""

    format: str | None = None
    encoding: str = "utf-8"
    on_error: str = "stop"
    join: str | None = None
    offsets: str | None = None
    tag_names: Sequence[str] | None = None
    field: str | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                named = ", ".join(filter(None, choices))
                raise SpanwiseError(f"{name} cannot be {value!r}. Choose one of {named}.")
        if isinstance(self.tag_names, str):
            raise SpanwiseError("tag_names must be a list, such as ['O', 'B-PER', 'I-PER'].")


class TextField(NamedTuple):
    """The key or column in which a row had its text, and those that stood before it."""

    name: str
    after: tuple[str, ...] = ()


class Record(NamedTuple):
    """A document, and where it starts."""

    doc: Doc
    file: str
    line: int
    text_field: TextField | None = None

    def case(self, detail: str = "") -> Case:
        return Case(self.file, self.line, detail)


class RowError(SpanwiseError):
    """One row or sentence is bad. `line` is given where it is not the line on which the document starts."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Source:
    """A file being read. Detection looks at `head`; the reader then goes through `lines()`, once."""

    def __init__(self, path: PathLike, options: ReadOptions, notes: Notes) -> None:
        self.path = Path(path)
        self.name = name_of(path)
        self.suffix = suffix_of(path)
        self.options = options
        self.notes = notes
        self.line = 1  # where the document being read starts
        self.text_field: TextField | None = None  # of that document, where a reader of rows says so
        self.json_sample: list[Any] | None = None  # kept here by `jsonrows`, as many detectors ask for it
        self._rest = _split_at_cr(read_raw_lines(path, encoding=options.encoding))
        self._taken: list[str] = []

    @cached_property
    def head(self) -> list[str]:
        """The first lines, without their line ends."""
        size = 0
        for line in self._rest:
            self._taken.append(line)
            size += len(line)
            if size > _HEAD_CHARS or len(self._taken) >= _HEAD_LINES:
                break
        return [line.rstrip("\r\n") for line in self._taken]

    def raw_lines(self) -> Iterator[str]:
        """All the lines, with their line ends."""
        return chain(self._taken, self._rest)

    def lines(self) -> Iterator[tuple[int, str]]:
        """All the lines, numbered, without their line ends."""
        for number, line in enumerate(self.raw_lines(), 1):
            yield number, line.rstrip("\r\n")

    def text(self) -> str:
        """The whole file, with its line ends as they are. Its lines can still be gone through afterwards."""
        self._taken += self._rest
        return "".join(self._taken)

    def note(self, what: str, example: str = "", *, line: int | None = None, count: int = 1) -> None:
        """Count a repair or a skip. Cases with the same `what` make one warning."""
        self.notes.add(what, Case(self.name, line or self.line, example), count=count)

    def error(self, message: str, *, line: int | None = None) -> SpanwiseError:
        """An error about the file as a whole, which skipping rows would not put right."""
        return SpanwiseError(f"{self.name}, line {line or self.line}: {message}")

    def reject(self, message: str, *, line: int | None = None) -> None:
        """Stop at a bad row or count it, as the user chose."""
        if self.options.on_error == "stop":
            raise self.error(f"{message} {SKIP_REMEDY}", line=line) from None
        self.note(BAD_ROW, message, line=line)

    def convert(self, items: Iterable[tuple[int, T]], make: Callable[[T], Doc | None]) -> Iterator[Record]:
        """A record for each (line, item) of which `make` makes a document. It may raise `SpanwiseError`."""
        for self.line, item in items:
            try:
                doc = make(item)
            except SpanwiseError as error:
                self.reject(str(error), line=error.line if isinstance(error, RowError) else None)
            else:
                if doc is not None:
                    yield Record(doc, self.name, self.line, self.text_field)


def _split_at_cr(lines: Iterator[str]) -> Iterator[str]:
    """In a file with no LF at all, as Excel for the Mac saves them, CR ends a line."""
    for first in lines:
        yield from [first] if first.endswith("\n") else re.findall("[^\r]*\r|[^\r]+", first)
        yield from lines


def find_name(names: Collection[str], *wanted: str) -> str | None:
    """Find the first wanted name among a row's keys or columns, whatever its case and punctuation."""
    for name in wanted:
        if name in names:
            return name
        for spelled in (str.casefold, _bare):
            for other in names:
                if spelled(other) == spelled(name):
                    return other
    return None


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold() or name


def quote(value: object, limit: int = 40) -> str:
    """A user's value for a message: on one line, short, and with its control characters spelled out."""
    if isinstance(value, str):
        return repr(value if len(value) <= limit else f"{value[:limit]}…")
    shown = repr(value)
    return shown if len(shown) <= limit else f"{shown[:limit]}…"
