"""The rows of a JSON file: one a line, the items of an array, or values that follow one another."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any, TypeVar

from spanwise.formats.source import RowError, Source, TextField, find_name, quote

T = TypeVar("T")

_SAMPLE = 500
_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"\s*")
_OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*(\]\s*$|\{\s*["}]|\[\s*"|".*",\s*\{))')
_ARRAY = re.compile(r"\s*\[(?=\s*[\[{\]])")
# Legal in JSON as they are, but a line end to some programs, or a command to a terminal.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")
# Data frames and spreadsheets write a whole number as 5.0 or "5".
_WHOLE = re.compile(r"(-?[0-9]{1,15})(?:\.0+)?")
_CONSTANTS = {"NaN": None, "Infinity": "Infinity", "-Infinity": "-Infinity"}
_KINDS: dict[type, str] = {str: "a string", list: "a list", dict: "an object", int: "a whole number"}


def is_json(source: Source) -> bool:
    """Whether the file opens as JSON does. If a stray line or two stand before that, reading names them."""
    lines = [line for line in source.head[:50] if line.strip()]
    stray = any(line.startswith(('{"', '[{"')) and parsed(line) is not None for line in lines[1:3])
    return stray or bool(_OPENING.match("\n".join(lines[1:] if lines and lines[0][:3] == "```" else lines)))


def sample(source: Source) -> list[Any]:
    """The first rows, as far as they parse."""
    if source.json_sample is None:
        if not is_json(source):
            source.json_sample = []
        elif by_line(source):
            source.json_sample = [row for line in source.head[:_SAMPLE] if (row := parsed(line)) is not None]
        else:
            source.json_sample = _first_values("\n".join(source.head)) or _first_values(source.text())
    return source.json_sample


def objects(source: Source) -> list[dict[str, Any]]:
    """Those of the first rows that are objects."""
    return [row for row in sample(source) if isinstance(row, dict)]


def _first_values(text: str) -> list[Any]:
    found = []
    # The head may end inside a row. Reading reports what is really broken.
    with suppress(ValueError, RecursionError):
        for _, row in islice(_values(text), _SAMPLE):
            found.append(row)
    return found


def rows(source: Source) -> Iterator[tuple[int, Any]]:
    """Each row with its line. JSON Lines stream; other forms are held as text, and parsed row by row."""
    if not by_line(source):
        try:
            yield from _values(source.text())
        except (json.JSONDecodeError, RecursionError) as error:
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


def parsed(line: str) -> Any:
    """The value, or None if the line is not JSON."""
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def by_line(source: Source) -> bool:
    """Tell whether each line is a row."""
    lines = [line for line in source.head[:200] if line.strip()][:3]
    if not lines or _ARRAY.match("\n".join(lines)):
        return False
    return len(lines) == 1 or any(line[0] in "{[" and parsed(line) is not None for line in lines)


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
    if kind is int and isinstance(value, str | float) and (digits := _WHOLE.fullmatch(str(value))):
        value = int(digits[1])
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


def text_key(source: Source, row: object, *usual: str) -> str:
    """The key under which a row has its text: the one that the user named, or a usual one, in any case."""
    fields = expect(row, dict, "a row")
    wanted = [source.options.field] if source.options.field else ["text", *usual]
    if (key := find_name(fields, *wanted)) is not None:
        return key
    raise RowError(
        f'the row has no "{wanted[0]}", only {quote(list(fields), 80)}. Name the key with --field.'
    )


def text_and_fields(source: Source, row: Any) -> tuple[str, dict[str, Any]]:
    """Part a row into its text and its other fields. The source is told where the text stood."""
    key = text_key(source, row)
    source.text_field = TextField(key, tuple(takewhile(key.__ne__, row)))
    return get(row, key, str), others(row, key)


def dumps(value: object) -> str:
    """Write JSON on one line. NaN becomes null, and all else that JSON has no type for becomes a string."""
    try:
        line = json.dumps(value, ensure_ascii=False, default=str, allow_nan=False)
    except ValueError:
        finite = json.loads(json.dumps(value, default=str), parse_constant=_CONSTANTS.get)
        line = json.dumps(finite, ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def array(items: Iterable[object]) -> Iterator[str]:
    """A JSON array with an item on each line, in pieces."""
    yield "["
    for at, item in enumerate(items):
        yield (",\n" if at else "\n") + dumps(item)
    yield "\n]\n"
