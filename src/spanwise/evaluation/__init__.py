"""Scores and mistakes for every layer, and for answers and summaries."""

from collections.abc import Iterable, Mapping
from typing import Any

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.evaluation.comparing import compare
from spanwise.evaluation.gold import as_docs
from spanwise.evaluation.labels import Relabelling
from spanwise.pipeline import Pipeline, load
from spanwise.runtime.bundled import bundled_language
from spanwise.text.files import PathLike

__all__ = ["compare", "evaluate", "summary_scores"]


def evaluate(
    model: Pipeline | PathLike,
    gold: Iterable[Doc],
    *,
    only: Iterable[str] | None = None,
    known_words: Iterable[str] | None = None,
    errors: bool = False,
    map_labels: Mapping[str, str] | None = None,
    ignore_labels: Iterable[str] | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Score a model: precision, recall and F1 as fractions, with each label's under "labels".

    The layer scored is the first of entities, times and words that the model fills, `gold` has, and `only`
    allows. With `known_words`, word scores include the recall of seen and of unseen words. With `errors`,
    that key lists each one with its "kind", such as boundary, label, missed or spurious. Other options are
    those of `Pipeline.pipe`.

    `map_labels` renames labels, as `{"person": "PER"}`, and `ignore_labels` leaves some out. Both act on gold
    and on what is found. A `SpanwiseWarning` names the labels that only one side has.

    Texts with summaries, under a model that is given by name, get ROUGE, with the options of `summarize`.
    """
    docs = as_docs(gold, "gold")
    relabelling = Relabelling.checked(map_labels, ignore_labels)
    if not isinstance(model, Pipeline):
        if scores := summary_scores(model, docs, relabelling, errors=errors, **options):
            return scores
        model = load(model)
    result = compare(model, docs, relabelling, only=only, known_words=known_words, **options)
    return result.to_dict(errors=errors)


def summary_scores(
    model: PathLike, docs: list[Doc], relabelling: Relabelling, *, errors: bool, **options: Any
) -> dict[str, Any] | None:
    """Score summaries against references. Return None if the documents have none."""
    from spanwise.evaluation.summaries import evaluate_summaries, has_summaries

    if not has_summaries(docs):
        return None
    relabelling.refuse("summaries")
    if errors:
        raise SpanwiseError("Summaries get scores, and no list or report of errors. Drop that option.")
    return evaluate_summaries(docs, **{"lang" if bundled_language(model) else "model": model}, **options)
