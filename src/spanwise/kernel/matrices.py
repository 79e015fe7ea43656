"""Weights in the layout that the kernel multiplies. The constants are those of `c/arithmetic.h`."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

BLOCK, LANES, LEVEL_ZERO = 64, 16, 64
_RUN = 16  # inputs whose products are summed in 16 bits
_MOST_IN_LANE = 32_767 // 127  # the weights of one sign that such a sum can take, at the highest level
_CACHE_LINE = 64

Floats = NDArray[np.float32]


def round_up(value: int, unit: int) -> int:
    return -(-value // unit) * unit


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Make an array that starts on a cache line, so that no vector is read from two."""
    size = prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)


def padded(values: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """Copy an array into the corner of a larger one of zeros."""
    result = aligned_zeros(shape, values.dtype)
    result[tuple(map(slice, values.shape))] = values
    return result


def packed(weights: Floats, steps: Floats) -> dict[str, Any]:
    """Lay out a matrix (outputs, inputs) as the kernel's `Matrix`.

    Each row is rounded to multiples of its step, which loses nothing if it was stored in int8 with that step.
    A row whose sums could overflow 16 bits takes a larger step.
    """
    outputs, inputs = round_up(len(weights), BLOCK), round_up(weights.shape[1], 4)
    weights = padded(weights, (outputs, round_up(inputs, _RUN)))
    steps = padded(steps, (outputs,)).clip(min=1e-20)
    levels = np.rint(weights / steps[:, None])
    while (over := (excess := _excess(levels)) > 1).any():
        steps[over] *= np.maximum(excess[over], 1.01)
        levels[over] = np.rint(weights[over] / steps[over, None])
    blocks = levels[:, :inputs].reshape(outputs // BLOCK, BLOCK, inputs // 4, 4).transpose(0, 2, 1, 3)
    return {
        "inputs": inputs,
        "weights": padded(blocks.astype(np.int8), blocks.shape),
        "scales": padded(steps, steps.shape),
        "centres": padded(levels.sum(axis=1) * LEVEL_ZERO, steps.shape),
    }


def _excess(levels: Floats) -> Floats:
    """Measure each row against the limits. Above 1, it is too large.

    Of every 16 inputs, one 16-bit lane sums numbers 0, 1, 4, 5, 8, 9, 12 and 13, and another lane the rest.
    """
    lanes = levels.reshape(len(levels), -1, _RUN // 4, 2, 2)
    sums = np.maximum(lanes.clip(min=0).sum(axis=(2, 4)), -lanes.clip(max=0).sum(axis=(2, 4)))
    largest: Floats = np.maximum(
        sums.max(axis=(1, 2), initial=0) / _MOST_IN_LANE, np.abs(levels).max(axis=1, initial=0) / 127
    )
    return largest
