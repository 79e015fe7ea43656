"""The quick scan that picks out the stretches of a text that are worth parsing."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import cast

from spanwise.grammar.chart import ATOM
from spanwise.times.language import Language

MAX_ISLAND = 240
_BREAK = re.compile(r"(?s).*[,、;]|.*\s|.+")
_WORD = re.compile("[a-z]+|[0-9]")
_DIGITS, _LETTERS = "0123456789", "abcdefghijklmnopqrstuvwxyz"

Offsets = tuple[int, int]


class Islands:
    """An island is a run of the grammar's own words that holds a trigger, cut to a bounded length."""

    def __init__(self, language: Language, vocabulary: Collection[str]) -> None:
        self._is_spaced, self._triggered = language.spaced, re.compile(language.trigger).search
        inner = set(language.inner_atoms.split()).union(*(pattern.first for pattern in language.patterns))
        self._atoms = inner.union(*map(ATOM.findall, vocabulary))
        self._triggers = set(filter(self._triggered, self._atoms))
        marks = {atom for atom in self._atoms if len(atom) == 1}.union(_DIGITS, _LETTERS, " ")
        plain, every = (re.escape("".join(sorted(each))) for each in (marks - set(language.keys), marks))
        self._runs = re.compile(f"(?<![{every}])[{plain}]*+[{every}]++")
        self._singles = inner.union(_DIGITS, _LETTERS, (word for word in vocabulary if len(word) == 1))
        self._pairs = {word[at : at + 2] for word in vocabulary for at in range(len(word) - 1)}
        self._after_comma = frozenset(language.after_comma)
        # Most runs are a few common characters.
        self._of_short_run = lru_cache(maxsize=8192)(self._of_run)

    def forget(self) -> None:
        self._of_short_run.cache_clear()

    def __call__(self, folded: str) -> Iterator[tuple[int, str]]:
        """Give each island of a folded text, after its offset."""
        if self._is_spaced:
            for start, end in self._runs_of_words(folded):
                yield from self._bounded(folded, start, end)
            return
        for match in self._runs.finditer(folded):
            run = match[0]
            for offset, island in self._of_short_run(run) if len(run) < 9 else self._of_run(run):
                yield match.start() + offset, island

    def _bounded(self, folded: str, start: int, end: int) -> Iterator[tuple[int, str]]:
        while end - start > MAX_ISLAND:
            piece = cast(re.Match[str], _BREAK.match(folded, start + MAX_ISLAND // 2, start + MAX_ISLAND))
            yield start, folded[start : piece.end()]
            start = piece.end()
        yield start, folded[start:end]

    def _of_run(self, run: str) -> tuple[tuple[int, str], ...]:
        if not self._triggered(run):
            return ()
        pieces = (piece for part in self._parts(run) for piece in self._bounded(run, *part))
        return tuple(piece for piece in pieces if piece[1] == run or self._triggered(piece[1]))

    def _parts(self, run: str) -> list[Offsets]:
        """Part a run at each character that no word can hold just there, as 国 outside 国庆.

        Shorter islands are quicker to parse, and more often parsed already.
        """
        if " " in run:  # a word may have spaces inside
            return [(0, len(run))]
        singles, pairs, parts, start = self._singles, self._pairs, [], 0
        for at, character in enumerate(run):
            if character == "," and not (at and run[at + 1 : at + 2] in self._after_comma):
                parts.append((start, at))
                start = at + 1
            elif character in singles:
                start += at == start and character in ",、的"
            elif run[at : at + 2] not in pairs and run[at - 1 : at + 1] not in pairs:
                parts.append((start, at))
                start = at + 1
        parts.append((start, len(run)))
        return [(left, right - (run[right - 1] in ",的")) for left, right in parts if left < right]

    def _runs_of_words(self, folded: str) -> Iterator[Offsets]:
        atoms, triggers = self._atoms, self._triggers
        if triggers.isdisjoint(_WORD.findall(folded)):  # most sentences
            return
        start = end = 0
        is_triggered = False
        for match in ATOM.finditer(folded):
            atom = match[0]
            if atom in atoms or atom[0] in _DIGITS:
                left = match.start()
                if left > end and (gap := folded[end : min(left, end + 9)]) != " " and not _is_space(gap):
                    if is_triggered:
                        yield start, end
                    start, is_triggered = left, False
                elif start == end:
                    start = left
                end = match.end()
                is_triggered = is_triggered or atom in triggers or atom[0] in _DIGITS
        if is_triggered:
            yield start, end


def _is_space(gap: str) -> bool:
    """Tell whether a phrase can go on across the gap: a wrapped line is no break, but an empty one is."""
    return gap.isspace() and len(gap) < 9 and gap.count("\n") < 2
