"""The cells of a CSV or TSV file: where its header is, what parts its cells, and what keeps them text."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from spanwise.doc import DEFAULT_LAYERS
from spanwise.formats.source import Source, find_name

SPAN_COLUMNS = (
    "layer",
    "start",
    "end",
    "span",
    "label",
    "score",
    "value",
    "mod",
    "grain",
    "rrule",
    "begin",
    "until",
)
ENTRY_ID = "entry_id"  # a further column. Users often have an "id" of their own.
SENTENCE = "sentence"  # the last column of a table of spans
LONG_CELL = 1000  # In a table of spans, a cell of more characters stands on its text's first row only.

_DELIMITERS = "\t,;|"
_HEADER_WITHIN = 12
# A spreadsheet runs a cell that starts so, and shows it as text after an apostrophe.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    rival: int = 0  # an earlier line that could also have been the header

    @property
    def has_layers(self) -> bool:
        """Whether it has our columns for spans, which shows that we wrote the file."""
        return any(name in DEFAULT_LAYERS for name in self.names) or set(SPAN_COLUMNS) <= set(self.names)

    def find(self, *wanted: str) -> int | None:
        """The column with the first of these names that is there, whatever its case and punctuation."""
        name = find_name(self.names, *wanted)
        return None if name is None else self.names.index(name)


def find_header(source: Source, fits: Callable[[Header], bool]) -> Header | None:
    """The first line whose names fit. A title may stand above it."""
    lines = [(number, line) for number, line in enumerate(source.head, 1) if line.strip(_DELIMITERS + " ")]
    # Where there is one column, any delimiter would do, and the suffix says which is meant.
    delimiters = _DELIMITERS if source.suffix == ".tsv" else ",\t;|"
    found = []
    for number, line in lines[:_HEADER_WITHIN]:
        headers = [Header(number, delimiter, _names(line, delimiter)) for delimiter in delimiters]
        if fitting := [header for header in headers if fits(header)]:
            found.append(max(fitting, key=lambda header: len(header.names)))
    if not found:
        return None
    # A title may be the very word that we look for, but it stands alone on its line.
    header = next((header for header in found if sum(map(bool, header.names)) > 1), found[0])
    return header._replace(rival=found[0].line if header is not found[0] else 0)


def _names(line: str, delimiter: str) -> list[str]:
    try:
        return [name.strip() for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return []


def rows(source: Source, header: Header) -> Iterator[tuple[int, list[str]]]:
    """The rows under the header, each with its first line and as many cells as there are names."""
    csv.field_size_limit(2**31 - 1)
    if header.rival:
        source.note(f"this was taken for a title, and line {header.line} for the header", line=header.rival)
    width = len(header.names)
    lines = _Lines(enumerate(source.raw_lines(), 1))
    # Spaces after the delimiters are padding only if the header has them too.
    padded = f"{header.delimiter} " in source.head[header.line - 1]
    fenced = source.head[0].startswith("```")  # as in a table copied from a chat
    for number, line in lines.numbered():
        if number <= header.line or (fenced and line.strip() == "```"):
            continue
        cells = _cells(line, lines, header, padded)
        if cells is None:
            source.reject(
                "a quotation mark is not closed, or not doubled inside a cell. Fix the row.", line=number
            )
        elif any(cell.strip() for cell in cells[width:]):
            source.reject(
                f"the row has {len(cells)} cells, and the header {width}. "
                f"Put quotation marks around a cell that holds {header.delimiter!r}.",
                line=number,
            )
        elif width == 1 or [cell.strip() for cell in cells] != header.names:
            yield number, cells[:width] + [""] * (width - len(cells))


class _Lines:
    """Numbered lines that can be put back, when a quotation mark turns out to have opened no cell."""

    def __init__(self, lines: Iterator[tuple[int, str]]) -> None:
        self._lines = lines
        self.returned: deque[tuple[int, str]] = deque()

    def numbered(self) -> Iterator[tuple[int, str]]:
        while row := self.returned.popleft() if self.returned else next(self._lines, None):
            yield row


def _cells(line: str, lines: _Lines, header: Header, padded: bool) -> list[str] | None:
    width, further = len(header.names), []

    def feed() -> Iterator[str]:
        yield line
        for row in lines.numbered():
            further.append(row)
            yield row[1]

    try:
        cells = next(csv.reader(feed(), delimiter=header.delimiter, strict=True, skipinitialspace=padded), [])
    except csv.Error:
        cells = None
    plain = line.rstrip("\r\n").split(header.delimiter)
    if width == 1 and (cells is None or len(cells) > 1):
        cells = [line.rstrip("\r\n")]
    elif header.delimiter == "\t" and len(plain) == width and not header.has_layers:
        # Many TSV files do not quote, and a quotation mark in them is just that.
        swallowed = width > 1 and further and all(more.count("\t") == width - 1 for _, more in further)
        if cells is not None and not swallowed:
            return cells
        cells = plain
    elif cells is not None:
        return cells
    lines.returned.extendleft(reversed(further))
    return cells


def guard(cell: str) -> str:
    """The cell, with an apostrophe before it if a spreadsheet would take it for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    """The inverse of `guard`."""
    return cell[1:] if cell[:1] == "'" and guard(cell[1:]) == cell else cell


def line_of(cells: list[str], delimiter: str, *, guarded: bool = True) -> str:
    """Write one row. If `guarded`, no cell is a formula, whichever delimiter the spreadsheet expects."""
    quoted = (
        '"' + cell.replace('"', '""') + '"' if re.search('[",;\t\r\n]', cell) else cell
        for cell in (map(guard, cells) if guarded else cells)
    )
    return (delimiter.join(quoted) or '""') + "\r\n"
