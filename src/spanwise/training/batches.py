"""An epoch's batches."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spanwise.runtime.chain import Floats
from spanwise.runtime.features import Features
from spanwise.runtime.recipe import Recipe
from spanwise.text.tokens import Inputs, Ints
from spanwise.text.windows import windows
from spanwise.training.corpus import Corpus

JOINED = 128  # documents are joined up to this many units
CASES = (str.lower, str.lower, str.upper, str.capitalize)  # chat, and two kinds of headline


class Batch(NamedTuple):
    inputs: Inputs
    spans: Ints  # (row, start, stop, label)
    chances: Floats
    unknown: NDArray[np.bool_] | None  # (row, label, start): where an unmarked span may have the label


@dataclass(frozen=True)
class Batcher:
    corpus: Corpus
    recipe: Recipe
    features: Features
    singletons: range

    def plan(self, epoch: int) -> list[Ints]:
        """Each batch as rows of (start, stop) in the corpus: alike in length, and in random order."""
        random = np.random.default_rng([self.recipe.training.seed, epoch])
        size, overlap = self.recipe.text.window, self.recipe.text.overlap or 0
        pieces = np.array(
            [
                (start + window.start, start + window.stop)
                for start, stop in self._passages(random)
                for window in windows(stop - start, size=size, overlap=overlap)
            ]
        )
        lengths = pieces[:, 1] - pieces[:, 0]
        order = np.argsort(lengths * random.uniform(0.95, 1.05, len(lengths)))
        # Small data gets small batches, so that an epoch is still several steps.
        budget = min(self.recipe.training.batch_units, max(len(self.corpus.items) // 16, 64))
        filled = lengths[order].cumsum() // budget
        batches = np.split(pieces[order], np.flatnonzero(np.diff(filled)) + 1)
        return [batches[number] for number in random.permutation(len(batches))]

    def _passages(self, random: np.random.Generator) -> list[tuple[int, int]]:
        """Neighbouring documents run together at random: trained on sentences, a model must read more."""
        bounds = self.corpus.bounds.tolist()
        joins = (random.random(len(bounds)) < self.recipe.training.join).tolist()
        limit = min(JOINED, self.recipe.text.window)
        passages: list[tuple[int, int]] = []
        for (start, stop), join in zip(pairwise(bounds), joins, strict=False):
            if join and passages and stop - passages[-1][0] <= limit:
                start = passages.pop()[0]
            passages.append((start, stop))
        return passages

    def batch(self, pieces: Ints, step: int) -> Batch:
        random = np.random.default_rng([self.recipe.training.seed, step, 1])
        rows = [self.corpus.items[start:stop] for start, stop in pieces.tolist()]
        if self.recipe.training.recase and not self.recipe.by_character:
            for row in np.flatnonzero(random.random(len(rows)) < self.recipe.training.recase):
                rows[row] = [*map(CASES[random.integers(len(CASES))], rows[row])]
        inputs = self.features.inputs(rows)
        if "ids" in inputs:
            self._forget(inputs["ids"], random)
        if "words" in inputs:
            words = inputs["words"][:, :, 0]
            words *= random.random(words.shape) >= self.recipe.embeddings.lattice.dropout
        return Batch(inputs, *self._spans(pieces), self._unknown(pieces))

    def _unknown(self, pieces: Ints) -> NDArray[np.bool_] | None:
        if self.corpus.unknown is None:
            return None
        places = pieces[:, :1] + np.arange((pieces[:, 1] - pieces[:, 0]).max())
        documents = self.corpus.bounds.searchsorted(places, side="right") - 1
        return self.corpus.unknown.take(documents, axis=0, mode="clip").transpose(0, 2, 1)

    def _forget(self, ids: Ints, random: np.random.Generator) -> None:
        """Make some ids unknown, so that the network learns to do without them."""
        settings, first = self.recipe.embeddings, 0
        for name, (_, count) in self.features.tables.items():
            columns = ids[:, :, first : first + count]
            first += count
            rate = getattr(settings, name).dropout
            if name == "units":
                once = (columns >= self.singletons.start) & (columns < self.singletons.stop)
                rate = np.where(once, max(rate, settings.singletons), rate)
            shape = (*columns.shape[:2], 1) if name == "spelling" else columns.shape
            columns *= random.random(shape, np.float32) >= rate

    def _spans(self, pieces: Ints) -> tuple[Ints, Floats]:
        """The spans of each piece, clipped to it, and their probabilities."""
        lows = np.searchsorted(self.corpus.starts, pieces[:, 0] - self.corpus.widest)
        highs = np.searchsorted(self.corpus.starts, pieces[:, 1])
        row = np.repeat(np.arange(len(pieces)), highs - lows)
        numbers = np.concatenate([np.arange(low, high) for low, high in zip(lows, highs, strict=True)])
        near = self.corpus.spans[numbers]
        start, stop = pieces[row, :1], pieces[row, 1:]
        edges = near[:, :2].clip(start, stop) - start
        inside = edges[:, 0] < edges[:, 1]
        return np.column_stack([row, edges, near[:, 2]])[inside], self.corpus.chances[numbers[inside]]
