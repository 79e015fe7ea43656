"""`spanwise.summarize`: sentences, a method for each, the limit on words, and the result."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.pacing import paced
from spanwise.summary.centrality import within
from spanwise.summary.extraction import extract
from spanwise.summary.methods import Method, Options
from spanwise.summary.rendering import render, spans_of
from spanwise.summary.result import Summary
from spanwise.summary.sentences import (
    SHORT,
    Kept,
    Sentence,
    Shortener,
    has_stop,
    sentences_by_language,
    sentences_of,
)
from spanwise.text.chunks import checked, chunks
from spanwise.text.files import PathLike
from spanwise.text.language import LANGUAGES, Lang


def summarize(
    text: str,
    *,
    max_words: int | None = None,
    method: str = "compress",
    model: PathLike | None = None,
    lang: str | None = None,
    fluency: PathLike | None = None,
    abstractive: bool = False,
    fluency_weight: float | None = None,
    length_penalty: float | None = None,
    faithful: bool = True,
    sentence_model: PathLike | None = None,
) -> Summary:
    """Shorten each sentence of a text. Under `max_words`, the most central sentences are kept.

    Args:
        max_words: The most words in the whole summary, counted as in `Doc.words`, without punctuation.
        method: "compress" drops words by a tagger. "extract" takes whole sentences, in any script; about a
            quarter of them without `max_words`. "match" is contextual matching.
        model: For "compress", a model trained with the recipe of that name. For "match", a causal Hugging
            Face model's name or folder, or a file from `spanwise fluency`.
        lang: "zh" or "en". By default it is told from each sentence.
        fluency: For "match", a file from `spanwise fluency`, or a causal model's folder. By default `model`
            judges fluency too.
        abstractive: For "match", also allow words near the source's own.
        fluency_weight: For "match", from 0 to 1: the fluency model's share of the score.
        length_penalty: For "match", from -5 to 5: a higher one gives longer summaries.
        faithful: Keep each sentence's verb, and what governs its claim: a denial, a condition, a limit. A
            sentence that cannot be cut so is kept whole or passed over.
        sentence_model: For "match", a sentence-embedding model's name or folder. Of the summaries that the
            search finds, it favours those that are most like the source.
    """
    options = Options(
        method, model, lang, fluency, abstractive, fluency_weight, length_penalty, faithful, sentence_model
    )
    return Summarizer(options, max_words)([checked(text)])[0]


def summarize_many(texts: Iterable[str], *, max_words: int | None = None, **options: Any) -> list[Summary]:
    """Do what `summarize` does for each text, with the same options. Compression is faster so."""
    summarizer = Summarizer(Options(**options), max_words)
    return [each for batch in chunks(texts, lambda text: len(checked(text))) for each in summarizer(batch)]


@dataclass(frozen=True)
class Summarizer:
    options: Options
    max_words: int | None = None

    def __post_init__(self) -> None:
        limit = self.max_words
        if limit is not None and (not isinstance(limit, int) or isinstance(limit, bool) or limit < 1):
            raise SpanwiseError(f"max_words is {limit!r}. Give a whole number, 1 or more.")

    def __call__(self, texts: Sequence[str]) -> list[Summary]:
        whole = self.options.method == "extract"
        split = [sentences_by_language(text, self.options.stretches_of(text), whole=whole) for text in texts]
        if whole:
            return [
                _written(text, sentences, extract(sentences, self.max_words), self.max_words)
                for text, sentences in zip(texts, split, strict=True)
            ]
        shorteners = {}
        for lang in LANGUAGES:
            if mine := [sentence for sentences in split for sentence in sentences if sentence.lang == lang]:
                shorteners[lang] = iter(self._prepare(mine, lang))
        return [
            _summary(text, sentences, [next(shorteners[each.lang]) for each in sentences], self.max_words)
            for text, sentences in zip(texts, split, strict=True)
        ]

    def _prepare(self, sentences: list[Sentence], lang: Lang) -> Iterable[Shortener]:
        if lang == "en" or self.options.method == "compress" or self.options.model is not None:
            return map(_sparing, sentences, self.options.open(lang).prepare(sentences))
        first = sentences[0]
        warnings.warn(
            f"There is no ready model to match Chinese, so its sentences were not shortened "
            f"({len(sentences):,}, the first of them {first.text[:20]!r}).",
            SpanwiseWarning,
            stacklevel=4,
        )
        return map(_whole, sentences)


def summaries_by(method: Method, texts: Sequence[str], lang: Lang, max_words: int | None) -> list[Summary]:
    """Summarize texts of one language by a method that is already loaded."""
    split = [sentences_of(text, lang) for text in texts]
    shorteners = iter(method.prepare([sentence for sentences in split for sentence in sentences]))
    return [
        _summary(text, sentences, [*map(_sparing, sentences, islice(shorteners, len(sentences)))], max_words)
        for text, sentences in zip(texts, split, strict=True)
    ]


def _whole(sentence: Sentence) -> Shortener:
    return lambda limit: dict(enumerate(sentence.words)) if limit is None or sentence.size <= limit else {}


def _sparing(sentence: Sentence, shorten: Shortener) -> Shortener:
    if len(sentence.words) > SHORT:
        return shorten
    size = sentence.size
    return lambda limit: dict(enumerate(sentence.words)) if size <= (limit or size) else shorten(limit)


def _summary(text: str, sentences: list[Sentence], shorteners: list[Shortener], limit: int | None) -> Summary:
    chosen = (
        [each(None) for each in paced(shorteners)] if limit is None else within(limit, sentences, shorteners)
    )
    return _written(text, sentences, chosen, limit)


def _written(text: str, sentences: list[Sentence], chosen: list[Kept], limit: int | None) -> Summary:
    pairs = [(sentence, kept) for sentence, kept in zip(sentences, chosen, strict=True) if kept]
    if sentences and not pairs:
        message = f"No whole statement of {text[:40]!r} fits in max_words={limit}, so its summary is empty."
        warnings.warn(
            f"{message} Raise max_words, or compress with faithful=False (--no-faithful).",
            SpanwiseWarning,
            stacklevel=2,
        )
    lines = [render(sentence, kept) for sentence, kept in pairs]
    following = [sentence for sentence, _ in pairs[1:]]
    joints = [
        _joint(line, pair[0], after) for line, pair, after in zip(lines, pairs, following, strict=False)
    ]
    spaced = (line + joint for line, joint in zip_longest(lines, joints, fillvalue=""))
    return Summary("".join(spaced).rstrip(), tuple(span for pair in pairs for span in spans_of(*pair)))


def _joint(line: str, sentence: Sentence, after: Sentence) -> str:
    """Choose what follows a line. One with no stop, such as a heading, keeps its line break."""
    if not has_stop(line) and "\n" in sentence.source[sentence.end : after.start]:
        return "\n"
    return "" if sentence.lang == "zh" and line[-1] in "。！？”」" else " "
