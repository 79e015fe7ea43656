"""`spanwise.train`: check what was asked for, before PyTorch is imported and any time is spent."""

import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError, require_extra
from spanwise.evaluation.gold import as_docs
from spanwise.pipeline import Pipeline, pipeline_of
from spanwise.runtime.bundled import bundled_language, model_path
from spanwise.runtime.modelfile import ModelFile, check_destination
from spanwise.text.files import PathLike
from spanwise.training.settings import flatten, resolve, task_of
from spanwise.training.splits import train_and_dev

NEEDS = ("torch", "accelerate", "onnx")
_POS_STARTS_ANEW = (
    "Parts of speech are trained from scratch. Use the recipe pos on all the data, with no base."
)


def train(
    docs: Iterable[Doc],
    *,
    dev: Iterable[Doc] | None = None,
    recipe: PathLike = "fast",
    settings: Mapping[str, Any] | None = None,
    base: PathLike | None = None,
    map_labels: bool = True,
    max_minutes: float | None = None,
    output: PathLike | None = None,
    resume: bool = False,
) -> Pipeline:
    """Train a model on gold `docs`, write it to `output` if given, and return it, loaded.

    `settings` override the recipe, by dotted name. Without `dev`, a tenth of `docs` is held out. `base` is
    "zh", "en" or a model file, to train further under its own recipe. A label of the data that covers
    the same spans as one of the base's takes its place, unless `map_labels` is false. `resume` continues a
    run cut short.
    """
    path, deadline = begin(output, resume, max_minutes)
    docs, settings = as_docs(docs, "training"), flatten(settings or {})
    if base is None:
        full = resolve(recipe, settings, docs)
        docs, dev = train_and_dev(docs, dev, full)

        from spanwise.training.job import Job
        from spanwise.training.pos import PosJob

        job = PosJob(docs, dev, full) if full.task == "pos" else Job(docs, dev, full, None)
        return pipeline_of(job.run(name=Path(recipe).stem, deadline=deadline, output=path, resume=resume))

    if recipe == "pos":
        raise SpanwiseError(_POS_STARTS_ANEW)
    if recipe != "fast" or not all(
        key.startswith("training.") or key == "head.max_width" for key in settings
    ):
        raise SpanwiseError(
            "A base model keeps its recipe. Change only settings under `training`, or head.max_width."
        )
    cuts_chinese = bundled_language(base) == "zh" and task_of(docs) == "words"
    parent = ModelFile.load(model_path(base, "words" if cuts_chinese else "entities"))
    if parent.manifest.task == "pos":
        raise SpanwiseError(_POS_STARTS_ANEW)
    if "imported" in parent.manifest.data:
        raise SpanwiseError(
            f"{base} was imported, and cannot be trained further. Train its original, with a bert recipe and "
            f"--set embeddings.transformer.name={parent.manifest.data['imported']}."
        )

    from spanwise.training.adapt import adapt

    return pipeline_of(
        adapt(
            parent, docs, dev, settings, map_labels=map_labels, deadline=deadline, output=path, resume=resume
        )
    )


def begin(
    output: PathLike | None, resume: bool, max_minutes: float | None
) -> tuple[Path | None, float | None]:
    """Check what any run is given. Gives the output's path, and the deadline by `time.monotonic`."""
    require_extra("train", "Training", *NEEDS)
    if max_minutes is not None and not max_minutes > 0:
        raise SpanwiseError(f"max_minutes is {max_minutes}. Give a number above 0.")
    return _writable(output, resume), None if max_minutes is None else time.monotonic() + 60 * max_minutes


def _writable(output: PathLike | None, resume: bool) -> Path | None:
    if output is None:
        if resume:
            raise SpanwiseError(
                "The checkpoint to resume lies beside the output. Give the same output as before."
            )
        return None
    return check_destination(output)
