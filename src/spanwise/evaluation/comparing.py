"""Run a pipeline over gold documents, and score one layer."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from spanwise.doc import UNNAMED, Doc, Span, filled
from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.evaluation.answers import answered
from spanwise.evaluation.excerpts import MARGIN
from spanwise.evaluation.gold import annotated, as_docs
from spanwise.evaluation.labels import Relabelling, label_counts, mismatches
from spanwise.evaluation.mistakes import Mistake, mistakes_in
from spanwise.evaluation.scoring import Pair, score_spans, score_words
from spanwise.evaluation.times import UNTYPED, score_times
from spanwise.layers import LAYERS
from spanwise.options import ALL, Options
from spanwise.pipeline import Pipeline
from spanwise.pipeline.running import entity_labels
from spanwise.spans import own_fields
from spanwise.tags.gold import tagged_words

# The first that the model fills and gold has is scored. Gold entities often come with words, which go last.
_SCORED = {layer.name: layer for layer in sorted(LAYERS, key=lambda layer: not layer.marked) if layer.scorer}


class Compared(NamedTuple):
    """One gold document, with the spans that were compared."""

    doc: Doc
    gold: Sequence[Span]
    found: Sequence[Span]


@dataclass(frozen=True)
class Evaluation:
    """`layer` is what was scored: one of a Doc's, or "answers". `texts` go by their index in gold."""

    layer: str
    scores: dict[str, Any]
    texts: dict[int, Compared]
    relabelling: Relabelling
    notes: Sequence[str] = ()  # on labels that only one side has

    @cached_property
    def mistakes(self) -> list[Mistake]:
        answers = self.layer == "answers"
        # Where every word is a span, a few words on either side are enough.
        margin = MARGIN if answers or _SCORED[self.layer].field != "words" else MARGIN // 3
        return [
            mistake
            for number, (doc, gold, found) in self.texts.items()
            for mistake in mistakes_in(number, doc.text, gold, found, margin=margin, answers=answers)
        ]

    def label_of(self, span: Span) -> str:
        """Give the name under which the scores count a span."""
        return span.label or (UNTYPED if self.layer == "times" else UNNAMED)

    def to_dict(self, *, errors: bool) -> dict[str, Any]:
        return self.scores | ({"errors": [each.to_dict() for each in self.mistakes]} if errors else {})


def compare(
    nlp: Pipeline,
    gold: Iterable[Doc],
    relabelling: Relabelling,
    *,
    only: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    **options: Any,
) -> Evaluation:
    """Score as `evaluate` does, and keep the spans on both sides."""
    given = as_docs(gold, "gold")
    layer = _layer_to_score(nlp, given, only) if nlp.layers else "answers"
    field = _SCORED[layer].field if nlp.layers else "entities"
    docs = annotated(given, field, "gold")
    notes: list[str] = []
    if layer in ("answers", "words"):
        relabelling.refuse(layer)
    if layer == "answers":
        scores, pairs = answered(nlp, docs, options.get("threshold"))
    else:
        if options.get("ranges") is None:  # TimeML marks the two ends of a range
            options["ranges"] = any(time.label == "RANGE" for doc in docs for time in doc.times or ())
        unchanged = _predicted(nlp, docs, layer, relabelling, options)
        pairs = relabelling.applied(unchanged)
        if relabelling and not any(gold for gold, _ in pairs):
            raise SpanwiseError("No gold span is left to score. Ignore fewer labels.")
        scores = _scores(docs, pairs, layer, known_words)
        notes = _label_notes(nlp, docs, layer, relabelling, unchanged, pairs)
    for note in notes:
        warnings.warn(note, SpanwiseWarning, stacklevel=3)
    numbers = [number for number, doc in enumerate(given) if getattr(doc, field) is not None]
    texts = {number: Compared(given[number], *pair) for number, pair in zip(numbers, pairs, strict=True)}
    return Evaluation(layer, scores, texts, relabelling, notes)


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
    nlp: Pipeline, docs: Sequence[Doc], layer: str, relabelling: Relabelling, options: dict[str, Any]
) -> list[Pair]:
    """Run the pipeline, and give each text's gold and found spans with the labels that are scored."""
    row = _SCORED[layer]
    if layer == "entities":
        docs, labels = _with_labels(nlp, docs, Options(labels=options.get("labels")).labels, relabelling)
        options = options | {"labels": labels}
    bare_docs = (Doc(doc.text, reference=doc.reference) for doc in docs)
    predicted = list(nlp.pipe(bare_docs, only=[layer], **options))
    pairs: list[Pair] = [
        (getattr(gold, row.field), getattr(found, row.field))
        for gold, found in zip(docs, predicted, strict=True)
    ]
    if layer == "pos":
        return _tagged(docs, predicted)
    if row.annotates:
        name = own_fields(row.span)[0]
        return [(_labelled_by(name, gold), _labelled_by(name, found)) for gold, found in pairs]
    if row.scorer == "words":  # a gold word's part of speech is not scored
        return [([Span(each.start, each.end, each.text) for each in gold], found) for gold, found in pairs]
    return pairs


def _scores(
    docs: Sequence[Doc], pairs: Sequence[Pair], layer: str, known_words: Iterable[str] | None
) -> dict[str, Any]:
    scorer = _SCORED[layer].scorer
    if scorer == "times":
        gold, found = (
            [filled(doc.text, {"times": tuple(spans)}) for doc, spans in zip(docs, side, strict=True)]
            for side in zip(*pairs, strict=True)
        )
        return score_times(gold, found)
    if scorer == "words":
        return score_words(pairs, None if known_words is None else set(known_words))
    return score_spans(pairs)


def _with_labels(
    nlp: Pipeline, docs: Sequence[Doc], asked: Sequence[str] | None, relabelling: Relabelling
) -> tuple[Sequence[Doc], Sequence[str]]:
    """Settle the labels to score: those asked for, or the usual ones and any optional one in gold."""
    name, known = relabelling.name, entity_labels(nlp)
    if asked is None:
        marked = {name(span.label) for doc in docs for span in doc.entities or ()}
        return docs, [label for label, unasked in known.items() if unasked or name(label) in marked]
    if ALL in asked:
        return docs, asked
    wanted = {*map(name, asked)}
    docs = [
        replace(doc, entities=tuple(e for e in doc.entities or () if name(e.label) in wanted)) for doc in docs
    ]
    unknown = [label for label in asked if name(label) not in map(name, known)]  # the pipeline refuses them
    return docs, [*(label for label in known if name(label) in wanted), *unknown]


def _label_notes(
    nlp: Pipeline,
    docs: Sequence[Doc],
    layer: str,
    relabelling: Relabelling,
    unchanged: Sequence[Pair],
    pairs: Sequence[Pair],
) -> list[str]:
    """Explain a score that labels alone hold down."""
    gold, found = (label_counts(side) for side in zip(*unchanged, strict=True))
    given: Mapping[str, object] = found
    if layer == "entities":  # `labels` may have kept some of gold's out of the pairs
        gold, given = label_counts(doc.entities or () for doc in docs), entity_labels(nlp)
    notes = [*relabelling.unused({*gold, *given})]
    known = {relabelling.name(label) for label in given if relabelling.keeps(label)}
    # Other layers do not list their labels. That one was not found tells little, unless none of gold's was.
    foreign = bool(known) and known.isdisjoint(map(relabelling.name, gold))
    if layer == "entities" or (foreign and _SCORED[layer].scorer == "spans"):
        notes += mismatches(pairs, known)
    return notes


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
    return _scores(docs, _predicted(nlp, docs, layer, Relabelling(), options), layer, known_words)
