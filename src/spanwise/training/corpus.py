"""Examples as one run of units, with the spans that a model can represent."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.runtime.chain import Floats
from spanwise.runtime.decoding import Found, without_overlaps
from spanwise.runtime.recipe import Recipe
from spanwise.text.tokens import Ints, tokenise
from spanwise.text.windows import overlap_for
from spanwise.training.dividing import divided
from spanwise.training.examples import CHANCE, GOLD, LABEL, Example, Lessons
from spanwise.training.settings import amend

STRAY_OVERLAPS = 0.002  # if no more than this share of spans overlap, they are slips, and the data is flat
STRAY_CROSSINGS = 0.01  # if more than this share lie across two blocks, the model reads its texts whole


@dataclass(frozen=True)
class Corpus:
    items: Sequence[str]
    bounds: Ints  # document i is items[bounds[i] : bounds[i + 1]]
    spans: Ints  # (start, stop, label), by start
    chances: Floats  # of each span
    labels: list[str]
    left_out: dict[str, int]
    unknown: NDArray[np.bool_] | None = None  # (documents, labels): where an unmarked span may have the label

    @cached_property
    def starts(self) -> Ints:
        return self.spans[:, 0].copy()

    @cached_property
    def widest(self) -> int:
        return int((self.spans[:, 1] - self.spans[:, 0]).max(initial=0))


def prepare(lessons: Lessons, recipe: Recipe) -> tuple[Corpus, Recipe]:
    """The corpus, and the recipe with its nesting, width and overlap settled from the data."""
    losses = Losses()
    examples, recipe = _in_blocks(lessons.examples, recipe, losses)
    items, bounds, spans, chances = _in_units(examples, recipe, losses)
    sure = spans[chances > 0.5]
    if not len(sure):
        losses.report(0)
        raise SpanwiseError(f"The data has no {recipe.task} to learn from. Give a file with labelled spans.")
    overlapping = int(np.count_nonzero(sure[1:, 0] < np.maximum.accumulate(sure[:-1, 1])))
    recipe = settle(recipe, sure[:, 1] - sure[:, 0], nests=overlapping > STRAY_OVERLAPS * len(sure))
    join = ("" if recipe.by_character else " ").join

    def leave_out(dropped: NDArray[np.bool_], reason: str) -> None:
        for start, stop, _ in spans[kept & dropped & (chances == GOLD)].tolist():
            losses.add(reason, join(items[start:stop]))
        kept[dropped] = False

    # A CRF learns from whole paths, so it takes only the spans that are more likely than not.
    kept = chances > (0.5 if recipe.head.type == "crf" else 0)
    limit, setting = recipe.text.window, "text.window"
    if recipe.head.type == "globalpointer" and recipe.head.max_width:
        limit, setting = recipe.head.max_width, "head.max_width"
    leave_out(spans[:, 1] - spans[:, 0] > limit, f"are longer than {limit} units (raise {setting})")
    if overlapping and not recipe.head.nested:
        leave_out(
            _under_longer(spans, kept & (chances > 0.5), len(items)),
            "overlap a longer span (globalpointer with head.nested=true keeps them)",
        )
    losses.report(int(np.count_nonzero(chances[kept] == GOLD)))
    unknown = _unknown(examples, len(lessons.labels))
    corpus = Corpus(items, bounds, spans[kept], chances[kept], lessons.labels, dict(losses.counts), unknown)
    return corpus, recipe


def _in_blocks(
    examples: Sequence[Example], recipe: Recipe, losses: "Losses"
) -> tuple[Sequence[Example], Recipe]:
    """Divide the examples if the model is to read blocks, and settle in the recipe whether it is."""
    if recipe.task != "entities" or recipe.text.blocks is False:
        return examples, amend(recipe, {"text.blocks": False})
    parts, crossing = divided(examples)
    gold = sum(np.count_nonzero(example.spans[:, CHANCE] == GOLD) for example in examples)
    if recipe.text.blocks is None and len(crossing) > STRAY_CROSSINGS * gold:
        return examples, amend(recipe, {"text.blocks": False})
    for surface in crossing:
        losses.add("lie across two lines or cells (text.blocks=false keeps them)", surface)
    return parts or examples, amend(recipe, {"text.blocks": True})


def _unknown(examples: Sequence[Example], labels: int) -> NDArray[np.bool_] | None:
    if not any(example.unknown for example in examples):
        return None
    return np.array([[label in example.unknown for label in range(labels)] for example in examples])


def _in_units(
    examples: Sequence[Example], recipe: Recipe, losses: "Losses"
) -> tuple[Sequence[str], Ints, Ints, Floats]:
    """The items, each text's bounds, and the distinct spans in order, with their probabilities."""
    # Corpora of Chinese sentences seldom hold any white space, and real text does.
    texts = [example.text + " " * (number % 4 == 3) for number, example in enumerate(examples)]
    items: Sequence[str] = "".join(texts)
    bounds = np.cumsum([0, *map(len, texts)])
    rows = np.concatenate([example.spans for example in examples])
    spans, chances = rows[:, :CHANCE].astype(np.int64), rows[:, CHANCE]
    spans[:, :LABEL] += np.repeat(bounds[:-1], [len(example.spans) for example in examples])[:, None]
    if not recipe.by_character:
        units = [tokenise(text) for text in texts]
        edges = np.concatenate([np.asarray(each.edges) + at for each, at in zip(units, bounds, strict=False)])
        first, last = (edges[:, side].searchsorted(spans[:, side]) for side in (0, 1))
        edges = np.vstack([edges, [-1, -1]])
        fits = (edges[first, 0] == spans[:, 0]) & (edges[last, 1] == spans[:, 1])
        for start, end, _ in spans[~fits & (chances == GOLD)].tolist():
            losses.add("begin or end inside a token", str(items[start:end]))
        spans, chances = np.column_stack([first, last + 1, spans[:, LABEL]])[fits], chances[fits]
        items = [*chain.from_iterable(each.items for each in units)]
        bounds = np.cumsum([0, *(len(each.items) for each in units)])
    order = np.lexsort([-chances, *spans.T[::-1]])
    order = order[np.diff(spans[order], axis=0, prepend=-1).any(axis=1)]
    return items, bounds, spans[order], chances[order]


def _under_longer(spans: Ints, among: NDArray[np.bool_], length: int) -> NDArray[np.bool_]:
    """Which of the spans `among` must give way, when the longest are placed first."""
    numbers = np.flatnonzero(among)
    numbers = numbers[np.argsort(spans[numbers, 0] - spans[numbers, 1], kind="stable")]
    found = map(Found._make, zip(*spans[numbers, :2].T.tolist(), numbers.tolist(), repeat(1)))
    dropped = among.copy()
    dropped[[number for _, _, number, _ in without_overlaps(found, length)]] = False
    return dropped


def settle(recipe: Recipe, widths: Ints, *, nests: bool) -> Recipe:
    head, text = recipe.head, recipe.text
    # Every width costs time at every position, so a few freak spans are given up.
    usual = int(np.quantile(widths, 0.999, method="higher"))
    width = min(head.max_width or min(max(usual, 16), text.window * 3 // 8), text.window)
    may_nest = head.type == "globalpointer" and recipe.task != "words" and not (head.pool or head.repeats)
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
