"""spaCy's training tuples as JSON: `[text, {"entities": [[start, end, label]]}]`; and `Doc.to_json`."""

from collections.abc import Iterable, Iterator
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import docbin, jsonrows, spacy_tokens
from spanwise.formats.jsonrows import get
from spanwise.formats.offsets import checked, mark_of
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.target import Target


def _pairs(row: Any) -> list[Any]:
    """The row itself, or the tuples that some labelling tools wrap as `{"classes", "annotations"}`."""
    match row:
        case {"annotations": list(pairs)} if "text" not in row:
            return [pair for pair in pairs if pair is not None]
        case {"text": str(text), "ents": list(ents), "tokens": list()} if "entities" not in row:
            return [[text, {"entities": ents} | jsonrows.others(row, "text", "ents", "tokens", "sents")]]
    return [row]


def detect(source: Source) -> bool:
    for row in jsonrows.sample(source):
        match _pairs(row):
            case [[str(), dict()], *_]:
                return True
    return False


def read(source: Source) -> Iterator[Record]:
    """Read tuples; or another of spaCy's formats, as users know them all by this name."""
    if docbin.detect(source):
        return docbin.read(source)
    if spacy_tokens.detect_json(source):
        return spacy_tokens.read_json(source)
    if spacy_tokens.detect_iob(source):
        return spacy_tokens.read_iob(source)

    def make(pair: Any) -> Doc:
        match pair:
            case [str(text), dict(fields)]:
                marks = map(mark_of, get(fields, "entities", list)) if "entities" in fields else None
                entities = None if marks is None else checked(source, text, marks)
                return Doc(text, entities=entities, meta=jsonrows.others(fields, "entities"))
        raise RowError(f'{quote(pair)} is not [text, {{"entities": [...]}}]. Fix the row.')

    return source.convert(((line, pair) for line, row in jsonrows.rows(source) for pair in _pairs(row)), make)


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    def pair(record: Record) -> list[object]:
        spans = [[span.start, span.end, label] for span, label in target.labelled(record)]
        return [record.doc.text, {} if record.doc.entities is None else {"entities": spans}]

    return jsonrows.array(map(pair, records))
