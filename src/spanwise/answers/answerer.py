"""Read a question beside each window of its context, and rank the spans of all the windows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from spanwise.doc import ANSWER, Doc, Span
from spanwise.errors import SpanwiseError
from spanwise.pacing import paced
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tagger import Tagger
from spanwise.text.chunks import checked
from spanwise.text.tokens import SEPARATOR, Units
from spanwise.text.windows import Window, windows

_CANDIDATES = 40  # of a window, for each answer asked for


class QuestionError(SpanwiseError):
    """A question is empty, or leaves too little of the window for its context."""


def question_limit(recipe: Recipe) -> int:
    return recipe.text.window // 3


def question_windows(question: Units, context: Units, recipe: Recipe) -> list[tuple[Window, Sequence[str]]]:
    """Give each window of the context, with the input for it: the question, a separator, the window."""
    size = recipe.text.window - len(question.items) - 1
    parts = windows(len(context.items), size=size, overlap=min(recipe.text.overlap or 0, size // 2))
    read = ([*question.items, SEPARATOR, *context.items[part.start : part.stop]] for part in parts)
    return [
        (part, "".join(units) if recipe.by_character else units)
        for part, units in zip(parts, read, strict=True)
    ]


@dataclass(frozen=True)
class Answerer:
    """A window's scores are one softmax over its spans, in which the separator stands for "not here"."""

    tagger: Tagger

    def __call__(self, question: str, context: str, *, top: int, threshold: float | None) -> list[Span]:
        recipe, features = self.tagger.recipe, self.tagger.features
        asked, units = (
            features.split(checked(question).replace(SEPARATOR, " ").strip()),
            features.split(checked(context)),
        )
        if not 0 < len(asked.items) <= question_limit(recipe):
            raise QuestionError(
                f"The question has {len(asked.items)} units. Give from 1 to {question_limit(recipe)}."
            )
        shift, candidates, answered = len(asked.items) + 1, [], not recipe.head.abstain
        for window, piece in paced(question_windows(asked, units, recipe)):
            [[scores]] = self.tagger.network(features.inputs([piece])).astype(
                np.float64
            )  # (width - 1, start)
            extra, start = np.indices(scores.shape)
            odds = np.exp(
                scores - scores[start + extra < len(piece)].max(),
                where=start + extra < len(piece),
                out=np.zeros_like(scores),
            )
            odds /= odds.sum()
            nothing, start = odds[0, shift - 1], start - shift + window.start
            odds *= (window.own_start <= start) & (start < window.own_stop)
            answered |= odds.max() > nothing
            for place in np.argsort(-odds, axis=None, kind="stable")[: _CANDIDATES * top].tolist():
                if odds.flat[place] > 0:
                    first = int(start.flat[place])
                    candidates.append(
                        (-odds.flat[place], *units.offsets(first, first + int(extra.flat[place]) + 1))
                    )
        if threshold is None and not answered:
            return []
        return _distinct(context, sorted(each for each in candidates if -each[0] >= (threshold or 0)), top)


def _distinct(context: str, ranked: Iterable[tuple[float, int, int]], top: int) -> list[Span]:
    """Take the best spans that neither overlap a better one nor repeat its text."""
    spans: list[Span] = []
    for score, start, end in ranked:
        text = context[start:end]
        if text == text.strip() and all(text != s.text and (end <= s.start or s.end <= start) for s in spans):
            spans.append(Span(start, end, text, ANSWER, round(float(-score), 4)))
            if len(spans) == top:
                break
    return spans


def question_of(doc: Doc) -> str:
    question = doc.meta.get("question")
    if not isinstance(question, str):
        raise SpanwiseError('A text has no "question". Give questions with answers, such as a SQuAD file.')
    return question
