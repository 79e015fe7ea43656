"""The table of formats. To add one, write a module with `detect` and `read`, and give it a row here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from spanwise.errors import SpanwiseError
from spanwise.formats import cluener, cmeee, columns, jsonl, segmented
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
    Format("cluener", cluener.detect, cluener.read),
    Format("cmeee", cmeee.detect, cmeee.read),
    Format("jsonl", jsonl.detect, jsonl.read),
    Format("cmeee-text", cmeee.detect_text, cmeee.read_text),
    Format("columns", columns.detect, columns.read),
    Format("segmented", segmented.detect, segmented.read),
)
_ALIASES = {"conll": "columns", "genia": "jsonl"}


def named(name: str) -> Format:
    wanted = name.lower().replace("_", "-")
    for format in FORMATS:
        if format.name == _ALIASES.get(wanted, wanted):
            return format
    raise SpanwiseError(
        f"{name!r} is not a format. Choose one of {', '.join(sorted(f.name for f in FORMATS))}."
    )


def detected(source: Source) -> Format | None:
    return next((format for format in FORMATS if format.detect(source)), None)
