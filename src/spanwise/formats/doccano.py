"""doccano's JSON Lines: `label` with triples, or `entities` with `start_offset` and `end_offset`."""

from collections.abc import Iterable, Iterator
from typing import Any

from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import get
from spanwise.formats.offset_units import Marked, settled
from spanwise.formats.offsets import Mark, mark_of
from spanwise.formats.source import Record, RowError, Source
from spanwise.formats.target import Target

_SPAN_KEYS = ("label", "labels", "entities", "annotations")
# doccano hands unknown keys back in its export, so a row that we wrote can say what its offsets count.
_STATED = "spanwise_offsets"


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

    return settled(source, parse, ask=True)


def _mark(item: Any) -> Mark:
    if not (isinstance(item, dict) and "start_offset" in item):
        return mark_of(item)
    if isinstance(item.get("label"), int):
        raise RowError('a label is a number, not a name. Export the project as "JSONL (Text label)".')
    return Mark(get(item, "start_offset", int), get(item, "end_offset", int), get(item, "label", str))


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    for record in target.for_review(records)[0]:
        text = record.doc.text
        spans = [
            [_units(text, span.start), _units(text, span.end), label]
            for span, label in target.labelled(record)
        ]
        row = {"text": text, "label": spans} | target.fields(record, "text", "relations", *_SPAN_KEYS)
        if _units(text, len(text)) > len(text) or "\r\n" in text:
            row[_STATED] = "utf-16"
        if "\r\n" in text:
            target.lose(record, "CRLF in a text safely: it was kept, but spans after it may show shifted")
        yield jsonrows.dumps(row) + "\n"


def _units(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2
