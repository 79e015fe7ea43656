"""`method="compress"`: a tagger's probabilities, and the rules, as a choice of words."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from spanwise.errors import SpanwiseError
from spanwise.pacing import paced
from spanwise.runtime.chain import Floats
from spanwise.runtime.modelfile import ModelFile, damaged
from spanwise.runtime.tagger import Tagger, batches_by_length
from spanwise.runtime.tags import BEGIN, END, OUTSIDE, SINGLE
from spanwise.summary.compress.topics import by_topic
from spanwise.summary.rules.constraints import constraints_of
from spanwise.summary.rules.selection import NEVER, Steps
from spanwise.summary.sentences import Sentence, Shortener
from spanwise.text.files import PathLike
from spanwise.text.language import Lang
from spanwise.text.tokens import Units
from spanwise.text.windows import windows

# These were chosen on Google's dev set, and on Reuters stories with their titles.
WORTH = 0.35  # a word is worth keeping from this probability up
FAITHFUL_WORTH = 0.45  # the same, where the rules bring in words of their own
SEAMS = 0.2  # the weight of the log-probability that a kept stretch starts or stops where it does
SEAM_COST = 0.1
FEWEST, LEAST_WORTH = 7, 0.05  # the bar falls until so many words, or half, pass it, but no lower than this

Ends = list[tuple[list[float], list[float]]]


@dataclass(frozen=True)
class Compressor:
    tagger: Tagger
    faithful: bool = True
    topical: bool = False  # whether, under a limit, the words of a Chinese text's topic count for more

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
        units = [self.tagger.features.split(sentence.text) for sentence in sentences]
        ends = [*map(_word_ends, sentences, units, self._probabilities(units))]
        rules = constraints_of(sentences, self.faithful)
        bar = FAITHFUL_WORTH if self.faithful and not self.topical else WORTH
        shorteners: list[Shortener] = [
            partial(each.shorten, _steps(each.sentence, pairs, bar))
            for each, pairs in paced(zip(rules, ends, strict=True))
        ]
        return [*by_topic(rules, [*map(_keeps, ends)], shorteners)] if self.topical else shorteners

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


def _word_ends(sentence: Sentence, units: Units, chances: Floats) -> Ends:
    """Give the chances of each word's first and last unit."""
    words, rows = sentence.words, chances.tolist()
    # Spans were learned from letter to letter, so a word's "$" or "%" says nothing.
    solid = [at for at, item in enumerate(units.items) if item[0].isalnum()] or [0]
    starts = solid if units.edges is None else units.edges[solid, 0].tolist()
    shift, top = sentence.start, len(solid) - 1
    firsts = [rows[solid[bisect_left(starts, word.start - shift, 0, top)]] for word in words]
    lasts = [rows[solid[bisect_left(starts, word.end - shift) - 1]] for word in words]
    return list(zip(firsts, lasts, strict=True))


def _keeps(ends: Ends) -> list[float]:
    return [(first[0] + last[0]) / 2 for first, last in ends]


def _steps(sentence: Sentence, ends: Ends, bar: float) -> Steps:
    """A choice scores what each kept word is worth, less a cost for each seam, the more if it is unlikely."""
    keeps = _keeps(ends)
    # On text unlike its own a tagger may favour next to nothing, and then the bar is lowered.
    likeliest = sorted(keeps, reverse=True)[: 1 + min(len(keeps) // 2, FEWEST)]
    bar = min([bar, *(keep for keep in likeliest if keep >= LEAST_WORTH)])
    steps, stop = [], NEVER
    for word, keep, (first, last) in zip(sentence.words, keeps, ends, strict=True):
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
