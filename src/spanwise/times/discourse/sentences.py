"""Where a text's sentences end, which is as far as a tense or an earlier date reaches."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from spanwise.text.sentences import split_sentences

_SEMICOLON = re.compile("[;；]")
_BLANK_LINE = re.compile(r"\n\r?\n")


class Sentences:
    """A text, in which each side of a semicolon counts as a sentence.

    Few phrases depend on their sentence, so a paragraph is split only when one does. `split` gives the whole
    text's sentences, for a caller that needs them anyway.
    """

    __slots__ = ("_edges", "_paragraphs", "_split", "text")

    def __init__(self, text: str, split: Callable[[], list[tuple[int, int]]] | None = None) -> None:
        self.text, self._split = text, split
        self._paragraphs: list[int] = []
        self._edges: dict[int, list[int]] = {}  # by the start of a paragraph

    def around(self, start: int, end: int) -> tuple[int, int]:
        """Give the start of the sentence in which a phrase starts, and the end of that in which it ends."""
        before, after = self._edges_at(start), self._edges_at(end - 1)
        return before[bisect_right(before, start) - 1], after[bisect_left(after, end)]

    def are_apart(self, end: int, start: int) -> bool:
        """Tell whether a sentence begins between the end of one phrase and the start of a later one."""
        return self.around(start, start + 1)[0] >= end

    def _edges_at(self, offset: int) -> list[int]:
        """Give the starts of the sentences in the paragraph at an offset, and then its end."""
        text = self.text
        if not self._paragraphs:
            self._paragraphs = [0, *(blank.end() for blank in _BLANK_LINE.finditer(text)), len(text)]
        number = bisect_right(self._paragraphs, offset)
        start, end = self._paragraphs[number - 1 : number + 1]
        if start not in self._edges:
            whole = self._split if end - start == len(text) else None
            sentences = whole() if whole else split_sentences(text[start:end])
            clauses = (mark.end() for mark in _SEMICOLON.finditer(text, start, end))
            self._edges[start] = sorted([start, *(start + at for at, _ in sentences[1:]), *clauses, end])
        return self._edges[start]
