"""The table of formats. To add one, write a module with `detect` and `read`, and give it a row here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from spanwise.errors import SpanwiseError
from spanwise.formats import (
    brat,
    cluener,
    cmeee,
    columns,
    conllu,
    docbin,
    doccano,
    huggingface,
    jsonl,
    labelstudio,
    pairs,
    parquet,
    segmented,
    spacy,
    spacy_tokens,
    squad,
    tables,
    tempeval,
    timeml,
)
from spanwise.formats.source import Record, Source


@dataclass(frozen=True)
class Format:
    """How a format is told from `source.head` and `source.path`, and how it is read.

    A format of several files gives `leader`: for any of its files, the one that stands for them all, and
    None for a file that is not its own. The reader gets that one, and opens the others itself.
    """

    name: str
    detect: Callable[[Source], bool]
    read: Callable[[Source], Iterator[Record]]
    leader: Callable[[Path], Path | None] | None = None


# Detection tries them in this order, so the more particular come first.
FORMATS = (
    Format("parquet", parquet.detect, parquet.read),
    Format("docbin", docbin.detect, docbin.read),
    Format("brat", brat.detect, brat.read, brat.leader),
    Format("timeml", timeml.detect, timeml.read),
    Format("tempeval", tempeval.detect, tempeval.read, tempeval.leader),
    Format("squad", squad.detect, squad.read),
    Format("label-studio", labelstudio.detect, labelstudio.read),
    Format("doccano", doccano.detect, doccano.read),
    Format("huggingface", huggingface.detect, huggingface.read),
    Format("spacy", spacy.detect, spacy.read),
    Format("spacy-json", spacy_tokens.detect_json, spacy_tokens.read_json),
    Format("cluener", cluener.detect, cluener.read),
    Format("cmeee", cmeee.detect, cmeee.read),
    Format("pairs", pairs.detect, pairs.read, pairs.leader),
    Format("jsonl", jsonl.detect, jsonl.read),
    Format("cmeee-text", cmeee.detect_text, cmeee.read_text),
    Format("conllu", conllu.detect, conllu.read),
    Format("spacy-iob", spacy_tokens.detect_iob, spacy_tokens.read_iob),
    Format("csv", tables.detect, tables.read),
    Format("columns", columns.detect, columns.read),
    Format("segmented", segmented.detect, segmented.read),
)
_ALIASES = {
    "cmrc": "squad",
    "conll": "columns",
    "conll-u": "conllu",
    "genia": "jsonl",
    "hf": "huggingface",
    "labelstudio": "label-studio",
}


def canonical(name: str) -> str:
    """A format's name as the tables have it."""
    name = name.lower().replace("_", "-")
    return _ALIASES.get(name, name)


def names() -> str:
    return ", ".join(sorted(format.name for format in FORMATS))


def named(name: str) -> Format:
    wanted = canonical(name)
    wanted = "csv" if wanted in ("tsv", "csv-spans") else wanted
    for format in FORMATS:
        if format.name == wanted:
            return format
    raise SpanwiseError(f"{name!r} is not a format that can be read. Choose one of {names()}.")


def detected(source: Source) -> Format | None:
    return next((format for format in FORMATS if format.detect(source)), None)
