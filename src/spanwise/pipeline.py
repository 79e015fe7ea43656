"""A pipeline fills the layers of Docs, each from a bundled model, a user's model or rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, tzinfo
from functools import lru_cache
from itertools import compress, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from spanwise.answers import Answerer
from spanwise.doc import LAYERS, Doc, Span, Time, as_datetime
from spanwise.entities.bundled import bundled_tagger
from spanwise.errors import SpanwiseError
from spanwise.runtime.bundled import bundled_language
from spanwise.runtime.modelfile import ModelFile, damaged
from spanwise.runtime.tagger import Tagger
from spanwise.text.chunks import checked, chunks
from spanwise.text.files import PathLike
from spanwise.text.language import Lang, language_of
from spanwise.words import bundled
from spanwise.words.segmenter import Segmenter, is_pku

if TYPE_CHECKING:
    from spanwise.words.dictionary import Dictionary

_PROBE = "Oslo 1 成都"


@dataclass(frozen=True)
class _Request:
    layers: Sequence[str]
    standard: str | None
    threshold: float | None
    reference: date | str | None
    time_options: Mapping[str, Any]


class _Stored(NamedTuple):
    """Where a model was loaded from, which is all that a pickle holds of it."""

    path: Path
    fingerprint: tuple[int, ...]


@dataclass(frozen=True, repr=False, eq=False)
class Pipeline:
    """What `spanwise.load` and `spanwise.train` return. Nothing in it changes once it is made.

    Threads and forked processes may share it. Its pickle names the model files, and holds only a dictionary,
    or a model that `train` has just made.
    """

    layers: tuple[str, ...]
    _lang: Lang | None = None  # None: by each text
    _segmenter: Segmenter | None = None
    _entities: Tagger | None = None
    _times: Tagger | None = None
    _dictionary: "Dictionary | None" = None
    _answerer: Answerer | None = None
    _threads: int = 1
    _models: tuple[_Stored | ModelFile | Tagger, ...] = ()  # those that are not bundled

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (self.layers, self._lang, self._threads, self._dictionary, self._models)

    def __repr__(self) -> str:
        return f"<Pipeline {self._lang or 'zh and en'}: {', '.join(self.layers) or 'answers'}>"

    def __call__(self, text: str | Doc, **options: Any) -> Doc:
        """Analyse one text. The options are those of `pipe`."""
        [doc] = self.pipe([text], **options)
        return doc

    def pipe(
        self,
        texts: Iterable[str | Doc],
        *,
        only: Iterable[str] | None = None,
        standard: str | None = None,
        threshold: float | None = None,
        reference: date | str | None = None,
        prefer: str = "nearest",
        ranges: bool = True,
        zone: str | tzinfo | None = None,
        week_start: str = "monday",
        day_first: bool = False,
    ) -> Iterator[Doc]:
        """Analyse texts lazily, in batches and in order.

        `only` names the layers to fill. `threshold` is the least score of an entity. `standard` is as in
        `cut`, and the rest as in `find_times`. A `Doc` keeps its meta, its reference, and the layers that
        are not filled here.
        """
        layers = self.layers if only is None else [only] if isinstance(only, str) else list(only)
        for layer in layers:
            if layer not in self.layers:
                raise SpanwiseError(f"This pipeline has no layer {layer!r}. It has {', '.join(self.layers)}.")
        if not self.layers:
            raise SpanwiseError("This model answers questions, and fills no layer. Use `answer`.")
        _check_threshold(threshold)
        is_pku(standard)
        time_options = {
            "prefer": prefer,
            "ranges": ranges,
            "zone": zone,
            "week_start": week_start,
            "day_first": day_first,
        }
        request = _Request(layers, standard, threshold, as_datetime(reference), time_options)
        batches = chunks(texts, lambda item: len(checked(_text(item))))
        return (doc for batch in batches for doc in self._analyse(batch, request))

    def cut(self, text: str, *, standard: str | None = None) -> list[str]:
        """The words of a text, by this pipeline's model and dictionary. Joined, they give the text back."""
        if segmenter := self._segmenter_for(self._lang or language_of(checked(text))):
            return segmenter.cut(text, standard=standard, dictionary=self._dictionary)
        from spanwise.words.english import english_cuts

        cuts = english_cuts(checked(text))
        if self._dictionary is not None:
            self._dictionary.apply(text, cuts)
        return [text[start:end] for start, end in pairwise(cuts.nonzero()[0].tolist())]

    def cut_many(self, texts: Iterable[str], *, standard: str | None = None) -> list[list[str]]:
        """What `cut` gives for each text."""
        if self._lang and (segmenter := self._segmenter_for(self._lang)):
            return segmenter.cut_many(texts, standard=standard, dictionary=self._dictionary)
        batches = chunks(texts, lambda text: len(checked(text)))
        return [self.cut(text, standard=standard) for batch in batches for text in batch]

    def answer(
        self, question: str, context: str, *, top: int = 3, threshold: float | None = None
    ) -> list[Span]:
        """Up to `top` distinct spans of the context, best first.

        With no `threshold`, a model that learned from unanswerable questions may give none.
        """
        if self._answerer is None:
            raise SpanwiseError("This pipeline does not answer questions. Load a model trained with bert-qa.")
        if not isinstance(top, int) or top < 1:
            raise SpanwiseError(f"top is {top!r}. Give a whole number, 1 or more.")
        _check_threshold(threshold)
        return self._answerer(question, context, top=top, threshold=threshold)

    def _segmenter_for(self, lang: Lang) -> Segmenter | None:
        if "words" not in self.layers:
            raise SpanwiseError(
                f"This pipeline finds {', '.join(self.layers)}, not words. Load a word model."
            )
        return self._segmenter or (bundled.segmenter() if lang == "zh" else None)

    def _analyse(self, batch: Sequence[str | Doc], request: _Request) -> list[Doc]:
        langs = [self._lang or language_of(_text(item)) for item in batch]
        done = {
            lang: self._fill([*compress(batch, map(lang.__eq__, langs))], lang, request)
            for lang in set(langs)
        }
        return [next(done[lang]) for lang in langs]

    def _fill(self, items: list[str | Doc], lang: Lang, request: _Request) -> Iterator[Doc]:
        texts = [_text(item) for item in items]
        found: dict[str, Iterable[Iterable[Span]]] = {}
        if "sentences" in request.layers:
            found["sentences"] = map(_sentences, texts)
        if "words" in request.layers:
            found["words"] = map(_words, replace(self, _lang=lang).cut_many(texts, standard=request.standard))
        if "entities" in request.layers:
            tagger = self._entities or bundled_tagger(lang, self._threads)
            found["entities"] = map(self._with_listed, texts, tagger.tag(texts, threshold=request.threshold))
        if "times" in request.layers:
            found["times"] = self._find_times(items, lang, request)
        for item, *spans in zip(items, *found.values(), strict=True):
            layers = dict(zip(found, spans, strict=True))
            yield replace(item, **layers) if isinstance(item, Doc) else Doc(item, **layers)

    def _with_listed(self, text: str, entities: list[Span]) -> list[Span]:
        """A dictionary's entities take the place of those that they overlap."""
        if self._dictionary is None or not self._dictionary.has_labels:
            return entities
        listed = [
            Span(start, end, text[start:end], label, 1.0)
            for start, end, label in self._dictionary.entities(text)
        ]
        taken = bytearray(len(text))
        for span in listed:
            taken[span.start : span.end] = b"\1" * len(span.text)
        return listed + [span for span in entities if taken.find(1, span.start, span.end) < 0]

    def _find_times(self, items: list[str | Doc], lang: Lang, request: _Request) -> Iterator[Sequence[Time]]:
        from spanwise.times import find_times, resolve_spans

        tagged = self._times and self._times.tag([*map(_text, items)], threshold=request.threshold)
        for number, item in enumerate(items):
            reference = item.reference if isinstance(item, Doc) and item.reference else request.reference
            text, options = _text(item), {"reference": reference, "lang": lang, **request.time_options}
            yield resolve_spans(text, tagged[number], **options) if tagged else find_times(text, **options)


