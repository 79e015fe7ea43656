"""Documents as CSV or TSV for a spreadsheet. `tables` reads them back."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from spanwise.doc import DEFAULT_LAYERS, MARKED_LAYERS, SPAN_LAYERS, Doc
from spanwise.formats import cells, jsonrows
from spanwise.formats.source import Record, TextField, quote
from spanwise.formats.target import Target
from spanwise.spans import own_fields

T = TypeVar("T")

_ROWS_FOR_HEADER = 1000
_CONTEXT = 300  # the most characters of a sentence that are shown on each side of a span


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    """Write a row for each text: the user's fields, the text, and each layer as JSON."""
    delimiter = _delimiter(target)
    first, records = _peek(records)
    present = [
        name for name in ("reference", *SPAN_LAYERS) if any(getattr(r.doc, name) is not None for r in first)
    ]
    own = present if set(present) & set(DEFAULT_LAYERS) else [*present, "entities"]
    fields = _Fields(first, target, taken=("text", *own))
    yield cells.line_of([*fields.headings, "text", *own], delimiter)
    for record in records:
        row = record.doc.to_dict()
        for name in ("reference", *SPAN_LAYERS):
            if name not in own and getattr(record.doc, name) is not None:
                target.lose(
                    record, f"{name} that the first {_ROWS_FOR_HEADER:,} rows lack, so they were left out"
                )
        layers = [_cell(row[name]) if getattr(record.doc, name) is not None else "" for name in own]
        yield cells.line_of([*fields.of(record), record.doc.text, *layers], delimiter)


def write_spans(records: Iterable[Record], target: Target) -> Iterator[str]:
    """Write a row for each entity, time or other marked span. A text with none gets one row.

    A long text or field stands on its first row only, or the table would grow as the square of its length.
    """
    first, records = _peek(records)
    present = (name for name in MARKED_LAYERS if any(getattr(r.doc, name) is not None for r in first))
    more = (column for name in present for column in own_fields(SPAN_LAYERS[name]))
    has_ids = any(span.id for record in first for span in record.doc.entities or ())
    columns = dict.fromkeys([*cells.SPAN_COLUMNS, *more, *[cells.ENTRY_ID] * has_ids, cells.SENTENCE])
    fields = _Fields(first, target, taken=("text", *columns))
    yield cells.line_of([*fields.headings, "text", *columns], ",")
    for record in records:
        start = [*fields.of(record), record.doc.text]
        again = ["" if len(cell) > cells.LONG_CELL else cell for cell in start]
        spans = [
            span.to_dict() | {"layer": layer, "span": span.text}
            for layer in MARKED_LAYERS
            for span in getattr(record.doc, layer) or ()
        ]
        sentences = _sentences(record.doc) if spans else []
        for span in spans:
            span[cells.SENTENCE] = _sentence(record.doc.text, sentences, span["start"], span["end"])
        for span in spans or [{}]:
            if "id" in span:
                span[cells.ENTRY_ID] = span.pop("id")
            for name in span.keys() - columns.keys() - {"text"}:
                target.lose(record, f"a span's {name} that the first {_ROWS_FOR_HEADER:,} rows lack")
            yield cells.line_of([*start, *(_cell(span.get(name)) for name in columns)], ",")
            start = again


def write_with_column(rows: Iterable[tuple[Record, str]], target: Target, heading: str) -> Iterator[str]:
    """Write each record's fields and text in their own order, and then its cell of one more column."""
    first, rows = _peek(rows)
    fields = _Fields([record for record, _ in first], target, taken=(heading,))
    yield cells.line_of([*fields.headings, heading], _delimiter(target))
    for record, cell in rows:
        yield cells.line_of([*fields.of(record), cell], _delimiter(target))


def _delimiter(target: Target) -> str:
    return "\t" if target.name == "tsv" else ","


def _sentences(doc: Doc) -> list[tuple[int, int]]:
    from spanwise.text.sentences import split_sentences

    return [(each.start, each.end) for each in doc.sentences or ()] or split_sentences(doc.text)


def _sentence(text: str, sentences: list[tuple[int, int]], start: int, end: int) -> str:
    """Give the sentences that a span lies in. An ellipsis shows where a long one was cut."""
    first = bisect_right(sentences, start, key=lambda edges: edges[1])
    touched = sentences[first : bisect_left(sentences, (end, 0))] or [(start, end)]
    left, right = min(start, touched[0][0]), max(end, touched[-1][1])
    shown = max(left, start - _CONTEXT), min(right, end + _CONTEXT)
    return "…" * (shown[0] > left) + text[shown[0] : shown[1]] + "…" * (shown[1] < right)


def _peek(rows: Iterable[T]) -> tuple[list[T], Iterator[T]]:
    rest = iter(rows)
    first = list(islice(rest, _ROWS_FOR_HEADER))
    return first, chain(first, rest)


def _cell(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return "" if (written := jsonrows.dumps(value)) == "null" else written


class _Fields:
    """The user's fields as columns. The header is written first, so only the first rows can add to it.

    The field that held the text keeps its name and its place, unless it is the `text` that is `taken` anyway.
    """

    def __init__(self, first: list[Record], target: Target, *, taken: tuple[str, ...]) -> None:
        keys = list(dict.fromkeys(key for record in first for key in record.doc.meta))
        for field in dict.fromkeys(record.text_field for record in first):
            name, after = field or TextField("text", tuple(keys))
            if name not in keys and not (name == "text" and name in taken):
                keys.insert(max((at for at, key in enumerate(keys, 1) if key in after), default=0), name)
        self._keys = dict.fromkeys(keys)
        self._target = target
        self._has_text = "text" in taken
        named = {record.text_field.name for record in first if record.text_field} - {"text"}
        self.headings = [
            f"input {key}" if (key if key in named else str(key).casefold()) in taken else str(key)
            for key in keys
        ]

    def of(self, record: Record) -> list[str]:
        fields, name = record.doc.meta, record.text_field.name if record.text_field else "text"
        if not (name == "text" and self._has_text):
            fields = {name: record.doc.text} | fields
        for key in fields.keys() - self._keys.keys():
            what = f"a field that the first {_ROWS_FOR_HEADER:,} rows lack, so it was left out"
            self._target.lose(record, what, quote(key))
        return [_cell(fields.get(key)) for key in self._keys]
