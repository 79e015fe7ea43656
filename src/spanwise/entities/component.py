"""The component that fills `entities`: from one or several models, and then from the dictionary."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from spanwise.component import Batch, Component, Resources, Spans, moved
from spanwise.doc import Span
from spanwise.entities.bundled import bundled_tagger
from spanwise.errors import SpanwiseError
from spanwise.options import ALL, Options
from spanwise.runtime.tagger import Tagger
from spanwise.spans import PLACE
from spanwise.text.language import HAN, LANGUAGES, Lang, has_han

Model = Tagger | Lang  # a language stands for its bundled model

_HAN_RUN = re.compile(f"[{HAN}][{HAN}·]+")


class Entities(Component):
    """With models of both languages, a sentence goes to those of its own. Otherwise all read everything."""

    layer = "entities"

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        bundled = (resources.lang,) if resources.lang else LANGUAGES
        self._models: Sequence[Model] = resources.models.get("entities", bundled)
        self._by_language = {
            lang: [model for model in self._models if _language(model) == lang] for lang in LANGUAGES
        }
        self._routes = resources.lang is None and all(self._by_language.values())

    def labels(self) -> dict[str, bool]:
        """Give each label that can be found, with whether it is returned unasked."""
        taggers, dictionary = [*map(self._tagger, self._models)], self.resources.dictionary
        unasked = {label for each in taggers for label in each.labels if label not in each.optional_labels}
        unasked.update(dictionary.labels if dictionary is not None else ())
        optional = (label for each in taggers for label in each.optional_labels)
        return {label: label in unasked for label in sorted({*unasked, *optional})}

    def validate(self, options: Options) -> None:
        for label in options.labels or ():
            if label != ALL and label not in self.labels():
                raise SpanwiseError(f"There is no label {label!r}. Choose from {', '.join(self.labels())}.")

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        if self._routes:
            found = batch.by_language(partial(self._in_language, batch.options))
        else:
            found = self._tagged(self._models, batch.texts, batch.options)
        dictionary = self.resources.dictionary
        if dictionary is not None and dictionary.has_labels:
            found = [
                _overruled(spans, _listed(text, dictionary.entities(text)), len(text))
                for text, spans in zip(batch.texts, found, strict=True)
            ]
        if (wanted := batch.options.labels) and ALL not in wanted:
            found = [[span for span in spans if span.label in wanted] for spans in found]
        return [sorted(spans, key=PLACE) for spans in found]

    def _in_language(self, options: Options, texts: list[str], lang: Lang, mixed: bool) -> Sequence[Spans]:
        found = self._tagged(self._by_language[lang], texts, options)
        if not mixed:
            return found
        return [
            _overruled([span for span in spans if not has_han(span.text)], names, len(text))
            for text, spans, names in zip(texts, found, self._han_names(texts, options), strict=True)
        ]

    def _han_names(self, texts: list[str], options: Options) -> Iterator[list[Span]]:
        """Find the Han names of English texts, which only a Chinese model can read.

        English words around a name often hide it from that model, so each run of Han is also read alone.
        """
        models = self._by_language["zh"]
        runs = [list(_HAN_RUN.finditer(text)) for text in texts]
        alone = iter(self._tagged(models, [run[0] for each in runs for run in each], options))
        for text, in_context, its_runs in zip(texts, self._tagged(models, texts, options), runs, strict=True):
            names = [span for run in its_runs for span in moved(next(alone), run.start())]
            yield _overruled(names, [span for span in in_context if has_han(span.text)], len(text))

    def _tagged(self, models: Sequence[Model], texts: list[str], options: Options) -> Sequence[Spans]:
        found = [_found_by(self._tagger(model), texts, options) for model in models]
        return found[0] if len(found) == 1 else [_united(each) for each in zip(*found, strict=True)]

    def _tagger(self, model: Model) -> Tagger:
        return bundled_tagger(model, self.resources.threads) if isinstance(model, str) else model


def _found_by(tagger: Tagger, texts: list[str], options: Options) -> Sequence[Spans]:
    """Tag texts. An optional label competes for spans even if left out, so a product is no person."""
    found = tagger.tag(texts, threshold=options.threshold)
    if options.labels or not (optional := tagger.optional_labels):
        return found
    return [[span for span in spans if span.label not in optional] for spans in found]


def _language(model: Model) -> Lang:
    return model if isinstance(model, str) else model.recipe.lang


def _united(found: Iterable[Spans]) -> list[Span]:
    """Keep every model's spans. One that several found with the same label stays once, at its best score."""
    spans = sorted(chain.from_iterable(found), key=lambda span: span.score or 0)
    return list({(span.start, span.end, span.label): span for span in spans}.values())


def _listed(text: str, entries: Iterable[tuple[int, int, str]]) -> list[Span]:
    return [Span(start, end, text[start:end], label, 1.0) for start, end, label in entries]


def _overruled(spans: Spans, winners: list[Span], length: int) -> list[Span]:
    """Put `winners` in the place of the spans that they overlap."""
    taken = bytearray(length)
    for span in winners:
        taken[span.start : span.end] = b"\1" * len(span.text)
    return winners + [span for span in spans if taken.find(1, span.start, span.end) < 0]
