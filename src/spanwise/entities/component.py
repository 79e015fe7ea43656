"""The component that fills `entities`: from one or several models, and then from the user's rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from spanwise.component import Batch, Component, Resources, Spans, moved
from spanwise.doc import Span
from spanwise.entities.bundled import bundled_tagger
from spanwise.entities.rules import Rules, overruled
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
        self._rules = Rules(resources)

    def labels(self) -> dict[str, bool]:
        """Give each label that can be found, with whether it is returned unasked."""
        taggers = [*map(self._tagger, self._models)]
        unasked = {label for each in taggers for label in each.labels if label not in each.optional_labels}
        unasked.update(self._rules.labels)
        optional = (label for each in taggers for label in each.optional_labels)
        return {label: label in unasked for label in sorted({*unasked, *optional})}

    def rule_labels(self) -> list[str]:
        """Give the labels that only the user's patterns and dictionary find."""
        modelled = {label for model in self._models for label in self._tagger(model).labels}
        return sorted(self._rules.labels - modelled)

    def validate(self, options: Options) -> None:
        for label in options.labels or ():
            if label != ALL and label not in self.labels():
                raise SpanwiseError(f"There is no label {label!r}. Choose from {', '.join(self.labels())}.")

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        found: Sequence[Spans]
        if self._rules_suffice(batch.options.labels):
            found = [()] * len(batch.texts)
        elif self._routes:
            found = batch.by_language(partial(self._in_language, batch.options))
        else:
            found = self._tagged(self._models, batch.texts, batch.options)
        if self._rules.labels:
            found = [self._rules.applied(*each) for each in zip(batch.texts, found, strict=True)]
        if (wanted := batch.options.labels) and ALL not in wanted:
            found = [[span for span in spans if span.label in wanted] for spans in found]
        return [sorted(spans, key=PLACE) for spans in found]

    def _rules_suffice(self, wanted: Sequence[str] | None) -> bool:
        """Tell whether the models can change nothing in the result, and so need not run."""
        if not wanted or self.resources.keep_longer or not self._rules.labels.issuperset(wanted):
            return False
        return not any(label in self._tagger(model).labels for model in self._models for label in wanted)

    def _in_language(self, options: Options, texts: list[str], lang: Lang, mixed: bool) -> Sequence[Spans]:
        found = self._tagged(self._by_language[lang], texts, options)
        if not mixed:
            return found
        return [
            overruled([span for span in spans if not has_han(span.text)], names, len(text))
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
            yield overruled(names, [span for span in in_context if has_han(span.text)], len(text))

    def _tagged(self, models: Sequence[Model], texts: list[str], options: Options) -> Sequence[Spans]:
        found = [_found_by(self._tagger(model), texts, options) for model in models]
        return found[0] if len(found) == 1 else [_united(each) for each in zip(*found, strict=True)]

    def _tagger(self, model: Model) -> Tagger:
        return bundled_tagger(model, self.resources.threads) if isinstance(model, str) else model


def _found_by(tagger: Tagger, texts: list[str], options: Options) -> Sequence[Spans]:
    """Tag texts. An optional label competes for spans even if left out, so a product is no person."""
    found = tagger.tag(texts, threshold=options.threshold)
    wanted = options.labels or ()
    if ALL in wanted or not (hidden := set(tagger.optional_labels).difference(wanted)):
        return found
    return [[span for span in spans if span.label not in hidden] for spans in found]


def _language(model: Model) -> Lang:
    return model if isinstance(model, str) else model.recipe.lang


def _united(found: Iterable[Spans]) -> list[Span]:
    """Keep every model's spans. One that several found with the same label stays once, at its best score."""
    spans = sorted(chain.from_iterable(found), key=lambda span: span.score or 0)
    return list({(span.start, span.end, span.label): span for span in spans}.values())
