"""The ways to a pipeline: by name, from files, or from a model in memory."""

from collections.abc import Iterable
from functools import cache
from os import PathLike as FilePath
from typing import TYPE_CHECKING, Any, Unpack

from spanwise.doc import DEFAULT_LAYERS, Doc
from spanwise.errors import SpanwiseError
from spanwise.options import LAYER_NAMES, Keywords, lists_options
from spanwise.pipeline.models import Model, model_of, opened
from spanwise.pipeline.running import Pipeline, assembled
from spanwise.runtime.bundled import bundled_language, model_path
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.tagger import Tagger
from spanwise.text.files import PathLike

if TYPE_CHECKING:
    from spanwise.entities.patterns import Patterns
    from spanwise.words.dictionary import Dictionary


def load(
    model: PathLike | None = None,
    *,
    threads: int = 1,
    dictionary: PathLike | Iterable[Any] | None = None,
    words: PathLike | None = None,
    entities: PathLike | Iterable[PathLike] | None = None,
    times: PathLike | None = None,
    pos: PathLike | None = None,
    patterns: PathLike | Iterable[Any] | None = None,
    pattern_timeout: float = 1.0,
    fold: bool | str | Iterable[str] | None = None,
    keep_longer: bool = False,
) -> Pipeline:
    """Load the bundled pipeline "zh" or "en", or a model file's own layer. By default, load both languages.

    `words`, `entities`, `times` and `pos` name model files that take over one layer each. `entities` may be a
    list, in which "zh" and "en" are the bundled models: the spans of all of them are kept.

    `dictionary` lists words and entities, and `fold` names what it ignores: "case", "width", "script" or
    "all". `patterns` maps labels to regular expressions, each with `pattern_timeout` seconds for a text. A
    match replaces the model's entities that it overlaps, but with `keep_longer` gives way to one around it.
    """
    if not isinstance(threads, int) or threads < 1:
        raise SpanwiseError(f"threads is {threads!r}. Give a whole number, 1 or more.")
    lang, layers, models = bundled_language(model), set(DEFAULT_LAYERS), []
    if model is not None and lang is None:
        first = opened(_name("model", model), threads)
        lang, layers, models = first.lang, {first.task}, [first]
    for layer, given in (("words", words), ("entities", entities), ("times", times), ("pos", pos)):
        if given is not None:
            layers.add(layer)
            models = [each for each in models if each.task != layer]
            models += [_model_for(layer, name, threads) for name in _names(layer, given)]
    if keep_longer not in (True, False):
        raise SpanwiseError(f"keep_longer cannot be {keep_longer!r}. Give True or False.")
    if patterns is not None and "entities" not in layers:
        raise SpanwiseError(f"{model} finds no entities, so patterns would find none. Name `entities` too.")
    return assembled(
        tuple(name for name in LAYER_NAMES if name in layers),
        lang,
        threads,
        _dictionary(dictionary, fold),
        models,
        None if patterns is None else _patterns(patterns, pattern_timeout),
        bool(keep_longer),
    )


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


def _dictionary(source: PathLike | Iterable[Any] | None, fold: object) -> "Dictionary | None":
    if source is None:
        if fold:
            raise SpanwiseError(
                "fold applies to a dictionary, and there is none. A pattern ignores case after (?i)."
            )
        return None
    from spanwise.words.dictionary import Dictionary
    from spanwise.words.folded import FoldedDictionary, checked_folds

    return FoldedDictionary(source, folds) if (folds := checked_folds(fold)) else Dictionary(source)


def _patterns(source: object, timeout: float) -> "Patterns":
    from spanwise.entities.patterns import Patterns, read_patterns

    return Patterns(read_patterns(source), timeout)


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
