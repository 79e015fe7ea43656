"""Our own JSON Lines, as `Doc.to_dict` gives them. Spans may also be triples, as in GENIA."""

from collections.abc import Iterator
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.offsets import Mark, checked
from spanwise.formats.source import Record, RowError, Source, quote


def detect(source: Source) -> bool:
    return jsonrows.is_json(source)


def read(source: Source) -> Iterator[Record]:
    def make(row: Any) -> Doc:
        text = get(row, "text", str)
        if row.get("entities") is not None:
            row["entities"] = checked(source, text, map(mark_of, get(row, "entities", list)))
        return Doc.from_dict(row)

    return source.convert(jsonrows.rows(source), make)


def mark_of(item: Any) -> Mark:
    """A span from `[start, end, label]`, or from an object with those keys."""
    match item:
        case [int(start), int(end), str(label)]:
            return Mark(start, end, label)
        case [int(start), int(end)]:
            return Mark(start, end, None)
        case {"start": int(start), "end": int(end)}:
            name, surface = (
                None if item.get(key) is None else expect(item[key], str, f'"{key}"')
                for key in ("label", "text")
            )
            score = item.get("score")
            return Mark(start, end, name, surface, score if isinstance(score, int | float) else None)
    raise RowError(f"{quote(item, 60)} is not a span. Give whole numbers for start and end, and a label.")