def load(
    model: PathLike | None = None,
    *,
    threads: int = 1,
    dictionary: PathLike | Iterable[Any] | None = None,
    words: PathLike | None = None,
    entities: PathLike | None = None,
    times: PathLike | None = None,
) -> Pipeline:
    """The bundled pipeline "zh" or "en", a model file's own layer, or, by default, "zh" or "en" by each text.

    `words`, `entities` and `times` name model files that take over one layer each.
    """
    if not isinstance(threads, int) or threads < 1:
        raise SpanwiseError(f"threads is {threads!r}. Give a whole number, 1 or more.")
    lang = bundled_language(model)
    nlp = Pipeline(LAYERS, lang) if model is None or lang else _open(model, threads)
    for layer, path in (("words", words), ("entities", entities), ("times", times)):
        if path is not None:
            part = _open(path, threads)
            if part.layers != (layer,):
                raise SpanwiseError(
                    f"{path} finds {(*part.layers, 'answers')[0]}, not {layer}. Give a model for {layer}."
                )
            nlp = _joined(nlp, part)
    if dictionary is not None:
        from spanwise.words.dictionary import Dictionary

        nlp = replace(nlp, _dictionary=Dictionary(dictionary))
    return replace(nlp, _threads=threads)


def analyze(text: str | Doc, *, lang: str | None = None, **options: Any) -> Doc:
    """Sentences, words, entities and times by the bundled models, with the options of `Pipeline.pipe`."""
    return in_language(load(), lang)(text, **options)


