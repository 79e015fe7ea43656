"""Documents as CSV or TSV for a spreadsheet. `tables` reads them back."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from spanwise.doc import DEFAULT_LAYERS, MARKED_LAYERS, SPAN_LAYERS
from spanwise.formats import cells, jsonrows
from spanwise.formats.source import Record, quote
from spanwise.formats.target import Target
from spanwise.spans import own_fields

_ROWS_FOR_HEADER = 1000


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    """Write a row for each text: the user's fields, the text, and each layer as JSON."""
    delimiter = "\t" if target.name == "tsv" else ","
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
    """Write a row for each entity, time or other marked span. A text with none gets one row."""
    first, records = _peek(records)
    present = (name for name in MARKED_LAYERS if any(getattr(r.doc, name) is not None for r in first))
    more = (column for name in present for column in own_fields(SPAN_LAYERS[name]))
    has_ids = any(span.id for record in first for span in record.doc.entities or ())
    columns = dict.fromkeys([*cells.SPAN_COLUMNS, *more, *[cells.ENTRY_ID] * has_ids])
    fields = _Fields(first, target, taken=("text", *columns))
    yield cells.line_of([*fields.headings, "text", *columns], ",")
    for record in records:
        start = [*fields.of(record), record.doc.text]
        spans = [
            span.to_dict() | {"layer": layer, "span": span.text}
            for layer in MARKED_LAYERS
            for span in getattr(record.doc, layer) or ()
        ]
        for span in spans or [{}]:
            if "id" in span:
                span[cells.ENTRY_ID] = span.pop("id")
            for name in span.keys() - columns.keys() - {"text"}:
                target.lose(record, f"a span's {name} that the first {_ROWS_FOR_HEADER:,} rows lack")
            yield cells.line_of([*start, *(_cell(span.get(name)) for name in columns)], ",")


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
