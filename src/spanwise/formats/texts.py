"""Texts to analyse: lines, whole files, a field of JSON rows or a table's column, with their other fields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spanwise.datetimes import as_datetime
from spanwise.doc import DEFAULT_LAYERS, Doc, holds_layer
from spanwise.errors import SpanwiseError
from spanwise.formats import jsonrows, parquet, reading, registry, tables
from spanwise.formats.notes import Notes
from spanwise.formats.source import ReadOptions, Record, RowError, Source, quote
from spanwise.text.files import PathLike

_PLAIN = ("lines", "file")
_SUFFIXES = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    ".parquet": "parquet",
}


@dataclass(frozen=True)
class Texts:
    """A way to read texts. `options.format` may also be `lines` or `file`; by default the suffix decides."""

    options: ReadOptions
    notes: Notes
    reference_field: str | None = None
    finding: Sequence[str] = ()  # of the optional layers, only these take a field of their name for theirs

    def __post_init__(self) -> None:
        if self.options.format not in (None, *_PLAIN):
            try:
                registry.named(self.options.format or "")
            except SpanwiseError as error:
                raise SpanwiseError(f"{str(error).rstrip('.')}; or lines, or file.") from None

    def read(self, path: PathLike) -> Iterator[Record]:
        form = self.options.format
        if form is not None and form not in _PLAIN:
            form = registry.named(form).name
            if form not in _SUFFIXES.values():
                yield from reading.records(path, self.options, self.notes)
                return
        files: list[PathLike] = [*reading.files_in(Path(path), self.notes)] if Path(path).is_dir() else [path]
        if not files:
            raise SpanwiseError(f"{path}: there are no text files in this folder. Check the path.")
        for file in files:
            source = Source(file, self.options, self.notes)
            reading.refuse_binary(source)
            yield from self._read(source, form or self._form_of(source), named=file is not path)

    def _form_of(self, source: Source) -> str:
        if source.suffix in _SUFFIXES:
            return _SUFFIXES[source.suffix]
        if self.options.field:
            return "jsonl" if jsonrows.is_json(source) else "csv"
        return "lines"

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
        if form == "csv":
            return source.convert(tables.text_rows(source), lambda row: self._doc(source, *row))

        def from_object(row: Any) -> Doc:
            key = jsonrows.text_key(source, row)
            return self._doc(source, jsonrows.get(row, key, str), jsonrows.others(row, key))

        return source.convert(
            parquet.rows(source) if form == "parquet" else jsonrows.rows(source), from_object
        )

    def _doc(self, source: Source, text: str, fields: dict[str, Any]) -> Doc:
        """A field that has the name of a layer is that layer if it holds spans, and else the user's own."""
        names = (*DEFAULT_LAYERS, *self.finding)
        layers = {name: fields[name] for name in names if holds_layer(text, name, fields.get(name))}
        meta, reference = jsonrows.others(fields, *layers), None
        if self.reference_field:
            if self.reference_field not in fields:
                raise RowError(f"the row has no {quote(self.reference_field)}. Check --reference-field.")
            reference = _reference(fields[self.reference_field])
        elif "reference" in meta:
            try:
                reference = _reference(meta["reference"])
                del meta["reference"]
            except SpanwiseError:
                what = 'a "reference" that is no ISO 8601 time was passed through, and not used for times'
                source.note(what, quote(meta["reference"]))
        if self.reference_field == "reference":
            del meta["reference"]
        return Doc(text, **layers, reference=reference, meta=meta)


def _reference(value: object) -> Any:
    return as_datetime((value.strip() or None) if isinstance(value, str) else value)
