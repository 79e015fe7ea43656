"""CSV and TSV with a header. A row is a token, a span with its text, or a text with its spans as JSON."""

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, groupby, islice, pairwise, takewhile
from typing import Any

from spanwise.doc import DEFAULT_LAYERS, MARKED_LAYERS, OPTIONAL_LAYERS, SPAN_LAYERS, Doc, holds_layer
from spanwise.errors import SpanwiseError
from spanwise.formats import cells, columns, jsonl, jsonrows, labelstudio
from spanwise.formats.cells import SPAN_COLUMNS, Header
from spanwise.formats.joining import SAMPLE_TOKENS, TaggedSentences
from spanwise.formats.offsets import checked, mark_of
from spanwise.formats.source import Record, RowError, Source, TextField, quote
from spanwise.spans import own_fields

Rows = list[tuple[int, list[str]]]
TextRow = tuple[int, tuple[str, dict[str, str]]]  # a line, with its text and its other cells

_TOKEN = ("token", "tokens", "word", "words", "char", "character", "form", "词", "字")
_TAG = ("ner_tag", "ner_tags", "ner", "bio", "iob", "tag", "tags", "label", "labels", "entity", "标签")
_SENTENCE = ("sentence_id", "sent_id", "sentence_idx", "sentence_no", "sentence_number", "sentence", "sent")
_DOCUMENT = ("doc_id", "document_id", "document", "doc")
_TEXT = ("text", "文本")
_FURTHER_COLUMNS = {column for name in MARKED_LAYERS for column in own_fields(SPAN_LAYERS[name])}
_FURTHER_COLUMNS |= {cells.ENTRY_ID, cells.SENTENCE}


def _token_header(source: Source) -> Header | None:
    def fits(header: Header) -> bool:
        return None not in (header.find(*_TOKEN), header.find(*_TAG)) and header.find(*_TEXT) is None

    return None if source.options.field else cells.find_header(source, fits)


def _text_header(source: Source) -> Header | None:
    names = [source.options.field] if source.options.field else _TEXT
    return cells.find_header(source, lambda header: header.find(*names) is not None)


def detect(source: Source) -> bool:
    if _token_header(source):
        return True
    if source.suffix == ".csv" or source.options.field:
        return bool(source.options.field and _text_header(source)) or not columns.detect(source)
    header = _text_header(source)
    return (
        header is not None
        and (len(header.names) > 1 or source.suffix == ".tsv")
        and not columns.detect(source)
    )


def read(source: Source) -> Iterator[Record]:
    if header := _token_header(source):
        return _read_tokens(source, header)
    header = _text_header(source)
    if header and {"annotation_id", "annotator"} <= set(header.names) and not header.has_layers:
        rows = ((line, _label_studio_row(source, *row)) for line, row in text_rows(source))
        return labelstudio.read_rows(source, rows, source.options.field or "text", flat=True)
    if header and None not in map(header.find, ("start", "end", "label")):
        return source.convert(_span_rows(source), lambda group: _from_span_rows(source, *group))
    return source.convert(text_rows(source), lambda row: _labelled(source, *row))


def text_rows(source: Source) -> Iterator[TextRow]:
    """Each row's line, with its text and its other cells by name. Empty rows are passed over."""
    if not any(map(str.strip, source.head)):
        return
    if (header := _text_header(source)) is None:
        first = next(line for line in source.head if line.strip())
        raise SpanwiseError(
            f"{source.name}: no column is named {source.options.field or 'text'!r}; the file starts with "
            f"{quote(first, 80)}. Name the column with --field."
        )
    at = header.find(*([source.options.field] if source.options.field else _TEXT)) or 0
    ours = header.has_layers  # If so, the apostrophes before formulas are ours too.
    names: list[str] = []
    for number, name in enumerate(header.names, 1):
        name = cells.unguard(name) if ours else name
        names.append(name if name and name not in names else f"{name or 'column'} {number}")
    source.text_field = TextField(names[at], tuple(names[:at]))
    for line, row in cells.rows(source, header):
        if any(map(str.strip, row)):
            row = list(map(cells.unguard, row)) if ours else row
            kept = (n for n in range(len(row)) if n != at and (header.names[n] or row[n]))
            yield line, (row[at], {names[n]: row[n] for n in kept})


def _label_studio_row(source: Source, text: str, row: dict[str, str]) -> dict[str, Any]:
    """Give a row of Label Studio's CSV export as its JSON-MIN export has it."""
    values = {name: jsonrows.parsed(cell) for name, cell in row.items() if cell.startswith("[{")}
    regions = {name: value for name, value in values.items() if labelstudio.is_regions(value)}
    fields = {name: cell for name, cell in row.items() if cell or name not in ("label", "labels")}
    return fields | regions | {source.options.field or "text": text}


def _labelled(source: Source, text: str, row: dict[str, str]) -> Doc:
    fields: dict[str, Any] = {}
    meta: dict[str, Any] = {}
    for name, cell in row.items():
        key = name.casefold()
        if key in DEFAULT_LAYERS and cell.strip()[:1] in ("", "["):
            fields[key] = _json(name, cell) if cell.strip() else None
        elif name in OPTIONAL_LAYERS and holds_layer(text, name, spans := jsonrows.parsed(cell)):
            fields[name] = spans
        elif key in ("label", "labels") and cell.lstrip().startswith(("[[", "[{", "[]")):
            # The CSV exports of the labelling tools.
            items = _json(name, cell)
            regions = labelstudio.is_regions(items)
            marks = [
                mark
                for item in items
                for mark in (labelstudio.marks_of(item) if regions else [mark_of(item)])
            ]
            fields["entities"] = [span.to_dict() for span in checked(source, text, marks)]
        elif name == "reference" and not cell:
            continue
        elif name == "reference" and any(layer in row for layer in DEFAULT_LAYERS) and cell[:4].isdecimal():
            fields[name] = cell
        else:
            meta[name] = cell
    doc = jsonl.doc_of(source, text, fields)
    doc.meta.update(meta)
    return doc


