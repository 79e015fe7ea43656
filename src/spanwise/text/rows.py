"""The rows of a small CSV, TSV or JSON file, such as a dictionary, each with the place that it came from."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from spanwise.errors import SpanwiseError
from spanwise.text.files import PathLike, read_raw_lines

Columns = Mapping[str, Collection[str]]  # each column that is read, with the other names that people give it

DELIMITERS = "\t,;|，"
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_FENCE = "```"  # around a table that was copied from Markdown
_HEADER_WITHIN = 12  # lines: a title may stand above it


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def lines_of(path: PathLike) -> list[str]:
    """Read a UTF-8 file whole. Any kind of line end becomes a line feed."""
    lines = io.StringIO("".join(read_raw_lines(path, encoding=None)), newline=None).readlines()
    filled = [at for at, line in enumerate(lines) if line.strip()]
    if len(filled) > 1 and lines[filled[0]].startswith(_FENCE) and lines[filled[-1]].strip() == _FENCE:
        lines[filled[0]] = lines[filled[-1]] = "\n"
    return lines


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def columns_in(names: Collection[str], columns: Columns) -> dict[str, list[str]]:
    """Give the names that may stand for each column. Its own name comes before any other."""
    found = {
        column: [name for name in names if plain_name(name) == column]
        or [name for name in names if plain_name(name) in others]
        for column, others in columns.items()
    }
    return {column: candidates for column, candidates in found.items() if candidates}


def chosen_names(names: Collection[str], columns: Columns) -> dict[str, str]:
    """Give the one name that stands for each column, or refuse to guess."""
    found = columns_in(names, columns)
    for column, candidates in found.items():
        if len(candidates) > 1:
            raise SpanwiseError(
                f"{candidates[0]!r} and {candidates[1]!r} could both be the {column}. "
                f"Give the name {column!r} to one alone."
            )
    return {column: candidates[0] for column, candidates in found.items()}


def find_header(lines: Sequence[str], columns: Columns, *, loose: bool) -> Header | None:
    """Find the line that names the first of `columns` and another. If `loose`, line 1 needs no other."""
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(DELIMITERS + ' "\n'))
    needed, weak = next(iter(columns)), []
    for rank, (number, line) in enumerate(islice(filled, _HEADER_WITHIN)):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            header = Header(number, delimiter, [cell.strip() for cell in cells])
            if needed in (found := columns_in(header.names, columns)):
                if len(found) > 1:
                    return header
                if loose and rank == 0:
                    weak.append(header)
    return max(weak, key=lambda header: (len(header.names), header.delimiter == ","), default=None)


def split_rows(
    lines: Sequence[str], name: str, delimiter: str, *, after: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """Give the line number and the trimmed cells of each row that is not empty."""
    reader = csv.reader(lines[after:], delimiter=delimiter, skipinitialspace=True, strict=True)
    number = after + 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield number, cells
            number = after + reader.line_num + 1
    except csv.Error:
        raise SpanwiseError(
            f"{name}, line {number}: a quotation mark is not closed, or not doubled inside a cell. "
            "Fix the row."
        ) from None


def named_rows(
    lines: Sequence[str], name: str, header: Header, columns: Columns
) -> Iterator[tuple[str, dict[str, str]]]:
    """Give the place of each row under the header, and its cells by column."""
    try:
        places = {key: header.names.index(each) for key, each in chosen_names(header.names, columns).items()}
    except SpanwiseError as error:
        raise SpanwiseError(f"{name}, line {header.line}: {error}") from None
    width = len(header.names)
    for number, cells in split_rows(lines, name, header.delimiter, after=header.line):
        if any(cells[width:]):
            raise SpanwiseError(
                f"{name}, line {number}: the row has {len(cells)} cells, and the header {width}. "
                f"Put quotation marks around a cell that holds {header.delimiter!r}."
            )
        if width == 1 or cells != header.names:  # files that were joined repeat their header
            cells += [""] * (width - len(cells))
            yield f"{name}, line {number}", {column: cells[at] for column, at in places.items()}


def json_values(lines: Sequence[str], name: str) -> Iterator[tuple[int, Any]]:
    """Give the line number and value of the one value in a JSON file, or of each in JSON Lines."""
    text, decoder, space = "".join(lines), json.JSONDecoder(object_pairs_hook=_object), re.compile(r"\s*")
    number, start, end = 1, 0, 0
    while (gap := space.match(text, end)) and gap.end() < len(text):
        number, start = number + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            remedy = "Write each backslash twice." if "escape" in error.msg else "Fix it."
            raise SpanwiseError(
                f"{name}, line {error.lineno}: this is not JSON ({error.msg.lower()}). {remedy}"
            ) from None
        except SpanwiseError as error:
            raise SpanwiseError(f"{name}: {error}") from None
        except (RecursionError, ValueError):
            raise SpanwiseError(f"{name}, line {number}: a value is too deep or too long. Fix it.") from None
        yield number, value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise SpanwiseError(f"the key {key!r} stands twice in one object. Give it once.")
    return found
