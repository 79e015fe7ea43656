"""CLUENER: `label: {type: {surface: [[start, end]]}}`, with inclusive ends."""

from collections.abc import Iterable, Iterator
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.offsets import Mark, checked
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.target import Target


def detect(source: Source) -> bool:
    labels = (row.get("label") for row in jsonrows.objects(source) if "entities" not in row)
    return any(
        isinstance(types, dict) and all(isinstance(one, dict) for one in types.values()) for types in labels
    )


def read(source: Source) -> Iterator[Record]:
    def make(row: Any) -> Doc:
        text = get(row, "text", str)
        entities = checked(source, text, _marks(get(row, "label", dict))) if "label" in row else None
        return Doc(text, entities=entities, meta=jsonrows.others(row, "text", "label"))

    return source.convert(jsonrows.rows(source), make)


def _marks(types: dict[str, Any]) -> Iterator[Mark]:
    for label, surfaces in types.items():
        for surface, places in expect(surfaces, dict, quote(label)).items():
            for place in expect(places, list, quote(surface)):
                match place:
                    case [int(start), int(last)]:
                        yield Mark(start, last + 1, label, surface)
                    case _:
                        raise RowError(f"{quote(place)} is not [start, end]. Fix the row.")


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    for record in records:
        types: dict[str, dict[str, list[list[int]]]] = {}
        for span, label in target.labelled(record):
            types.setdefault(label, {}).setdefault(span.text, []).append([span.start, span.end - 1])
        row = {"text": record.doc.text} | target.fields(record, "text", "label")
        yield jsonrows.dumps(row if record.doc.entities is None else row | {"label": types}) + "\n"
