"""Where a few bytes of a model file could ask for a great deal of memory. Each check names what it finds."""

import json
from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import Any

from numpy.typing import NDArray

from spanwise.runtime.recipe import Recipe

MOST_OFFSETS = 8  # each is a column of features, with a table of its own
MOST_TAG_LABELS = 500  # decoding is quadratic in them
MOST_HIDDEN, MOST_CELLS = 1024, 1 << 26  # of a segmenter that folds into tables
MOST_POS_LABELS, MOST_POS_LAYERS = 256, 8  # as in kernel/c/pos.c
MOST_MATCHES = 1 << 14  # of a lattice, in one window
MOST_STEPS, MOST_GROWTH, MOST_TEMPLATE = 16, 256, 4096  # of a tokenizer


def excesses(
    recipe: Recipe, labels: list[str], weights: dict[str, NDArray[Any]], vocabularies: dict[str, Any]
) -> Iterator[str]:
    """Name each limit that the parts of a model go past."""
    if max(len(recipe.embeddings.units.offsets), len(recipe.embeddings.bigrams.offsets)) > MOST_OFFSETS:
        yield f"over {MOST_OFFSETS} offsets for one feature"
    if recipe.head.type in ("crf", "softmax") and len(labels) > MOST_TAG_LABELS:
        yield f"over {MOST_TAG_LABELS} labels on a head of tags"
    if recipe.task == "pos":
        yield from _of_pos(recipe, labels, weights)
    if recipe.tabular:
        yield from _of_tables(weights, vocabularies)
    if recipe.encoder.type == "flat" and vocabularies.get("lattice"):
        yield from _of_lattice(vocabularies["lattice"]["words"], recipe.text.window)
    if recipe.embeddings.transformer.name:
        yield from _of_tokenizer(json.loads(vocabularies["transformer"]["tokenizer"]))


def _of_pos(recipe: Recipe, labels: list[str], weights: dict[str, NDArray[Any]]) -> Iterator[str]:
    if len(labels) > MOST_POS_LABELS:
        yield f"over {MOST_POS_LABELS} parts of speech"
    layers = max(recipe.encoder.layers, sum(name.startswith("layers.") for name in weights) // 2)
    sizes = [recipe.encoder.size, recipe.embeddings.units.size]
    if weights:
        sizes += [len(weights["layers.0.bias"]), weights["table"].shape[1]]
    if layers > MOST_POS_LAYERS or max(sizes) > MOST_HIDDEN:
        yield f"over {MOST_POS_LAYERS} layers, or a size of over {MOST_HIDDEN}"
    if weights and 16 * len(weights["table"]) > MOST_CELLS:
        yield "look-up tables that are too large"


def _of_tables(weights: dict[str, NDArray[Any]], vocabularies: dict[str, Any]) -> Iterator[str]:
    hidden = max(16, len(weights["encoder.layers.0.weight"]), *weights["head.emit.weight"].shape)
    rows = sum(len(weight) for name, weight in weights.items() if name.startswith("embeddings."))
    entries = sum(map(len, vocabularies["units"])) + len(vocabularies.get("bigrams", ""))
    if (
        hidden > MOST_HIDDEN
        or hidden * max(rows, entries + len(vocabularies.get("lexicon", ()))) > MOST_CELLS
    ):
        yield "look-up tables that are too large"


def _of_lattice(words: list[str], window: int) -> Iterator[str]:
    """The words that match at one place are prefixes of each other, and attention is quadratic in them."""
    chain: list[str] = []
    deepest = 0
    for word in sorted(words):
        while chain and not word.startswith(chain[-1]):
            chain.pop()
        chain.append(word)
        deepest = max(deepest, len(chain))
    longest = min(window, max(map(len, words), default=0))
    if window * deepest > MOST_MATCHES or window * longest**2 > MOST_CELLS:
        yield "a word list that can match too often in its text.window"


def _of_tokenizer(tokenizer: dict[str, Any]) -> Iterator[str]:
    """Each step may lengthen what the one before it gave."""
    steps = list(_steps([tokenizer.get(part) for part in ("normalizer", "pre_tokenizer", "post_processor")]))
    kinds = Counter(kind for step in steps for kind in ("precompiled_charsmap", "pair") if kind in step)
    growth = prod(1 + len(step.get("content", step.get("prepend", ""))) for step in steps)
    template = len(json.dumps(tokenizer.get("post_processor")))
    if (
        len(steps) > MOST_STEPS
        or growth > MOST_GROWTH
        or template > MOST_TEMPLATE
        or max(kinds.values(), default=0) > 1
    ):
        yield "a tokenizer that multiplies its text"


def _steps(parts: list[Any]) -> Iterator[dict[str, Any]]:
    for part in filter(None, parts):
        inner = [step for key in ("normalizers", "pretokenizers", "processors") for step in part.get(key, ())]
        yield part
        yield from _steps(inner)
