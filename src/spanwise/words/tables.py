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

_BLOCK = 2048  # characters at a time: each takes some 400 bytes, and they should stay in the cache
_INT16 = np.dtype(np.int16)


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
        self._bars = [np.array(-bias * scale * 2**16) for bias in model.weight("head.emit.bias").tolist()]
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
