"""Text on which a model rehearses what it knew, while it learns from new data.

A few hundred sentences are too few to hold a model in place, and its own training text is not at hand. So it
labels a bundled sample of everyday text, and text made up from its own vocabulary.
"""

import json
import lzma
import random
from collections.abc import Collection, Sequence
from itertools import cycle
from pathlib import Path

import numpy as np

from spanwise.training.cache import Cache
from spanwise.training.examples import LABEL, Example, size_of
from spanwise.training.variants import babble, taken

SAMPLES = Path(__file__).with_name("samples")  # made by `python -m benchmarks.bundled.rehearsal`
REAL_SHARE = 0.6  # of the text, as far as the sample reaches


def rehearsal(
    cache: Cache, characters: int, labels: Sequence[str], kept: Collection[str], seed: int
) -> list[Example]:
    """Make examples of about that many characters, with the teacher's spans of the `kept` labels."""
    model, recipe = cache.teacher.model, cache.teacher.recipe
    unknown = tuple(number for number, label in enumerate(labels) if label not in kept)
    real: list[Example] = []
    # Real text holds the new labels too, unmarked. Only a GlobalPointer can leave a label out of its loss.
    if recipe.head.type == "globalpointer":
        texts = everyday_sample(recipe.lang)
        random.Random(seed).shuffle(texts)
        wanted = min(int(REAL_SHARE * characters), sum(map(len, texts)))
        real = [each._replace(unknown=unknown) for each in cache.examples(taken(cycle(texts), wanted))]
    made_up = cache.examples(taken(babble(model, seed), characters - size_of(real)))
    return [
        each._replace(spans=each.spans[~np.isin(each.spans[:, LABEL], unknown)]) for each in real + made_up
    ]


def everyday_sample(lang: str) -> list[str]:
    return list(json.loads(lzma.decompress((SAMPLES / f"{lang}.json.xz").read_bytes())))
