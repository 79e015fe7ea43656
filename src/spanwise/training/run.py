"""`spanwise.train`: check what was asked for, before PyTorch is imported and any time is spent."""

import os
import random
import sys
import time
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any

from spanwise.checks import short_report
from spanwise.doc import Doc
from spanwise.errors import SpanwiseError, SpanwiseWarning, require_extra
from spanwise.evaluation import annotated, as_docs
from spanwise.pipeline import Pipeline, pipeline_of
from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.modelfile import ModelFile
from spanwise.text.files import PathLike
from spanwise.training.settings import amend, flatten, resolve, task_of

NEEDS = ("torch", "accelerate", "onnx")
DEV_SHARE, DEV_MOST = 10, 2000  # one document in ten, and no more than this many


def train(
    docs: Iterable[Doc],
    *,
    dev: Iterable[Doc] | None = None,
    recipe: PathLike = "fast",
    settings: Mapping[str, Any] | None = None,
    base: PathLike | None = None,
    max_minutes: float | None = None,
    output: PathLike | None = None,
    resume: bool = False,
) -> Pipeline:
    """Train a model on gold `docs`, write it to `output` if given, and return it, loaded.

    `settings` override the recipe, by dotted name. Without `dev`, a tenth of `docs` is held out. `base` is
    "zh", "en" or a model file, to train further under its own recipe. `resume` continues a run cut short.
    """
    started = time.monotonic()
    require_extra("train", "Training", *NEEDS)
    if max_minutes is not None and not max_minutes > 0:
        raise SpanwiseError(f"max_minutes is {max_minutes}. Give a number above 0.")
    path = _writable(output, resume)
    docs, settings = as_docs(docs, "training"), flatten(settings or {})
    if base in ("zh", "en"):
        base = bundled_path(str(base), "words" if (base, task_of(docs)) == ("zh", "words") else "entities")
    parent = None if base is None else ModelFile.load(base)
    if parent is None:
        name, full = Path(recipe).stem, resolve(recipe, settings, docs)
    else:
        if recipe != "fast" or not all(key.startswith("training.") for key in settings):
            raise SpanwiseError("A base model keeps its recipe. Change only settings under `training`.")
        name, full = parent.manifest.recipe_name, amend(parent.manifest.recipe, settings)
    docs = annotated(docs, full.layer, "training")
    dev = None if dev is None else annotated(as_docs(dev, "dev"), full.layer, "dev")
    print(*short_report(docs, dev), sep="\n", file=sys.stderr)
    if dev is None:
        docs, dev = _hold_out(docs, full.layer, full.training.seed)
    if limit := full.training.dev_characters:
        dev = _sample(dev, limit, full.training.seed)

    from spanwise.training.job import Job

    deadline = None if max_minutes is None else started + 60 * max_minutes
    model = Job(docs, dev, full, parent).run(name=name, deadline=deadline, output=path, resume=resume)
    return pipeline_of(model)


def _writable(output: PathLike | None, resume: bool) -> Path | None:
    if output is None:
        if resume:
            raise SpanwiseError(
                "The checkpoint to resume lies beside the output. Give the same output as before."
            )
        return None
    path = Path(output)
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise SpanwiseError(f"{path} cannot be written. Name a file in a folder that exists and is writable.")
    if path.exists() and path.suffix != ".spanwise":
        raise SpanwiseError(f"{path} exists and is not named as a model. Give a name that ends in .spanwise.")
    return path


def _hold_out(docs: list[Doc], task: str, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Both parts keep their order. Copies of a text stay on one side."""
    texts = list(dict.fromkeys(doc.text for doc in docs))
    held = set(random.Random(seed).sample(texts, min(len(texts) // DEV_SHARE, DEV_MOST)))
    parts = [doc for doc in docs if doc.text not in held], [doc for doc in docs if doc.text in held]
    if all(any(getattr(doc, task) for doc in part) for part in parts):
        return parts
    message = "There is too little data to hold out a dev set, so the scores are on the training data."
    warnings.warn(message, SpanwiseWarning, stacklevel=3)
    return docs, docs


def _sample(docs: list[Doc], characters: int, seed: int) -> list[Doc]:
    """Documents at random, until they reach that many characters: a slow model cannot afford all of dev."""
    shuffled = random.Random(seed).sample(docs, len(docs))
    count = bisect_left([*accumulate(len(doc.text) for doc in shuffled)], characters) + 1
    if count < len(docs):
        print(
            f"Only {count:,} of {len(docs):,} dev texts are scored (training.dev_characters).",
            file=sys.stderr,
        )
    return shuffled[:count]
