"""What a model learns from: texts whose spans each have a probability."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from spanwise.doc import UNNAMED, Doc, Span
from spanwise.runtime.chain import Floats
from spanwise.runtime.decoding import BOTH, DEFAULT_ONLY, WORD_LABELS, Found, without_overlaps
from spanwise.runtime.recipe import Recipe

START, END, LABEL, CHANCE = range(4)
GOLD = 1.0  # a teacher's probabilities stay below this
MOST_REPEATS = 8


class Example(NamedTuple):
    text: str
    spans: Floats  # (spans, 4). float32 holds any offset into a text exactly.
    unknown: tuple[int, ...] = ()  # labels that a span may have although it is not marked


class Lessons(NamedTuple):
    labels: list[str]
    examples: Sequence[Example]
    about: dict[str, Any]  # for the manifest


def lessons_of(docs: Sequence[Doc], recipe: Recipe, known: Sequence[str] = ()) -> Lessons:
    """Gold documents alone. The `known` labels keep their numbers, and any others follow."""
    seen = marked(docs, recipe)
    if recipe.task == "words" and not known:
        known = WORD_LABELS if len(seen) > 1 or recipe.head.type == "gaps" else WORD_LABELS[:1]
    labels = [*known, *sorted(seen - set(known))]
    numbers = {label: number for number, label in enumerate(labels)}
    examples = [
        Example(
            doc.text,
            as_rows([(*trimmed(s), numbers[_label(s, recipe)], GOLD) for s in getattr(doc, recipe.layer)]),
        )
        for doc in docs
    ]
    return Lessons(labels, examples, {"train": fingerprint(docs, recipe.layer)})


def marked(docs: Sequence[Doc], recipe: Recipe) -> set[str]:
    return {_label(span, recipe) for doc in docs for span in getattr(doc, recipe.layer)}


def as_rows(spans: Sequence[tuple[int, int, int, float]]) -> Floats:
    return np.array(spans, np.float32).reshape(-1, 4)


def completed(gold: Example, taught: Floats, unknown: Sequence[int], *, nested: bool) -> Example:
    """Gold, with a teacher's spans of the labels that gold never marks. If flat, gold wins overlaps."""
    taught = taught[np.isin(taught[:, LABEL], unknown)]
    if not nested:
        taken = np.zeros(len(gold.text) + 1, np.int64)
        for start, end in gold.spans[:, :LABEL].astype(np.int64):
            taken[start + 1 : end + 1] = 1
        before = taken.cumsum()[taught[:, :LABEL].astype(np.int64)]
        taught = taught[before[:, START] == before[:, END]]
    return Example(gold.text, np.concatenate([gold.spans, taught]))


def likely(example: Example, labels: Sequence[str], recipe: Recipe) -> Doc:
    """A Doc of the spans that are more likely than not. In a flat model the likelier wins an overlap."""
    rows = sorted((row for row in example.spans.tolist() if row[CHANCE] > 0.5), key=lambda row: -row[CHANCE])
    found = [Found(int(start), int(end), int(label), chance) for start, end, label, chance in rows]
    if not recipe.head.nested:
        gold = [span for span in found if span.score == GOLD]
        found = [*dict.fromkeys(gold + without_overlaps(found, len(example.text)))]
    spans: dict[str, Any] = {recipe.layer: [(start, end, labels[label]) for start, end, label, _ in found]}
    return Doc(example.text, **spans)


def mixed(gold: Sequence[Example], taught: Sequence[Example], *, gold_share: float) -> list[Example]:
    """Both, with gold repeated until it is about that share of the text."""
    wanted = size_of(taught) * gold_share / (1 - gold_share)
    return [*gold] * min(max(round(wanted / max(size_of(gold), 1)), 1), MOST_REPEATS) + [*taught]


def size_of(examples: Sequence[Example]) -> int:
    return sum(len(example.text) for example in examples)


def as_pku(doc: Doc) -> Doc:
    """Dev words may mark both standards, and are scored under one."""
    words: list[tuple[int, int]] = []
    for word in doc.words or ():
        joins = word.label == WORD_LABELS[DEFAULT_ONLY] and words
        words.append((words.pop()[0] if joins else word.start, word.end))
    return doc if len(words) == len(doc.words or ()) else Doc(doc.text, words=words)


def fingerprint(docs: Sequence[Doc], layer: str) -> dict[str, int | str]:
    digest = hashlib.sha256()
    for doc in docs:
        spans = [(span.start, span.end, span.label) for span in getattr(doc, layer)]
        digest.update(json.dumps([doc.text, spans]).encode())
    count = sum(len(getattr(doc, layer)) for doc in docs)
    return {"documents": len(docs), "spans": count, "sha256": digest.hexdigest()}


def trimmed(span: Span) -> tuple[int, int]:
    surface = span.text.strip() or span.text
    start = span.start + span.text.index(surface)
    return start, start + len(surface)


def _label(span: Span, recipe: Recipe) -> str:
    if recipe.task == "words":  # parts of speech are not learned
        return span.label if span.label in WORD_LABELS else WORD_LABELS[BOTH]
    return span.label or UNNAMED
