"""More text for a teacher to label, where there is little: variants of real text, or a model's own babble."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle

import numpy as np

from spanwise.runtime.modelfile import ModelFile
from spanwise.text.tokens import Units, tokenise
from spanwise.training.examples import CHANCE, Example

MASK = "□"
SWAPPED, MASKED = 0.7, 0.06  # of mentions; of the other units
SURE = 0.8


def variants(examples: Sequence[Example], *, by_character: bool, swaps: bool, seed: int) -> Iterator[str]:
    """Without end: the texts again, with mentions swapped for others of their label and some units masked."""
    chance, split = random.Random(seed), Units if by_character else tokenise
    mentions = [_mentions(example) if swaps else [] for example in examples]
    pools: dict[int, dict[str, None]] = defaultdict(dict)
    for example, spans in zip(examples, mentions, strict=True):
        for start, end, label in spans:
            pools[label][example.text[start:end]] = None
    others = {label: list(pool) for label, pool in pools.items()}

    def masked(text: str) -> str:
        units, parts, done = split(text), [], 0
        for number in range(len(units.items)):
            if chance.random() < MASKED:
                start, end = units.offsets(number, number + 1)
                parts.append(text[done:start] + MASK)
                done = end
        return "".join(parts) + text[done:]

    for (text, *_), spans in cycle(zip(examples, mentions, strict=True)):
        parts, done = [], 0
        for start, end, label in spans:
            mention = chance.choice(others[label]) if chance.random() < SWAPPED else text[start:end]
            parts.append(masked(text[done:start]) + mention)
            done = end
        yield "".join(parts) + masked(text[done:])


def babble(model: ModelFile, seed: int) -> Iterator[str]:
    """Without end: sentences of a model's own units, each about as frequent as it was in its training.

    Vocabularies are stored most frequent first. Characters follow each other as the model's bigrams do.
    """
    chance, units = random.Random(seed), model.vocabularies["units"]
    following: dict[str, tuple[list[str], list[float]]] = defaultdict(lambda: ([], []))
    bigrams = model.vocabularies.get("bigrams", "")
    for rank, (first, second) in enumerate(zip(bigrams[::2], bigrams[1::2], strict=True)):
        seconds, totals = following[first]
        seconds.append(second)
        totals.append((totals[-1] if totals else 0) + 1 / (rank + 100))
    anything = units, [*accumulate(1 / (rank + 3) for rank in range(len(units)))]
    while True:
        sentence = [""]
        for _ in range(chance.randint(8, 48)):
            choices, totals = following.get(sentence[-1], anything)
            sentence += chance.choices(choices, cum_weights=totals)
        if model.manifest.recipe.by_character:
            yield "".join(sentence)
        else:  # a model that folds case stores no capitals
            yield " ".join(unit.title() if chance.random() < 0.15 else unit for unit in sentence[1:])


def taken(texts: Iterator[str], characters: int) -> list[str]:
    """The distinct texts among the first that reach this many characters."""
    kept: dict[str, None] = {}
    while characters > 0:
        text = next(texts)
        kept[text], characters = None, characters - max(len(text), 1)
    return list(kept)


def _mentions(example: Example) -> list[tuple[int, int, int]]:
    """The outermost of the spans that are nearly certain, in order."""
    rows = example.spans[example.spans[:, CHANCE] > SURE, :CHANCE].astype(np.int64).tolist()
    spans: list[tuple[int, int, int]] = []
    for start, end, label in sorted(rows, key=lambda row: (row[0], -row[1])):
        if not spans or spans[-1][1] <= start:
            spans.append((start, end, label))
    return spans
