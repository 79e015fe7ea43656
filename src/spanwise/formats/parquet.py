"""Parquet files, through the `parquet` extra: Hugging Face rows, flat SQuAD rows, or rows with a text."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spanwise.errors import SpanwiseError, require_extra
from spanwise.formats import huggingface, jsonl, squad
from spanwise.formats.output import opened
from spanwise.formats.source import Record, Source
from spanwise.formats.target import Target


def detect(source: Source) -> bool:
    return source.path.suffix.lower() == ".parquet"


def read(source: Source) -> Iterator[Record]:
    metadata: dict[bytes, bytes] = {}
    rest = rows(source, metadata)
    first = list(islice(rest, 500))
    sample, numbered = [row for _, row in first], chain(first, rest)
    if key := next(filter(None, map(huggingface.tag_key, sample)), None):
        return huggingface.read_rows(
            source, numbered, sample, source.options.tag_names or _names(metadata, key)
        )
    if any(map(squad.is_question, sample)):
        return source.convert(numbered, lambda row: squad.doc_of(source, row))
    return source.convert(numbered, lambda row: jsonl.doc_of_row(source, row))


def rows(source: Source, metadata: dict[bytes, bytes] | None = None) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row with its number, which stands in for a line. The file's own metadata is put in `metadata`."""
    require_extra("parquet", "Reading Parquet", "pyarrow")
    import pyarrow
    import pyarrow.parquet

    if not source.path.is_file():
        raise SpanwiseError(f"{source.name}: there is no such file. Check the path.")
    try:
        with source.path.open("rb") as stream, pyarrow.parquet.ParquetFile(stream) as file:
            if metadata is not None:
                metadata.update(file.schema_arrow.metadata or {})
            batches = file.iter_batches(batch_size=1024, use_threads=False)
            yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError):
        raise SpanwiseError(f"{source.name}: this is not Parquet, or it is damaged. Copy it again.") from None


def _names(metadata: dict[bytes, bytes], key: str) -> list[str] | None:
    """The names of the integer tags, which the `datasets` library stores with the schema."""
    try:
        feature = json.loads(metadata[b"huggingface"])["info"]["features"][key]
        names = (feature[0] if isinstance(feature, list) else feature["feature"])["names"]
        return [str(name) for name in names]
    except (LookupError, TypeError, ValueError):
        return None


def save(records: Iterable[Record], target: Target, path: Path) -> None:
    require_extra("parquet", "Writing Parquet", "pyarrow")
    import pyarrow
    import pyarrow.parquet

    written = [huggingface.row_of(record, target) for record in records]
    columns = {}
    for key in dict.fromkeys(key for row in written for key in row):
        try:
            columns[key] = pyarrow.array([row.get(key) for row in written])
        except (pyarrow.ArrowException, OverflowError, UnicodeError):
            raise SpanwiseError(
                f"Parquet cannot hold the field {key!r}: its values differ in type, or one is not valid "
                "Unicode. Write --to huggingface instead."
            ) from None
    with opened(path) as file:
        try:
            pyarrow.parquet.write_table(pyarrow.table(columns), file)
        except pyarrow.ArrowException as error:
            raise SpanwiseError(
                f"Parquet cannot hold these rows ({error}). Write --to huggingface."
            ) from None
