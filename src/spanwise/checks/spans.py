"""Checks of single spans: where their edges fall, and how they lie to one another."""

import re
from collections.abc import Iterator

from spanwise.checks.corpus import Corpus, Finding, found
from spanwise.doc import Span, Time
from spanwise.formats.notes import Case
from spanwise.formats.offsets import cuts_word
from spanwise.formats.source import Record, quote

_JOINT = re.compile(r"[0-9A-Za-z][-/][0-9A-Za-z]")
_BRACKETS = ("()", "[]", "（）", "《》", "【】", "“”")
_CONTEXT = 12


def shown(record: Record, span: Span) -> Case:
    """The span in ⟦brackets⟧, with a little of the text on each side."""
    text = record.doc.text
    inside = span.text if len(span.text) <= 40 else f"{span.text[:18]}…{span.text[-18:]}"
    around = (
        f"{text[max(0, span.start - _CONTEXT) : span.start]}⟦{inside}⟧{text[span.end : span.end + _CONTEXT]}"
    )
    return record.case(f"{quote(around, 100)} {span.label or ''}".rstrip())


def token_edges(corpus: Corpus) -> Iterator[Finding]:
    def misses(record: Record, span: Span) -> bool:
        return cuts_word(record.doc.text, span.start) or cuts_word(record.doc.text, span.end)

    yield from found(
        "token-edge",
        "spans that miss a token edge: they start or end inside a run of letters or digits",
        "Many of them mean that offsets are shifted. A Chinese model can learn them; an English one cannot.",
        (shown(*mention) for mention in corpus.mentions if misses(*mention)),
    )


def word_parts(corpus: Corpus) -> Iterator[Finding]:
    def at_joint(record: Record, span: Span) -> bool:
        starts = (span.start - 2, span.end - 1)
        return any(at >= 0 and _JOINT.match(record.doc.text, at) for at in starts)

    yield from found(
        "word-part",
        "spans that start or end at a hyphen or slash inside a word",
        "Spanwise can learn them. Tools that cut text at white space cannot.",
        (shown(*mention) for mention in corpus.mentions if at_joint(*mention)),
    )


def word_edges(corpus: Corpus) -> Iterator[Finding]:
    def cases() -> Iterator[Case]:
        for record in corpus.records:
            if record.doc.words and (entities := record.doc.entities):
                edges = {edge for word in record.doc.words for edge in (word.start, word.end)}
                yield from (shown(record, span) for span in entities if not {span.start, span.end} <= edges)

    yield from found(
        "word-edge",
        "spans that start or end inside one of the file's own words",
        "One of the two layers is wrong there.",
        cases(),
    )


def white_space(corpus: Corpus) -> Iterator[Finding]:
    # Readers trim these and say so. Documents made in Python come as they are.
    yield from found(
        "white-space",
        "spans that start or end in white space",
        "Trim them: no model finds such a span.",
        (shown(record, span) for record, span in corpus.mentions if span.text != span.text.strip()),
    )


def punctuation(corpus: Corpus) -> Iterator[Finding]:
    yield from found(
        "punctuation",
        "spans with no letter or digit",
        "Join each to the name that it belongs to, or remove it.",
        (shown(record, span) for record, span in corpus.mentions if not any(map(str.isalnum, span.text))),
    )
    yield from found(
        "bracket",
        "spans that hold only one of a pair of brackets",
        "An edge may be off by one.",
        (
            shown(record, span)
            for record, span in corpus.mentions
            if any((left in span.text) != (right in span.text) for left, right in map(tuple, _BRACKETS))
        ),
    )


def nesting(corpus: Corpus) -> Iterator[Finding]:
    nested, crossing = corpus.overlaps

    def pair(record: Record, span: Span, word: str, other: Span) -> Case:
        return record.case(f"{quote(span.text)} {span.label} {word} {quote(other.text)} {other.label}")

    yield from found(
        "nested",
        "spans nested in another",
        "The fast recipe learns them. A tagger such as bilstm-crf, or a file of columns, keeps one level.",
        (pair(record, span, "in", outer) for record, span, outer in nested),
    )
    yield from found(
        "crossing",
        "spans that cross another's edge",
        "One of the two edges is often a slip.",
        (pair(record, span, "crosses", other) for record, span, other in crossing),
    )


def time_values(corpus: Corpus) -> Iterator[Finding]:
    yield from found(
        "time-value",
        "times with no value, or an undefined one",
        "They can be found, but their values cannot be scored.",
        (
            shown(record, span)
            for record, span in corpus.mentions
            if isinstance(span, Time) and (not span.value or "undef" in str(span.value).lower())
        ),
    )
