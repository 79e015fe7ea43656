"""A teacher and its student, measured on the same texts."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace

from spanwise.doc import UNNAMED, Doc
from spanwise.evaluation.scoring import score_spans, score_words
from spanwise.pipeline import pipeline_of
from spanwise.runtime.modelfile import ModelFile
from spanwise.training.examples import as_pku
from spanwise.training.score_tables import Contender

CHARACTERS = 20_000  # of dev: a few seconds of a large teacher's time


def with_every_label(model: ModelFile) -> ModelFile:
    """Give the same model, returning its optional labels without being asked."""
    return replace(model, manifest=model.manifest.model_copy(update={"optional_labels": []}))


def measure(name: str, model: ModelFile, docs: Sequence[Doc], labels: Sequence[str]) -> Contender:
    """Measure a model's F1 on these labels, its speed and its size."""
    model = with_every_label(model)
    nlp, layer, texts = pipeline_of(model), model.manifest.recipe.layer, [doc.text for doc in docs]
    nlp(texts[0][:50])
    began = time.thread_time()
    found = list(nlp.pipe(texts, standard="pku", ranges=False))
    speed = sum(map(len, texts)) / max(time.thread_time() - began, 1e-6)
    if layer == "words":
        scores = score_words(
            (as_pku(gold).words or (), doc.words or ()) for gold, doc in zip(docs, found, strict=True)
        )
    else:
        gold, ours = (
            ([span for span in getattr(doc, layer) if (span.label or UNNAMED) in labels] for doc in side)
            for side in (docs, found)
        )
        scores = score_spans(zip(gold, ours, strict=True))
    vocabularies = json.dumps(model.vocabularies, ensure_ascii=False).encode(errors="replace")
    size = sum(weight.nbytes for weight in model.weights.values()) + len(vocabularies)
    return Contender(name, scores["f1"], speed, size)
