"""Texts in, spans out: windows, batches by length, the network, the decoder."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from spanwise.doc import Span
from spanwise.runtime.calibration import CALIBRATION, Calibration
from spanwise.runtime.chain import Floats
from spanwise.runtime.decoding import TRANSITIONS, Decoder, Found, decoder_for, without_overlaps
from spanwise.runtime.features import Features
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.recipe import Recipe
from spanwise.text.tokens import Inputs, Ints, Units
from spanwise.text.windows import windows

BATCH_UNITS = 2048  # small enough that a batch's activations stay in the processor's cache


@dataclass(frozen=True)
class Tagger:
    """`network` maps inputs to scores: an ONNX session, or PyTorch while a model trains."""

    recipe: Recipe
    labels: Sequence[str]
    features: Features
    network: Callable[[Inputs], Floats]
    decoder: Decoder
    batch_units: int = BATCH_UNITS
    calibration: Calibration | None = None

    @classmethod
    def from_file(cls, model: ModelFile, *, threads: int = 1) -> "Tagger":
        from spanwise.runtime.session import Session

        recipe, labels = model.manifest.recipe, model.manifest.labels
        decoder = decoder_for(recipe, len(labels), model.weights.get(TRANSITIONS))
        # Padding changes the order of attention's sums, and int8 can magnify that, so such windows go singly.
        batch_units = 1 if recipe.attends else BATCH_UNITS
        features = Features(recipe, model.vocabularies)
        calibration = (
            Calibration(*model.weights[CALIBRATION].tolist()) if CALIBRATION in model.weights else None
        )
        return cls(recipe, labels, features, Session(model, threads), decoder, batch_units, calibration)

    def tag(self, texts: Sequence[str], *, threshold: float | None = None) -> list[list[Span]]:
        """The spans of each text, in no set order."""
        units = [self.features.split(text) for text in texts]
        found = self.find([each.items for each in units], threshold)
        return [self._spans(*each) for each in zip(texts, units, found, strict=True)]

    def find(self, sequences: Sequence[Sequence[str]], threshold: float | None) -> list[list[Found]]:
        """The spans of each sequence, counted in units."""
        size, overlap = self.recipe.text.window, self.recipe.text.overlap or 0
        jobs = [
            (number, window)
            for number, sequence in enumerate(sequences)
            for window in windows(len(sequence), size=size, overlap=overlap)
        ]
        lengths = np.array([window.stop - window.start for _, window in jobs], np.int64)
        found: list[list[Found]] = [[] for _ in sequences]
        for batch in batches_by_length(lengths, self.batch_units):
            chosen = [jobs[job] for job in batch.tolist()]
            inputs = self.features.inputs(
                [sequences[number][start:stop] for number, (start, stop, _, _) in chosen]
            )
            spans, scores = self._decode(self.network(inputs), lengths[batch], threshold)
            for (row, start, stop, label), score in zip(spans.tolist(), scores.tolist(), strict=True):
                number, (shift, _, own_start, own_stop) = chosen[row]
                if own_start <= shift + start < own_stop:
                    found[number].append(Found(shift + start, shift + stop, label, score))
        if self.recipe.head.nested:
            return found
        return [
            without_overlaps(sorted(sorted(spans), key=attrgetter("score"), reverse=True), len(sequence))
            if len(spans) > 1
            else spans
            for spans, sequence in zip(found, sequences, strict=True)
        ]

    def _decode(self, output: Floats, lengths: Ints, threshold: float | None) -> tuple[Ints, Floats]:
        """A threshold applies to the calibrated score. Without one, the network's own choice stands."""
        if self.calibration is None:
            spans, scores = self.decoder(output, lengths, threshold)
            return spans, scores.round(4)
        spans, scores = self.decoder(output, lengths, threshold and self.calibration.raw(threshold))
        scores = self.calibration(scores).round(4)
        kept = scores >= (threshold or 0)
        return spans[kept], scores[kept]

    def _spans(self, text: str, units: Units, found: list[Found]) -> list[Span]:
        spans = {}
        for first, stop, label, score in sorted(found, key=attrgetter("score", "label")):
            start, end = units.offsets(first, stop)
            if surface := text[start:end].strip():
                start = text.index(surface, start)
                end = start + len(surface)
                spans[start, end, label] = Span(start, end, surface, self.labels[label], score)
        return list(spans.values())


def batches_by_length(lengths: Ints, budget: int) -> Iterator[Ints]:
    """Indices in batches of like length, longest first, each of at most `budget` units with its padding."""
    order = np.argsort(-lengths, kind="stable")
    descending = -lengths[order]
    start = 0
    while start < len(order):
        longest = -descending.item(start)
        # Stop before rows that would be mostly padding.
        alike = descending.searchsorted(-(longest * 3 // 4 - 8), side="right").item()
        stop = min(alike, start + max(1, budget // longest))
        yield order[start:stop]
        start = stop
