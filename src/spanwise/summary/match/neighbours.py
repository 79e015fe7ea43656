"""The words that an abstractive summary may use besides the source's own."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from spanwise.summary.match.models import Encoder, Fluency, Vectors, unit

NEAREST = 6  # by the encoder's fixed vectors, the word itself included
SAME_SLOT = 10  # by the fluency model's output embeddings, likewise
FREQUENT = 300


class Neighbours:
    """Words near a source word in meaning, less the rare ones that merely fit the same slot.

    What is left is mostly inflections: a headline has "agrees" where its story has "agreed".
    """

    def __init__(self, encoder: Encoder, fluency: Fluency) -> None:
        self._encoder, self._fluency = encoder, fluency

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self._fluency.words)

    @cached_property
    def _meanings(self) -> Vectors:
        return unit(self._encoder.fixed(self._fluency.words))

    @cached_property
    def _slots(self) -> Vectors:
        return self._slot(self._fluency.words)

    def __call__(self, source: Sequence[str]) -> dict[str, set[str]]:
        """Each neighbour, with the source words that it may stand for."""
        # Known words are in lower case and common, so no number and few names are ever replaced.
        source = [word for word in source if word in self._known]
        if not source:
            return {}
        near = _nearest(unit(self._encoder.fixed(source)) @ self._meanings.T, NEAREST)
        alike = _nearest(self._slot(source) @ self._slots.T, SAME_SLOT)
        barred = {row for rows in alike for row in rows if row >= FREQUENT}
        found: dict[str, set[str]] = {}
        for word, rows in zip(source, near, strict=True):
            for row in sorted(set(rows) - barred):
                found.setdefault(self._fluency.words[row], set()).add(word)
        return found

    def _slot(self, words: Sequence[str]) -> Vectors:
        table = self._fluency.table
        return unit(np.stack([table[list(self._fluency.entries(word))].mean(axis=0) for word in words]))


def _nearest(cosines: Vectors, count: int) -> list[list[int]]:
    count = min(count, cosines.shape[1])
    rows: list[list[int]] = np.argpartition(-cosines, count - 1, axis=1)[:, :count].tolist()
    return rows
