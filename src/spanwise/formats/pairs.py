"""Texts with their summaries: in `x.src` and `x.tgt`, in JSON rows, or in a table.

The summary goes to `meta`, and the parts of the text that it repeats become entities labelled KEEP.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from pathlib import Path
from typing import Any

from spanwise.doc import DEFAULT_LAYERS, Doc, Span
from spanwise.errors import SpanwiseError
from spanwise.formats import cells, jsonrows, tables
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.offsets import checked, mark_of
from spanwise.formats.source import Record, RowError, Source
from spanwise.text.files import read_lines
from spanwise.text.tokens import tokenise

KEEP = "KEEP"
MOST_TOKENS = 2000  # of a text or a summary: aligning them takes quadratic time
_SUMMARY_KEYS = ("summary", "summaries", "compression")
_OURS = {"source", "text", "spans"}  # a line of `spanwise summarize --json`
_LABELS = {*DEFAULT_LAYERS, "label", "labels", "start"}


def leader(path: Path) -> Path | None:
    if path.suffix in (".src", ".tgt") and all(path.with_suffix(each).is_file() for each in (".src", ".tgt")):
        return path.with_suffix(".src")
    return None


def detect(source: Source) -> bool:
    if leader(source.path):
        return True
    if jsonrows.is_json(source):
        rows = jsonrows.objects(source)
        # Beside labels, a summary is one of the user's own fields.
        unlabelled = bool(rows) and all(_LABELS.isdisjoint(row) for row in rows)
        return unlabelled and (rows[0].keys() >= _OURS or any(key in rows[0] for key in _SUMMARY_KEYS))
    return source.suffix in (".csv", ".tsv") and _has_header(source)


def _has_header(source: Source) -> bool:
    def fits(header: cells.Header) -> bool:
        return header.find(*_SUMMARY_KEYS) is not None and header.find(*_LABELS) is None

    return cells.find_header(source, fits) is not None


def read(source: Source) -> Iterator[Record]:
    if leader(source.path):
        return source.convert(_parallel_lines(source), lambda pair: _doc(source, pair[0], [pair[1]], {}))
    if jsonrows.is_json(source):
        return source.convert(jsonrows.rows(source), lambda row: _from_object(source, row))
    if _has_header(source):
        return source.convert(tables.text_rows(source), lambda row: _from_fields(source, *row))
    raise SpanwiseError(
        f"{source.name} holds no summaries. Give x.src beside x.tgt, or JSON rows or a table with a text "
        "and a summary."
    )


def _parallel_lines(source: Source) -> Iterator[tuple[int, tuple[str, str]]]:
    other = source.path.with_suffix(".tgt")
    for text, summary in zip_longest(source.lines(), read_lines(other, encoding=source.options.encoding)):
        if text is None or summary is None:
            short, line = (source.name, summary[0]) if text is None else (other, text[0])
            raise SpanwiseError(f"{short} ends before line {line}. Give each text a line in both files.")
        if text[1].strip() or summary[1].strip():
            yield text[0], (text[1], summary[1])


def _from_object(source: Source, row: Any) -> Doc:
    if expect(row, dict, "a row").keys() >= _OURS:
        text = get(row, "source", str)
        marks = (mark_of(expect(span, dict, "a span") | {"label": KEEP}) for span in get(row, "spans", list))
        meta = jsonrows.others(row, *_OURS) | {"summary": get(row, "text", str)}
        return Doc(text, entities=checked(source, text, marks), meta=meta)
    key = jsonrows.text_key(source, row, "sentence", "source", "document")
    return _from_fields(source, get(row, key, str), jsonrows.others(row, key))


def _from_fields(source: Source, text: str, fields: dict[str, Any]) -> Doc:
    key = next((key for key in fields if key.casefold() in _SUMMARY_KEYS), None)
    if key is None:
        raise RowError('the row has no "summary". Add it.')
    given = fields[key] if isinstance(fields[key], list) else [fields[key]]
    return _doc(
        source, text, [expect(each, str, "a summary") for each in given], jsonrows.others(fields, key)
    )


def _doc(source: Source, text: str, summaries: list[str], meta: dict[str, Any]) -> Doc:
    if not text.strip() or not summaries or not summaries[0].strip():
        raise RowError("the text or its summary is empty. Fill it in, or remove the pair.")
    if len(summaries) > 1:
        source.note("a text has several summaries, and only the first was read")
    spans, missing = kept_spans(text, summaries[0])
    if missing:
        what = "a summary has words that its text lacks, or has in another order, so no span marks them"
        source.note(what, " ".join(missing[:5]))
    return Doc(text, entities=spans, meta=meta | {"summary": summaries[0]})


def kept_spans(text: str, summary: str) -> tuple[list[Span], list[str]]:
    """The stretches of `text` that `summary` repeats, in order, and the summary's other words.

    Case and punctuation are passed over, so a span begins and ends with a letter or a digit.
    """
    units = tokenise(text)
    places = [place for place, token in enumerate(units.items) if token[0].isalnum()]
    wanted = [token.casefold() for token in tokenise(summary).items if token[0].isalnum()]
    if max(len(places), len(wanted)) > MOST_TOKENS:
        raise RowError(f"the text or its summary has over {MOST_TOKENS:,} words. Split it into sentences.")
    words = [units.items[place].casefold() for place in places]
    kept: list[int] = []
    missing: list[str] = []
    for change, start, stop, first, last in SequenceMatcher(None, words, wanted, False).get_opcodes():
        if change == "equal":
            kept += range(start, stop)
        else:
            missing += wanted[first:last]
    spans = []
    for _, group in groupby(enumerate(kept), lambda pair: pair[1] - pair[0]):
        run = [places[word] for _, word in group]
        start, end = units.offsets(run[0], run[-1] + 1)
        spans.append(Span(start, end, text[start:end], KEEP))
    return spans, missing
