"""What a tagger of parts of speech learns from: its vocabulary of features, and its batches."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from spanwise.runtime.recipe import Recipe
from spanwise.spans import Word
from spanwise.tags.features import ABSENT, CLASS, COLUMNS, SHAPE, WORD, keys_of, rows_for, whole_keys
from spanwise.tags.tagger import label_of
from spanwise.text.tokens import Ints
from spanwise.training.batches import CASES, Batch
from spanwise.training.vectors import read_vectors
from spanwise.training.vocabulary import word_classes

ROW = 128  # places in a row of a batch
GAP = -1  # a place with no word
LONGEST_LISTED = 32

Keys = NDArray[np.uint32]


def index_of(keys: Keys, rows: Ints) -> Keys:
    """Sort (key, row) by key. Of two equal keys the first stays."""
    distinct, first = np.unique(keys, return_index=True)
    return np.stack([distinct, rows[first]], axis=1).astype(np.uint32)


class PosBatcher:
    """A form is a distinct word. `index` leads from a key to its row, and `vector_index` to its vector."""

    def __init__(self, passages: Sequence[Sequence[Word]], recipe: Recipe) -> None:
        self.recipe, words = recipe, list(chain.from_iterable(passages))
        self._lengths = np.array([len(passage) for passage in passages])
        labels = [label_of((word.pos, word.tag)) for word in words]
        self.labels = sorted(set(labels) - {""})
        numbers = {label: number for number, label in enumerate(self.labels)}
        self._gold = np.array([numbers.get(label, GAP) for label in labels])

        forms: dict[str, int] = {}
        written = np.array([forms.setdefault(word.text, len(forms)) for word in words])
        as_written = list(forms)
        recased = [
            np.array([forms.setdefault(case(form), len(forms)) for form in as_written])[written]
            for case in (CASES if recipe.training.recase else ())
        ]
        self._forms = np.concatenate([written, *recased])  # the corpus, and then a copy in each case
        keys = np.array([keys_of(form) for form in forms], np.uint32)
        counts = self._count(keys, written, len(as_written))
        self._rows = rows_for(keys, self.index)
        self._read_vectors(as_written)
        self._vector_rows = rows_for(keys[:, WORD], self.vector_index)

        settings = recipe.embeddings
        self._dropout = np.full((len(forms), COLUMNS), settings.affixes.dropout, np.float32)
        self._dropout[:, WORD] = np.maximum(settings.singletons / counts, settings.units.dropout)
        self._dropout[:, CLASS], self._dropout[:, SHAPE] = settings.lexicon.dropout, settings.shapes.dropout
        self._vector_dropout = settings.lexicon.dropout / np.sqrt(counts)

    def _count(self, keys: Keys, written: Ints, distinct: int) -> Ints:
        """Give a row to each feature that is frequent enough. Return how often each form's word occurs."""
        settings = self.recipe.embeddings
        words, of_form = np.unique(keys[:, WORD], return_inverse=True)
        counts = np.bincount(of_form[written], minlength=len(words))
        # An affix counts once for each form, as one of a single frequent word tells nothing of other words.
        affixes, spread = np.unique(keys[:distinct, SHAPE + 1 :], return_counts=True)
        own = np.concatenate(
            [
                words[counts >= settings.units.min_count],
                np.unique(keys[:, SHAPE]),
                affixes[(spread >= settings.affixes.min_count) & (affixes != ABSENT)],
            ]
        )
        listed: dict[str, str] = {}
        if settings.lexicon.path or self.recipe.lang == "zh":
            listed = word_classes(settings.lexicon.path, self.recipe, range(1, LONGEST_LISTED))
        classes, of_word = np.unique(np.array(list(listed.values()), str), return_inverse=True)
        rows = 1 + np.concatenate([np.arange(len(own)), len(own) + of_word])
        self.index = index_of(np.concatenate([own, whole_keys(CLASS, list(listed))]), rows)
        self.row_count = 1 + len(own) + len(classes)
        return counts[of_form].clip(min=1)

    def _read_vectors(self, forms: Sequence[str]) -> None:
        path = self.recipe.embeddings.vectors
        vectors = read_vectors(path, self.recipe, forms) if path else {"": np.zeros(1, np.float32)}
        self.vectors = np.stack([0 * next(iter(vectors.values())), *vectors.values()])
        self.vectors /= max(self.vectors.std(), 1e-6)
        self.vector_index = index_of(whole_keys(WORD, list(vectors)), np.arange(1, len(self.vectors)))

    def plan(self, epoch: int) -> list[Ints]:
        """Lay the passages out in random order, some with no gap between. Give each batch's places."""
        settings, total = self.recipe.training, len(self._gold)
        random = np.random.default_rng([settings.seed, epoch])
        order = random.permutation(len(self._lengths))
        lengths, starts = self._lengths[order], (self._lengths.cumsum() - self._lengths)[order]
        copies = random.integers(1, len(CASES) + 1, len(order)) * (
            random.random(len(order)) < settings.recase
        )
        ends = lengths.cumsum()
        places = np.arange(total) + np.repeat(starts + copies * total - (ends - lengths), lengths)
        places = np.insert(places, ends[random.random(len(ends)) >= settings.join], GAP)
        rows = np.pad(places, (0, -len(places) % ROW), constant_values=GAP).reshape(-1, ROW)
        # Small data gets small batches, so that an epoch is still several steps.
        size = max(min(settings.batch_units, total // 16) // ROW, 1)
        return np.array_split(random.permutation(rows), max(len(rows) // size, 1))

    def batch(self, places: Ints, step: int) -> Batch:
        """Make some features unknown, so that the network learns to do without them."""
        random = np.random.default_rng([self.recipe.training.seed, step, 1])
        forms, is_word = self._forms[places], places != GAP
        ids = self._rows[forms] * (random.random((*forms.shape, COLUMNS), np.float32) >= self._dropout[forms])
        vectors = self._vector_rows[forms] * (random.random(forms.shape) >= self._vector_dropout[forms])
        used = np.zeros(self.row_count, np.bool_)
        used[ids] = True
        rows, numbers = np.flatnonzero(used), np.empty(self.row_count, np.int64)
        numbers[rows] = np.arange(len(rows))
        inputs = {"rows": rows, "ids": numbers[ids], "vectors": vectors, "is_word": is_word.astype(np.int64)}
        gold = self._gold[places % len(self._gold)]
        row, place = np.nonzero(is_word & (gold != GAP))
        spans = np.column_stack([row, place, place + 1, gold[row, place]])
        return Batch(inputs | {"lengths": is_word.sum(axis=1)}, spans, np.ones(len(spans), np.float32), None)
