"""From tokens to a text with offsets, for the formats that hold tokens."""

import re
from collections.abc import Sequence
from itertools import accumulate
from operator import add

from spanwise.doc import Doc, Span
from spanwise.formats.source import Source, quote
from spanwise.formats.tags import TagReader
from spanwise.text.language import HAN

SAMPLE_TOKENS = 1000
REBUILT = "the tokens do not spell the text given for them, so it was rebuilt from the tokens"

_BLANK = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*")
_HAN = re.compile(f"[{HAN}]")
_LATIN = re.compile("[0-9A-Za-zÀ-ÖØ-öø-\u052f０-９Ａ-Ｚａ-ｚ]")


class Joiner:
    """Joins one file's tokens: characters with nothing, Chinese words nearly so, other words with a space."""

    def __init__(self, sample: Sequence[str], join: str | None = None, *, words: bool = False) -> None:
        """`sample` is the file's first tokens; `words` says that they are words, however short."""
        sample = sample[:SAMPLE_TOKENS]
        han = [token for token in sample if _HAN.search(token)]
        chinese = len(han) >= 0.2 * len(sample) > 0
        # A Chinese file with a character a row may still keep its Latin words whole.
        telling = han if chinese else sample
        self.characters = not words and sum(len(token) <= 1 for token in telling) >= 0.97 * len(telling) > 0
        self._join = join or ("none" if self.characters else "chinese" if chinese else "space")

    def join(self, tokens: Sequence[str]) -> tuple[str, list[int]]:
        """The text, and where each token starts in it."""
        if self._join == "space":
            return " ".join(tokens), list(accumulate([len(token) + 1 for token in tokens], initial=0))[:-1]
        pieces = list(tokens)
        if self._join == "chinese":
            for at in range(1, len(tokens)):
                if _LATIN.match(tokens[at]) and _LATIN.match(tokens[at - 1][-1:]):
                    pieces[at - 1] += " "
        return "".join(pieces), list(accumulate(map(len, pieces), initial=0))[:-1]


def align(tokens: Sequence[str], text: str) -> list[int] | None:
    """Where each token starts in `text`, or None unless the text is just these tokens and white space."""
    starts, at = [], 0
    for token in tokens:
        start = text.find(token, at)
        if start < 0 or (start > at and not text[at:start].isspace()):
            return None
        starts.append(start)
        at = start + len(token)
    return None if text[at:].strip() else starts


def trim(text: str, start: int, end: int) -> tuple[int, int]:
    """The span without the white space at its edges. It is empty if it held nothing else."""
    surface = text[start:end]
    start += len(surface) - len(surface.lstrip())
    return start, start + len(surface.strip())


class TaggedSentences:
    """Makes documents of one file's sentences, each a list of tokens with a list of tags."""

    def __init__(self, source: Source, tokens: Sequence[str], tags: Sequence[str]) -> None:
        """`tokens` and `tags` are the file's first ones."""
        self._source = source
        self._joiner = Joiner(tokens, source.options.join)
        self.tags = TagReader(source, tags)

    def doc(
        self,
        tokens: Sequence[str],
        tags: Sequence[str],
        lines: Sequence[int],
        *,
        text: str | None = None,
        meta: dict[str, object] | None = None,
    ) -> Doc:
        chunks = self.tags.chunks(tags, lines)
        if text is None or (starts := align(tokens, text)) is None:
            if text is not None:
                self._source.note(REBUILT)
            text, starts = self._joiner.join(tokens)
        spans = []
        for first, last, label in chunks:
            edges = starts[first], starts[last - 1] + len(tokens[last - 1])
            start, end = trim(text, *edges)
            if not self.tags.marks_words and (start, end) != edges:
                what = (
                    "white space was trimmed from a span's edge"
                    if start < end
                    else "a blank span was skipped"
                )
                self._source.note(what, line=lines[first])
            if start < end:
                spans.append(Span(start, end, text[start:end], None if self.tags.marks_words else label))
        if self.tags.marks_words:
            return Doc(text, words=spans, meta=meta)
        if self._joiner.characters:
            if "" in tokens:
                self._source.note(
                    "an empty token was skipped", line=lines[tokens.index("")], count=tokens.count("")
                )
            return Doc(text, entities=spans, meta=meta)
        words = list(map(Span, starts, map(add, starts, map(len, tokens)), tokens))
        if not (text.isprintable() and all(map(str.strip, tokens))):
            for token, line in zip(tokens, lines, strict=True):
                if _BLANK.fullmatch(token):
                    self._source.note("a blank token was not counted as a word", quote(token), line=line)
            words = [word for word in words if not _BLANK.fullmatch(word.text)]
        return Doc(text, words=words, entities=spans, meta=meta)
