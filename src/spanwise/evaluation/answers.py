"""Exact match and token overlap of answers, as SQuAD and CMRC score them."""

import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from spanwise.answers import QuestionError, question_of
from spanwise.doc import ANSWER, Doc
from spanwise.errors import SpanwiseWarning
from spanwise.evaluation.mistakes import overlapping
from spanwise.evaluation.scoring import Pair
from spanwise.pipeline import Pipeline
from spanwise.text.language import language_of


def score_questions(nlp: Pipeline, docs: Sequence[Doc], *, threshold: float | None = None) -> dict[str, Any]:
    """Score a model's best answers. A question that it refuses as too long counts as unanswered."""
    return answered(nlp, docs, threshold)[0]


def answered(
    nlp: Pipeline, docs: Sequence[Doc], threshold: float | None
) -> tuple[dict[str, Any], list[Pair]]:
    """Ask each document's question. Return the scores, and each gold answer beside the found one."""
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
    return _answer_scores(pairs, lang), [_one_gold_answer(pair, lang) for pair in pairs]


def _answer_scores(pairs: Iterable[Pair], lang: str) -> dict[str, Any]:
    texts = (([span.text for span in gold], found[0].text if found else "") for gold, found in pairs)
    return score_answers(texts, lang=lang)


def _one_gold_answer(pair: Pair, lang: str) -> Pair:
    """Choose one of the gold answers, which are alternatives, each right wherever it stands in the text."""
    gold, found = pair
    if _answer_scores([pair], lang)["exact"]:
        return found, found
    nearest = [one for one, _ in overlapping(gold, found)] or gold
    return [replace(span, label=ANSWER) for span in nearest[:1]], found


def score_answers(pairs: Iterable[tuple[Sequence[str], str]], *, lang: str) -> dict[str, Any]:
    """Average the exact match and the overlap with the closest gold answer. "" stands for no answer."""
    rows = []
    for golds, found in pairs:
        ours = _normalised(found, lang)
        rows.append(max(_overlap(_normalised(gold, lang), ours) for gold in golds or [""]))
    f1, exact, precision, recall = np.mean(rows, axis=0).tolist()
    return {
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "exact": exact,
        "support": len(rows),
        "labels": {},
    }


def _overlap(gold: list[str], found: list[str]) -> tuple[float, float, float, float]:
    shared = (Counter(gold) & Counter(found)).total()
    if not shared:
        return (float(gold == found),) * 4
    return (
        2 * shared / (len(gold) + len(found)),
        float(gold == found),
        shared / len(found),
        shared / len(gold),
    )


def _normalised(text: str, lang: str) -> list[str]:
    """Split into Chinese characters, or English words less the articles, without case or punctuation."""
    bare = "".join(each for each in text.lower() if unicodedata.category(each)[0] not in "PS")
    return (
        list("".join(bare.split()))
        if lang == "zh"
        else [w for w in bare.split() if w not in ("a", "an", "the")]
    )
