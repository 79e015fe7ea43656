"""Documents as CSV or TSV for a spreadsheet. `tables` reads them back."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from spanwise.doc import LAYERS
from spanwise.formats import cells, jsonrows
from spanwise.formats.source import Record, quote
from spanwise.formats.target import Target

_ROWS_FOR_HEADER = 1000


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    """A row for each text: the user's fields, the text, and each layer as JSON."""
    delimiter = "\t" if target.name == "tsv" else ","
    first, records = _peek(records)
    present = [
        name for name in ("reference", *LAYERS) if any(getattr(r.doc, name) is not None for r in first)
    ]
    own = present if set(present) & set(LAYERS) else [*present, "entities"]
    fields = _Fields(first, target, taken=("text", *own))
    yield cells.line_of([*fields.headings, "text", *own], delimiter)
    for record in records:
        row = record.doc.to_dict()
        for name in ("reference", *LAYERS):
            if name not in own and getattr(record.doc, name) is not None:
                target.lose(
                    record, f"{name} that the first {_ROWS_FOR_HEADER:,} rows lack, so they were left out"
                )
        layers = [_cell(row[name]) if getattr(record.doc, name) is not None else "" for name in own]
        yield cells.line_of([*fields.of(record), record.doc.text, *layers], delimiter)


def write_spans(records: Iterable[Record], target: Target) -> Iterator[str]:
    """A row for each entity and time, to filter and count in a spreadsheet. A text with none gets one row."""
    first, records = _peek(records)
    fields = _Fields(first, target, taken=("text", *cells.SPAN_COLUMNS))
    yield cells.line_of([*fields.headings, "text", *cells.SPAN_COLUMNS], ",")
    for record in records:
        start = [*fields.of(record), record.doc.text]
        spans = [
            span.to_dict() | {"layer": layer, "span": span.text}
            for layer in ("entities", "times")
            for span in getattr(record.doc, layer) or ()
        ]
        for span in spans or [{}]:
            yield cells.line_of([*start, *(_cell(span.get(name)) for name in cells.SPAN_COLUMNS)], ",")


def _peek(records: Iterable[Record]) -> tuple[list[Record], Iterator[Record]]:
    rest = iter(records)
    first = list(islice(rest, _ROWS_FOR_HEADER))
    return first, chain(first, rest)


def _cell(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else jsonrows.dumps(value)


class _Fields:
    """The user's fields as columns. The header is written first, so only the first rows can add to it."""

    def __init__(self, first: list[Record], target: Target, *, taken: tuple[str, ...]) -> None:
        self._keys = dict.fromkeys(key for record in first for key in record.doc.meta)
        self._target = target
        self.headings = [f"input {key}" if key.casefold() in taken else key for key in self._keys]

    def of(self, record: Record) -> list[str]:
        for key in record.doc.meta.keys() - self._keys.keys():
            what = f"a field that the first {_ROWS_FOR_HEADER:,} rows lack, so it was left out"
            self._target.lose(record, what, quote(key))
        return [_cell(record.doc.meta.get(key)) for key in self._keys]
