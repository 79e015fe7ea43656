"""A model as a teacher: every span that it thinks possible, with its probability."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.runtime.chain import Floats
from spanwise.runtime.decoding import TagDecoder
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.tagger import Tagger
from spanwise.training.examples import as_rows, marked
from spanwise.training.export import in_int8

LEAST, MOST = 0.01, 0.9999  # of a taught span's probability
INT8_TOLERANCE = 0.02  # of dev F1


class Teacher:
    def __init__(
        self,
        model: ModelFile,
        *,
        threads: int = 1,
        labels: Sequence[str] | None = None,
        calibrated: bool = True,
    ) -> None:
        """With `labels`, it teaches only those. A model rehearses its own scores uncalibrated."""
        model = _quickest(model)
        self.model, self.recipe, known = model, model.manifest.recipe, model.manifest.labels
        if self.recipe.task == "answers" or not self.recipe.has_graph:
            kind = "answers questions" if self.recipe.has_graph else "is as small as a model can be"
            raise SpanwiseError(f"The teacher {kind}. Give a larger model of words, entities or times.")
        if labels is not None and (self.recipe.task == "words" or not labels or set(labels) - set(known)):
            remedy = "Leave them out" if self.recipe.task == "words" else f"Give some of {', '.join(known)}"
            raise SpanwiseError(f"The teacher cannot keep just the labels {', '.join(labels)}. {remedy}.")
        self.labels = [label for label in known if labels is None or label in labels]
        tagger = Tagger.from_file(model, threads=threads)
        if isinstance(tagger.decoder, TagDecoder):  # its calibration holds only for spans of the best path
            tagger = replace(tagger, decoder=tagger.decoder.every_span, calibration=None)
        if self.recipe.head.pool or not calibrated:  # its calibration holds only for pooled spans
            tagger = replace(tagger, calibration=None)
        # Overlapping spans are all wanted, each with its own probability.
        rivals = self.recipe.head.model_copy(update={"nested": True, "pool": False, "repeats": False})
        self._unsure = replace(tagger, recipe=self.recipe.model_copy(update={"head": rivals}))

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(f"{self.model.manifest.labels}{self.recipe.text}".encode())
        for name in sorted(self.model.weights):
            digest.update(self.model.weights[name].tobytes())
        return digest.hexdigest()

    def every_label(self, texts: Sequence[str]) -> list[Floats]:
        """Each text's spans, as an `Example` holds them, numbered by all of the model's labels."""
        numbers = {label: number for number, label in enumerate(self.model.manifest.labels)}
        return [
            as_rows([(s.start, s.end, numbers[str(s.label)], min(s.score or 0, MOST)) for s in spans])
            for spans in self._unsure.tag(texts, threshold=LEAST)
        ]

    def narrowed(self, spans: Floats) -> Floats:
        """What `every_label` gave, with only the labels taught, and numbered by them."""
        known = self.model.manifest.labels
        if self.labels == known:
            return spans
        rows = ((start, end, known[int(label)], chance) for start, end, label, chance in spans.tolist())
        return as_rows(
            [(a, b, self.labels.index(label), p) for a, b, label, p in rows if label in self.labels]
        )

    def unknown_in(self, docs: Sequence[Doc]) -> list[str]:
        """Its labels that these documents never mark."""
        seen = marked(docs, self.recipe)
        return [] if self.recipe.task == "words" else [label for label in self.labels if label not in seen]


def _quickest(model: ModelFile) -> ModelFile:
    """In int8 a transformer labels several times the text, which is worth more than export may lose."""
    match model.manifest.scores:
        case {"int8_f1": float(narrow), "fp32_f1": float(wide)} if narrow >= wide - INT8_TOLERANCE:
            return in_int8(model) if model.manifest.recipe.embeddings.transformer.name else model
    return model
