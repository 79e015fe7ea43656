"""The two formats of tokens that `spacy convert` takes: spaCy 2's JSON, and lines of `word|TAG|IOB`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import jsonrows
from spanwise.formats.docbin import UNKNOWN_TAGS
from spanwise.formats.joining import TaggedSentences
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.tags import tag_share

_SAMPLE_TEXTS = 500
_UNKNOWN = (None, "", "-")

Tokens = list[dict[str, Any]]


def detect_json(source: Source) -> bool:
    for row in jsonrows.objects(source):
        match row:
            case {"paragraphs": [{"sentences": [{"tokens": list()}, *_]}, *_]}:
                return True
    return False


def read_json(source: Source) -> Iterator[Record]:
    """Read a document for each paragraph that has its `raw` text, and else for each sentence."""
    rest = _texts(source)
    first = list(islice(rest, _SAMPLE_TEXTS))
    sample = [token for _, (_, tokens) in first for token in tokens]
    known = [str(token["ner"]) for token in sample if token.get("ner") not in _UNKNOWN]
    sentences = TaggedSentences(source, [token["orth"] for token in sample], known)

    def make(item: tuple[str | None, Tokens]) -> Doc:
        text, tokens = item
        if text is None and all("space" in token for token in tokens):
            text = "".join(token["orth"] + " " * bool(token["space"]) for token in tokens).rstrip(" ")
        unknown = sum(token.get("ner") in _UNKNOWN for token in tokens)
        if 0 < unknown < len(tokens):
            source.note(UNKNOWN_TAGS)
        tags = ["O" if token.get("ner") in _UNKNOWN else get(token, "ner", str) for token in tokens]
        doc = sentences.doc([token["orth"] for token in tokens], tags, [source.line] * len(tags), text=text)
        return doc if unknown < len(tokens) else replace(doc, entities=None)

    yield from source.convert(chain(first, rest), make)
    sentences.tags.finish()


def _texts(source: Source) -> Iterator[tuple[int, tuple[str | None, Tokens]]]:
    for line, row in jsonrows.rows(source):
        try:
            texts = [text for paragraph in get(row, "paragraphs", list) for text in _texts_of(paragraph)]
        except RowError as error:
            source.reject(str(error), line=line)
        else:
            yield from ((line, text) for text in texts)


def _texts_of(paragraph: Any) -> list[tuple[str | None, Tokens]]:
    sentences = [get(sentence, "tokens", list) for sentence in get(paragraph, "sentences", list)]
    for token in chain.from_iterable(sentences):
        get(token, "orth", str)
    if paragraph.get("raw"):
        return [(expect(paragraph["raw"], str, '"raw"'), [*chain.from_iterable(sentences)])]
    return [(None, tokens) for tokens in sentences if tokens]


def _items(source: Source) -> list[str]:
    return " ".join(line for line in source.head if not line.startswith("-DOCSTART-")).split()[:5000]


def detect_iob(source: Source) -> bool:
    items = _items(source)
    tags = [item.rpartition("|")[2] for item in items if "|" in item[1:]]
    # With one item on each line, it is a table with bars between its columns.
    several = any(len(line.split()) > 1 for line in source.head)
    return several and len(tags) > 0.8 * len(items) and tag_share(tags) > 0.8


def read_iob(source: Source) -> Iterator[Record]:
    """Read a sentence from each line. Its items are all `word|TAG|IOB`, or all `word|IOB`."""
    items = _items(source)
    bars = 2 if sum(item.count("|") > 1 for item in items) > len(items) / 2 else 1
    sample = [item.rsplit("|", bars) for item in items]
    sentences = TaggedSentences(source, [parts[0] for parts in sample], [parts[-1] for parts in sample])

    def make(line: str) -> Doc | None:
        if not line.strip() or line.startswith("-DOCSTART-"):
            return None
        rows = [item.rsplit("|", bars) for item in line.split()]
        if short := next((parts for parts in rows if len(parts) <= bars), None):
            shape = "word|TAG|IOB" if bars == 2 else "word|IOB"
            raise RowError(f"{quote('|'.join(short))} is not {shape}, as the other items are. Fix the line.")
        return sentences.doc([row[0] for row in rows], [row[-1] for row in rows], [source.line] * len(rows))

    yield from source.convert(source.lines(), make)
    sentences.tags.finish()
