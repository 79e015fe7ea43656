"""The table of formats that can be written, and the way from records to a file or standard output."""

import gzip
import lzma
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from spanwise.atomic import replacing
from spanwise.doc import MARKED_LAYERS, SPAN_LAYERS
from spanwise.errors import SpanwiseError
from spanwise.formats import (
    brat,
    cluener,
    cmeee,
    columns,
    conllu,
    doccano,
    huggingface,
    jsonl,
    labelstudio,
    parquet,
    registry,
    segmented,
    sheets,
    spacy,
    squad,
)
from spanwise.formats.notes import Notes
from spanwise.formats.source import Record
from spanwise.formats.tags import SCHEMES
from spanwise.formats.target import Target
from spanwise.text.controls import harmless
from spanwise.text.files import PathLike, suffix_of


@dataclass(frozen=True)
class Writer:
    """`write` gives a file's text in pieces; a format that is not one text file has `save` instead.

    `holds` names the layers that the format has room for, and which of these: `fields` (the user's own),
    `reference`, `scores`, `entry ids`, `word labels`, and `unlabelled` (texts that nobody has labelled).
    """

    holds: tuple[str, ...]
    write: Callable[[Iterable[Record], Target], Iterator[str]] | None = None
    save: Callable[[Iterable[Record], Target, Path], None] | None = None