def _span_rows(source: Source) -> Iterator[tuple[int, tuple[str, dict[str, str], list[dict[str, str]]]]]:
    """Each run of rows with one text and the same fields, as that text, those fields and the rows' spans."""

    def of_text(item: TextRow) -> tuple[str, dict[str, str]]:
        text, row = item[1]
        # We write the further fields of other layers after our usual columns, and a user's fields before.
        further = _FURTHER_COLUMNS.intersection(dropwhile(SPAN_COLUMNS[-1].__ne__, row))
        own = {*SPAN_COLUMNS, *further}
        return text, {name: cell for name, cell in row.items() if name.casefold() not in own}

    for (text, meta), run in groupby(_long_cells_repeated(text_rows(source)), of_text):
        rows = list(run)
        spans = [
            {
                name.casefold(): cell
                for name, cell in row.items()
                if cell and name not in (*meta, cells.SENTENCE)
            }
            for _, (_, row) in rows
        ]
        yield rows[0][0], (text, meta, [span for span in spans if span])


def _long_cells_repeated(rows: Iterable[TextRow]) -> Iterator[TextRow]:
    """Fill in the long cells that `sheets.write_spans` gives on a text's first row only."""
    above: dict[str | None, str] = {}  # the text, under None, and the user's fields
    for line, (text, row) in rows:
        own: dict[str | None, str] = {name: row[name] for name in takewhile(SPAN_COLUMNS[0].__ne__, row)}
        own[None] = text
        shortened = {name: "" if len(cell) > cells.LONG_CELL else cell for name, cell in above.items()}
        if row.get("start") and own == shortened:
            text, row = above[None], row | {name: cell for name, cell in above.items() if name}
        else:
            above = own
        yield line, (text, row)


def _from_span_rows(source: Source, text: str, meta: dict[str, str], spans: list[dict[str, str]]) -> Doc:
    if spans and not text:
        raise RowError("a span has no text. A long text stands on its first row only: keep that row above.")
    marks = []
    others: dict[str, Any] = {}
    for span in spans:
        score = jsonrows.parsed(span.get("score", ""))
        mark = mark_of(span | {"text": span.get("span"), "score": score, "id": span.get(cells.ENTRY_ID)})
        if (layer := span.get("layer", "")) in MARKED_LAYERS and layer != "entities":
            place = {"start": mark.start, "end": mark.end, "score": mark.score}
            others.setdefault(layer, []).append(span | place)
        else:
            marks.append(mark)
    return Doc(text, entities=checked(source, text, marks), meta=meta, **others)


def _json(name: str, cell: str) -> Any:
    if not isinstance(spans := jsonrows.parsed(cell), list):
        raise RowError(f"the cell {quote(cell)} under {quote(name)} is not a JSON list of spans. Fix it.")
    return spans


def _read_tokens(source: Source, header: Header) -> Iterator[Record]:
    token_at, tag_at = header.find(*_TOKEN) or 0, header.find(*_TAG) or 0
    id_at, rows = header.find(*_SENTENCE), cells.rows(source, header)
    first = list(islice(rows, SAMPLE_TOKENS))
    sample = [row for _, row in first if row[tag_at].strip()]
    if (
        id_at is None
        and (id_at := header.find("id")) is not None
        and _numbers_tokens([row[id_at] for row in sample])
    ):
        id_at = None
    keys = [at for at in (header.find(*_DOCUMENT), id_at) if at is not None]
    sentences = TaggedSentences(
        source, [row[token_at] for row in sample], [row[tag_at].strip() for row in sample]
    )

    def make(block: Rows) -> Doc:
        tokens = [row[token_at].strip(" ") or row[token_at] for _, row in block]
        tags, lines = [row[tag_at].strip() for _, row in block], [line for line, _ in block]
        meta: dict[str, object] = {} if id_at is None else {"id": block[0][1][id_at].strip()}
        return sentences.doc(tokens, tags, lines, meta=meta)

    yield from source.convert(_sentences(chain(first, rows), keys, by_blanks=id_at is None), make)
    sentences.tags.finish()


def _numbers_tokens(ids: list[str]) -> bool:
    """Whether a column named just `id` changes on every row, so that it cannot be the sentence's."""
    return all(one.strip() and one != other for one, other in pairwise(ids))


def _sentences(
    rows: Iterable[tuple[int, list[str]]], keys: list[int], *, by_blanks: bool
) -> Iterator[tuple[int, Rows]]:
    """The rows of each sentence. Its ids stand on every row, or only on the first."""
    block: Rows = []
    current = [""] * len(keys)
    for line, row in rows:
        blank = not any(map(str.strip, row))
        ids = [row[at].strip() or before for at, before in zip(keys, current, strict=True)]
        if block and (ids != current or (blank and by_blanks)):
            yield block[0][0], block
            block = []
        current = ids
        if not blank:
            block.append((line, row))
    if block:
        yield block[0][0], block
