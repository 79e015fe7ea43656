"""jieba's dictionary files, read as jieba reads them."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spanwise.errors import SpanwiseError
from spanwise.text.files import PathLike, name_of, suffix_of
from spanwise.text.rows import JSON_SUFFIXES, lines_of
from spanwise.words.entries import Entry, parse_lines, read_entries
from spanwise.words.entries.lines import FREQUENCY

Source = PathLike | Iterable[str] | Iterable[bytes]

# jieba's form of a line, where the word has no white space. jieba never finds a word that has any.
_LINE = re.compile(r"([^\s,，]+)(?: ([0-9]+))?(?: ([a-z]+))?")


class Word(NamedTuple):
    """An entry. A `frequency` of 0 deletes the word, and `splits` are offsets at which it is always cut."""

    text: str
    frequency: float | None = None
    splits: tuple[int, ...] = ()
    tag: str | None = None


def read_words(source: Source) -> list[Word]:
    """Read a file, given by its path or open."""
    if not isinstance(source, str | os.PathLike):
        name = str(getattr(source, "name", "The dictionary"))
        lines = [as_text(line, f"{name}, line {number}") for number, line in enumerate(source, 1)]
        return list(_parse(lines, name))
    if suffix_of(source) in (".csv", ".tsv", *JSON_SUFFIXES):
        return [*map(_word_of, read_entries(source))]
    return list(_parse(lines_of(source), name_of(source)))


def _parse(lines: Iterable[str], name: str) -> Iterator[Word]:
    for number, line in enumerate(lines, 1):
        line = line.removeprefix("\ufeff")
        if match := _LINE.fullmatch(line.strip()):
            yield Word(match[1], float(match[2]) if match[2] else None, tag=match[3])
            continue
        # Tabs, phrases, arrows and fields in another order are read as in Spanwise's own dictionaries.
        for entry in parse_lines([(number, line)], name):
            fields = [] if entry.banned or entry.splits else line.strip().removeprefix(entry.word).split()
            count = next(filter(FREQUENCY.fullmatch, fields), None)
            word = Word(entry.word, max(float(count), 1)) if count else _word_of(entry)
            yield word._replace(tag=next((field for field in fields if field != count), None))


def _word_of(entry: Entry) -> Word:
    return Word(entry.word, 0 if entry.banned else None, entry.splits)


def as_text(value: object, what: str = "A text") -> str:
    if isinstance(value, str):
        return value
    if not isinstance(value, bytes):
        raise SpanwiseError(f"{what} must be a string, not {type(value).__name__}. Convert it first.")
    try:
        return value.decode()
    except UnicodeDecodeError:
        raise SpanwiseError(f"{what} is not in UTF-8. Decode it first.") from None
