"""Where a text's sentences end, which is as far as a tense or an earlier date reaches."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

from spanwise.text.sentences import split_sentences

_SEMICOLON = re.compile("[;；]")


class Sentences:
    """A text, which is split only if a phrase needs it. Each side of a semicolon counts as a sentence."""

    __slots__ = ("_split", "_starts", "text")

    def __init__(self, text: str, split: Callable[[], list[tuple[int, int]]] | None = None) -> None:
        self.text, self._split = text, split or partial(split_sentences, text)
        self._starts: list[int] | None = None

    def around(self, start: int, end: int) -> tuple[int, int]:
        """Give the start of the sentence in which a phrase starts, and the end of that in which it ends."""
        if (starts := self._starts) is None:
            clauses = (mark.end() for mark in _SEMICOLON.finditer(self.text))
            sentences = (first for first, _ in self._split()[1:])
            starts = self._starts = sorted([0, *sentences, *clauses, len(self.text)])
        return starts[bisect_right(starts, start) - 1], starts[bisect_left(starts, end)]

    def are_apart(self, end: int, start: int) -> bool:
        """Tell whether a sentence begins between the end of one phrase and the start of a later one."""
        return self.around(start, start)[0] >= end
