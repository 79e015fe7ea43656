"""A model's weights by their PyTorch names. A matrix may be stored in int8, with a scale for each row."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

SCALE = ".scale"  # an int8 weight has a partner of this name

Weights = dict[str, NDArray[Any]]


def dequantised(weights: Weights, name: str) -> NDArray[np.float32]:
    stored = weights[name]
    return stored * weights[name + SCALE] if stored.dtype == np.int8 else stored


def dequantised_rows(weights: Weights, name: str, ids: NDArray[np.integer]) -> NDArray[np.float32]:
    rows = weights[name].take(ids, axis=0)
    return rows * weights[name + SCALE].take(ids, axis=0) if rows.dtype == np.int8 else rows
