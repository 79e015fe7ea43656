"""Entities by regular expression, within a time limit."""

import re
from collections.abc import Iterable, Iterator, Mapping
from math import inf
from os import PathLike
from typing import Any, NamedTuple

import regex

from spanwise.errors import SpanwiseError
from spanwise.spans import Span
from spanwise.text.files import name_of, suffix_of
from spanwise.text.rows import JSON_SUFFIXES, chosen_names, find_header, json_values, lines_of, named_rows

_COLUMNS = {
    "pattern": ("regex", "regexp", "expression", "正则", "正则表达式", "正則", "正則表達式"),
    "label": ("name", "type", "entity", "category", "标签", "类型", "名称", "標籤", "類型", "名稱"),
}
_LINE = re.compile(r"\s*([^\W\d][\w.-]*) *[=\t] *(.*?)\s*")
_FLAGS = ("ASCII", "DOTALL", "IGNORECASE", "MULTILINE", "VERBOSE")  # `re` and `regex` number them differently
_PER = 100_000  # characters, for each of which a pattern has the time limit
_LONGEST_WAIT = 1e9  # seconds: more would overflow the clock of `regex`


class Pattern(NamedTuple):
    """Plain data, so that a pickle does not depend on the version of `regex`."""

    label: str
    source: str
    flags: int = 0


class Patterns:
    """Labelled regular expressions. Each may spend `timeout` seconds on a text, and more on a long one."""

    def __init__(self, patterns: Iterable[Pattern], timeout: float) -> None:
        if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout < inf:
            raise SpanwiseError(f"pattern_timeout is {timeout!r}. Give a number of seconds, above 0.")
        self._compiled = {each: regex.compile(each.source, each.flags) for each in patterns}
        self._timeout = timeout
        self.labels = {each.label for each in self._compiled}

    def __reduce__(self) -> tuple[object, ...]:
        return Patterns, (list(self._compiled), self._timeout)

    def find(self, text: str) -> list[Span]:
        """Give the matches of each pattern in turn. Those of different patterns may overlap."""
        limit = min(self._timeout * max(1, len(text) / _PER), _LONGEST_WAIT)
        spans = []
        for pattern, compiled in self._compiled.items():
            try:
                places = [match.span() for match in compiled.finditer(text, timeout=limit)]
            except (TimeoutError, MemoryError) as error:
                cost = f"over {limit:.3g} s" if isinstance(error, TimeoutError) else "too much memory"
                raise SpanwiseError(
                    f"The pattern for {pattern.label} passed its time limit: it took {cost} on a text of "
                    f"{len(text):,} characters. Simplify it, above all where a repeat holds a repeat or a "
                    "choice, or raise pattern_timeout."
                ) from None
            spans += [
                Span(start, end, text[start:end], pattern.label, 1.0) for start, end in places if start < end
            ]
        return spans


def read_patterns(source: object) -> Iterator[Pattern]:
    """Give the patterns of a file, a mapping from labels, or a list of pairs and files, each one checked."""
    if isinstance(source, str | PathLike):
        yield from _read_file(source)
    elif isinstance(source, Mapping):
        yield from _patterns("patterns", source)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        for number, item in enumerate(source, 1):
            yield from (
                _read_file(item) if isinstance(item, PathLike) else _patterns(f"Pattern {number}", item)
            )
    else:
        raise SpanwiseError(
            f"Patterns cannot be made from {type(source).__name__}. Give a mapping from labels, or a path."
        )


def labelled(line: str) -> tuple[str, str] | None:
    """Split `LABEL=pattern`, or give None."""
    return (match[1], match[2]) if (match := _LINE.fullmatch(line)) else None


def _read_file(path: str | PathLike[str]) -> Iterator[Pattern]:
    lines, name = lines_of(path), name_of(path)
    if suffix_of(path) in JSON_SUFFIXES:
        for number, value in json_values(lines, name):
            for item in value if isinstance(value, list) else [value]:
                yield from _patterns(name if number == 1 else f"{name}, line {number}", item)
    elif header := find_header(lines, _COLUMNS, loose=False):
        for place, row in named_rows(lines, name, header, _COLUMNS):
            if re.search(r"(?<!\\)\{\d+$", row["pattern"]):  # the rest of {3,4} went into the next column
                raise SpanwiseError(f"{place}: the pattern ends at a comma. Put quotation marks around it.")
            yield from _patterns(place, row)
    else:
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.lstrip().startswith("#"):
                if (pair := labelled(line)) is None:
                    raise SpanwiseError(
                        f"{name}, line {number}: this is not LABEL=pattern. Write it so, or begin a table "
                        "with the header label,pattern."
                    )
                yield from _patterns(f"{name}, line {number}", pair)


def _patterns(place: str, item: object) -> list[Pattern]:
    """Read a pair, an object with a label and a pattern, or a mapping from labels."""
    try:
        match item:
            case Mapping() if (
                "pattern" in (names := chosen_names(list(map(str, item)), _COLUMNS)) and "label" in names
            ):
                pairs = [(item[names["label"]], item[names["pattern"]])]
            case Mapping():
                pairs = list(item.items())
            case [label, given]:
                pairs = [(label, given)]
            case _:
                raise SpanwiseError(
                    f"{item!r} has no label. Give (label, pattern), or a mapping from labels."
                )
        return [
            _checked(label, each)
            for label, given in pairs
            for each in (given if isinstance(given, list | tuple) else [given])
        ]
    except SpanwiseError as error:
        raise SpanwiseError(f"{place}: {error}") from None


def _checked(label: object, given: Any) -> Pattern:
    if not isinstance(label, str) or not label.strip() or re.search(r"[\\^$*+?{}\[\]|]", label):
        raise SpanwiseError(f"{label!r} is not a label. Give a name such as ORDER, and then its pattern.")
    source, flags = given, 0
    if isinstance(given, re.Pattern):
        source, flags = (
            given.pattern,
            sum(regex.RegexFlag[each] for each in _FLAGS if given.flags & re.RegexFlag[each]),
        )
    elif isinstance(given, regex.Pattern):
        source, flags = given.pattern, given.flags
    if not isinstance(source, str) or not source:
        raise SpanwiseError(f"the pattern for {label} is {source!r}. Give a regular expression, as a string.")
    if "\b" in source:
        raise SpanwiseError(
            f"the pattern for {label} holds a backspace, where \\b was surely meant. "
            "Write a raw string in Python, and each backslash twice in JSON."
        )
    try:
        regex.compile(source, flags)
    except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise SpanwiseError(
            f"the pattern for {label} is not a regular expression: {error}. Fix it."
        ) from None
    return Pattern(label.strip(), source, int(flags))
