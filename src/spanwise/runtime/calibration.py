"""From a network's probability to the share of such spans that were right on dev (Platt scaling)."""

import math
from typing import NamedTuple

import numpy as np

from spanwise.runtime.chain import Floats

CALIBRATION = "calibration"  # the name of its slope and offset among a model's weights
_SUREST = 1e-6


class Calibration(NamedTuple):
    """logit(score) = slope * logit(the network's probability) + offset, with a slope above 0."""

    slope: float
    offset: float

    def __call__(self, raw: float) -> float:
        return _line(raw, self.slope, self.offset)

    def raw(self, score: float) -> float:
        """Give the network's probability that leads to this score, or a little less."""
        least = _line(score, 1 / self.slope, -self.offset / self.slope)
        return 0.0 if least <= _SUREST else min(least, 1 - _SUREST) * 0.999


def _line(chance: float, slope: float, offset: float) -> float:
    """Give sigmoid(slope * logit(chance) + offset). On one number, NumPy would take ten times as long."""
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return (1 + math.tanh((slope * math.log(chance / (1 - chance)) + offset) / 2)) / 2


def logit(probabilities: Floats) -> Floats:
    clipped = probabilities.astype(np.float64).clip(_SUREST, 1 - _SUREST)
    logits: Floats = np.log(clipped / (1 - clipped))
    return logits


def sigmoid(values: Floats) -> Floats:
    probabilities: Floats = (1 + np.tanh(values / 2)) / 2
    return probabilities
