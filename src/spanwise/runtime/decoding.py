"""From a head's scores to spans."""

from collections.abc import Callable, Iterable
from math import log
from typing import NamedTuple

import numpy as np

from spanwise.runtime.chain import Floats, likely_spans, span_marginals, viterbi
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tags import TagSet
from spanwise.text.tokens import Ints

TRANSITIONS = "head.transitions"
# A word's label says under which standards it stands apart from the word before it.
WORD_LABELS = ("word", "default only", "pku only")
BOTH, DEFAULT_ONLY, PKU_ONLY = range(3)

Decoder = Callable[[Floats, Ints, float | None], tuple[Ints, Floats]]


class Found(NamedTuple):
    start: int
    end: int
    label: int
    score: float


class TagDecoder:
    """The best valid tag sequence. A softmax head is a CRF whose transitions are all zero."""

    def __init__(self, tagset: TagSet, transitions: Floats | None) -> None:
        self._tagset = tagset
        learned = 0 if transitions is None else transitions
        self._transitions = np.where(tagset.allowed(), learned, -np.inf).astype(np.float32)

    def __call__(self, scores: Floats, lengths: Ints, threshold: float | None) -> tuple[Ints, Floats]:
        """Spans (row, start, stop, label) and their probabilities, from scores (rows, length, tags)."""
        path = viterbi(scores, self._transitions, lengths)
        spans = self._tagset.decode(path, lengths)
        marginals = span_marginals(scores, self._transitions, lengths, path, spans, self._tagset)
        kept = marginals >= (threshold or 0)
        return spans[kept], marginals[kept]

    def every_span(self, scores: Floats, lengths: Ints, threshold: float | None) -> tuple[Ints, Floats]:
        """The same, on the best path or not."""
        return likely_spans(scores, self._transitions, lengths, self._tagset, threshold or 0.5)


def least_logit(threshold: float | None) -> float:
    """Give the score that a span of a band needs."""
    least = 0.5 if threshold is None else min(max(threshold, 1e-4), 1 - 1e-9)
    return log(least / (1 - least))


def decode_band(scores: Floats, lengths: Ints, threshold: float | None) -> tuple[Ints, Floats]:
    """Every span whose sigmoid reaches the threshold, from scores (rows, labels, width - 1, start)."""
    hits = np.flatnonzero(scores >= least_logit(threshold))
    row, label, extra, start = np.unravel_index(hits, scores.shape)
    spans = np.stack([row, start, start + extra + 1, label], axis=1)
    kept = spans[:, 2] <= lengths[row]
    return spans[kept], 1 / (1 + np.exp(-scores[row, label, extra, start][kept].astype(np.float64)))


def decode_gaps(scores: Floats, lengths: Ints, threshold: float | None) -> tuple[Ints, Floats]:
    """Words from scores (rows, length, standards), cut wherever either standard cuts."""
    cuts = scores > 0
    cuts[:, 0] = True
    row, start = np.nonzero(cuts.any(axis=2) & (np.arange(scores.shape[1]) < lengths[:, None]))
    following = np.roll(start, -1)
    default, pku = cuts[row, start].T
    label = np.where(default == pku, BOTH, np.where(pku, PKU_ONLY, DEFAULT_ONLY))
    spans = np.stack([row, start, np.where(following > 0, following, lengths[row]), label], axis=1)
    return spans, 1 / (1 + np.exp(-np.abs(scores[row, start]).min(axis=1)))


def decoder_for(recipe: Recipe, labels: int, transitions: Floats | None) -> Decoder:
    if recipe.head.type == "globalpointer":
        return decode_band
    if recipe.head.type == "gaps":
        return decode_gaps
    return TagDecoder(TagSet.of(recipe, labels), transitions)


def without_overlaps(spans: Iterable[Found], length: int) -> list[Found]:
    """Take spans in the order given, leaving out each that overlaps one already taken."""
    taken = bytearray(length)
    kept = []
    for span in spans:
        if taken.find(1, span.start, span.end) < 0:
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            kept.append(span)
    return kept
