"""A one-layer gap classifier, folded into integer tables.

The hidden layer is linear in each column's vector, so each key's share of it is computed ahead, for each
offset. Deciding a gap is then a sum of table rows, a ReLU and one small product. All of it is exact
arithmetic on whole numbers, so a text's result cannot depend on its batch, and the kernel's is the same.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spanwise.kernel import release_memory
from spanwise.kernel.matrices import LANES, Floats, aligned_zeros, padded, round_up
from spanwise.runtime.character_features import CharacterFeatures
from spanwise.runtime.ngrams import REACH
from spanwise.runtime.weights import Weights, dequantised, dequantised_rows
from spanwise.text.folding import Codes
from spanwise.text.shapes import Cuts

if TYPE_CHECKING:
    from spanwise.runtime.modelfile import Vocabularies
    from spanwise.runtime.recipe import Recipe

TAIL = 2 * REACH  # of padding after a text: its context, and room for look-ups that run on past it

_BLOCK = 2048  # characters at a time: each takes some 400 bytes, and they should stay in the cache
# A key's values are folded a few at a time, so that no large table of floats is ever made. Each product is
# smaller still: BLAS would wake its threads for a larger one, which costs far more than it saves.
_FOLDED_AT_ONCE, _MULTIPLIED_AT_ONCE = 2048, 128
_INT16 = np.dtype(np.int16)


class Group(NamedTuple):
    key: int
    offset: int  # the least
    shares: NDArray[np.int16]  # (the key's values, offsets, hidden)


class Folded:
    """The tables. A gap is a cut if weights[standard] . relu(its shares) > bars[standard]."""

    def __init__(self, recipe: "Recipe", weights: Weights, vocabularies: "Vocabularies") -> None:
        self.vocabularies, self.features = vocabularies, CharacterFeatures(recipe, vocabularies)
        keys = dict.fromkeys(column.key for column in self.features.columns)
        layers = [_KeyLayer(weights, self.features, key) for key in keys]
        # No sum of rows can pass the sum of each table's extreme, so int16 cannot overflow.
        bound = sum(layer.extremes().sum().item() for layer in layers)
        if not np.isfinite(bound):
            raise ValueError("The model's weights are not numbers.")
        scale = 32_000 / max(bound, 1e-6)
        release_memory()
        self.groups = [layer.rounded(scale) for layer in layers]
        emit, size = (
            dequantised(weights, "head.emit.weight"),
            len(dequantised(weights, "encoder.layers.0.bias")),
        )
        # Whole numbers in float64: the product is as fast as BLAS, and exact in any order.
        self.weights = padded(
            np.rint(emit.reshape(2, size).astype(float) * 2**16), (2, round_up(size, LANES))
        )
        self.bars = [
            -bias * scale * 2**16 for bias in dequantised(weights, "head.emit.bias").reshape(2).tolist()
        ]


class _KeyLayer:
    """The part of the hidden layer that reads one key, at all of its offsets."""

    def __init__(self, weights: Weights, features: CharacterFeatures, key: int) -> None:
        self._stored, self._key = weights, key
        mine = [column for column in features.columns if column.key == key]
        self._ids = {column.table: column.ids for column in mine}
        self._least = min(column.offset for column in mine)
        layer, bias = (
            dequantised(weights, "encoder.layers.0.weight"),
            dequantised(weights, "encoder.layers.0.bias"),
        )
        self._shape = (max(column.offset for column in mine) - self._least + 1, round_up(len(layer), LANES))
        self._count = len(mine[0].ids)

        sizes = {table: weights[_name(table)].shape[1] for table in features.tables}
        parts = {table: np.zeros((*self._shape, sizes[table]), np.float32) for table in self._ids}
        first = 0
        for table, each, offset, _ in features.columns:
            if each == key:
                part = layer[:, first : first + sizes[table]].reshape(len(layer), sizes[table])
                parts[table][offset - self._least, : len(layer)] += part
            first += sizes[table]
        width = self._shape[0] * self._shape[1]
        self._weights = np.concatenate([*parts.values()], axis=2).reshape(width, -1).T.copy()
        self._bias = padded(bias.reshape(len(layer)), (width,)) if key == features.columns[0].key else None

    def extremes(self) -> Floats:
        """Find the largest share, without its sign, at each offset."""
        found = np.zeros((_MULTIPLIED_AT_ONCE, self._weights.shape[1]), np.float32)
        for _, shares in self._shares():
            np.maximum(found, np.abs(shares, out=shares).max(axis=0), out=found)
        largest: Floats = found.reshape(-1, *self._shape).max(axis=(0, 2))
        return largest

    def rounded(self, scale: float) -> Group:
        table = aligned_zeros((self._count, self._weights.shape[1]), np.int16)
        for values, shares in self._shares():
            shares *= scale
            table[values] = np.rint(shares, out=shares).reshape(-1, table.shape[1])[: len(table[values])]
        return Group(self._key, self._least, table.reshape(-1, *self._shape))

    def _shares(self) -> Iterator[tuple[slice, Floats]]:
        """Give runs of values with their shares: (any, _MULTIPLIED_AT_ONCE, offsets * hidden)."""
        for start in range(0, self._count, _FOLDED_AT_ONCE):
            stop = min(start + _FOLDED_AT_ONCE, self._count)
            values = np.arange(start, round_up(stop, _MULTIPLIED_AT_ONCE))  # the last may come many times
            vectors = np.concatenate(
                [
                    dequantised_rows(self._stored, _name(table), ids.take(values, mode="clip"))
                    for table, ids in self._ids.items()
                ],
                axis=1,
                dtype=np.float32,
            )
            shares = vectors.reshape(-1, _MULTIPLIED_AT_ONCE, len(self._weights)) @ self._weights
            if self._bias is not None:
                shares += self._bias
            yield slice(start, stop), shares


def _name(table: str) -> str:
    return f"embeddings.tables.{table}.weight"


class GapTables:
    """Decides gaps with NumPy."""

    def __init__(self, folded: Folded) -> None:
        self._features = folded.features
        self._groups = []
        self._depth = 0
        for key, offset, shares in folded.groups:
            self._groups.append((key, REACH + offset, self._depth, shares.transpose(1, 0, 2).copy()))
            self._depth += shares.shape[1]
        self._slack = max(group.shares.shape[1] for group in folded.groups) - 1
        self._emit = list(folded.weights)
        self._bars = [np.array(bar) for bar in folded.bars]
        self._size = len(self._emit[0])
        self._zeros = np.zeros((_BLOCK, self._size), np.int16)

    def decide(self, codes: Codes, cuts: Cuts, *, pku: bool) -> None:
        """Set whether a word begins at each of `codes` but the `REACH` before them and the `TAIL` after."""
        count = len(codes) - REACH - TAIL
        if count > _BLOCK:
            for start in range(0, count, _BLOCK):
                self.decide(codes[start : start + _BLOCK + REACH + TAIL], cuts[start:], pku=pku)
            return
        # One look-up serves all offsets of a key. It writes rows of `width` into a buffer that is read in
        # rows of `width + 1`, which shifts each offset by one more character.
        keys, width, size = self._features.keys(codes), count + self._slack, self._size
        buffer = np.empty((self._depth, width + 1, size), np.int16)
        for key, first, depth, tables in self._groups:
            out = np.ndarray((len(tables), width, size), _INT16, buffer, depth * (width + 1) * size * 2)
            tables.take(keys[key][first : first + width], 1, out, "clip")
        hidden = np.add.reduce(buffer[:, :count], 0, _INT16)
        np.maximum(hidden, self._zeros[:count], out=hidden)
        np.greater(hidden.astype(np.float64).dot(self._emit[pku]), self._bars[pku], cuts[:count])
