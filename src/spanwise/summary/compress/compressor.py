"""`method="compress"`: a tagger's probabilities, and the rules, as a choice of words."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np

from spanwise.doc import Span
from spanwise.entities.bundled import bundled_tagger
from spanwise.errors import SpanwiseError
from spanwise.pacing import paced
from spanwise.runtime.chain import Floats
from spanwise.runtime.modelfile import ModelFile, damaged
from spanwise.runtime.tagger import Tagger, batches_by_length
from spanwise.runtime.tags import BEGIN, END, OUTSIDE, SINGLE
from spanwise.summary.compress import names, negation
from spanwise.summary.compress.selection import NEVER, STARTS, STOPS, Rule, Steps, places_of, select
from spanwise.summary.sentences import Kept, Sentence, Shortener
from spanwise.text.files import PathLike
from spanwise.text.language import Lang
from spanwise.text.tokens import Units
from spanwise.text.windows import windows

# These were chosen on Google's dev set, and on Reuters stories with their titles.
WORTH = 0.35  # a word is worth keeping from this probability up
SEAMS = 0.2  # the weight of the log-probability that a kept stretch starts or stops where it does
SEAM_COST = 0.1
FEWEST, LEAST_WORTH = 7, 0.05  # the bar falls until so many words, or half, pass it, but no lower than this
NEGATION_CUT_COST = 2.0  # the cost of a cut inside a negation's phrase


@dataclass(frozen=True)
class Compressor:
    tagger: Tagger

    @classmethod
    def load(cls, path: PathLike, lang: Lang) -> "Compressor":
        model = ModelFile.load(path)
        recipe = model.manifest.recipe
        if model.manifest.labels != ["KEEP"] or (recipe.head.type, recipe.head.scheme) != (
            "softmax",
            "bioes",
        ):
            raise SpanwiseError(
                f"{path} is not a compressor. Train one on sentences with their summaries, with --recipe "
                "compress, or with another recipe and --set head.type=softmax."
            )
        try:
            return cls(Tagger.from_file(model))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise damaged(path) from error

    def prepare(self, sentences: Sequence[Sentence]) -> list[Shortener]:
        texts = [sentence.source[sentence.start : sentence.end] for sentence in sentences]
        units = [self.tagger.features.split(text) for text in texts]
        rows = zip(sentences, units, self._probabilities(units), _entities(sentences, texts), strict=True)
        return [
            _shortener(sentence, steps_of(sentence, tokens, tags), entities)
            for sentence, tokens, tags, entities in paced(rows)
        ]

    def _probabilities(self, texts: Sequence[Units]) -> list[Floats]:
        """What `_chances` gives, (units, 3), for each text."""
        tagger, settings = self.tagger, self.tagger.recipe.text
        jobs = [
            (number, window)
            for number, text in enumerate(texts)
            for window in windows(len(text.items), size=settings.window, overlap=settings.overlap or 0)
        ]
        results: list[Floats] = [np.empty((len(text.items), 3), np.float32) for text in texts]
        lengths = np.array([window.stop - window.start for _, window in jobs], np.int64)
        for batch in paced(batches_by_length(lengths, tagger.batch_units)):
            chosen = [jobs[job] for job in batch.tolist()]
            pieces = [texts[number].items[window.start : window.stop] for number, window in chosen]
            rows = _chances(tagger.network(tagger.features.inputs(pieces)))
            for row, (number, (shift, _, start, stop)) in zip(rows, chosen, strict=True):
                results[number][start:stop] = row[start - shift : stop - shift]
        return results


def steps_of(sentence: Sentence, units: Units, chances: Floats) -> Steps:
    """A choice scores what each kept word is worth, less a cost for each seam, the more if it is unlikely."""
    words, rows = sentence.words, chances.tolist()
    # Spans were learned from letter to letter, so a word's "$" or "%" says nothing.
    solid = [at for at, item in enumerate(units.items) if item[0].isalnum()] or [0]
    starts = solid if units.edges is None else units.edges[solid, 0].tolist()
    shift, top = sentence.start, len(solid) - 1
    firsts = [rows[solid[bisect_left(starts, word.start - shift, 0, top)]] for word in words]
    lasts = [rows[solid[bisect_left(starts, word.end - shift) - 1]] for word in words]
    keeps = [(first[0] + last[0]) / 2 for first, last in zip(firsts, lasts, strict=True)]
    # On text unlike its own a tagger may favour next to nothing, and then the bar is lowered.
    likeliest = sorted(keeps, reverse=True)[: 1 + min(len(keeps) // 2, FEWEST)]
    bar = min([WORTH, *(keep for keep in likeliest if keep >= LEAST_WORTH)])
    steps, stop = [], NEVER
    for word, keep, first, last in zip(words, keeps, firsts, lasts, strict=True):
        worth = (keep - bar) * word.size
        steps.append([0.0, worth + first[1], stop, worth])
        stop = last[2]
    return [*steps, [0.0, NEVER, stop, NEVER]]


def _chances(scores: Floats) -> Floats:
    """From tag scores: each unit's probability of being kept, and what a seam before and after it scores."""
    odds = np.exp(scores - scores.max(axis=2, keepdims=True))
    tags = odds / odds.sum(axis=2, keepdims=True)
    keep = 1 - tags[:, :, OUTSIDE, None]
    seams = (tags[:, :, [BEGIN, END]] + tags[:, :, SINGLE, None] + 1e-6) / (keep + 1e-3)
    return np.concatenate([keep, SEAMS * np.log(seams) - SEAM_COST], axis=2)


