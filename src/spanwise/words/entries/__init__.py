"""Dictionary entries, from Python objects, plain and jieba files, tables and JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any

from spanwise.errors import SpanwiseError
from spanwise.text.files import name_of, suffix_of
from spanwise.text.rows import JSON_SUFFIXES, lines_of
from spanwise.words.entries.json_files import json_entries
from spanwise.words.entries.lines import parse_lines
from spanwise.words.entries.objects import Entry, entry_at
from spanwise.words.entries.tables import table_entries

__all__ = ["Entry", "Source", "parse_lines", "read_entries"]

Meaning = str | Sequence[str] | Mapping[str, Any] | None
Item = str | PathLike[str] | Sequence[Any] | Mapping[str, Any]
Source = str | PathLike[str] | Mapping[str, Meaning] | Iterable[Item]


def read_entries(source: Source) -> Iterator[Entry]:
    """Give the entries of a file, a mapping or a list, in order."""
    if isinstance(source, str | PathLike):
        yield from _read_file(source)
        return
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise SpanwiseError(
            f"A dictionary cannot be made from {type(source).__name__}. Give a path, a list or a mapping."
        )
    for number, item in enumerate(source.items() if isinstance(source, Mapping) else source, 1):
        if isinstance(item, PathLike):
            yield from _read_file(item)
        else:
            yield entry_at(f"Dictionary entry {number}", item)


def _read_file(path: str | PathLike[str]) -> Iterable[Entry]:
    lines, name, suffix = lines_of(path), name_of(path), suffix_of(path)
    if suffix in JSON_SUFFIXES:
        return json_entries(lines, name)
    table = table_entries(lines, name, suffix)
    return parse_lines(enumerate(lines, 1), name) if table is None else table
