"""The dev set of a run, which a time limit may cut to a random part."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from spanwise.doc import Doc
from spanwise.training.calibration import CALIBRATION_SPANS
from spanwise.training.splits import sample

FIRST_PROBE = 500  # characters


class Dev:
    def __init__(self, docs: Sequence[Doc], layer: str, score: Callable[[Sequence[Doc]], Any]) -> None:
        """`score` is the work of one check on some documents."""
        self.docs, self._whole, self._layer, self._score = docs, docs, layer, score

    @property
    def spans(self) -> int:
        return sum(len(getattr(doc, self._layer)) for doc in self.docs)

    @property
    def characters(self) -> int:
        return sum(len(doc.text) for doc in self.docs)

    def pace(self, seconds: float) -> float:
        """Measure the seconds that a character takes, in about that time. A brief trial is mostly set-up."""
        size = FIRST_PROBE
        while True:
            part, began = sample(self.docs, size, seed=0), time.monotonic()
            self._score(part)
            taken, size = time.monotonic() - began, sum(len(doc.text) for doc in part)
            if taken >= seconds / 5 or len(part) == len(self.docs):
                return taken / max(size, 1)
            size = 4 * max(size, FIRST_PROBE)

    def cut(self, characters: int) -> None:
        """Keep about that many characters, and always enough spans to calibrate on."""
        size = spans = 0
        for doc in sample(self._whole, sum(len(doc.text) for doc in self._whole), seed=0):
            if spans >= CALIBRATION_SPANS:
                break
            size, spans = size + len(doc.text), spans + len(getattr(doc, self._layer))
        part = sample(self._whole, max(characters, size), seed=0)
        self.docs = part if len(part) < len(self._whole) else self._whole
