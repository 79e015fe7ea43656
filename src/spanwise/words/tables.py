"""A one-layer gap classifier, folded into integer tables.

The hidden layer is linear in each column's vector, so each key's share of it is computed ahead, for each
offset. Deciding a gap is then a sum of table rows, a ReLU and one small product. All of it is exact
arithmetic on whole numbers, so a text's result cannot depend on its batch.
"""

import numpy as np
from numpy.typing import NDArray

from spanwise.runtime.character_features import CharacterFeatures
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.recipe import REACH
from spanwise.text.folding import Codes
from spanwise.text.shapes import Cuts

TAIL = 2 * REACH  # of padding after a text: its context, and room for look-ups that run on past it

_KEYED = 8192  # characters hashed at a time
_SUMMED = 1024  # and summed at a time, so that the gathered rows stay in the processor's cache


class GapTables:
    def __init__(self, model: ModelFile) -> None:
        self._features = CharacterFeatures(model.manifest.recipe, model.vocabularies)
        shares = _shares(model, self._features)
        # No sum of rows can pass the sum of each table's extreme, so int16 cannot overflow.
        bound = sum(max(table.max(), -table.min()) for _, _, tables in shares for table in tables)
        scale = 32_000 / max(float(bound), 1e-6)
        self._groups = []
        self._depth = 0
        for key, offset, tables in shares:
            tables *= scale
            self._groups.append(
                (key, REACH + offset, self._depth, np.rint(tables, out=tables).astype(np.int16))
            )
            self._depth += len(tables)
        self._slack = max(len(tables) for _, _, tables in shares) - 1
        # Whole numbers in float64: the product is as fast as BLAS, and exact in any order.
        self._emit = list(np.rint(model.weight("head.emit.weight").astype(np.float64) * 2**16))
        self._bars = (model.weight("head.emit.bias") * (-scale * 2**16)).tolist()
        self._zeros = np.zeros((_SUMMED, len(self._emit[0])), np.int16)

    def decide(self, codes: Codes, cuts: Cuts, *, pku: bool) -> None:
        """Set whether a word begins at each of `codes` but the `REACH` before them and the `TAIL` after."""
        length = len(codes) - REACH - TAIL
        for block in range(0, length, _KEYED):
            keys = self._features.keys(codes[block : block + _KEYED + REACH + TAIL])
            for start in range(block, min(block + _KEYED, length), _SUMMED):
                count = min(_SUMMED, length - start)
                hidden = self._hidden(keys, start - block, count)
                np.greater(hidden.dot(self._emit[pku]), self._bars[pku], cuts[start : start + count])

    def _hidden(self, keys: NDArray[np.int64], start: int, count: int) -> NDArray[np.int16]:
        """(count, hidden). One look-up serves all offsets of a key: it writes rows of `width` into a buffer
        that is read in rows of `width + 1`, which shifts each offset by one more character.
        """
        width, zeros = count + self._slack, self._zeros[:count]
        buffer = np.empty((self._depth, width + 1, zeros.shape[1]), np.int16)
        for key, first, depth, tables in self._groups:
            out = np.ndarray(
                (len(tables), width, zeros.shape[1]), np.int16, buffer, depth * buffer.strides[0]
            )
            tables.take(keys[key, start + first : start + first + width], 1, out, "clip")
        hidden: NDArray[np.int16] = np.add.reduce(buffer[:, :count], 0, np.int16)
        return np.maximum(hidden, zeros, out=hidden)


def _shares(model: ModelFile, features: CharacterFeatures) -> list[tuple[int, int, NDArray[np.float32]]]:
    """For each key, its least offset and its shares of the hidden layer: (offsets, values, hidden)."""
    vectors = {name: model.weight(f"embeddings.tables.{name}.weight") for name in features.tables}
    hidden, first = model.weight("encoder.layers.0.weight"), 0
    shares = {}
    for table, key, offset, ids in features.columns:
        if key not in shares:
            offsets = [column.offset for column in features.columns if column.key == key]
            shape = (max(offsets) - min(offsets) + 1, len(ids), len(hidden))
            shares[key] = (key, min(offsets), np.zeros(shape, np.float32))
        _, least, tables = shares[key]
        size = vectors[table].shape[1]
        tables[offset - least] += (vectors[table] @ hidden[:, first : first + size].T).take(ids, axis=0)
        first += size
    result = list(shares.values())
    result[0][2][0] += model.weight("encoder.layers.0.bias")
    return result
