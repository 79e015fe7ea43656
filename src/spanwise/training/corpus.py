"""Gold documents as one run of units, with the spans that a model can represent."""

import hashlib
import json
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from spanwise.doc import Doc, Span
from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.runtime.decoding import BOTH, WORD_LABELS, Found, without_overlaps
from spanwise.runtime.recipe import Recipe
from spanwise.scoring import UNNAMED
from spanwise.text.tokens import Ints, Units, tokenise
from spanwise.text.windows import overlap_for
from spanwise.training.settings import amend

STRAY_OVERLAPS = (
    0.002  # if no more than this share of the spans overlap, they are slips, and the data is flat
)


@dataclass(frozen=True)
class Corpus:
    items: Sequence[str]
    bounds: Ints  # document i is items[bounds[i] : bounds[i + 1]]
    spans: Ints  # (start, stop, label), by start
    labels: list[str]
    left_out: dict[str, int]

    @cached_property
    def starts(self) -> Ints:
        return self.spans[:, 0].copy()

    @cached_property
    def widest(self) -> int:
        return int((self.spans[:, 1] - self.spans[:, 0]).max(initial=0))


def prepare(docs: Sequence[Doc], recipe: Recipe, labels: list[str] | None = None) -> tuple[Corpus, Recipe]:
    """The corpus, and the recipe with its nesting, width and overlap settled from the data."""
    # Corpora of Chinese sentences seldom hold any white space, and real text does.
    texts = [doc.text + " " * (number % 4 == 3) for number, doc in enumerate(docs)]
    units = [Units(text) if recipe.by_character else tokenise(text) for text in texts]
    bounds = np.cumsum([0, *(len(each.items) for each in units)])
    items = "".join(texts) if recipe.by_character else [*chain.from_iterable(each.items for each in units)]

    losses = Losses()
    found: dict[tuple[int, int, str], None] = {}
    for doc, each, shift in zip(docs, units, bounds.tolist(), strict=False):
        for span in getattr(doc, recipe.task):
            if place := each.locate(*trimmed(span)):
                found[shift + place[0], shift + place[1], _label(span, recipe)] = None
            else:
                losses.add("begin or end inside a token", span.text)
    if not found:
        losses.report(0)
        raise SpanwiseError(f"The data has no {recipe.task} to learn from. Give a file with labelled spans.")
    seen = {label for _, _, label in found}
    if recipe.task == "words":
        labels = labels or list(
            WORD_LABELS if len(seen) > 1 or recipe.head.type == "gaps" else WORD_LABELS[:1]
        )
    labels = labels or sorted(seen)
    if new := sorted(seen - set(labels)):
        raise SpanwiseError(f"The base model has no label {', '.join(new)}. Train without a base.")
    numbers = {label: number for number, label in enumerate(labels)}
    spans = np.array(sorted((start, stop, numbers[label]) for start, stop, label in found))

    overlapping = int(np.count_nonzero(spans[1:, 0] < np.maximum.accumulate(spans[:-1, 1])))
    recipe = settle(recipe, spans[:, 1] - spans[:, 0], nests=overlapping > STRAY_OVERLAPS * len(spans))
    limit, setting = recipe.text.window, "text.window"
    if recipe.head.type == "globalpointer" and recipe.head.max_width:
        limit, setting = recipe.head.max_width, "head.max_width"
    fits = spans[:, 1] - spans[:, 0] <= limit
    join = ("" if recipe.by_character else " ").join
    for start, stop, _ in spans[~fits].tolist():
        losses.add(f"are longer than {limit} units (raise {setting})", join(items[start:stop]))
    spans = spans[fits]
    if overlapping and not recipe.head.nested:
        longest_first = sorted(
            (Found(start, stop, label, 1) for start, stop, label in spans.tolist()),
            key=lambda s: s.start - s.end,
        )
        kept = without_overlaps(longest_first, len(items))
        for start, stop, _, _ in sorted(set(longest_first) - set(kept)):
            losses.add(
                "overlap a longer span (globalpointer with head.nested=true keeps them)",
                join(items[start:stop]),
            )
        spans = np.array(sorted(kept), np.int64)[:, :3]
    losses.report(len(spans))
    return Corpus(items, bounds, spans, labels, dict(losses.counts)), recipe


def fingerprint(docs: Sequence[Doc], task: str) -> dict[str, int | str]:
    digest = hashlib.sha256()
    for doc in docs:
        spans = [(span.start, span.end, span.label) for span in getattr(doc, task)]
        digest.update(json.dumps([doc.text, spans]).encode())
    count = sum(len(getattr(doc, task)) for doc in docs)
    return {"documents": len(docs), "spans": count, "sha256": digest.hexdigest()}


def trimmed(span: Span) -> tuple[int, int]:
    surface = span.text.strip() or span.text
    start = span.start + span.text.index(surface)
    return start, start + len(surface)


def _label(span: Span, recipe: Recipe) -> str:
    if recipe.task == "words":  # parts of speech are not learned
        return span.label if span.label in WORD_LABELS else WORD_LABELS[BOTH]
    return span.label or UNNAMED


def settle(recipe: Recipe, widths: Ints, *, nests: bool) -> Recipe:
    head, text = recipe.head, recipe.text
    # Every width costs time at every position, so a few freak spans are given up.
    usual = int(np.quantile(widths, 0.999, method="higher"))
    width = min(head.max_width or min(max(usual, 16), text.window * 3 // 8), text.window)
    may_nest = head.type == "globalpointer" and recipe.task != "words"
    settled = {
        "head.nested": nests and may_nest if head.nested is None else head.nested,
        "head.max_width": width,
        "text.overlap": min(max(overlap_for(width), 32), text.window // 2)
        if text.overlap is None
        else text.overlap,
    }
    return amend(recipe, settled)


class Losses:
    """Gold spans that the model cannot represent, by reason."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def add(self, reason: str, surface: str) -> None:
        self.counts[reason] += 1
        self._examples.setdefault(reason, surface)

    def report(self, kept: int) -> None:
        total = kept + self.counts.total()
        for reason, count in self.counts.items():
            message = f"{count:,} of {total:,} gold spans are left out of training, as they {reason}"
            warnings.warn(
                f"{message}; the first is {self._examples[reason][:60]!r}.", SpanwiseWarning, stacklevel=4
            )
