"""The tagger of parts of speech in NumPy. It rounds as the kernel does, and so gives the same tags.

    vectors = the sum of each word's rows of the table
    states  = relu(convolve(vectors)), and then for each further layer states += relu(convolve(states))
    label   = argmax(emit(states))

A convolution reads a word and its two neighbours, with zeros beyond the ends.
"""

from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spanwise.kernel.matrices import LEVEL_ZERO, Floats
from spanwise.runtime.memo import Memo
from spanwise.tags.features import keys_of, rows_for

_RUN = 1024  # words at a time, so that memory does not grow with the text
_MOST_LEVEL = np.float32(LEVEL_ZERO - 1)


class ReferenceTagger:
    """It takes the arguments of the kernel's `PosTagger`."""

    def __init__(
        self,
        *,
        index: NDArray[np.uint32],
        table: NDArray[np.int8],
        layers: tuple[dict[str, Any], ...],
        tags: Sized,
    ) -> None:
        self._index, self._table, self._labels = np.asfortranarray(index), table, len(tags)
        self._layers = [_Layer(layer) for layer in layers]
        self._keys = Memo(keys_of)

    def label(self, words: Sequence[str], /) -> bytes:
        """Give the number of each word's label."""
        reach, runs = len(self._layers) - 1, []
        for first in range(0, len(words), _RUN):
            start = max(first - reach, 0)
            runs.append(self._label_run(words[start : first + _RUN + reach])[first - start :][:_RUN])
        return b"".join(runs)

    def _label_run(self, words: Sequence[str]) -> bytes:
        rows = rows_for([self._keys[word] for word in words], self._index)
        vectors = self._table[rows].sum(axis=1, dtype=np.float32)
        first, *further, emit = self._layers
        states = np.maximum(first(vectors), 0)
        for layer in further:
            states += np.maximum(layer(states), 0)
        return bytes(emit(states)[:, : self._labels].argmax(axis=1).astype(np.uint8))


class _Layer:
    def __init__(self, layer: dict[str, Any]) -> None:
        self._bias: Floats = layer["bias"]
        self._matrices = [
            (each["weights"].transpose(1, 3, 0, 2).reshape(each["inputs"], -1).astype(float), each["scales"])
            for each in layer["matrices"]
        ]

    def __call__(self, inputs: Floats) -> Floats:
        """(words, inputs) -> (words, outputs)"""
        largest = np.abs(inputs).max(axis=1, keepdims=True).clip(min=np.float32(1e-30))
        scaled = (inputs * (_MOST_LEVEL / largest)).clip(-_MOST_LEVEL, _MOST_LEVEL)
        levels, steps = np.floor(scaled + np.float32(LEVEL_ZERO + 0.5)) - LEVEL_ZERO, largest / _MOST_LEVEL
        count, edge = len(inputs), len(self._matrices) // 2
        sums = np.tile(self._bias, (count + 2 * edge, 1))
        for offset, (weights, scales) in enumerate(self._matrices):
            sums[2 * edge - offset :][:count] += (levels @ weights).astype(np.float32) * scales * steps
        return sums[edge : edge + count]
