"""doccano's JSON Lines: `label` with triples, or `entities` with `start_offset` and `end_offset`."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import get
from spanwise.formats.offset_units import Marked, is_counted_alike, settled
from spanwise.formats.offsets import Mark, mark_of
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.target import Target

_SPAN_KEYS = ("label", "labels", "entities", "annotations")
# doccano hands unknown keys back in its export, so a row that we wrote can say what its offsets count.
_STATED = "spanwise_offsets"
# doccano's importer takes a field with one of these names for its own.
_RESERVED = ("filename", "upload_name", "example_uuid", "#line_number", "cls")
OVERLAPS = "doccano imports overlapping spans only into a project that allows them"
_SURROGATE = re.compile("[\ud800-\udfff]")


def _span_key(row: dict[str, Any]) -> str | None:
    """The key under which the row has spans in one of doccano's forms."""
    for key in _SPAN_KEYS:
        match row.get(key):
            case [{"start_offset": _}, *_]:
                return key
            case [[_, _, _], *_] if key.startswith("label"):
                return key
    return None


def detect(source: Source) -> bool:
    rows = jsonrows.objects(source)
    if any(map(_span_key, rows)):
        return True
    # The first rows of an export may all be without spans.
    return bool(rows) and all(
        [] in (row.get("label"), row.get("labels"), row.get("relations")) and not row.get("entities")
        for row in rows
    )


def read(source: Source) -> Iterator[Record]:
    def parse(row: Any) -> Marked:
        text_key = jsonrows.text_key(source, row, "data")
        key = _span_key(row) or next((key for key in _SPAN_KEYS if key in row), None)
        if key is None:
            raise RowError(
                'the row has no "label" or "entities". Give it a list of spans, even an empty one.'
            )
        if row.get("relations"):
            source.note("relations are not spans, and were left out")
        meta = jsonrows.others(row, text_key, key, "relations", _STATED)
        if meta.get("Comments") == []:
            del meta["Comments"]
        stated = "utf-16" if row.get(_STATED) == "utf-16" else None
        return Marked(get(row, text_key, str), [_mark(item) for item in get(row, key, list)], meta, stated)

    return settled(source, jsonrows.rows(source), parse, ask=True)


def _mark(item: Any) -> Mark:
    if not (isinstance(item, dict) and "start_offset" in item):
        return mark_of(item)
    if isinstance(item.get("label"), int):
        raise RowError('a label is a number, not a name. Export the project as "JSONL (Text label)".')
    return Mark(get(item, "start_offset", int), get(item, "end_offset", int), get(item, "label", str))


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    """Write the same keys on every row.

    doccano loads the rows into a data frame, where a missing value becomes NaN, which its database refuses.
    """
    rows = [(record, _fields(record, target)) for record in target.for_review(records)[0]]
    keys = dict.fromkeys(key for _, fields in rows for key in fields)
    stated = {} if all(is_counted_alike(record.doc.text) for record, _ in rows) else {_STATED: "utf-16"}
    for record, fields in rows:
        text = record.doc.text
        if not text:
            target.lose(record, "an empty text, so it was left out")
            continue
        if "\r\n" in text:
            target.lose(record, "CRLF in a text safely: it was kept, but spans after it may show shifted")
        if any(one.end > other.start for one, other in pairwise(record.doc.entities or ())):
            target.notes.add(OVERLAPS, record.case())
        if lacking := [key for key in keys if _is_missing(fields.get(key))]:
            target.lose(record, 'a field that is missing or null, so it became ""', quote(lacking[0]))
        spans = [
            [_units(text, span.start), _units(text, span.end), label]
            for span, label in target.labelled(record)
        ]
        row = {"text": text, "label": spans} | {key: "" if key in lacking else fields[key] for key in keys}
        line, replaced = _SURROGATE.subn("\ufffd", jsonrows.dumps(row | stated))
        if replaced:
            target.lose(record, "a lone surrogate, so it became U+FFFD")
        yield line + "\n"


def _fields(record: Record, target: Target) -> dict[str, Any]:
    fields = target.fields(record, "text", "relations", _STATED, *_SPAN_KEYS)
    for key in filter(fields.__contains__, _RESERVED):
        target.lose(record, f"a field named {key!r}, so it became 'input {key}'")
    return {f"input {key}" if key in _RESERVED else key: value for key, value in fields.items()}


def _is_missing(value: object) -> bool:
    return value is None or value != value


def _units(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2
