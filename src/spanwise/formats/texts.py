"""Texts to analyse: lines, whole files, a field of JSON rows or a table's column, with their other fields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from spanwise.datetimes import as_datetime
from spanwise.doc import DEFAULT_LAYERS, Doc, holds_layer
from spanwise.errors import SpanwiseError
from spanwise.formats import docbin, jsonrows, parquet, reading, registry, tables
from spanwise.formats.dates import MONTH_FIRST, written_time
from spanwise.formats.notes import BAD_ROW, Notes
from spanwise.formats.source import SKIP_REMEDY, ReadOptions, Record, Source, find_name, quote
from spanwise.text.chunks import checked
from spanwise.text.files import PathLike

_PLAIN = ("lines", "file")
SUFFIXES = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    ".parquet": "parquet",
    docbin.SUFFIX: "docbin",
}


@dataclass(frozen=True)
class Texts:
    """A way to read texts. `options.format` may also be `lines` or `file`; by default the suffix decides."""

    options: ReadOptions
    notes: Notes
    reference_field: str | None = None
    finding: Sequence[str] = ()  # of the optional layers, only these take a field of their name for theirs
    check: Callable[[str], object] = checked  # raises for a text that makes a bad row
    day_first: bool = False  # in the dates under `reference_field`

    def __post_init__(self) -> None:
        if self.options.format not in (None, *_PLAIN):
            try:
                registry.named(self.options.format or "")
            except SpanwiseError as error:
                raise SpanwiseError(f"{str(error).rstrip('.')}; or lines, or file.") from None

    def read(self, path: PathLike) -> Iterator[Record]:
        for record in self._records(path):
            try:
                self.check(record.doc.text)
                dated = self._dated(record, self.reference_field) if self.reference_field else record
            except SpanwiseError as error:
                if self.options.on_error == "stop":
                    raise SpanwiseError(f"{record.case().place}: {error} {SKIP_REMEDY}") from None
                self.notes.add(BAD_ROW, record.case(str(error)))
            else:
                yield dated

    def strings(self, path: PathLike) -> Iterator[str]:
        """Stream the texts alone. For plain lines no `Doc` is made, as that would halve `cut`'s speed."""
        source = Source(path, self.options, self.notes)
        form = self.options.format or SUFFIXES.get(source.suffix, "lines")
        if form != "lines" or self.options.field or source.path.is_dir():
            yield from (record.doc.text for record in self.read(path))
            return
        reading.refuse_binary(source)
        for number, line in source.lines():
            try:
                self.check(line)
            except SpanwiseError as error:
                source.reject(str(error), line=number)
            else:
                yield line

    def _dated(self, record: Record, field: str) -> Record:
        """Give the record the time in that field as its reference."""
        doc = record.doc
        if (key := find_name(doc.meta, field)) is None:
            if field == "reference" and doc.reference:  # A labelled format has read it already.
                return record
            raise SpanwiseError(
                f"the row has no {quote(field)}, only {quote(list(doc.meta), 80)}. Check --reference-field."
            )
        reference = written_time(
            doc.meta[key],
            day_first=self.day_first,
            doubt=lambda example: self.notes.add(MONTH_FIRST, record.case(example)),
        )
        meta = jsonrows.others(doc.meta, key) if key == "reference" else doc.meta
        return record._replace(doc=replace(doc, reference=reference, meta=meta))

    def _records(self, path: PathLike) -> Iterator[Record]:
        form = self.options.format
        if form is not None and form not in _PLAIN:
            form = registry.named(form).name
            if form not in ("jsonl", "csv", "parquet"):
                yield from reading.records(path, self.options, self.notes)
                return
        files: list[PathLike] = [*reading.files_in(Path(path), self.notes)] if Path(path).is_dir() else [path]
        if not files:
            raise SpanwiseError(f"{path}: there are no text files in this folder. Check the path.")
        for file in files:
            source = Source(file, self.options, self.notes)
            reading.refuse_binary(source)
            chosen = form or form_of(source, has_fields=bool(self.options.field or self.reference_field))
            yield from self._read(source, chosen, named=file is not path)

    def _read(self, source: Source, form: str, *, named: bool) -> Iterator[Record]:
        if form in _PLAIN and (self.options.field or self.reference_field):
            raise SpanwiseError(
                f"{source.name} is read as plain text, which has no fields. Add --from jsonl or csv."
            )
        if form == "file":
            return iter([Record(Doc(source.text(), meta={"file": source.name}), source.name, 1)])
        if form == "lines":
            return source.convert(
                source.lines(), lambda line: Doc(line, meta={"file": source.name} if named else None)
            )
        if form == "docbin":
            return docbin.read(source)
        if form == "csv":
            return source.convert(tables.text_rows(source), lambda row: self._doc(source, *row))
        rows = parquet.rows(source) if form == "parquet" else jsonrows.rows(source)
        return source.convert(rows, lambda row: self._doc(source, *jsonrows.text_and_fields(source, row)))

    def _doc(self, source: Source, text: str, fields: dict[str, Any]) -> Doc:
        """A field that has the name of a layer is that layer if it holds spans, and else the user's own."""
        names = (*DEFAULT_LAYERS, *self.finding)
        layers = {name: fields[name] for name in names if holds_layer(text, name, fields.get(name))}
        meta, reference = jsonrows.others(fields, *layers), None
        if "reference" in meta and not self.reference_field:
            try:
                reference = _reference(meta["reference"])
                del meta["reference"]
            except SpanwiseError:
                what = 'a "reference" that is no ISO 8601 time was passed through, and not used for times'
                source.note(what, quote(meta["reference"]))
        return Doc(text, **layers, reference=reference, meta=meta)


def texts_in(paths: Iterable[PathLike], options: ReadOptions) -> Iterator[str]:
    """Stream the texts alone, and then warn of what was skipped."""
    notes = Notes()
    reader = Texts(options, notes)
    yield from (text for path in paths for text in reader.strings(path))
    notes.warn()


def form_of(source: Source, *, has_fields: bool) -> str:
    """Tell how a file is read: by its suffix, or else by its content if the user named a field."""
    if source.suffix in SUFFIXES:
        return SUFFIXES[source.suffix]
    if has_fields:
        return "jsonl" if jsonrows.is_json(source) else "csv"
    return "lines"


def _reference(value: object) -> datetime | None:
    return as_datetime((value.strip() or None) if isinstance(value, str) else value)
