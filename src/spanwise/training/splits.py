"""Which documents a run is scored on."""

import random
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

from spanwise.checks import short_report
from spanwise.doc import Doc
from spanwise.errors import SpanwiseWarning
from spanwise.evaluation.gold import annotated, as_docs
from spanwise.runtime.recipe import Recipe
from spanwise.training.progress import say

DEV_SHARE, DEV_MOST = 10, 2000  # one document in ten, and no more than this many


def train_and_dev(docs: list[Doc], dev: Iterable[Doc] | None, recipe: Recipe) -> tuple[list[Doc], list[Doc]]:
    """The labelled documents of each, checked aloud. Without `dev`, a part of `docs` is held out."""
    docs = annotated(docs, recipe.layer, "training")
    dev = None if dev is None else annotated(as_docs(dev, "dev"), recipe.layer, "dev")
    say(*short_report(docs, dev))
    if dev is None:
        docs, dev = _hold_out(docs, recipe.layer, recipe.training.seed)
    if limit := recipe.training.dev_characters:
        whole, dev = len(dev), sample(dev, limit, recipe.training.seed)
        if len(dev) < whole:
            say(f"Only {len(dev):,} of {whole:,} dev texts are scored (training.dev_characters).")
    return docs, dev


def sample(docs: Sequence[Doc], characters: int, seed: int) -> list[Doc]:
    """Documents at random, until they reach that many characters: a slow model cannot afford all of dev."""
    shuffled = random.Random(seed).sample(docs, len(docs))
    return shuffled[: bisect_left([*accumulate(len(doc.text) for doc in shuffled)], characters) + 1]


def _hold_out(docs: list[Doc], task: str, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Both parts keep their order. Copies of a text stay on one side."""
    texts = list(dict.fromkeys(doc.text for doc in docs))
    held = set(random.Random(seed).sample(texts, min(len(texts) // DEV_SHARE, DEV_MOST)))
    parts = [doc for doc in docs if doc.text not in held], [doc for doc in docs if doc.text in held]
    if all(any(getattr(doc, task) for doc in part) for part in parts):
        return parts
    message = "There is too little data to hold out a dev set, so the scores are on the training data."
    warnings.warn(message, SpanwiseWarning, stacklevel=4)
    return docs, docs
