"""Labelled files, read as `Doc`s. Each format has a module, and a row in `registry.FORMATS`."""

import gc
from collections.abc import Sequence
from typing import Literal

from spanwise.doc import Doc
from spanwise.formats.reading import records
from spanwise.formats.source import ReadOptions
from spanwise.text.files import PathLike

__all__ = ["read"]


def read(
    path: PathLike,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: Literal["stop", "skip"] = "stop",
    join: Literal["space", "none"] | None = None,
    offsets: Literal["code-points", "utf-16", "code-points-lf", "utf-16-lf"] | None = None,
    tag_names: Sequence[str] | None = None,
    field: str | None = None,
) -> list[Doc]:
    """The documents of a labelled file, or of all such files in a folder, with their gold spans.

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