def in_language(nlp: Pipeline, lang: str | None) -> Pipeline:
    """The pipeline, taking every text to be in `lang` if one is given."""
    if lang is None or lang == nlp._lang:
        return nlp
    known = next((each for each in get_args(Lang) if each == lang), None)
    if known is None:
        raise SpanwiseError(f'There is no language {lang!r}. Give "zh" or "en", or leave it out.')
    if nlp._lang is not None:
        raise SpanwiseError(f"This model is for {nlp._lang}, not {lang}. Leave out lang.")
    return replace(nlp, _lang=known)


def pipeline_of(model: ModelFile | Tagger, *, threads: int = 1) -> Pipeline:
    """A pipeline of that model's layer alone."""
    return replace(_layer_of(model, threads), _threads=threads, _models=(model,))


def _layer_of(model: ModelFile | Tagger, threads: int) -> Pipeline:
    recipe = model.recipe if isinstance(model, Tagger) else model.manifest.recipe
    if recipe.task == "words":
        return Pipeline(("words",), recipe.lang, _segmenter=Segmenter(model, threads=threads))
    tagger = model if isinstance(model, Tagger) else Tagger.from_file(model, threads=threads)
    if recipe.task == "answers":
        return Pipeline((), recipe.lang, _answerer=Answerer(tagger))
    if recipe.task == "times":
        return Pipeline(("times",), recipe.lang, _times=tagger)
    return Pipeline(("entities",), recipe.lang, _entities=tagger)


def _open(path: PathLike, threads: int) -> Pipeline:
    model = ModelFile.load(path)
    try:
        nlp = _layer_of(model, threads)
        # Parts that do not fit together should fail here, and not on some later text.
        if tagger := nlp._entities or nlp._times:
            tagger.tag([_PROBE], threshold=0)
        elif nlp._segmenter:
            nlp.cut_many([_PROBE])
            nlp.cut_many([_PROBE], standard="pku")
        else:
            nlp.answer("?", _PROBE)
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise damaged(path) from error
    return replace(nlp, _models=(_Stored(Path(path).absolute(), model.fingerprint),))


def _joined(nlp: Pipeline, part: Pipeline) -> Pipeline:
    """`nlp`, with the model of `part` for that one's layer."""
    return replace(
        nlp,
        layers=tuple(each for each in LAYERS if each in (*nlp.layers, *part.layers)),
        _segmenter=part._segmenter or nlp._segmenter,
        _entities=part._entities or nlp._entities,
        _times=part._times or nlp._times,
        _answerer=part._answerer or nlp._answerer,
        _models=nlp._models + part._models,
    )


def _restored(
    layers: tuple[str, ...],
    lang: Lang | None,
    threads: int,
    dictionary: "Dictionary | None",
    models: Iterable[_Stored | ModelFile],
) -> Pipeline:
    nlp = Pipeline(layers, lang, _dictionary=dictionary, _threads=threads)
    for model in models:
        part = (
            _reopened(model, threads) if isinstance(model, _Stored) else pipeline_of(model, threads=threads)
        )
        nlp = _joined(nlp, part)
    return nlp


@lru_cache(maxsize=8)  # Spark and Ray unpickle a function anew for each task
def _reopened(stored: _Stored, threads: int) -> Pipeline:
    if not stored.path.is_file():
        raise SpanwiseError(f"{stored.path} is not on this machine. Put the model at that path on every one.")
    part = _open(stored.path, threads)
    if part._models != (stored,):
        raise SpanwiseError(f"{stored.path} has changed since the pipeline was loaded. Load it again.")
    return part


def _check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise SpanwiseError(f"The threshold is {threshold}. Give a number from 0 to 1.")


def _text(item: str | Doc) -> str:
    return item.text if isinstance(item, Doc) else item


def _sentences(text: str) -> list[Span]:
    from spanwise.text.sentences import split_sentences

    return [Span(start, end, text[start:end]) for start, end in split_sentences(text)]


def _words(pieces: list[str]) -> list[Span]:
    words, start = [], 0
    for piece in pieces:
        end = start + len(piece)
        if not piece.isspace():
            words.append(Span(start, end, piece))
        start = end
    return words
