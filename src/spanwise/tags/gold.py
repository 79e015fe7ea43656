"""Gold parts of speech, however a file holds them: as UPOS, as a language's own tags, or as both."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from spanwise.doc import Doc
from spanwise.spans import Span, Word
from spanwise.tags.tagsets import PEKING, PENN, UPOS, from_peking, from_penn
from spanwise.words.english import english_cuts

_KNOWN = 0.9  # a corpus is in a tag set if so many of its words have tags of that set


def tagged_words(docs: Sequence[Doc]) -> list[list[Word]]:
    """Give the words of each document, with the tags that their labels stand for."""
    labels = [label for doc in docs for word in doc.words or () if (label := word.tag or word.label)]
    least = _KNOWN * len(labels)
    if sum(label.partition("+")[0] in UPOS for label in labels) >= least:
        return [[part for word in doc.words or () for part in _universal(word)] for doc in docs]
    tagsets = ((PEKING, from_peking), (PENN, from_penn))
    convert = next((each for tags, each in tagsets if sum(map(tags.__contains__, labels)) >= least), None)
    tagged = []
    for words in (doc.words or () for doc in docs):
        tags = [word.tag or word.label or "" for word in words]
        universal = convert([word.text for word in words], tags) if convert else [None] * len(words)
        tagged.append(
            [
                Word(word.start, word.end, word.text, pos=word.pos or pos, tag=tag or None)
                for word, pos, tag in zip(words, universal, tags, strict=True)
            ]
        )
    return tagged


def _universal(word: Span) -> Iterator[Word]:
    """Give a word whose label is its UPOS. CoNLL-U's "don't", which is AUX+PART, gives two."""
    tags = (word.pos or word.label or "").split("+")
    edges = english_cuts(word.text).nonzero()[0].tolist() if len(tags) > 1 else []
    if len(edges) != len(tags) + 1:
        edges = [0, len(word.text)]
    for (start, end), pos in zip(pairwise(edges), tags, strict=False):
        yield Word(word.start + start, word.start + end, word.text[start:end], pos=pos or None, tag=word.tag)
