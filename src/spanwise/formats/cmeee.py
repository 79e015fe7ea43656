"""CMeEE: JSON with `start_idx` and `end_idx`, and the older `text|||start end type|||` lines."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import get
from spanwise.formats.offsets import Mark, checked
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.target import Target

_ENTITY = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s+(\S+)\s*")


def _entities(rows: list[Any]) -> Iterator[tuple[Any, dict[str, Any]]]:
    for row in rows:
        if isinstance(row, dict) and isinstance(row.get("entities"), list):
            yield from ((row.get("text"), item) for item in row["entities"] if isinstance(item, dict))


def detect(source: Source) -> bool:
    return any("start_idx" in entity for _, entity in _entities(jsonrows.sample(source)))


def read(source: Source) -> Iterator[Record]:
    # Copies of the corpus differ in whether the end is inclusive; the quoted surfaces tell.
    votes = 0
    for _, entity in _entities(jsonrows.sample(source)):
        match entity:
            case {"start_idx": int(start), "end_idx": int(end), "entity": str(surface)}:
                votes += (len(surface) == end - start + 1) - (len(surface) == end - start)
    extra = int(votes >= 0)

    def mark(entity: Any) -> Mark:
        start, end = get(entity, "start_idx", int), get(entity, "end_idx", int)
        surface = get(entity, "entity", str) if "entity" in entity else None
        return Mark(start, end + extra, get(entity, "type", str), surface)

    def make(row: Any) -> Doc:
        text = get(row, "text", str)
        entities = checked(source, text, map(mark, get(row, "entities", list))) if "entities" in row else None
        return Doc(text, entities=entities, meta=jsonrows.others(row, "text", "entities"))

    return source.convert(jsonrows.rows(source), make)


def detect_text(source: Source) -> bool:
    return any(_ENTITY.fullmatch(part) for line in source.head[:50] for part in line.split("|||")[1:2])


def read_text(source: Source) -> Iterator[Record]:
    def make(line: str) -> Doc | None:
        if not line.strip():
            return None
        text, *parts = line.split("|||")
        marks = []
        for part in filter(str.strip, parts):
            if not (match := _ENTITY.fullmatch(part)):
                raise RowError(f"{quote(part)} is not a start, an end and a type. Fix the line.")
            marks.append(Mark(int(match[1]), int(match[2]) + 1, match[3]))
        return Doc(text, entities=checked(source, text, marks))

    return source.convert(source.lines(), make)


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    """The JSON form, with inclusive ends as in V1."""

    def row(record: Record) -> dict[str, Any]:
        entities = [
            {"start_idx": span.start, "end_idx": span.end - 1, "type": label, "entity": span.text}
            for span, label in target.labelled(record)
        ]
        fields = {"text": record.doc.text} | target.fields(record, "text", "entities")
        return fields if record.doc.entities is None else fields | {"entities": entities}

    return jsonrows.array(map(row, records))
