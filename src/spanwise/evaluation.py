"""`spanwise.evaluate`: run a pipeline over gold documents, and score one layer."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from spanwise.answers import QuestionError, question_of, score_answers
from spanwise.doc import Doc
from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.pipeline import Pipeline, load
from spanwise.scoring import score_spans, score_words
from spanwise.text.files import PathLike
from spanwise.text.language import language_of

_SCORED = ("entities", "times", "words")


def evaluate(
    model: Pipeline | PathLike,
    gold: Iterable[Doc],
    *,
    only: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Precision, recall and F1 as fractions, with each label's under "labels".

    The layer scored is the first of entities, times and words that the model fills, `gold` has, and `only`
    allows. With `known_words`, word scores include the recall of seen and of unseen words. Other options are
    those of `Pipeline.pipe`.
    """
    nlp = model if isinstance(model, Pipeline) else load(model)
    docs = as_docs(gold, "gold")
    if not nlp.layers:
        return score_questions(nlp, annotated(docs, "entities", "gold"), threshold=options.get("threshold"))
    wanted = _SCORED if only is None else [only] if isinstance(only, str) else list(only)
    layers = [layer for layer in _SCORED if layer in nlp.layers and layer in wanted]
    if not layers:
        raise SpanwiseError(
            f"Nothing to score: the model finds {', '.join(nlp.layers)}. Change or drop `only`."
        )
    layer = next((each for each in layers if any(getattr(doc, each) for doc in docs)), layers[0])
    docs = annotated(docs, layer, "gold")
    if options.get("ranges") is None:  # TimeML marks the two ends of a range
        options["ranges"] = any(time.label == "RANGE" for doc in docs for time in doc.times or ())
    if layer == "times":
        from spanwise.times.scoring import score_times

        return score_times(docs, list(nlp.pipe(docs, only=[layer], **options)))
    return score_pipeline(nlp, docs, layer, known_words=known_words, **options)


def score_pipeline(
    nlp: Pipeline,
    docs: Sequence[Doc],
    layer: str,
    *,
    known_words: Iterable[str] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Exact-match scores of one layer, which every one of `docs` has."""
    predicted = nlp.pipe([doc.text for doc in docs], only=[layer], **options)
    pairs = (
        (getattr(gold, layer), getattr(found, layer)) for gold, found in zip(docs, predicted, strict=True)
    )
    if layer == "words":
        return score_words(pairs, None if known_words is None else set(known_words))
    return score_spans(pairs)


def score_questions(nlp: Pipeline, docs: Sequence[Doc], *, threshold: float | None = None) -> dict[str, Any]:
    """A question that the model refuses as too long counts as unanswered."""
    pairs, refused = [], 0
    for doc in docs:
        question = question_of(doc)
        try:
            found = nlp.answer(question, doc.text, top=1, threshold=threshold)
        except QuestionError:
            found, refused = [], refused + 1
        pairs.append(([span.text for span in doc.entities or ()], found[0].text if found else ""))
    if refused:
        warnings.warn(
            f"{refused:,} questions are empty or too long, and count as unanswered.",
            SpanwiseWarning,
            stacklevel=3,
        )
    return score_answers(pairs, lang=language_of("".join(map(question_of, docs[:20]))))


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
