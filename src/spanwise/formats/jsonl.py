"""Our own JSON Lines, as `Doc.to_dict` gives them. Spans may also be triples, as in GENIA."""

from collections.abc import Iterable, Iterator
from typing import Any

from spanwise.doc import Doc, filled
from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import get
from spanwise.formats.offsets import checked, mark_of
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.target import Target
from spanwise.kernel.spans import spans_as_json


def detect(source: Source) -> bool:
    # It takes any JSON that no other format has claimed, since reading can then say what is wrong with it.
    return jsonrows.is_json(source)


def read(source: Source) -> Iterator[Record]:
    return source.convert(jsonrows.rows(source), lambda row: doc_of_row(source, row))


def doc_of_row(source: Source, row: Any) -> Doc:
    text, fields = jsonrows.text_and_fields(source, row)
    if "text" in fields:
        named = quote(source.options.field)
        raise RowError(f'the row has "text" as well as {named}. Leave out --field, or rename the key.')
    return doc_of(source, text, fields)


def doc_of(source: Source, text: str, fields: dict[str, Any]) -> Doc:
    """A document from its text and the other keys of its row."""
    if fields.get("entities") is not None:
        fields = fields | {"entities": checked(source, text, map(mark_of, get(fields, "entities", list)))}
    return Doc.from_dict({"text": text} | fields)


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    return (_line(record.doc) for record in records)


def _line(doc: Doc) -> str:
    if not (words := doc.words and spans_as_json(doc.words)):
        return jsonrows.dumps(doc.to_dict()) + "\n"
    # The layers come last, and a quotation mark inside a string is escaped, so this finds the right key.
    before, key, after = jsonrows.dumps(filled(doc, {"words": ()}).to_dict()).rpartition('"words": [')
    return f"{before}{key}{words}{after}\n"
