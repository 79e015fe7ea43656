"""From a document to tokens with tags, for the formats that hold tokens."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from spanwise.doc import Doc
from spanwise.formats.joining import trim
from spanwise.formats.source import Record, quote
from spanwise.formats.tags import Chunk, write_tags
from spanwise.formats.target import Target
from spanwise.text.language import language_of

Edges = list[tuple[int, int]]

_SOLID = re.compile(r"\S+")


def tagged_tokens(record: Record, target: Target) -> tuple[Edges, list[str]]:
    """Tokens that cover all but the white space, and their tags. No span is moved to fit a token."""
    doc = record.doc
    spans = _flat(record, target)
    cuts = {offset for start, end, _ in spans for offset in (start, end)}
    if doc.words is None:
        cuts.update(_unit_edges(doc.text))
    else:
        cuts.update(offset for word in doc.words for offset in (word.start, word.end))
    edges = [
        match.span()
        for start, end in pairwise(sorted({0, len(doc.text), *cuts}))
        for match in _SOLID.finditer(doc.text, start, end)
    ]
    if split := _split_words(doc, edges):
        target.lose(record, "a word with a space or a span's edge in it, so it was split", count=split)
    starts = [start for start, _ in edges]
    chunks = [(bisect_left(starts, start), bisect_left(starts, end), label) for start, end, label in spans]
    if target.scheme == "io":
        for (_, end, label), (start, _, following) in pairwise(chunks):
            if (end, label) == (start, following):
                target.lose(record, "neighbours of one type in the io scheme, so they read as one span")
    return edges, write_tags(chunks, len(edges), target.scheme)


def _split_words(doc: Doc, edges: Edges) -> int:
    whole = set(edges)
    return sum((word.start, word.end) not in whole for word in doc.words or () if word.text.strip())


def _unit_edges(text: str) -> Iterator[int]:
    """The edges of the units that a model reads: Chinese characters, or English tokens."""
    if language_of(text) == "zh":
        yield from range(len(text))
        return
    from spanwise.text.tokens import tokenise  # It brings NumPy, which reading does without.

    if (edges := tokenise(text).edges) is not None:
        yield from edges.ravel().tolist()


def _flat(record: Record, target: Target) -> list[Chunk]:
    """The entities as (start, end, label) in characters. Of those that overlap, the longest is kept."""
    text = record.doc.text
    taken = bytearray(len(text))
    kept = []
    for span, label in sorted(target.labelled(record), key=lambda pair: pair[0].start - pair[0].end):
        start, end = trim(text, span.start, span.end)
        if (start, end) != (span.start, span.end):
            target.lose(record, "white space at a span's edge, so it was left out", quote(span.text))
        if 1 in taken[start:end]:
            target.lose(record, "nested or overlapping spans, so the shorter was left out", quote(span.text))
        elif start < end:
            taken[start:end] = b"\1" * (end - start)
            kept.append((start, end, target.one_word(record, label)))
    return sorted(kept)
