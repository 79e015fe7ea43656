"""The ways to a pipeline: by name, from files, or from a model in memory."""

from collections.abc import Iterable
from functools import cache
from os import PathLike as FilePath
from typing import Any, Unpack

from spanwise.doc import DEFAULT_LAYERS, Doc
from spanwise.errors import SpanwiseError
from spanwise.options import LAYER_NAMES, Keywords, lists_options
from spanwise.pipeline.models import Model, model_of, opened
from spanwise.pipeline.running import Pipeline, assembled
from spanwise.runtime.bundled import bundled_language, model_path
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.tagger import Tagger
from spanwise.text.files import PathLike


def load(
    model: PathLike | None = None,
    *,
    threads: int = 1,
    dictionary: PathLike | Iterable[Any] | None = None,
    words: PathLike | None = None,
    entities: PathLike | Iterable[PathLike] | None = None,
    times: PathLike | None = None,
) -> Pipeline:
    """Load the bundled pipeline "zh" or "en", or a model file's own layer. By default, load both languages.

    `words`, `entities` and `times` name model files that take over one layer each. `entities` may be a list,
    in which "zh" and "en" are the bundled models: the spans of all of them are kept.
    """
    if not isinstance(threads, int) or threads < 1:
        raise SpanwiseError(f"threads is {threads!r}. Give a whole number, 1 or more.")
    lang, layers, models = bundled_language(model), set(DEFAULT_LAYERS), []
    if model is not None and lang is None:
        first = opened(_name("model", model), threads)
        lang, layers, models = first.lang, {first.task}, [first]
    for layer, given in (("words", words), ("entities", entities), ("times", times)):
        if given is not None:
            layers.add(layer)
            models = [each for each in models if each.task != layer]
            models += [_model_for(layer, name, threads) for name in _names(layer, given)]
    entries = None
    if dictionary is not None:
        from spanwise.words.dictionary import Dictionary

        entries = Dictionary(dictionary)
    return assembled(tuple(name for name in LAYER_NAMES if name in layers), lang, threads, entries, models)


@lists_options
def analyze(text: str | Doc, **options: Unpack[Keywords]) -> Doc:
    """Find sentences, words, entities and times by the bundled models. `Pipeline.pipe` has the options."""
    return _bundled()(text, **options)


def pipeline_of(model: ModelFile | Tagger, *, threads: int = 1) -> Pipeline:
    """Make a pipeline of that model's layer alone."""
    ready = model_of(model, threads)
    return assembled((ready.task,) if ready.task in LAYER_NAMES else (), ready.lang, threads, None, [ready])


@cache
def _bundled() -> Pipeline:
    return load()


def _name(argument: str, given: object) -> PathLike:
    if not isinstance(given, str | FilePath):
        remedy = "Only `entities` takes a list of models." if isinstance(given, list | tuple) else "Give one."
        raise SpanwiseError(
            f"{argument} must be a model's name or path, not {type(given).__name__}. {remedy}"
        )
    return given


def _names(layer: str, given: object) -> list[PathLike]:
    several = layer == "entities" and isinstance(given, Iterable) and not isinstance(given, str | bytes)
    names = [_name(layer, each) for each in (given if several else [given])]  # type: ignore[attr-defined]
    if not names:
        raise SpanwiseError("The list of entity models is empty. Name one, or leave out `entities`.")
    return names


def _model_for(layer: str, name: PathLike, threads: int) -> Model:
    if layer == "entities" and (lang := bundled_language(name)):
        return model_of(lang, threads)
    model = opened(model_path(name, layer), threads)
    if model.task != layer:
        raise SpanwiseError(f"{name} finds {model.task}, not {layer}. Give a model for {layer}.")
    return model
