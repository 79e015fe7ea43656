"""`spanwise.import_model`: a Hugging Face model becomes a model file, checked against the original."""

import re
import warnings
from dataclasses import replace

from spanwise.errors import SpanwiseError, SpanwiseWarning, require_extra
from spanwise.pipeline import Pipeline, pipeline_of
from spanwise.runtime.modelfile import ModelFile, check_destination
from spanwise.text.files import PathLike
from spanwise.text.language import LANGUAGES
from spanwise.training.settings import amend


def import_model(
    name: PathLike,
    *,
    output: PathLike | None = None,
    lang: str | None = None,
    int8: bool = True,
    abstain: bool = False,
    whole_words: bool = True,
) -> Pipeline:
    """Convert a Hugging Face token-classification or question-answering model, by name or folder.

    It is written to `output` if given, and returned, loaded. An export that differs from the original is
    refused. `lang` is "zh" or "en"; by default the model's vocabulary tells. With `int8`, the weights are
    quantised unless that changes the results much. With `abstain`, a model may give no answer.
    With `whole_words`, a tagger gives one tag to a hyphenated word or an abbreviation.
    """
    return pipeline_of(
        imported(name, output=output, lang=lang, int8=int8, abstain=abstain, whole_words=whole_words)
    )


def imported(
    name: PathLike, *, output: PathLike | None, lang: str | None, int8: bool, abstain: bool, whole_words: bool
) -> ModelFile:
    """Convert, check and write a model, as `import_model` describes."""
    require_extra("train", "Importing", "torch", "onnx", "transformers")
    if lang is not None and lang not in LANGUAGES:
        raise SpanwiseError(f'lang is {lang!r}. Give "zh" or "en", or leave it out.')
    if str(name).endswith(".spanwise"):
        raise SpanwiseError(f"{name} is named as a Spanwise model, which needs no import. Load it as it is.")
    path = None if output is None else check_destination(output)

    from spanwise.training import huggingface, parity

    task = huggingface.task_of(str(name))
    if abstain and task != "answers":
        raise SpanwiseError(f"{name} tags tokens, and only a model of answers can abstain. Leave that out.")
    model = parity.checked_export(huggingface.opened(str(name), task, lang, as_written=True), int8=int8)
    manifest = model.manifest
    if any(re.fullmatch(r"LABEL_\d+", label) for label in manifest.labels):
        message = (
            f"{name} does not name its tags, so every word is an entity. Set id2label in its config.json."
        )
        warnings.warn(message, SpanwiseWarning, stacklevel=3)
    recipe = amend(manifest.recipe, {"head.abstain": abstain}) if task == "answers" else manifest.recipe
    about = {"recipe": recipe, "data": {"imported": manifest.recipe_name}}
    vocabularies = model.vocabularies | {"whole_words": whole_words and task == "entities"}
    model = replace(model, vocabularies=vocabularies, manifest=manifest.model_copy(update=about))
    if path:
        model.save(path)
    return model
