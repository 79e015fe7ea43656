"""FLAT's lattice: the units, then every match of a word list, each with its first and last position."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from ahocorasick_rs import AhoCorasick, Implementation

from spanwise.runtime.recipe import Recipe
from spanwise.text.folding import fold
from spanwise.text.tokens import Inputs


def matcher_of(words: Sequence[str]) -> AhoCorasick:
    return AhoCorasick(words, store_patterns=False, implementation=Implementation.ContiguousNFA)


def matches(matcher: AhoCorasick, folded: str) -> list[tuple[int, int, int]]:
    """The word's number, the start and the end of every match. A lone surrogate matches nothing."""
    return matcher.find_matches_as_indexes(folded.encode(errors="replace").decode(), overlapping=True)


class Lattice:
    def __init__(self, recipe: Recipe, stored: dict[str, Any] | None) -> None:
        """`stored` has the `words`, of which the first `learned` have a vector, and each one's class."""
        words, classes, self.learned = (
            (stored[key] for key in ("words", "classes", "learned")) if stored else ([], [], 0)
        )
        self._folding, self._matcher = recipe.text.folding, matcher_of(words) if words else None
        self.classes = max(classes, default=0)
        numbers = np.arange(1, len(words) + 1)
        self._ids = np.column_stack([numbers * (numbers <= self.learned), classes]).astype(np.int64)

    def inputs(self, pieces: Sequence[Sequence[str]]) -> Inputs:
        """With N items, the longest piece's units and then the most words of any piece:

        `words` (rows, words, 2): each word's id and class. `present` (rows, N): 0 for padding.
        `distances` (kinds, 4): each distinct head-head, head-tail, tail-head and tail-tail.
        `pairs` (rows, N, N): the kind of each pair of items.
        """
        found = [
            matches(self._matcher, fold(str(piece), self._folding)) if self._matcher else []
            for piece in pieces
        ]
        length, count = max(map(len, pieces)), max(1, *map(len, found))
        words = np.zeros((len(pieces), count, 2), np.int64)
        heads, extents, present = np.zeros((3, len(pieces), length + count), np.int64)
        heads[:, :length] = np.arange(length)
        for row, (piece, hits) in enumerate(zip(pieces, found, strict=True)):
            word, start, end = np.array(hits, np.int64).reshape(-1, 3).T
            items = slice(length, length + len(hits))
            words[row, : len(hits)], heads[row, items], extents[row, items] = (
                self._ids[word],
                start,
                end - start - 1,
            )
            present[row, : len(piece)] = present[row, items] = 1

        # The four distances are fixed by one of them and the two items' lengths, so few kinds occur.
        sizes = int(extents.max()) + 1
        left, right = (heads * sizes + extents) * sizes, extents - heads * sizes**2
        keys = left[:, :, None] + right[:, None, :] + length * sizes**2
        occurs = np.bincount(keys.ravel()) > 0
        apart, first, second = np.unravel_index(np.flatnonzero(occurs), (2 * length, sizes, sizes))
        apart = apart - length
        distances = np.column_stack([apart, apart - second, apart + first, apart + first - second])
        return {
            "words": words,
            "present": present,
            "distances": distances,
            "pairs": (occurs.cumsum() - 1)[keys],
        }
