"""A file as the passages to redact or restore, and the way to write it back around them."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spanwise.errors import SpanwiseError
from spanwise.formats import cells, jsonrows, reading
from spanwise.formats.notes import Notes
from spanwise.formats.output import check_suffix, emit
from spanwise.formats.source import SKIP_REMEDY, ReadOptions, Source, find_name, quote
from spanwise.formats.texts import SUFFIXES, form_of
from spanwise.redaction.redactor import Passage
from spanwise.text.chunks import MAX_LENGTH
from spanwise.text.files import suffix_of

# The names that `analyze --from` takes are taken here too.
_FORMS = {"text": "text", "lines": "text", "file": "text", "csv": "csv", "tsv": "csv", "jsonl": "jsonl"}
_JSON_TOKEN = re.compile(r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<colon>\s*+:)?|(?P<number>[-+.0-9Ee]++)|[][{}]')
_LONGEST_NAME = 60  # characters of a column's name that are read before its cells


class Contents(NamedTuple):
    passages: list[Passage]
    beside: str  # all else that the file holds
    rebuilt: Callable[[Sequence[str]], str]  # the file, with these texts in the place of the passages
    form: str = "text"

    def write(self, texts: Sequence[str], output: Path | None) -> None:
        emit([self.rebuilt(texts)], output, bom=self.form == "csv")

    def check_name(self, output: Path | None) -> None:
        """Refuse an output whose name promises another format than the input's, which is kept."""
        check_suffix(output)
        if self.form != "text" and SUFFIXES.get(suffix_of(output or ""), self.form) != self.form:
            raise SpanwiseError(f"{output} would hold {self.form}, as the input does. Give it that suffix.")


def contents(path: str, options: ReadOptions, fields: Sequence[str], *, guard: bool) -> Contents:
    """Read a file whole. With no `fields`, all its cells or values are passages.

    With `guard`, a cell that a spreadsheet would run gets an apostrophe. Without, it loses that again.
    """
    if options.format is not None and options.format not in _FORMS:
        raise SpanwiseError(f"There is no format {options.format!r} here. Choose text, csv or jsonl.")
    notes = Notes()
    source = Source(path, options, notes)
    reading.refuse_binary(source)
    if SUFFIXES.get(source.suffix, "text") not in _FORMS:
        raise SpanwiseError(
            f"{source.name} cannot be written back as it is. Convert it to CSV or JSON Lines."
        )
    if not any(map(str.strip, source.head)):
        return _text(source)
    form = _FORMS[options.format or form_of(source, has_fields=bool(fields))]
    if form == "text" and fields:
        raise SpanwiseError(f"{source.name} is read as plain text, which has no fields. Leave out --field.")
    try:
        read = (
            _text(source)
            if form == "text"
            else _table(source, fields, guard)
            if form == "csv"
            else _json(source, fields)
        )
    except SpanwiseError as error:
        remedy = "Or use --from text, or leave such rows out with --on-error skip."
        raise SpanwiseError(str(error).replace(SKIP_REMEDY, remedy)) from None
    notes.warn()
    return read


def typed(texts: Sequence[str]) -> Contents:
    """Take texts from the command line as the lines of a file."""
    return Contents([Passage(text + "\n") for text in texts], "", "".join)


def _text(source: Source) -> Contents:
    text, passages, start = source.text(), [], 0
    while len(text) - start > MAX_LENGTH and (end := text.rfind("\n", start, start + MAX_LENGTH) + 1):
        passages.append(Passage(text[start:end]))
        start = end
    return Contents([*passages, Passage(text[start:])], "", "".join)


def _table(source: Source, fields: Sequence[str], guard: bool) -> Contents:
    header = cells.find_header(source, lambda header: None not in map(header.find, fields))
    if header is None:
        raise SpanwiseError(
            f"{source.name}: no line near the top names all the columns {', '.join(map(quote, fields))}. "
            "Check --field."
        )
    # Every column of a name that stands twice is chosen.
    named = {header.names[header.find(field) or 0] for field in fields}
    chosen = [at for at, name in enumerate(header.names) if name in named or not fields]
    above = [
        [line] if header.delimiter not in line else line.split(header.delimiter)
        for line in source.head[: header.line - 1]
    ]
    top, rows = [*above, list(header.names)], [row for _, row in cells.rows(source, header)]
    if not guard:
        top, rows = ([[*map(cells.unguard, row)] for row in each] for each in (top, rows))
    # A file may have no header, so its first lines are searched too.
    headings = [] if fields else [(row, at) for row in top for at in range(len(row))]
    places = [(row, at) for row in rows for at in chosen]
    passages = [Passage(row[at], heading=True) for row, at in headings]
    passages += (Passage(row[at], header.names[at][:_LONGEST_NAME]) for row, at in places)

    def rebuilt(texts: Sequence[str]) -> str:
        for (row, at), text in zip([*headings, *places], texts, strict=True):
            row[at] = text
        return "".join(cells.line_of(row, header.delimiter, guarded=guard) for row in [*top, *rows])

    return Contents(passages, source.text() + "\n".join(map("\n".join, rows)), rebuilt, "csv")


def _json(source: Source, fields: Sequence[str]) -> Contents:
    """Only the values that change are written anew, so the rest of the file stays as it is."""
    text = _without_bad_rows(source)
    fields_named = cache(lambda key: [field for field in fields if find_name([key], field) is not None])
    seen: set[str] = set()
    places, passages = [], []
    for token, keys in _values(text):
        seen.update(under := [field for key in keys for field in fields_named(key)])
        if under or not fields:
            places.append(token.span())
            value = json.loads(token[0]) if token["string"] else token[0]
            passages.append(Passage(value, next((key for key in reversed(keys) if key), "")[:_LONGEST_NAME]))
    if missing := [field for field in fields if field not in seen]:
        raise SpanwiseError(f"{source.name}: no row has a value under {quote(missing[0])}. Check --field.")

    def rebuilt(texts: Sequence[str]) -> str:
        pieces, done = [], 0
        for (start, end), passage, new in zip(places, passages, texts, strict=True):
            if new != passage.text:
                pieces += [text[done:start], jsonrows.dumps(new)]
                done = end
        return "".join([*pieces, text[done:]])

    return Contents(passages, text, rebuilt, "jsonl")


def _without_bad_rows(source: Source) -> str:
    """Give the file's text. A line that is no JSON is refused, or else left out: it could not be redacted."""
    text = source.text()
    good = {line for line, _ in jsonrows.rows(source)}
    if not jsonrows.by_line(source):
        return text
    lines = enumerate(source.raw_lines(), 1)
    return "".join(line for number, line in lines if number in good or not line.strip())


def _values(text: str) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Give each string and whole number of well-formed JSON, with the keys that it stands under."""
    keys: list[str] = []
    for token in _JSON_TOKEN.finditer(text):
        if token["colon"]:
            keys[-1] = json.loads(token["string"])
        elif token["string"] or token[0].isdigit():
            yield token, keys
        elif token[0] in "[{":
            keys.append("")
        elif token[0] in "]}":
            keys.pop()
