"""The features of a word, each as a 32-bit key. Stored models depend on every constant here.

The kernel finds the same keys in `kernel/c/pos.c`.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spanwise.runtime.character_features import character_kinds
from spanwise.text.folding import folding_table, short_folding_table, to_codes

# The columns: the folded word; the same, for its class in a word list; its shape; then its two ends.
WORD, CLASS, SHAPE, AFFIXES = range(4)
PREFIXES, SUFFIXES = 3, 4
COLUMNS = AFFIXES + PREFIXES + SUFFIXES
ABSENT = 0  # the key of an affix that is as long as the word. Every other key is odd.
_LONGEST_RUN = 4  # of one kind of character, in a shape


def tables() -> dict[str, NDArray[np.integer]]:
    """Give the tables of code points that the keys are made with."""
    return {"folding": short_folding_table(case=True, digits=True, script=True), "kinds": character_kinds()}


def key_of(column: int, values: Iterable[Any]) -> Any:
    """Hash whole numbers. Arrays of uint64 give a key for each of their places."""
    key = column + 1
    for value in values:
        key = ((key * 0x9E3779B1) ^ value) * 0x85EBCA6B & 0xFFFFFFFF
        key ^= key >> 15
    return key | 1


def _folded_codes(word: str) -> list[int]:
    folding = tables()["folding"]
    return [folding.item(code) if code < len(folding) else code for code in map(ord, word)]


def whole_keys(column: int, words: Sequence[str]) -> NDArray[np.uint32]:
    """Give the keys of many words in the column WORD or CLASS. It hashes all those of one length at once."""
    codes = (
        folding_table(case=True, digits=True, script=True).take(to_codes("".join(words))).astype(np.uint64)
    )
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    starts, keys = lengths.cumsum() - lengths, np.empty(len(words), np.uint32)
    for length in np.unique(lengths).tolist():
        alike = lengths == length
        keys[alike] = key_of(column, codes[starts[alike] + np.arange(length)[:, None]])
    return keys


def keys_of(word: str) -> list[int]:
    """Give a word's key in each column. A word of one character is its own prefix and suffix."""
    codes, longest = _folded_codes(word), max(len(word) - 1, min(len(word), 1))
    kinds = character_kinds().take(to_codes(word), mode="clip").tolist()
    shape = (kind for _, run in groupby(kinds) for kind in islice(run, _LONGEST_RUN))
    keys = [key_of(WORD, codes), key_of(CLASS, codes), key_of(SHAPE, shape)]
    for side, most in ((codes, PREFIXES), (codes[::-1], SUFFIXES)):
        for length in range(1, most + 1):
            keys.append(key_of(len(keys), side[:length]) if length <= longest else ABSENT)
    return keys


def rows_for(
    keys: Sequence[Sequence[int]] | NDArray[np.uint32], index: NDArray[np.uint32]
) -> NDArray[np.int64]:
    """Look keys up in an index of (key, row), sorted by key. One that is not there gets row 0."""
    wanted = np.asarray(keys, np.uint32)
    found = index.take(index[:, 0].searchsorted(wanted), axis=0, mode="clip")
    return np.where((found[..., 0] == wanted) & (wanted != ABSENT), found[..., 1], 0).astype(np.int64)
