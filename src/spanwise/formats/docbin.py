"""spaCy's binary `.spacy` files, which spaCy itself unpacks."""

import zlib
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.formats.offsets import Mark, checked
from spanwise.formats.source import Record, Source, quote

SUFFIX = ".spacy"
UNKNOWN_TAGS = "tokens whose entity tag is unknown were read as outside any entity"


def detect(source: Source) -> bool:
    return source.path.suffix.lower() == SUFFIX


def read(source: Source) -> Iterator[Record]:
    """Read the documents. A document's number stands in for its line."""
    return source.convert(enumerate(_unpacked(source), 1), lambda doc: _doc(source, doc))


def _unpacked(source: Source) -> Iterator[Any]:
    if not source.path.is_file():
        raise SpanwiseError(f"{source.name}: there is no such file. Check the path.")
    if find_spec("spacy") is None:
        raise SpanwiseError(f"{source.name} is spaCy's binary format. To read it: pip install spacy.")
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        yield from DocBin().from_disk(source.path).get_docs(Vocab())
    except (ValueError, LookupError, TypeError, AssertionError, zlib.error):
        raise SpanwiseError(
            f"{source.name}: this is not a DocBin, or it is damaged. Copy it again."
        ) from None


def _doc(source: Source, doc: Any) -> Doc:
    """Take `ents` as the entities; or, where there are none, the span groups."""
    grouped = [span for group in doc.spans.values() for span in group]
    if grouped and doc.ents:
        source.note("span groups beside a text's ents were left out", quote(list(doc.spans)))
    elif doc.ents and not doc.has_annotation("ENT_IOB", require_complete=True):
        source.note(UNKNOWN_TAGS)
    marks = [Mark(span.start_char, span.end_char, span.label_ or None) for span in doc.ents or grouped]
    labelled = doc.has_annotation("ENT_IOB") or len(doc.spans) > 0
    return Doc(
        doc.text,
        words=[(token.idx, token.idx + len(token)) for token in doc if not token.is_space],
        entities=checked(source, doc.text, marks) if labelled else None,
        meta={"cats": doc.cats} if doc.cats else None,
    )
