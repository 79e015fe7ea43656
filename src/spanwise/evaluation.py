"""`spanwise.evaluate`: run a pipeline over gold documents, and score one layer."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from spanwise.answers import QuestionError, question_of, score_answers
from spanwise.doc import ANSWER, Doc, Span
from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.mistakes import Mistake, mistakes_in, overlapping
from spanwise.pipeline import Pipeline, load
from spanwise.scoring import score_spans, score_words
from spanwise.text.files import PathLike
from spanwise.text.language import language_of

_SCORED = ("entities", "times", "words")

Pair = tuple[Sequence[Span], Sequence[Span]]  # gold, and found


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


def evaluate(
    model: Pipeline | PathLike,
    gold: Iterable[Doc],
    *,
    only: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    errors: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Precision, recall and F1 as fractions, with each label's under "labels".

    The layer scored is the first of entities, times and words that the model fills, `gold` has, and `only`
    allows. With `known_words`, word scores include the recall of seen and of unseen words. With `errors`,
    that key lists each one with its "kind": boundary, label, missed, spurious or, for a time, value. Other
    options are those of `Pipeline.pipe`.

    Texts with summaries, under a model that is given by name, get ROUGE, with the options of `summarize`.
    """
    docs = as_docs(gold, "gold")
    if not isinstance(model, Pipeline) and (scores := summary_scores(model, docs, errors=errors, **options)):
        return scores
    nlp = model if isinstance(model, Pipeline) else load(model)
    return compare(nlp, docs, only=only, known_words=known_words, **options).to_dict(errors=errors)


def summary_scores(
    model: PathLike, docs: list[Doc], *, errors: bool, **options: Any
) -> dict[str, Any] | None:
    """None, unless the documents are texts with their summaries."""
    from spanwise.summary.scoring import evaluate_summaries, has_summaries

    if not has_summaries(docs):
        return None
    if errors:
        raise SpanwiseError("Summaries get scores, and no list or report of errors. Drop that option.")
    return evaluate_summaries(docs, **{"lang" if model in ("zh", "en") else "model": model}, **options)


def compare(
    nlp: Pipeline,
    gold: Iterable[Doc],
    *,
    only: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    **options: Any,
) -> Evaluation:
    """The work of `evaluate`, with the spans on both sides kept."""
    given = as_docs(gold, "gold")
    layer = _layer_to_score(nlp, given, only) if nlp.layers else "entities"
    docs = annotated(given, layer, "gold")
    numbers = [number for number, doc in enumerate(given) if getattr(doc, layer) is not None]
    if not nlp.layers:
        scores, pairs = _answered(nlp, docs, options.get("threshold"))
    else:
        if options.get("ranges") is None:  # TimeML marks the two ends of a range
            options["ranges"] = any(time.label == "RANGE" for doc in docs for time in doc.times or ())
        scores, pairs = _predicted(nlp, docs, layer, known_words, options)
    texts = [Compared(number, given[number].text, *pair) for number, pair in zip(numbers, pairs, strict=True)]
    return Evaluation(layer if nlp.layers else "answers", scores, texts)


def _layer_to_score(nlp: Pipeline, docs: Sequence[Doc], only: Iterable[str] | None) -> str:
    wanted = _SCORED if only is None else [only] if isinstance(only, str) else list(only)
    layers = [layer for layer in _SCORED if layer in nlp.layers and layer in wanted]
    if not layers:
        raise SpanwiseError(
            f"Nothing to score: the model finds {', '.join(nlp.layers)}. Change or drop `only`."
        )
    return next((each for each in layers if any(getattr(doc, each) for doc in docs)), layers[0])


def _predicted(
    nlp: Pipeline, docs: Sequence[Doc], layer: str, known_words: Iterable[str] | None, options: dict[str, Any]
) -> tuple[dict[str, Any], Iterable[Pair]]:
    predicted = list(
        nlp.pipe(docs if layer == "times" else [doc.text for doc in docs], only=[layer], **options)
    )
    pairs = [
        (getattr(gold, layer), getattr(found, layer)) for gold, found in zip(docs, predicted, strict=True)
    ]
    if layer == "times":
        from spanwise.times.scoring import score_times

        return score_times(docs, predicted), pairs
    if layer == "words":  # a gold word's part of speech is not scored
        bare = (([Span(each.start, each.end, each.text) for each in gold], found) for gold, found in pairs)
        return score_words(pairs, None if known_words is None else set(known_words)), bare
    return score_spans(pairs), pairs


def score_pipeline(
    nlp: Pipeline,
    docs: Sequence[Doc],
    layer: str,
    *,
    known_words: Iterable[str] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Exact-match scores of one layer, which every one of `docs` has."""
    if layer == "times":  # as a tagger is trained: by ends and label, with no values
        found = nlp.pipe([doc.text for doc in docs], only=[layer], **options)
        return score_spans(
            (one.times or (), other.times or ()) for one, other in zip(docs, found, strict=True)
        )
    return _predicted(nlp, docs, layer, known_words, options)[0]


def score_questions(nlp: Pipeline, docs: Sequence[Doc], *, threshold: float | None = None) -> dict[str, Any]:
    """A question that the model refuses as too long counts as unanswered."""
    return _answered(nlp, docs, threshold)[0]


def _answered(
    nlp: Pipeline, docs: Sequence[Doc], threshold: float | None
) -> tuple[dict[str, Any], Iterable[Pair]]:
    pairs: list[Pair] = []
    refused = 0
    for doc in docs:
        try:
            found = nlp.answer(question_of(doc), doc.text, top=1, threshold=threshold)
        except QuestionError:
            found, refused = [], refused + 1
        pairs.append((doc.entities or (), found))
    if refused:
        warnings.warn(
            f"{refused:,} questions are empty or too long, and count as unanswered.",
            SpanwiseWarning,
            stacklevel=4,
        )
    lang = language_of("".join(map(question_of, docs[:20])))
    return _answer_scores(pairs, lang), (_one_gold_answer(pair, lang) for pair in pairs)


def _answer_scores(pairs: Iterable[Pair], lang: str) -> dict[str, Any]:
    texts = (([span.text for span in gold], found[0].text if found else "") for gold, found in pairs)
    return score_answers(texts, lang=lang)


def _one_gold_answer(pair: Pair, lang: str) -> Pair:
    """Gold answers are alternatives, and one is right wherever it stands in the text."""
    gold, found = pair
    if _answer_scores([pair], lang)["exact"]:
        return found, found
    nearest = [one for one, _ in overlapping(gold, found)] or gold
    return [replace(span, label=ANSWER) for span in nearest[:1]], found


def as_docs(given: Iterable[Doc], role: str) -> list[Doc]:
    docs = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(doc, Doc) for doc in docs):
        raise SpanwiseError(f"The {role} data must be a list of Docs. Get them from spanwise.read(path).")
    return docs


def annotated(docs: list[Doc], layer: str, role: str) -> list[Doc]:
    """The documents that have the layer, even if empty. Any others are reported."""
    kept = [doc for doc in docs if getattr(doc, layer) is not None]
    if not any(getattr(doc, layer) for doc in kept):
        raise SpanwiseError(f"The {role} data has no labelled {layer}. Give a file with gold spans.")
    if len(kept) < len(docs):
        message = f"{len(docs) - len(kept):,} {role} documents have no layer of {layer}, and are left out."
        warnings.warn(f"{message} An empty list marks a text that has none.", SpanwiseWarning, stacklevel=3)
    return kept
