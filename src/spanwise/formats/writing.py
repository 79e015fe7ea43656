"""The table of formats that can be written, and the way from records to a file or standard output."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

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
from spanwise.formats.output import check_output, check_suffix, emit, is_standard_output
from spanwise.formats.source import Record
from spanwise.formats.tags import SCHEMES
from spanwise.formats.target import Target
from spanwise.text.files import suffix_of

__all__ = ["WRITERS", "check_output", "emit", "target_for", "write"]


@dataclass(frozen=True)
class Writer:
    """`write` gives a file's text in pieces; a format that is not one text file has `save` instead.

    `holds` names the layers that the format has room for, and which of these: `fields` (the user's own),
    `reference`, `scores`, `entry ids`, `word labels`, and `unlabelled` (texts that nobody has labelled).
    """

    holds: tuple[str, ...]
    write: Callable[[Iterable[Record], Target], Iterator[str]] | None = None
    save: Callable[[Iterable[Record], Target, Path], None] | None = None


_ALL = (*SPAN_LAYERS, "pos", "fields", "reference", "scores", "entry ids", "word labels", "unlabelled")
_TOKENS = ("words", "entities", "fields")
WRITERS = {
    "jsonl": Writer(_ALL, jsonl.write),
    "csv": Writer(_ALL, sheets.write),
    "tsv": Writer(_ALL, sheets.write),
    "csv-spans": Writer((*MARKED_LAYERS, "fields", "scores", "entry ids", "unlabelled"), sheets.write_spans),
    "columns": Writer(_TOKENS, columns.write),
    "conllu": Writer((*_TOKENS, "pos", "word labels", "unlabelled"), conllu.write),
    "huggingface": Writer(_TOKENS, huggingface.write),
    "parquet": Writer(_TOKENS, save=parquet.save),
    "segmented": Writer(("words", "pos", "word labels", "unlabelled"), segmented.write),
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
# JSON Lines under one of these would be a surprise.
_OTHER_TEXT = (".html", ".htm", ".xml", ".tml", ".ann", ".md", ".rtf", ".yaml", ".yml")


def target_for(
    name: str | None, output: Path | None, *, scheme: str | None, notes: Notes, predicted: bool = False
) -> Target:
    """The format that was named; or else the one that the output's suffix, or a scheme, implies; or ours."""
    suffix = suffix_of(output or "")
    if not name and suffix in _OTHER_TEXT:
        raise SpanwiseError(
            f"{output} cannot be written as that kind of file. Name the format, or a .jsonl or .csv file."
        )
    name = registry.canonical(name) if name else _SUFFIXES.get(suffix, "columns" if scheme else "jsonl")
    if name not in WRITERS:
        raise SpanwiseError(
            f"{name!r} is not a format that can be written. Choose one of {', '.join(sorted(WRITERS))}."
        )
    if name != "parquet":
        check_suffix(output)
    if scheme and name not in _TAGGED:
        raise SpanwiseError(
            f"{name} has no tags, so --scheme does not apply. It is for {', '.join(_TAGGED)}."
        )
    scheme = (scheme or (suffix[1:] if suffix[1:] in SCHEMES else "bio")).lower()
    scheme = _SCHEME_NAMES.get(scheme, scheme)
    if scheme not in SCHEMES:
        raise SpanwiseError(f"{scheme!r} is not a tag scheme. Choose one of {', '.join(SCHEMES)}.")
    return Target(name=name, notes=notes, scheme=scheme, predicted=predicted)


def write(records: Iterable[Record], target: Target, output: Path | None) -> None:
    """Write the records in the target's format, and count in `target.notes` all that it cannot hold."""
    writer = WRITERS[target.name]
    counted = (_counted(record, target, writer.holds) for record in records)
    if writer.write is not None:
        # Without a BOM, Excel reads a CSV file in the system's code page, which garbles Chinese.
        emit(writer.write(counted, target), output, bom=target.name in ("csv", "tsv", "csv-spans"))
    elif writer.save is not None and output is not None and not is_standard_output(output):
        writer.save(counted, target, output)
    else:
        raise SpanwiseError(f"{target.name} cannot go to standard output. Name where it goes with --output.")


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
        present["pos"] = sum(bool(word.pos or word.tag) for word in doc.words or ())
    for name, count in present.items():
        if count and name not in holds:
            what = "parts of speech" if name == "pos" else name
            target.lose(record, f"{what}, so they were left out", count=count)
    if doc.reference is not None and "reference" not in holds:
        target.lose(record, "a reference time, so it was left out")
    if doc.entities is None and "unlabelled" not in holds:
        target.lose(record, "an unlabelled text, so it was written as having no entities")
    return record
