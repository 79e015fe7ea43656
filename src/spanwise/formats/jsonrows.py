"""The rows of a JSON file: one a line, the items of an array, or values that follow one another."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from spanwise.formats.source import RowError, Source, quote

T = TypeVar("T")

_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"\s*")
_OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*(\]\s*$|\{\s*["}]|\[\s*"|".*\{))')
_ARRAY = re.compile(r"\s*\[(?=\s*[\[{\]])")
_KINDS: dict[type, str] = {str: "a string", list: "a list", dict: "an object", int: "a whole number"}


def is_json(source: Source) -> bool:
    return bool(_OPENING.match("\n".join(source.head)))


def sample(source: Source) -> list[Any]:
    """The first rows, as far as they parse."""
    if not is_json(source):
        return []
    if _by_line(source):
        return [row for line in source.head[:200] if (row := _parsed(line)) is not None]
    found = []
    try:
        for _, row in _values("\n".join(source.head)):
            found.append(row)
            if len(found) == 200:
                break
    except (ValueError, RecursionError):
        pass  # The head may end inside a row; reading reports what is really broken.
    return found


def rows(source: Source) -> Iterator[tuple[int, Any]]:
    """Each row with its line. JSON Lines stream; the other forms are held as text, and parsed a row at a time."""
    if not _by_line(source):
        try:
            yield from _values(source.text())
        except (json.JSONDecodeError, RecursionError, OverflowError) as error:
            raise source.error(_broken(error), line=getattr(error, "lineno", None)) from None
        return
    for number, line in source.lines():
        if line.strip():
            try:
                # Files that were joined with `cat` have a BOM at each seam.
                row = json.loads(line.lstrip("\ufeff"))
            except (ValueError, RecursionError) as error:
                source.reject(_broken(error), line=number)
            else:
                yield number, row


def _broken(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return (
            f"this is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno}). Fix the line."
        )
    return "this JSON is nested too deeply, or has too long a number. Fix the line."


def _parsed(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _by_line(source: Source) -> bool:
    lines = [line for line in source.head[:200] if line.strip()][:3]
    if not lines or _ARRAY.match("\n".join(lines)):
        return False
    return len(lines) == 1 or any(line[0] in "{[" and _parsed(line) is not None for line in lines)


def _values(text: str) -> Iterator[tuple[int, Any]]:
    def skip(at: int) -> int:
        match = _SPACE.match(text, at)
        return match.end() if match else at

    line, counted, at, in_array = 1, 0, skip(0), False
    while at < len(text) or in_array:
        if not in_array and (opening := _ARRAY.match(text, at)):
            at, in_array = skip(opening.end()), True
        if in_array and text.startswith("]", at):
            at, in_array = skip(at + 1), False
            continue
        line, counted = line + text.count("\n", counted, at), at
        try:
            row, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError:
            raise
        except ValueError:
            raise json.JSONDecodeError("Too long a number", text, at) from None
        yield line, row
        at = skip(at)
        if in_array and text.startswith(",", at):
            at = skip(at + 1)


def expect(value: object, kind: type[T], what: str) -> T:
    """`value`, if it is of the JSON type that the format has in this place."""
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RowError(f"{what} should be {_KINDS[kind]}, not {quote(value)}. Fix the row.")
    return value


def get(row: object, key: str, kind: type[T]) -> T:
    """`row[key]`, which must be there, and of this type."""
    fields = expect(row, dict, f'what holds "{key}"')
    if key not in fields:
        raise RowError(f'"{key}" is missing from {quote(row)}. Add it.')
    return expect(fields[key], kind, f'"{key}"')


def others(row: dict[str, Any], *used: str) -> dict[str, Any]:
    """The user's own fields, which become `meta`."""
    return {key: value for key, value in row.items() if key not in used}
