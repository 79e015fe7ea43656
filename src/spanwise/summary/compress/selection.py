"""The best subset of a sentence's words: Viterbi over kept or dropped, and the words used so far."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

NEVER = -math.inf
DROPPED, STARTS, STOPS, KEPT = range(4)  # the steps across a gap: 2 * (kept before) + (kept after)

Steps = list[list[float]]  # (words + 1, 4): the score of each step into each word, and out of the last


class Choice(NamedTuple):
    score: float
    mask: int  # bit i is set if word i is kept


class Rule(NamedTuple):
    """If any word of `scope` is kept, so is `word`. Both are bit masks."""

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
    """The mask of a good choice that breaks no rule, or 0 if there is none.

    A broken rule is mended for good in the better of two ways: its word is kept, or its scope is dropped.
    """
    wanted = barred = 0
    choice = best_subset(steps, sizes, None, wanted, barred)
    if limit and sum(sizes[place] for place in places_of(choice.mask)) > limit:
        choice = best_subset(steps, sizes, limit, wanted, barred)
    while broken := [rule for rule in rules if choice.mask & rule.scope and not choice.mask & rule.word]:
        word, scope = broken[0]
        # A word that is wanted now may bring others with it, and they might not fit: dropping is the way out.
        ways = ((wanted | word, barred), (wanted & ~scope, barred | scope))
        choice, (wanted, barred) = max((best_subset(steps, sizes, limit, *way), way) for way in ways)
    return choice.mask


def places_of(mask: int) -> Iterable[int]:
    return (place for place in range(mask.bit_length()) if mask >> place & 1)
