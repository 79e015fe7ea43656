"""A hash table of character n-grams that is probed for a whole text at once.

An n-gram has one slot, and a collision loses the earlier entry. Training and prediction lose the same ones,
so stored models depend on every constant here.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from spanwise.text.folding import to_codes

LENGTHS = (2, 3, 4)
REACH = 4  # no feature of a character looks further away than this
MOST_BIGRAMS = 1 << 20  # with more values, a stranger in a slot would too often pass for one

# A hash is the sum of the code points times one row of these. Its top bits are the slot.
_FACTORS = np.array(
    [
        [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0, 0],
        [0xD6E8FEB86659FD93, 0xA0761D6478BD642F, 0xE7037ED1A0B428DB, 0],
        [0x8EBC6AF09C88C6E3, 0x589965CC75374CC3, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB],
    ],
    np.uint64,
)

Entry = tuple[int, str, int]  # a length, n-grams of that length run together, and their value


class NgramTable:
    """A slot holds the value XOR the hash's low half. Any other n-gram reads a huge, random number there."""

    def __init__(self, bits: int) -> None:
        self.bits, self.slots = bits, np.zeros(1 << bits, np.uint32)
        self._shift = np.array(64 - bits, np.uint64)

    def add(self, entries: Iterable[Entry]) -> None:
        for length, run, value in entries:
            if run:
                self._put(_hashes(length, run), value)

    def add_pairs(self, run: str, values: NDArray[np.uint32]) -> None:
        """Add bigrams that are run together, each with a value of its own."""
        self._put(_hashes(2, run), values)

    def values_among(self, entries: Iterable[Entry], pairs: str) -> NDArray[np.uint32]:
        """Give the value that each of a run of bigrams has among `entries` alone. It empties the table."""
        self.add(entries)
        hashes = _hashes(2, pairs)
        values: NDArray[np.uint32] = self.slots.take(self._slots_of(hashes)) ^ hashes.astype(np.uint32)
        self.slots.fill(0)
        return values

    def _put(self, hashes: NDArray[np.uint64], values: NDArray[np.uint32] | int) -> None:
        self.slots[self._slots_of(hashes)] = hashes.astype(np.uint32) ^ values

    def _slots_of(self, hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
        return (hashes >> self._shift).view(np.int64)

    def probe(self, folded: NDArray[np.int64]) -> NDArray[np.uint32]:
        """(lengths, characters - 3): the value of the n-gram of each length that begins at each place."""
        windows = np.ndarray((4, len(folded) - 3), np.uint64, folded, 0, (8, 8))
        hashes = _FACTORS @ windows
        values: NDArray[np.uint32] = self.slots.take(self._slots_of(hashes))
        values ^= hashes.astype(np.uint32)
        return values


def _hashes(length: int, run: str) -> NDArray[np.uint64]:
    hashes: NDArray[np.uint64] = to_codes(run).reshape(-1, length).dot(_FACTORS[length - 2, :length])
    return hashes


def words_of(runs: Sequence[str]) -> Iterator[str]:
    """The words of one class of a lexicon, which stores those of each length run together."""
    for length, run in zip(LENGTHS, runs, strict=True):
        yield from (run[start : start + length] for start in range(0, len(run), length))
