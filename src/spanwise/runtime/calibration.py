"""From a network's probability to the share of such spans that were right on dev (Platt scaling)."""

from typing import NamedTuple

import numpy as np

from spanwise.runtime.chain import Floats

CALIBRATION = "calibration"  # the name of its slope and offset among a model's weights
_SUREST = 1e-6


class Calibration(NamedTuple):
    """logit(score) = slope * logit(the network's probability) + offset, with a slope above 0."""

    slope: float
    offset: float

    def __call__(self, raw: Floats) -> Floats:
        return sigmoid(self.slope * logit(raw) + self.offset)

    def raw(self, score: float) -> float:
        """The network's probability that gives this score, or a little less."""
        least = sigmoid((logit(np.array(score)) - self.offset) / self.slope).item()
        return 0.0 if least <= _SUREST else min(least, 1 - _SUREST) * 0.999


def logit(probabilities: Floats) -> Floats:
    clipped = probabilities.astype(np.float64).clip(_SUREST, 1 - _SUREST)
    logits: Floats = np.log(clipped / (1 - clipped))
    return logits


def sigmoid(values: Floats) -> Floats:
    probabilities: Floats = (1 + np.tanh(values / 2)) / 2
    return probabilities
