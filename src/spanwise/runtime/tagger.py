"""Texts in, spans out: windows, batches by length, the network, the decoder."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from operator import attrgetter

import numpy as np

from spanwise.doc import Span
from spanwise.kernel import tagger_path
from spanwise.kernel.spans import compiled_spans
from spanwise.pacing import paced
from spanwise.runtime.calibration import CALIBRATION, Calibration
from spanwise.runtime.chain import Floats
from spanwise.runtime.compiled import CompiledTagger, fits_kernel
from spanwise.runtime.decoding import TRANSITIONS, Decoder, Found, decoder_for, without_overlaps
from spanwise.runtime.features import Features
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.readings import FLOOR, SURE, pooled, repeats
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.threads import in_threads
from spanwise.text.blocks import is_one_block, passages
from spanwise.text.tokens import Inputs, Ints, Units
from spanwise.text.windows import windows

BATCH_UNITS = 2048  # small enough that a batch's activations stay in the processor's cache
_MANY = 32  # texts. With fewer, threads share the blocks of the texts.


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
    threshold: float | None = None  # where the caller gives none. None: the network's own choice stands.
    optional_labels: Sequence[str] = ()
    compiled: CompiledTagger | None = None  # reads texts in place of `features`, `network` and `decoder`
    threads: int = 1  # that share a batch on the kernel. ONNX Runtime has its own.

    @classmethod
    def from_file(cls, model: ModelFile, *, threads: int = 1, trusted: bool = False) -> "Tagger":
        """Load a model. Where the kernel runs a `trusted` one, its graph is not opened just to check it."""
        from spanwise.runtime.session import Session

        recipe, labels = model.manifest.recipe, model.manifest.labels
        decoder = decoder_for(recipe, len(labels), model.weights.get(TRANSITIONS))
        # Padding changes the order of attention's sums, and int8 can magnify that, so such windows go singly.
        batch_units = 1 if recipe.attends else BATCH_UNITS
        features = Features(recipe, model.vocabularies)
        calibration = (
            Calibration(*model.weights[CALIBRATION].tolist()) if CALIBRATION in model.weights else None
        )
        path = tagger_path() if fits_kernel(model) else None
        return cls(
            recipe,
            labels,
            features,
            Session(model, threads, lazily=trusted and path is not None),
            decoder,
            batch_units,
            calibration,
            model.manifest.threshold,
            model.manifest.optional_labels,
            CompiledTagger(model, features, path=path) if path else None,
            threads if path else 1,
        )

    def tag(self, texts: Sequence[str], *, threshold: float | None = None) -> list[list[Span]]:
        """Find the spans of each text, in no set order. A threshold applies to the calibrated score."""
        if self.threads > 1 and len(texts) >= _MANY:
            # One thread then chooses among its spans while another is in the kernel.
            return in_threads(partial(replace(self, threads=1).tag, threshold=threshold), texts, self.threads)
        head, calibration = self.recipe.head, self.calibration
        least = self.threshold if threshold is None else threshold
        floor = calibration.raw(least) if calibration and least else least
        if head.pool or head.repeats:  # these need the doubtful spans too
            floor, least = min(FLOOR, 1 if floor is None else floor), 0.5 if least is None else least
        offered = self.candidates(texts, floor, flat=not (head.nested or head.pool))
        return self._spans(texts, offered, least or 0)

    def _spans(self, texts: Sequence[str], offered: list[list[Found]], least: float) -> list[list[Span]]:
        """Do what `_chosen` does for each text. The kernel does it where there is little to choose."""
        head, compiled = self.recipe.head, self.compiled and compiled_spans()
        sure = SURE if head.repeats else inf
        settings = (tuple(self.labels), bool(head.pool), self.calibration or (1, 0), least, sure)
        found = []
        for text, candidates in zip(texts, offered, strict=True):
            spans = compiled.of_candidates(text, candidates, *settings) if compiled else None
            found.append(self._chosen(text, candidates, least) if spans is None else spans)
        return found

    def _chosen(self, text: str, candidates: list[Found], least: float) -> list[Span]:
        head, calibration = self.recipe.head, self.calibration or float
        found = [
            Found(start, end, label, score)
            for start, end, label, chance in (pooled(candidates, len(text)) if head.pool else candidates)
            if (score := round(calibration(chance), 4)) >= least
        ]
        if head.repeats:
            found += repeats(text, found, candidates)
        return [
            Span(start, end, text[start:end], self.labels[label], score) for start, end, label, score in found
        ]

    def candidates(self, texts: Sequence[str], floor: float | None, *, flat: bool) -> list[list[Found]]:
        """Find each text's spans with a probability of `floor` or more. If `flat`, none overlap."""
        if not self.recipe.text.blocks or all(map(is_one_block, texts)):
            return self._read(texts, floor, flat)
        divided = [passages(text) for text in texts]
        found = iter(self._read([each.text for parts in divided for each in parts], floor, flat))
        return [
            [
                Found(places[start], places[end - 1] + 1, label, chance)
                for _, places in parts
                for start, end, label, chance in next(found)
            ]
            for parts in divided
        ]

    def _read(self, texts: Sequence[str], floor: float | None, flat: bool) -> list[list[Found]]:
        """Run the network on each text whole, and count its spans in characters."""
        if self.compiled:
            read = self.compiled
            if self.threads == 1:
                return read(texts, floor, flat)
            return in_threads(lambda part: read(part, floor, flat), texts, self.threads)
        units = [self.features.split(text) for text in texts]
        found = self.find([each.items for each in units], floor, flat=flat)
        return [_in_characters(*each) for each in zip(texts, units, found, strict=True)]

    def find(
        self, sequences: Sequence[Sequence[str]], floor: float | None, *, flat: bool = True
    ) -> list[list[Found]]:
        """Find the spans of each sequence, counted in units."""
        size, overlap = self.recipe.text.window, self.recipe.text.overlap or 0
        jobs = [
            (number, window)
            for number, sequence in enumerate(sequences)
            for window in windows(len(sequence), size=size, overlap=overlap)
        ]
        lengths = np.array([window.stop - window.start for _, window in jobs], np.int64)
        found: list[list[Found]] = [[] for _ in sequences]
        for batch in paced(batches_by_length(lengths, self.batch_units)):
            chosen = [jobs[job] for job in batch.tolist()]
            inputs = self.features.inputs(
                [sequences[number][start:stop] for number, (start, stop, _, _) in chosen]
            )
            spans, scores = self.decoder(self.network(inputs), lengths[batch], floor)
            for (row, start, stop, label), score in zip(spans.tolist(), scores.tolist(), strict=True):
                number, (shift, _, own_start, own_stop) = chosen[row]
                if own_start <= shift + start < own_stop:
                    found[number].append(Found(shift + start, shift + stop, label, score))
        if not flat:
            return found
        return [
            without_overlaps(sorted(sorted(spans), key=attrgetter("score"), reverse=True), len(sequence))
            if len(spans) > 1
            else spans
            for spans, sequence in zip(found, sequences, strict=True)
        ]


def _in_characters(text: str, units: Units, found: list[Found]) -> list[Found]:
    """Count spans in characters, less any white space at their edges. Of two alike, keep the likelier."""
    spans = {}
    for first, stop, label, chance in sorted(found, key=attrgetter("score", "label")):
        start, end = units.offsets(first, stop)
        if surface := text[start:end].strip():
            start = text.index(surface, start)
            spans[start, len(surface), label] = Found(start, start + len(surface), label, chance)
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
