"""Labelled files, to and from `Doc`s. Each format has a module, and a row in `registry.FORMATS`."""

import gc
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.formats.notes import Notes
from spanwise.formats.reading import records
from spanwise.formats.source import ReadOptions, Record
from spanwise.text.files import PathLike

__all__ = ["read", "write"]


def read(
    path: PathLike,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: Literal["stop", "skip"] = "stop",
    join: Literal["space", "none"] | None = None,
    offsets: Literal["code-points", "utf-16", "code-points-lf", "utf-16-lf", "graphemes"] | None = None,
    tag_names: Sequence[str] | None = None,
    field: str | None = None,
) -> list[Doc]:
    """Read the documents of a labelled file, or of all such files in a folder, with their gold spans.

    Every repair and every skip is counted, and reported as a `SpanwiseWarning`.

    Args:
        format: The format's name. By default it is detected from the content.
        on_error: Whether a bad row raises a `SpanwiseError` that names its line, or is counted and skipped.
        join: What stands between tokens where the file has no text. By default it is decided per file.
        offsets: What a doccano or Label Studio file's offsets count, where the file cannot settle it.
            With `-lf`, a CRLF in the text counts as one.
        tag_names: The names of integer tags, in order.
        field: The JSON key or the column that holds the text.
    """
    options = ReadOptions(
        format=format,
        encoding=encoding,
        on_error=on_error,
        join=join,
        offsets=offsets,
        tag_names=tag_names,
        field=field,
    )
    # Spans form no cycles, yet collections over the growing list would take a third of the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return [record.doc for record in records(path, options)]
    finally:
        if collecting:
            gc.enable()


def write(
    docs: Doc | Iterable[Doc], path: PathLike, *, format: str | None = None, scheme: str | None = None
) -> None:
    """Write documents to a file, which appears only when it is whole. `-` is standard output.

    Whatever the format cannot hold is counted, and reported as a `SpanwiseWarning`.

    Args:
        format: The format's name. By default the suffix decides, and else it is JSON Lines.
        scheme: For a format of tags: bio (the default), iob1, bioes, bilou, bmes or io.
    """
    from spanwise.formats import writing

    output, notes = Path(path), Notes()
    target = writing.target_for(format, output, scheme=scheme, notes=notes)
    writing.check_output(output, [])
    given = docs if isinstance(docs, Iterable) else [docs]
    writing.write((_record(doc, number) for number, doc in enumerate(given, 1)), target, output)
    notes.warn()


def _record(doc: object, number: int) -> Record:
    if not isinstance(doc, Doc):
        raise SpanwiseError(
            f"Item {number} is a {type(doc).__name__}, not a Doc. Analyse texts before you write them."
        )
    return Record(doc, "", number)
