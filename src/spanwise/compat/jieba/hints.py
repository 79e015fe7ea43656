"""Words with a frequency, which replace the model's pieces only where jieba's rule prefers them.

That rule takes the cut with the greatest product of frequency / TOTAL over its words. Here it is applied only
to the stretches where a hint disagrees with the model, and chooses among the hints, the model's pieces, and
what the hints leave of those pieces.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import inf, log

from ahocorasick_rs import AhoCorasick

from spanwise.compat.jieba.lexicon import LONGEST, TOTAL
from spanwise.text.boundaries import allowed_cuts

Frequency = Callable[[str], float]
Range = tuple[int, int]

_LOG_TOTAL = log(TOTAL)
_HINT_BONUS = 1e-6  # A hint wins a tie, as it does against an unknown piece that is scored by its parts.
_LONGEST_PART = 4 * LONGEST


def score_by_parts(word: str, frequency: Frequency) -> float:
    """Give the log probability of the best cut of `word` into shorter words, or -inf if it cannot be cut."""
    offsets = allowed_cuts(word).nonzero()[0].tolist()
    best = [0.0]
    for index, end in enumerate(offsets[1:], 1):
        best.append(-inf)
        for before in range(max(0, index - _LONGEST_PART), index):
            part = word[offsets[before] : end]
            # As in jieba, an unknown character counts as seen once.
            if part != word and (count := frequency(part) or before == index - 1):
                best[index] = max(best[index], best[before] + log(count) - _LOG_TOTAL)
    return best[-1]


class Hints:
    """`frequency` covers the hints and all other words. A piece in `whole` is never cut into."""

    def __init__(self, words: Iterable[str], frequency: Frequency, whole: Container[str]) -> None:
        self._matcher = AhoCorasick([_encodable(word) for word in words if len(word) > 1])
        self._frequency, self._whole = frequency, whole
        self._score = lru_cache(1 << 16)(self._log_probability)

    def apply(self, text: str, pieces: list[str]) -> list[str]:
        """Give the model's `pieces` of `text`, with the hints that win in their place."""
        try:
            found = self._matcher.find_matches_as_indexes(text, overlapping=True)
        except UnicodeEncodeError:
            found = self._matcher.find_matches_as_indexes(_encodable(text), overlapping=True)
        if not found:
            return pieces
        edges = list(accumulate(map(len, pieces), initial=0))
        agreed = set(pairwise(edges))
        rivals = sorted((start, end) for _, start, end in found if (start, end) not in agreed)
        if not rivals:
            return pieces
        allowed = allowed_cuts(text).tolist()
        for at in [at for at, piece in enumerate(pieces) if piece in self._whole] if self._whole else ():
            allowed[edges[at] + 1 : edges[at + 1]] = [False] * (len(pieces[at]) - 1)
        result, done = [], 0
        for first, last, hints in _stretches([(a, b) for a, b in rivals if allowed[a] and allowed[b]], edges):
            result += pieces[done:first]
            result += self._best_cut(text, edges[first : last + 1], hints)
            done = last
        return result + pieces[done:]

    def _best_cut(self, text: str, edges: list[int], hints: list[Range]) -> list[str]:
        """Run Viterbi over one stretch, in which the model cut at `edges`."""
        hint_ends: dict[int, list[int]] = {}
        for start, end in hints:
            hint_ends.setdefault(start, []).append(end)
        starts = list(hint_ends)
        # A state is an offset, and whether a hint must begin there because a piece was cut short for it.
        State = tuple[int, bool]
        best: dict[State, tuple[float, State]] = {(edges[0], False): (0.0, (edges[0], False))}

        def step(origin: State, target: State, bonus: float) -> None:
            score = best[origin][0] + self._score(text[origin[0] : target[0]]) + bonus
            if target not in best or score > best[target][0]:
                best[target] = score, origin

        for at in sorted({*edges, *starts, *(end for _, end in hints)})[:-1]:
            for state in ((at, False), (at, True)):
                for end in hint_ends.get(at, ()) if state in best else ():
                    step(state, (end, False), _HINT_BONUS)
            if (at, False) in best:
                edge = edges[bisect_right(edges, at)]
                step((at, False), (edge, False), 0)
                for start in starts[bisect_right(starts, at) : bisect_left(starts, edge)][:_LONGEST_PART]:
                    step((at, False), (start, True), 0)
        words, state = [], (edges[-1], False)
        while state[0] > edges[0]:
            origin = best[state][1]
            words.append(text[origin[0] : state[0]])
            state = origin
        return words[::-1]

    def _log_probability(self, word: str) -> float:
        if count := self._frequency(word):
            return log(count) - _LOG_TOTAL
        score = score_by_parts(word, self._frequency)
        return -_LOG_TOTAL if score == -inf else score


def _stretches(hints: Sequence[Range], edges: list[int]) -> Iterator[tuple[int, int, list[Range]]]:
    """Group sorted hints that share a piece. Give each group's first and last index in `edges` with it."""
    first = last = 0
    group: list[Range] = []
    for start, end in hints:
        if start >= edges[last]:
            if group:
                yield first, last, group
            first, group = bisect_right(edges, start) - 1, []
        last = max(last, bisect_left(edges, end))
        group.append((start, end))
    if group:
        yield first, last, group


def _encodable(text: str) -> str:
    """Replace each lone surrogate, which the automaton refuses, by one character."""
    return text.encode(errors="replace").decode()
