"""What dev says of a trained model's scores: the best threshold, and how far to trust them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spanwise.doc import UNNAMED, Doc
from spanwise.runtime.calibration import Calibration, logit, sigmoid
from spanwise.runtime.chain import Floats
from spanwise.runtime.tagger import Tagger

BALANCE_SPANS, CALIBRATION_SPANS = 300, 100  # a smaller dev set cannot say
THRESHOLDS = (0.5, 0.4, 0.3, 0.2, 0.6)
LOWEST = 0.1  # a GlobalPointer's spans are tried down to this probability


@dataclass(frozen=True)
class Trial:
    """The spans that a tagger offers on dev: the probability of each, and whether it is right."""

    chances: Floats
    right: NDArray[np.bool_]
    gold: int

    @classmethod
    def of(cls, tagger: Tagger, dev: Sequence[Doc]) -> "Trial":
        threshold = LOWEST if tagger.recipe.head.type == "globalpointer" else None
        chances, right, count = [], [], 0
        for doc, found in zip(dev, tagger.tag([doc.text for doc in dev], threshold=threshold), strict=True):
            gold = {(s.start, s.end, s.label or UNNAMED) for s in getattr(doc, tagger.recipe.layer)}
            chances += [span.score for span in found]
            right += [(span.start, span.end, span.label) in gold for span in found]
            count += len(gold)
        return cls(np.array(chances, np.float64), np.array(right, np.bool_), count)

    def f1(self, threshold: float) -> float:
        kept = self.chances >= threshold
        return 2 * int(self.right[kept].sum()) / max(int(kept.sum()) + self.gold, 1)

    def best_threshold(self) -> float:
        """The multi-label loss favours precision, the more so under dropout."""
        return max(THRESHOLDS, key=self.f1) if self.gold >= BALANCE_SPANS else 0.5

    def calibration(self, shift: float) -> Calibration | None:
        """A logistic regression on the logits, once they are shifted, drawn a little towards no change."""
        if min(self.gold, len(self.chances)) < CALIBRATION_SPANS:
            return None
        inputs = np.column_stack([logit(self.chances) + shift, np.ones(len(self.chances))])
        unchanged = np.array([1.0, 0.0])
        # This bounds the loss's curvature, so that every step goes downhill (Böhning and Lindsay 1988).
        step = np.linalg.inv(inputs.T @ inputs / 4 + np.eye(2))
        weights = unchanged
        for _ in range(500):
            gradient = inputs.T @ (sigmoid(inputs @ weights) - self.right) + weights - unchanged
            weights = weights - step @ gradient
        return Calibration(*weights.tolist()) if weights[0] > 0 else None