def _entities(sentences: Sequence[Sentence], texts: Sequence[str]) -> list[Sequence[Span] | None]:
    """The bundled models' names, for the sentences whose capitals do not show them."""
    found: list[Sequence[Span] | None] = [None] * len(sentences)
    if caseless := [number for number, each in enumerate(sentences) if not names.has_telling_case(each)]:
        tagged = bundled_tagger(sentences[0].lang, 1).tag([texts[number] for number in caseless])
        for number, spans in zip(caseless, tagged, strict=True):
            found[number] = sorted(spans, key=attrgetter("start", "end"))
    return found


def _shortener(sentence: Sentence, steps: Steps, entities: Sequence[Span] | None) -> Shortener:
    words, gaps = [word.text for word in sentence.words], sentence.gaps()
    lower = [word.lower() for word in words]
    if entities is None:
        _tie(steps, names.inside_capitals(words, lower, gaps), NEVER)
    else:
        _tie(steps, names.inside_entities(sentence, entities), NEVER)
    _tie(steps, names.inside_numbers(lower, gaps), NEVER)
    rules: list[Rule] = []
    if negations := negation.negations(lower):
        rules += negation.rules_of(negations, lower, gaps)
        for place in negations:
            _tie(steps, negation.phrase_of(place, lower, gaps), -NEGATION_CUT_COST)
    return partial(_shorten, sentence, steps, [*rules, *_articles(lower)])


def _tie(steps: Steps, gaps: Iterable[int], cost: float) -> None:
    for gap in gaps:
        steps[gap][STARTS] += cost
        steps[gap][STOPS] += cost


def _articles(lower: Sequence[str]) -> Iterator[Rule]:
    """A cut must not make "an survey" of "an online survey"."""
    for place, word in enumerate(lower[:-2]):
        if word in ("a", "an") and (word == "an") != (lower[place + 2][0] in "aeiou"):
            yield Rule(1 << place + 1, 1 << place)


def _shorten(sentence: Sentence, steps: Steps, rules: Sequence[Rule], max_words: int | None) -> Kept:
    mask = select(steps, [word.size for word in sentence.words], max_words, rules)
    return {place: sentence.words[place] for place in places_of(mask)}
