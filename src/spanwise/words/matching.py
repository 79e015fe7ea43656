"""Finds many words in a text at once. The longest wins, and among equals the leftmost.

Matches are accepted from the longest down. One that overlaps a match at least as long has an end strictly
inside it, so a candidate is valid exactly when both of its ends are still open.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spanwise.text.boundaries import allowed_cuts
from spanwise.text.folding import Codes, to_codes
from spanwise.text.shapes import Cuts

# What is known of an offset. The first two are `allowed_cuts` as they stand; odd states are open.
BARRED, OPEN, INSIDE, EDGE = range(4)

States = NDArray[np.uint8]
_Ints = NDArray[np.int64]

# Below this many characters, NumPy's cost per call outweighs its speed.
_SHORT = 250
_CHUNK = 1 << 15
_CODE_BITS = 21
_SIEVE_BITS = 20
_NO_CHARACTER = 0x110000
_EMPTY = -1
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Matcher:
    """Matches a fixed set of non-empty words. Its tables are built when first needed."""

    def __init__(self, words: Collection[str]) -> None:
        self._words = words

    def __getstate__(self) -> dict[str, object]:
        return {"_words": self._words}  # without the tables

    @property
    def words(self) -> Collection[str]:
        return self._words

    def match(self, text: str, written: str) -> States | None:
        """Give the state of each offset from 0 to `len(text)`, or perhaps `None` if nothing matches.

        `written` is the text before any folding, which tells where a match may begin and end.
        """
        return self._match_short(text, written) if len(text) < _SHORT else self._match_long(text, written)

    def _match_short(self, text: str, written: str) -> States | None:
        if self._initials.isdisjoint(text):
            return None
        words, lengths = self._words, self._lengths
        found = [
            (-length, start)
            for start in range(len(text) - 1)
            for length in lengths.get(text[start : start + 2], ())
            if text[start : start + length] in words and start + length <= len(text)
        ]
        found.sort()
        if not self._singles.isdisjoint(text):
            found += [(-1, start) for start, character in enumerate(text) if character in words]
        if not found:
            return None
        states = bytearray(allowed_cuts(written).data)
        inside = bytes([INSIDE])
        for minus_length, start in found:
            end = start - minus_length
            if states[start] & states[end] & OPEN:
                states[start + 1 : end] = inside * (end - start - 1)
                states[start] = states[end] = EDGE
        return np.frombuffer(states, np.uint8)

    def _match_long(self, text: str, written: str) -> States:
        allowed = allowed_cuts(written)
        codes = np.append(to_codes(text), np.uint32(_NO_CHARACTER))
        found: dict[int, list[_Ints]] = {}
        # In chunks, so that the work arrays stay in the cache.
        for first in range(0, len(text), _CHUNK):
            starts = first + allowed[first : first + _CHUNK].nonzero()[0]
            for length, hits in self._walk(codes, starts):
                found.setdefault(length, []).append(hits)
        states = allowed.view(np.uint8)
        for length in sorted(found, reverse=True):
            starts = np.concatenate(found[length])
            starts = starts.compress(
                (states.take(starts) & states[length:].take(starts) & OPEN).view(np.bool_)
            )
            if length > 1:
                starts = _leftmost(starts, length)
                states[np.arange(1, length)[:, None] + starts] = INSIDE
            states[starts] = states[length:][starts] = EDGE
        return states

    def _walk(self, codes: Codes, starts: _Ints) -> Iterator[tuple[int, _Ints]]:
        """Go down the trie from all `starts` in step, giving each length with the starts of its words."""
        nodes = np.zeros(len(starts), dtype=np.int64)
        for depth, level in enumerate(self._trie):
            nodes = level.find(nodes << _CODE_BITS | codes[depth:].take(starts))
            alive = (nodes != _EMPTY).nonzero()[0]
            if not len(alive):
                return
            starts, nodes = starts.take(alive), nodes.take(alive)
            if len(hits := starts.compress(level.ends_word.take(nodes))):
                yield depth + 1, hits

    @cached_property
    def _initials(self) -> frozenset[str]:
        return frozenset(word[0] for word in self._words)

    @cached_property
    def _singles(self) -> frozenset[str]:
        return frozenset(word for word in self._words if len(word) == 1)

    @cached_property
    def _lengths(self) -> dict[str, tuple[int, ...]]:
        """The lengths of the words that begin with each pair of characters."""
        lengths: dict[str, tuple[int, ...]] = {}
        for word in self._words:
            if len(word) > 1 and len(word) not in (known := lengths.get(word[:2], ())):
                lengths[word[:2]] = (*known, len(word))
        return lengths

    @cached_property
    def _trie(self) -> list["_Level"]:
        codes, positions, ends = _laid_out(self._words)
        nodes = np.zeros_like(positions)
        levels = []
        while len(positions):
            keys = nodes << _CODE_BITS | codes[positions]
            level = _Level.holding(keys)
            nodes, positions = level.find(keys), positions + 1
            done = positions == ends
            level.ends_word[nodes[done]] = True
            positions, nodes, ends = positions[~done], nodes[~done], ends[~done]
            levels.append(level)
        return levels


class Sieve:
    """Picks out the pieces of a text that are among a fixed set of non-empty words."""

    def __init__(self, words: Collection[str]) -> None:
        self._words = words

    def __getstate__(self) -> dict[str, object]:
        return {"_words": self._words}

    def pieces(self, text: str, edges: Cuts) -> list[tuple[int, str]]:
        """The start and text of each such stretch between two neighbouring edges."""
        offsets = edges.nonzero()[0]
        starts, ends = offsets[:-1], offsets[1:]
        if len(text) >= _SHORT:
            likely = self._seen.take(_fingerprints(to_codes(text), starts, ends))
            starts, ends = starts.compress(likely), ends.compress(likely)
        spans = zip(starts.tolist(), ends.tolist(), strict=True)
        return [(start, piece) for start, end in spans if (piece := text[start:end]) in self._words]

    @cached_property
    def _seen(self) -> NDArray[np.bool_]:
        seen = np.zeros(1 << _SIEVE_BITS, dtype=np.bool_)
        seen[_fingerprints(*_laid_out(self._words))] = True
        return seen


def _laid_out(words: Collection[str]) -> tuple[Codes, _Ints, _Ints]:
    """The code points of all the words in a row, and where each word starts and ends."""
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    ends = lengths.cumsum()
    return to_codes("".join(words)), ends - lengths, ends


def _fingerprints(codes: Codes, starts: _Ints, ends: _Ints) -> _Ints:
    mixed: _Ints = codes.take(starts) * 7919 + codes.take(ends - 1) + (ends - starts) * 131
    return mixed & (1 << _SIEVE_BITS) - 1


@dataclass(frozen=True)
class _Level:
    """One depth of a trie: a hash table of (parent, character) keys, in which a node is its key's slot."""

    keys: _Ints
    ends_word: NDArray[np.bool_]
    shift: np.uint64

    @classmethod
    def holding(cls, keys: _Ints) -> "_Level":
        keys = np.sort(keys)
        keys = keys[np.append(True, keys[1:] != keys[:-1])]
        bits = max(12, (4 * len(keys)).bit_length())
        shift = np.uint64(64 - bits)
        homes = _home(keys, shift)
        order = homes.argsort()
        # Linear probing, all at once: each key goes to its home, or just after the key before it.
        ranks = np.arange(len(keys))
        slots = np.maximum.accumulate(homes[order] - ranks) + ranks
        table = np.full(max(1 << bits, slots[-1] + 1) + 1, _EMPTY, dtype=np.int64)
        table[slots] = keys[order]
        return cls(table, np.zeros(len(table), dtype=np.bool_), shift)

    def find(self, keys: _Ints) -> _Ints:
        """The slot of each key, or `_EMPTY`."""
        slots = _home(keys, self.shift)
        held = self.keys.take(slots)
        probing = ((held != keys) & (held != _EMPTY)).nonzero()[0]
        while len(probing):
            slots[probing] += 1
            held[probing] = now = self.keys.take(slots.take(probing))
            probing = probing[(now != keys.take(probing)) & (now != _EMPTY)]
        # An empty slot holds -1, all ones, which the shift spreads over the result.
        return slots | held >> 63


def _home(keys: _Ints, shift: np.uint64) -> _Ints:
    return (keys.view(np.uint64) * _GOLDEN >> shift).view(np.int64)


def _leftmost(starts: _Ints, length: int) -> _Ints:
    """Of ascending matches of one length, those that a pass from the left accepts."""
    keep = np.ones(len(starts), dtype=np.bool_)
    overlapping = np.flatnonzero(np.diff(starts) < length) + 1
    last_index, last_end = -1, 0
    for index, start, previous in zip(
        overlapping.tolist(), starts[overlapping].tolist(), starts[overlapping - 1].tolist(), strict=True
    ):
        if index != last_index + 1:
            last_end = previous + length
        if start < last_end:
            keep[index] = False
        else:
            last_end = start + length
        last_index = index
    return starts[keep]