_ALL = (*SPAN_LAYERS, "fields", "reference", "scores", "entry ids", "word labels", "unlabelled")
_TOKENS = ("words", "entities", "fields")
WRITERS = {
    "jsonl": Writer(_ALL, jsonl.write),
    "csv": Writer(_ALL, sheets.write),
    "tsv": Writer(_ALL, sheets.write),
    "csv-spans": Writer((*MARKED_LAYERS, "fields", "scores", "entry ids", "unlabelled"), sheets.write_spans),
    "columns": Writer(_TOKENS, columns.write),
    "conllu": Writer((*_TOKENS, "word labels", "unlabelled"), conllu.write),
    "huggingface": Writer(_TOKENS, huggingface.write),
    "parquet": Writer(_TOKENS, save=parquet.save),
    "segmented": Writer(("words", "word labels", "unlabelled"), segmented.write),
    # doccano has no place for scores, but they set the order of its rows.
    "doccano": Writer(("entities", "fields", "scores"), doccano.write),
    "label-studio": Writer(("entities", "fields", "scores", "unlabelled"), labelstudio.write),
    "brat": Writer(("entities", "fields"), save=brat.save),
    "spacy": Writer(("entities", "unlabelled"), spacy.write),
    "cluener": Writer(("entities", "fields", "unlabelled"), cluener.write),
    "cmeee": Writer(("entities", "fields", "unlabelled"), cmeee.write),
    "squad": Writer(("entities", "fields", "unlabelled"), squad.write),
}
_TAGGED = ("columns", "conllu", "huggingface", "parquet")
_SCHEME_NAMES = {"iob2": "bio", "iobes": "bioes", "biluo": "bilou"}
_SUFFIXES = {
    **{f".{name}": name for name in ("jsonl", "csv", "tsv", "conllu", "parquet")},
    **dict.fromkeys((".conll", ".bio", ".iob", ".iob2", ".bioes", ".bmes"), "columns"),
}
_PACKERS: dict[str, Callable[[Any], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", fileobj=file, mtime=0),
    ".xz": partial(lzma.LZMAFile, mode="wb"),
}


def target_for(
    name: str | None, output: Path | None, *, scheme: str | None, notes: Notes, predicted: bool = False
) -> Target:
    """The format that was named; or else the one that the output's suffix, or a scheme, implies; or ours."""
    suffix = suffix_of(output or "")
    name = registry.canonical(name) if name else _SUFFIXES.get(suffix, "columns" if scheme else "jsonl")
    if name not in WRITERS:
        raise SpanwiseError(
            f"{name!r} is not a format that can be written. Choose one of {', '.join(sorted(WRITERS))}."
        )
    if scheme and name not in _TAGGED:
        raise SpanwiseError(
            f"{name} has no tags, so --scheme does not apply. It is for {', '.join(_TAGGED)}."
        )
    scheme = (scheme or (suffix[1:] if suffix[1:] in SCHEMES else "bio")).lower()
    scheme = _SCHEME_NAMES.get(scheme, scheme)
    if scheme not in SCHEMES:
        raise SpanwiseError(f"{scheme!r} is not a tag scheme. Choose one of {', '.join(SCHEMES)}.")
    return Target(name=name, notes=notes, scheme=scheme, predicted=predicted)


def check_output(output: Path | None, inputs: Iterable[PathLike]) -> None:
    """Refuse, before any work is done, an output that cannot be written or would replace an input."""
    if output is None:
        return
    if not output.absolute().parent.is_dir():
        raise SpanwiseError(f"{output}: there is no folder {output.parent}. Make it first.")
    for given in map(Path, inputs):
        if given.is_dir() and given.resolve() in (output.resolve(), *output.resolve().parents):
            raise SpanwiseError(f"{output} is inside the input, {given}. Write it somewhere else.")
        pair = [given.with_suffix(".txt"), given.with_suffix(".ann")] if brat.leader(given) else [given]
        if output.exists() and any(file.exists() and output.samefile(file) for file in pair):
            raise SpanwiseError(f"{output} is also an input, and would be lost. Name another file.")


def write(records: Iterable[Record], target: Target, output: Path | None) -> None:
    """Write the records in the target's format, and count in `target.notes` all that it cannot hold."""
    writer = WRITERS[target.name]
    counted = (_counted(record, target, writer.holds) for record in records)
    if writer.write is not None:
        # Without a BOM, Excel reads a CSV file in the system's code page, which garbles Chinese.
        emit(writer.write(counted, target), output, bom=target.name in ("csv", "tsv", "csv-spans"))
    elif writer.save is not None and output is not None:
        writer.save(counted, target, output)
    else:
        raise SpanwiseError(f"{target.name} cannot go to standard output. Name where it goes with --output.")


def emit(pieces: Iterable[str], output: Path | None, *, bom: bool = False, trusted: bool = False) -> None:
    """Write UTF-8 to standard output, or to a file that appears only when it is whole.

    A lone surrogate is written as its escape, which JSON reads back. On a terminal, control characters are
    spelled out, unless the pieces are `trusted` to hold none from users.
    """
    with ExitStack() as stack:
        terminal = output is None and sys.stdout.isatty()
        stream: Any
        if output is None:
            stream = sys.stdout.buffer
        elif output.is_dir():
            raise SpanwiseError(f"{output} is a folder. Name a file.")
        else:
            # A device or a pipe is written to, never replaced.
            special = output.exists() and not output.is_file()
            stream = stack.enter_context(output.open("wb") if special else replacing(output.resolve()))
            if packer := _PACKERS.get(output.suffix.lower()):
                stream = stack.enter_context(packer(stream))
            stream.write("\ufeff".encode() if bom else b"")
        for piece in pieces:
            if terminal and not trusted:
                piece = harmless(piece.replace("\r\n", "\n"), keep="\n\t")
            stream.write(piece.encode(errors="backslashreplace"))
            if terminal:
                stream.flush()


def _counted(record: Record, target: Target, holds: tuple[str, ...]) -> Record:
    if holds is _ALL:
        return record
    doc = record.doc
    present = {name: len(getattr(doc, name) or ()) for name in SPAN_LAYERS}
    present["fields"] = len(doc.meta)
    if "entities" in holds:
        present["scores"] = sum(span.score is not None for span in doc.entities or ())
        present["entry ids"] = sum(span.id is not None for span in doc.entities or ())
    if "words" in holds:
        present["word labels"] = sum(word.label is not None for word in doc.words or ())
    for name, count in present.items():
        if count and name not in holds:
            target.lose(record, f"{name}, so they were left out", count=count)
    if doc.reference is not None and "reference" not in holds:
        target.lose(record, "a reference time, so it was left out")
    if doc.entities is None and "unlabelled" not in holds:
        target.lose(record, "an unlabelled text, so it was written as having no entities")
    return record
