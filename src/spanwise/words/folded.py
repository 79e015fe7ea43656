"""A dictionary that ignores case, width or script."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from spanwise.errors import SpanwiseError
from spanwise.options import ALL
from spanwise.text.folding import Codes, fold, folding_table, to_codes
from spanwise.text.shapes import Cuts
from spanwise.words.dictionary import Dictionary
from spanwise.words.entries import Source, read_entries
from spanwise.words.segmenter import Segmenter

FOLDS = ("case", "width", "script")
_LINE_BREAKS = "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\u2028\u2029"  # and what parts cells


class FoldedDictionary(Dictionary):
    """Matches folded entries in the folded text.

    Where a match may begin and end is told from the text as it was written, since folding turns 15，200 into
    one number. The kernel takes a single text, so this runs on NumPy.
    """

    folds = True

    def __init__(self, source: Source, folds: frozenset[str]) -> None:
        self._folds = folds
        entries = list(read_entries(source))
        keys = {entry.word: self._folded(entry.word) for entry in entries}
        self._fill(entry._replace(word=keys[entry.word]) for entry in entries)
        # Entries that fold alike, such as Apple and apple, each keep the texts that spell them exactly.
        counts = Counter(keys.values())
        self._exact = Dictionary.of_entries(entry for entry in entries if counts[keys[entry.word]] > 1)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and super().__contains__(self._folded(word))

    @property
    def labels(self) -> set[str]:
        return super().labels | self._exact.labels

    def id_of(self, word: str) -> str | None:
        return self._exact.id_of(word) if word in self._exact else super().id_of(self._folded(word))

    def apply(self, text: str, cuts: Cuts) -> None:
        self._apply(self._folded(text), text, cuts)

    def entities(self, text: str) -> list[tuple[int, int, str]]:
        exact = self._exact
        return [
            (start, end, own)
            for start, end, label in self._entities(self._folded(text), text)
            if (own := exact._labels.get(word) if (word := text[start:end]) in exact else label)
        ]

    def _folded(self, text: str) -> str:
        return fold(text, _table(self._folds))


class FoldedCutter:
    """Cuts as a segmenter does, and applies the dictionary afterwards."""

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter

    def cut(self, text: str, *, standard: str | None, dictionary: Dictionary | None = None) -> list[str]:
        return _recut(self._segmenter.cut(text, standard=standard), dictionary)

    def cut_many(
        self, texts: Iterable[str], *, standard: str | None, dictionary: Dictionary | None = None
    ) -> list[list[str]]:
        return [_recut(pieces, dictionary) for pieces in self._segmenter.cut_many(texts, standard=standard)]


def checked_folds(given: object) -> frozenset[str]:
    """Give the names that the `fold` argument of `load` stands for."""
    if given is None or isinstance(given, bool):
        return frozenset(FOLDS if given else ())
    names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    for name in names:
        if name not in (*FOLDS, ALL):
            raise SpanwiseError(f"fold cannot be {name!r}. Choose from {', '.join(FOLDS)}, or all.")
    return frozenset(FOLDS if ALL in names else names)


@cache
def _table(folds: frozenset[str]) -> Codes:
    """Give the folded form of every code point, from the models' tables, which always fold width."""
    table = folding_table(case="case" in folds, digits=False, script="script" in folds).copy()
    if "width" in folds:
        table[to_codes("‘’")] = ord("'")
        kept = to_codes(_LINE_BREAKS)
    else:
        narrowed = folding_table(case=False, digits=False, script=False)
        kept = np.flatnonzero(narrowed != np.arange(len(narrowed))).astype(np.uint32)
    table[kept] = kept
    if "case" in folds:
        table[ord("Ａ") : ord("Ｚ") + 1] = table[ord("ａ") : ord("ｚ") + 1]
        table[ord("ς")] = ord("σ")
    return table


def _recut(pieces: list[str], dictionary: Dictionary | None) -> list[str]:
    if dictionary is None or not pieces:
        return pieces
    text = "".join(pieces)
    cuts = np.zeros(len(text) + 1, np.bool_)
    cuts[list(accumulate(map(len, pieces), initial=0))] = True
    dictionary.apply(text, cuts)
    return [text[start:end] for start, end in pairwise(cuts.nonzero()[0].tolist())]
