"""What dev says of a trained model's scores: the best threshold, and how far to trust them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from spanwise.doc import UNNAMED, Doc
from spanwise.runtime.calibration import Calibration, logit, sigmoid
from spanwise.runtime.chain import Floats
from spanwise.runtime.tagger import Tagger

CALIBRATION_SPANS = 100  # a smaller dev set cannot say
THRESHOLDS = np.arange(1, 15) / 20  # from 0.05 to 0.7
PULL = 0.5  # F1 times dev spans: what a threshold must gain, to lie one logit away from the expected one
LOWEST = 0.05  # a GlobalPointer's spans are tried down to this probability


@dataclass(frozen=True)
class Trial:
    """The spans that a tagger offers on dev: the probability of each, and whether it is right."""

    chances: Floats
    right: NDArray[np.bool_]
    gold: int
    lowest: float = 0.0  # spans with a lower probability were not tried

    @classmethod
    def of(cls, tagger: Tagger, dev: Sequence[Doc], without: Collection[str] = ()) -> "Trial":
        """Try the tagger on dev, leaving aside the labels `without`."""
        threshold = LOWEST if tagger.recipe.head.type == "globalpointer" else None
        chances, right, count = [], [], 0
        for doc, found in zip(dev, tagger.tag([doc.text for doc in dev], threshold=threshold), strict=True):
            gold = {(s.start, s.end, s.label or UNNAMED) for s in getattr(doc, tagger.recipe.layer)}
            gold = {span for span in gold if span[2] not in without}
            found = [span for span in found if span.label not in without]
            chances += [span.score for span in found]
            right += [(span.start, span.end, span.label) in gold for span in found]
            count += len(gold)
        return cls(np.array(chances, np.float64), np.array(right, np.bool_), count, threshold or 0.0)

    def f1(self, threshold: float) -> float:
        kept = self.chances >= threshold
        return 2 * int(self.right[kept].sum()) / max(int(kept.sum()) + self.gold, 1)

    def best_threshold(self) -> float:
        """Choose by F1 averaged with that of the neighbouring thresholds, as a small dev set is noisy.

        If scores are true probabilities, the best threshold is half the best F1. The
        fewer spans dev has, the more the choice is drawn towards that.
        """
        scores = np.array([self.f1(each) for each in THRESHOLDS])
        smoothed = np.convolve(np.pad(scores, 2, mode="edge"), [1, 2, 3, 2, 1], mode="valid") / 9
        expected = np.array(max(scores.max() / 2, 0.1) if self.gold else 0.5)
        distances = (logit(THRESHOLDS) - logit(expected)) ** 2
        best = float(THRESHOLDS[(smoothed - PULL * distances / max(self.gold, 1)).argmax()])
        return max(best, round(self.lowest, 4))  # a lower one would let in spans that were never scored

    def calibrated(self, calibration: Calibration) -> "Trial":
        chances = np.array([calibration(chance) for chance in self.chances.tolist()])
        return replace(self, chances=chances, lowest=calibration(self.lowest))

    def calibration(self) -> Calibration | None:
        """Fit a logistic regression on the logits, drawn a little towards no change."""
        if min(self.gold, len(self.chances)) < CALIBRATION_SPANS:
            return None
        inputs = np.column_stack([logit(self.chances), np.ones(len(self.chances))])
        unchanged = np.array([1.0, 0.0])
        # This bounds the loss's curvature, so that every step goes downhill (Böhning and Lindsay 1988).
        step = np.linalg.inv(inputs.T @ inputs / 4 + np.eye(2))
        weights = unchanged
        for _ in range(500):
            gradient = inputs.T @ (sigmoid(inputs @ weights) - self.right) + weights - unchanged
            weights = weights - step @ gradient
        return Calibration(*weights.tolist()) if weights[0] > 0 else None
