"""Entries from JSON and JSON Lines."""

from collections.abc import Iterator, Sequence
from typing import Any

from spanwise.errors import SpanwiseError
from spanwise.text.rows import columns_in, json_values
from spanwise.words.entries.lines import COMMON_LABEL
from spanwise.words.entries.objects import COLUMNS, Entry, entry_at

_WRAPPERS = ("entries", "words", "terms", "entities", "dictionary", "patterns", "data", "items")


def json_entries(lines: Sequence[str], name: str) -> Iterator[Entry]:
    values = list(json_values(lines, name))
    if len(values) == 1:
        for number, item in enumerate(_items(values[0][1], name), 1):
            yield entry_at(f"{name}, entry {number}", item)
    else:
        yield from (entry_at(f"{name}, line {number}", value) for number, value in values)


def _items(value: Any, name: str) -> list[Any]:
    """List the entries in a file's one value."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return [value]
    if len(value) == 1 and (key := next(iter(value))) in _WRAPPERS and isinstance(value[key], list | dict):
        return _items(value[key], name)
    if len(columns_in(value, COLUMNS)) > 1 and "word" in columns_in(value, COLUMNS):
        return [value]  # JSON Lines of one line
    if all(isinstance(words, list) and "".join(map(str, words)) != key for key, words in value.items()):
        return [(word, label) for label, words in value.items() for word in words]
    if all(COMMON_LABEL.fullmatch(key) and isinstance(word, str) for key, word in value.items()):
        raise SpanwiseError(
            f"{name}: the keys look like labels, and would be read as words. "
            'Write {"LABEL": ["word", "word"]} or {"word": "LABEL"}.'
        )
    return list(value.items())
