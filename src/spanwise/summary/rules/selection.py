"""The best subset of a sentence's words: Viterbi over kept or dropped, and the words used so far."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

NEVER = -math.inf
DROPPED, STARTS, STOPS, KEPT = range(4)  # the steps across a gap: 2 * (kept before) + (kept after)
EXACT_BRANCHINGS, MOST_BRANCHINGS = 10, 100

Steps = list[list[float]]  # (words + 1, 4): the score of each step into each word, and out of the last


class Choice(NamedTuple):
    score: float
    mask: int  # bit i is set if word i is kept


class Rule(NamedTuple):
    """If any word of `scope` is kept, so is one of `word`. Both are bit masks."""

    word: int
    scope: int


def best_subset(steps: Steps, sizes: Sequence[int], limit: int | None, wanted: int, barred: int) -> Choice:
    """The best choice of 1 to `limit` words, with all the `wanted` and none of the `barred`."""
    if not limit:
        return _of_any_length(steps, wanted, barred)
    # For a dropped and for a kept last word: the best score and mask by the number of words used.
    paths: tuple[dict[int, tuple[float, int]], ...] = ({0: (0.0, 0)}, {})
    for place, (size, step) in enumerate(zip(sizes, steps, strict=False)):
        bit = 1 << place
        dropped: dict[int, tuple[float, int]] = {}
        kept: dict[int, tuple[float, int]] = {}
        for before, drop, keep in (
            (paths[0], step[DROPPED], step[STARTS]),
            (paths[1], step[STOPS], step[KEPT]),
        ):
            if drop > NEVER and not wanted & bit:
                for used, (score, mask) in before.items():
                    if used not in dropped or score + drop > dropped[used][0]:
                        dropped[used] = score + drop, mask
            if keep > NEVER and not barred & bit:
                for used, (score, mask) in before.items():
                    used += size
                    if used <= limit and (used not in kept or score + keep > kept[used][0]):
                        kept[used] = score + keep, mask | bit
        paths = dropped, kept
    ends = (
        Choice(score + last, mask)
        for ending, last in zip(paths, (steps[-1][DROPPED], steps[-1][STOPS]), strict=True)
        for used, (score, mask) in ending.items()
        if used and last > NEVER
    )
    return max(ends, default=Choice(NEVER, 0))


def _of_any_length(steps: Steps, wanted: int, barred: int) -> Choice:
    """Only three paths matter: with nothing kept yet, with the last word dropped, and with it kept."""
    empty, dropped, kept = 0.0, NEVER, NEVER
    dropped_mask = kept_mask = 0
    for place, (skips, starts, stops, stays) in enumerate(steps):
        bit = 1 << place
        resumed, mask = (dropped, dropped_mask) if dropped > empty else (empty, 0)
        empty, dropped = empty + skips, dropped + skips
        if kept + stops > dropped:
            dropped, dropped_mask = kept + stops, kept_mask
        if kept + stays > resumed + starts:
            kept, kept_mask = kept + stays, kept_mask | bit
        else:
            kept, kept_mask = resumed + starts, mask | bit
        if wanted & bit:
            empty = dropped = NEVER
        if barred & bit:
            kept = NEVER
    return Choice(dropped, dropped_mask) if dropped > NEVER else Choice(NEVER, 0)


def select(steps: Steps, sizes: Sequence[int], limit: int | None, rules: Sequence[Rule]) -> int:
    """Find the mask of a good choice that breaks no rule, or 0 if none is found.

    This is branch and bound. A broken rule is mended in each way: one of its words is kept, or its scope is
    dropped. The best choice so far is mended first, which is exact. A long search goes depth first instead.
    """
    open_choices: list[tuple[Choice, int, int]] = []
    ways, seen = [(0, 0)], set()
    for count in range(MOST_BRANCHINGS):
        found = []
        for wanted, barred in ways:
            if wanted & barred or (wanted, barred) in seen or (limit and _size(wanted, sizes) > limit):
                continue
            seen.add((wanted, barred))
            choice = best_subset(steps, sizes, None, wanted, barred)
            if limit and _size(choice.mask, sizes) > limit:
                choice = best_subset(steps, sizes, limit, wanted, barred)
            if choice.mask:
                found.append((choice, wanted, barred))
        open_choices += sorted(found)
        if not open_choices:
            break
        if count < EXACT_BRANCHINGS:
            open_choices.sort()
        (_, mask), wanted, barred = open_choices.pop()
        word, scope = next((rule for rule in rules if mask & rule[1] and not mask & rule[0]), (0, 0))
        if not scope:
            return mask
        ways = [(_with_needs(wanted | 1 << place, rules), barred) for place in places_of(word & ~barred)]
        if not wanted & scope:
            ways.append((wanted, _with_dependants(barred | scope, rules)))
    return 0


def _with_needs(wanted: int, rules: Sequence[Rule]) -> int:
    """Add each word that the wanted ones cannot do without."""
    before = 0
    while wanted != before:
        before = wanted
        for word, scope in rules:
            if wanted & scope and not word & word - 1:
                wanted |= word
    return wanted


def _with_dependants(barred: int, rules: Sequence[Rule]) -> int:
    """Add each word that cannot do without the barred ones."""
    before = 0
    while barred != before:
        before = barred
        for word, scope in rules:
            if barred & word == word:
                barred |= scope
    return barred


def _size(mask: int, sizes: Sequence[int]) -> int:
    return sum(sizes[place] for place in places_of(mask))


def places_of(mask: int) -> Iterable[int]:
    return (place for place in range(mask.bit_length()) if mask >> place & 1)


def mask_of(part: range) -> int:
    return (1 << part.stop) - (1 << part.start) if part else 0


class Needs:
    """Rules, gathered so that each word has one: the mask of all the words that need it."""

    def __init__(self) -> None:
        self._scopes: dict[int, int] = {}

    def add(self, word: int, needed: int) -> None:
        """Keep the word at the first place only with that at the second."""
        self.any_of(1 << needed, 1 << word)

    def tie(self, one: int, other: int) -> None:
        self.add(one, other)
        self.add(other, one)

    def any_of(self, words: int, scope: int) -> None:
        if words:
            self._scopes[words] = self._scopes.get(words, 0) | scope

    def all_of(self, places: Iterable[int], scope: int) -> None:
        for place in places:
            self.any_of(1 << place, scope)

    def rules(self) -> list[Rule]:
        """Give the rules, widest first: mending one of those settles many others."""
        return sorted(map(Rule._make, self._scopes.items()), key=lambda rule: -rule.scope.bit_count())
