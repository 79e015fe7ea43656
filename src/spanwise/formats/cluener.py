"""CLUENER: `label: {type: {surface: [[start, end]]}}`, with inclusive ends."""

from collections.abc import Iterator
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.offsets import Mark, checked
from spanwise.formats.source import Record, RowError, Source, quote


def detect(source: Source) -> bool:
    return any(
        isinstance(row, dict) and isinstance(row.get("label"), dict) for row in jsonrows.sample(source)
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
