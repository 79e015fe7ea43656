"""A language made ready for use: it scans a text, parses the likely stretches, and keeps the best phrases."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib import import_module
from typing import NamedTuple, cast

from spanwise.grammar.chart import ATOM, Chart, Item
from spanwise.grammar.vetoes import Vetoes
from spanwise.pacing import paced
from spanwise.times.language import Language
from spanwise.times.tree import Expression, Range

# The categories that are whole expressions. No rule builds on a GUESS, which vetoes hold in check, and a
# LATENT one is a time only when a tagger says so.
_RESULTS = ("POINT", "RANGE", "SET", "DURATION", "OTHER", "GUESS")
_LINKS = ("_TO", "_AND", "_FOR", "_STARTING", "_SLASH")
_MAX_ISLAND = 240
_BREAK = re.compile(r"(?s).*[,、;]|.*\s|.+")

Offsets = tuple[int, int]


class Phrase(NamedTuple):
    """A parsed stretch of text. `ends` are the offsets of a range's named ends."""

    start: int
    end: int
    expression: Expression
    ends: tuple[Offsets, ...] = ()

    def moved(self, by: int) -> "Phrase":
        ends = self.ends and tuple((start + by, end + by) for start, end in self.ends)
        return Phrase(self.start + by, self.end + by, self.expression, ends)


@cache
def grammar_of(lang: str) -> "Grammar":
    return Grammar(import_module(f"spanwise.times.{lang}").LANGUAGE)


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.tense = re.compile(language.tense)
        self.list_gap = re.compile(language.list_gap)
        self.member = re.compile(language.member)
        self._chart = Chart(language.words, language.patterns, language.rules)
        self.vocabulary = self._chart.vocabulary
        self._trigger = re.compile(language.trigger)
        self._vetoes = Vetoes(language.vetoes)
        atoms = {atom for phrase in self.vocabulary for atom in ATOM.findall(phrase)}
        self._atoms = atoms.union(
            language.inner_atoms.split(), *(pattern.first for pattern in language.patterns)
        )
        marks = re.escape("".join(sorted(atom for atom in self._atoms if len(atom) == 1)))
        self._runs = re.compile(f"[{marks}0-9a-z ]+")
        # A text repeats its dates. Parses hold no reference time, so they can be kept.
        self._candidates = lru_cache(maxsize=8192)(self._parse)

    def forget(self) -> None:
        """Empty the caches, as a fair timing needs."""
        self._candidates.cache_clear()
        self._vetoes.forget()

    def find(self, text: str, folded: str) -> list[Phrase]:
        """The phrases of a text, in order. Of those that overlap, the longest that no veto drops is kept."""
        found: list[Phrase] = []
        for offset, island in paced(self.islands(folded)):
            kept: list[Phrase] = []
            for phrase in self._candidates(island):
                start, end = offset + phrase.start, offset + phrase.end
                for other in kept:
                    if start < other.end and other.start < end:
                        break
                else:
                    if self.veto(text, folded, start, end) is None:
                        kept.append(phrase.moved(offset))
            found += sorted(kept) if len(kept) > 1 else kept
        return found

    def veto(self, text: str, folded: str, start: int, end: int) -> str | None:
        """The name of the veto that drops this hit, if one does."""
        return self._vetoes.first(text, folded, start, end)

    def readings(self, folded: str, *, latent: bool = False) -> list[tuple[Phrase, Item, list[Offsets]]]:
        """Every expression in a short text, longest and then cheapest first, with its parse and its atoms."""
        spans, rows = self._chart.parse(folded[:_MAX_ISLAND])
        categories = (*_RESULTS, "LATENT") if latent else _RESULTS
        items = [item for row in rows if row for category in categories for item in row.get(category, ())]
        items.sort(key=lambda item: (item.start - item.end, item.start, item.cost))
        return [(_phrase(item, spans), item, spans) for item in items]

    def _parse(self, island: str) -> tuple[Phrase, ...]:
        best: dict[Offsets, Phrase] = {}
        for phrase, _, _ in self.readings(island):
            best.setdefault((phrase.start, phrase.end), phrase)
        return tuple(best.values())

    def islands(self, folded: str) -> Iterator[tuple[int, str]]:
        """The runs of the grammar's own words that hold a trigger, cut to a bounded length."""
        runs: Iterable[Offsets]
        if self.language.spaced:
            runs = self._runs_of_words(folded)
        else:
            runs = map(re.Match.span, self._runs.finditer(folded))
        triggered = self._trigger.search
        for start, end in runs:
            while end - start > _MAX_ISLAND:
                piece = cast(
                    re.Match[str], _BREAK.match(folded, start + _MAX_ISLAND // 2, start + _MAX_ISLAND)
                )
                if triggered(folded, start, piece.end()):
                    yield start, folded[start : piece.end()]
                start = piece.end()
            if triggered(folded, start, end):
                yield start, folded[start:end]

    def _runs_of_words(self, folded: str) -> Iterator[Offsets]:
        start = end = 0
        for match in ATOM.finditer(folded):
            atom = match[0]
            if atom in self._atoms or atom.isdigit():
                left = match.start()
                if left > end and not _is_space(folded[end : min(left, end + 9)]):
                    yield start, end
                    start = left
                elif start == end:
                    start = left
                end = match.end()
        yield start, end


def _is_space(gap: str) -> bool:
    """Whether a phrase can go on across the gap: a wrapped line is no break, but an empty one is."""
    return gap == " " or (gap.isspace() and len(gap) < 9 and gap.count("\n") < 2)


def _phrase(item: Item, spans: list[Offsets]) -> Phrase:
    expression = cast(Expression, item.value)
    ends = _ends(item, spans) if isinstance(expression, Range) else ()
    return Phrase(spans[item.start][0], spans[item.end - 1][1], expression, ends)


def _ends(item: Item, spans: list[Offsets]) -> tuple[Offsets, ...]:
    """What is left of a range between its own words, such as "from", "to" and "since"."""
    sides: list[list[Item]] = [[]]
    for leaf in item.leaves():
        if leaf.category in _LINKS:
            sides.append([])
        elif not leaf.category.startswith("_"):
            sides[-1].append(leaf)
    ends = [(spans[side[0].start][0], spans[side[-1].end - 1][1]) for side in sides if side]
    # "For three days from Monday" names its start last.
    is_reversed = any(child.category == "_STARTING" for child in item.children[1:])
    return tuple(ends[::-1] if is_reversed else ends)
