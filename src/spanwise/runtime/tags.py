"""Tag schemes: spans to tags and back, and which tag may follow which."""

import numpy as np
from numpy.typing import NDArray

from spanwise.runtime.recipe import Recipe
from spanwise.text.tokens import Ints

BEGIN, INSIDE, END, SINGLE, OUTSIDE = range(5)


class TagSet:
    """Tag `label * roles + role`, with O last. Words leave nothing outside, so they have no O."""

    def __init__(self, labels: int, *, marks_ends: bool, outside: bool) -> None:
        self.roles = 4 if marks_ends else 2
        self.role = np.array([*range(self.roles)] * labels + [OUTSIDE] * outside)
        self.label = np.arange(len(self.role)) // self.roles
        self.size = len(self.role)

    @classmethod
    def of(cls, recipe: Recipe, labels: int) -> "TagSet":
        return cls(labels, marks_ends=recipe.head.scheme in ("bioes", "bmes"), outside=recipe.task != "words")

    def allowed(self) -> NDArray[np.bool_]:
        """(tags + 1, tags + 1): from, to. The last index is the edge of the text, on either side."""
        role, label = np.append(self.role, OUTSIDE), np.append(self.label, -1)
        is_open, continues = np.isin(role, (BEGIN, INSIDE)), np.isin(role, (INSIDE, END))
        may_stop = ~is_open | (self.roles == 2)
        allowed: NDArray[np.bool_] = np.where(
            continues, is_open[:, None] & (label[:, None] == label), may_stop[:, None]
        )
        return allowed

    def encode(self, spans: Ints, shape: tuple[int, int]) -> Ints:
        """Tags (rows, length) for flat spans given as (row, start, stop, label)."""
        row, start, stop, label = spans.T
        first = label * self.roles
        inside = np.zeros((shape[0], shape[1] + 1), np.int64)
        inside[row, start] += first + INSIDE
        inside[row, stop] -= first + INSIDE
        tags = inside.cumsum(axis=1)[:, :-1]
        tags[tags == 0] = self.size - 1
        tags[row, start] = first + BEGIN
        if self.roles == 4:
            tags[row, stop - 1] = first + np.where(stop - start == 1, SINGLE, END)
        return tags

    def shares(
        self, spans: Ints, chances: NDArray[np.floating], shape: tuple[int, int]
    ) -> NDArray[np.float32]:
        """Each tag's probability (rows, length, tags), for spans that have those probabilities."""
        row, start, stop, label = spans.T
        first, is_single = label * self.roles, (stop - start == 1) & (self.roles == 4)
        has_end = ~is_single & (self.roles == 4)
        shares = np.zeros((shape[0], shape[1] + 1, self.size), np.float32)
        np.add.at(shares, (row, start + 1, first + INSIDE), chances)
        np.add.at(shares, (row, stop - has_end, first + INSIDE), -chances)
        shares = shares.cumsum(axis=1)[:, :-1].clip(min=0)
        np.add.at(shares, (row, start, first + np.where(is_single, SINGLE, BEGIN)), chances)
        np.add.at(shares, (row, stop - 1, first + END * has_end), chances * has_end)
        total = shares.sum(axis=2, keepdims=True)
        if self.role[-1] == OUTSIDE:
            shares[:, :, -1:] = (1 - total).clip(min=0)
        shares /= total.clip(min=1)
        return shares

    def decode(self, tags: Ints, lengths: Ints) -> Ints:
        """The inverse of `encode`, for sequences that `allowed` permits."""
        role = np.where(np.arange(tags.shape[1]) < lengths[:, None], self.role[tags], OUTSIDE)
        continues = (role == INSIDE) | (role == END)
        is_last = role != OUTSIDE
        is_last[:, :-1] &= ~continues[:, 1:]
        row, start = np.nonzero((role == BEGIN) | (role == SINGLE))
        return np.stack([row, start, np.nonzero(is_last)[1] + 1, self.label[tags[row, start]]], axis=1)
