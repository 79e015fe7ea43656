"""Run a pipeline over gold documents, and score one layer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from spanwise.doc import Doc, Span
from spanwise.errors import SpanwiseError
from spanwise.evaluation.answers import answered
from spanwise.evaluation.gold import annotated, as_docs
from spanwise.evaluation.mistakes import Mistake, mistakes_in
from spanwise.evaluation.scoring import Pair, score_spans, score_words
from spanwise.evaluation.times import score_times
from spanwise.layers import LAYERS
from spanwise.options import ALL, Options
from spanwise.pipeline import Pipeline
from spanwise.pipeline.running import entity_labels
from spanwise.spans import own_fields
from spanwise.tags.gold import tagged_words

# The first that the model fills and gold has is scored. Gold entities often come with words, which go last.
_SCORED = {layer.name: layer for layer in sorted(LAYERS, key=lambda layer: not layer.marked) if layer.scorer}


class Compared(NamedTuple):
    """One text, with its place in the gold data."""

    number: int
    text: str
    gold: Sequence[Span]
    found: Sequence[Span]


@dataclass(frozen=True)
class Evaluation:
    """`layer` is what was scored: one of a Doc's, or "answers"."""

    layer: str
    scores: dict[str, Any]
    texts: list[Compared]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return [mistake for each in self.texts for mistake in mistakes_in(*each)]

    def to_dict(self, *, errors: bool) -> dict[str, Any]:
        return self.scores | ({"errors": [each.to_dict() for each in self.mistakes]} if errors else {})


def compare(
    nlp: Pipeline,
    gold: Iterable[Doc],
    *,
    only: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    **options: Any,
) -> Evaluation:
    """Score as `evaluate` does, and keep the spans on both sides."""
    given = as_docs(gold, "gold")
    layer = _layer_to_score(nlp, given, only) if nlp.layers else "entities"
    field = _SCORED[layer].field
    docs = annotated(given, field, "gold")
    numbers = [number for number, doc in enumerate(given) if getattr(doc, field) is not None]
    if not nlp.layers:
        scores, pairs = answered(nlp, docs, options.get("threshold"))
    else:
        if options.get("ranges") is None:  # TimeML marks the two ends of a range
            options["ranges"] = any(time.label == "RANGE" for doc in docs for time in doc.times or ())
        scores, pairs = _predicted(nlp, docs, layer, known_words, options)
    texts = [Compared(number, given[number].text, *pair) for number, pair in zip(numbers, pairs, strict=True)]
    return Evaluation(layer if nlp.layers else "answers", scores, texts)


def _layer_to_score(nlp: Pipeline, docs: Sequence[Doc], only: Iterable[str] | None) -> str:
    wanted = nlp.layers if only is None else [only] if isinstance(only, str) else list(only)
    layers = [
        name
        for name, layer in _SCORED.items()
        if name in wanted and (name in nlp.layers or not layer.default)
    ]
    if not layers:
        raise SpanwiseError(
            f"Nothing to score: the model finds {', '.join(nlp.layers)}. Change or drop `only`."
        )
    return next(
        (each for each in layers if any(getattr(doc, _SCORED[each].field) for doc in docs)), layers[0]
    )


def _predicted(
    nlp: Pipeline, docs: Sequence[Doc], layer: str, known_words: Iterable[str] | None, options: dict[str, Any]
) -> tuple[dict[str, Any], Iterable[Pair]]:
    row = _SCORED[layer]
    if layer == "entities":
        docs, labels = _with_labels(nlp, docs, Options(labels=options.get("labels")).labels)
        options = options | {"labels": labels}
    bare_docs = (Doc(doc.text, reference=doc.reference) for doc in docs)
    predicted = list(nlp.pipe(bare_docs, only=[layer], **options))
    pairs: list[Pair] = [
        (getattr(gold, row.field), getattr(found, row.field))
        for gold, found in zip(docs, predicted, strict=True)
    ]
    if row.scorer == "times":
        return score_times(docs, predicted), pairs
    if layer == "pos":
        pairs = _tagged(docs, predicted)
    elif row.annotates:
        name = own_fields(row.span)[0]
        pairs = [(_labelled_by(name, gold), _labelled_by(name, found)) for gold, found in pairs]
    if row.scorer == "words":  # a gold word's part of speech is not scored
        bare = (([Span(each.start, each.end, each.text) for each in gold], found) for gold, found in pairs)
        return score_words(pairs, None if known_words is None else set(known_words)), bare
    return score_spans(pairs), pairs


def _with_labels(
    nlp: Pipeline, docs: Sequence[Doc], asked: Sequence[str] | None
) -> tuple[Sequence[Doc], Sequence[str]]:
    """Settle the labels to score: those asked for, or the usual ones and any optional one in gold."""
    if asked is None:
        marked = {span.label for doc in docs for span in doc.entities or ()}
        return docs, [label for label, unasked in entity_labels(nlp).items() if unasked or label in marked]
    if ALL not in asked:
        docs = [
            replace(doc, entities=tuple(e for e in doc.entities or () if e.label in asked)) for doc in docs
        ]
    return docs, asked


def _tagged(gold: Sequence[Doc], predicted: Sequence[Doc]) -> list[Pair]:
    """Label words by the language's own tags if both sides have those, and otherwise by UPOS."""
    sides = tagged_words(gold), [doc.words or () for doc in predicted]
    for name in ("tag", "pos"):
        if all(any(getattr(word, name) for words in side for word in words) for side in sides):
            return [
                (_labelled_by(name, one), _labelled_by(name, other))
                for one, other in zip(*sides, strict=True)
            ]
    raise SpanwiseError(
        "The gold words have no parts of speech of a kind that the model gives. Give CoNLL-U, or word/TAG."
    )


def _labelled_by(name: str, spans: Iterable[Span]) -> list[Span]:
    """Make one field of each span its label, where the span has that field."""
    return [replace(span, label=getattr(span, name, None) or span.label) for span in spans]


def score_pipeline(
    nlp: Pipeline,
    docs: Sequence[Doc],
    layer: str,
    *,
    known_words: Iterable[str] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Score exact matches in one layer, which every one of `docs` has."""
    if layer == "times":  # as a tagger is trained: by ends and label, with no values
        found = nlp.pipe([doc.text for doc in docs], only=[layer], **options)
        return score_spans(
            (one.times or (), other.times or ()) for one, other in zip(docs, found, strict=True)
        )
    return _predicted(nlp, docs, layer, known_words, options)[0]
