"""A language made ready for use: it scans a text, parses the likely stretches, and keeps the best phrases."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from importlib import import_module
from operator import attrgetter
from typing import NamedTuple, cast

from spanwise.grammar.chart import Chart, Item
from spanwise.grammar.notation import compile_regex
from spanwise.grammar.vetoes import Vetoes
from spanwise.pacing import paced
from spanwise.times.doubts import LENGTH, POINT, Classifier, Judge
from spanwise.times.islands import MAX_ISLAND, Islands, Offsets
from spanwise.times.language import Language, WordBoundaries
from spanwise.times.tree import Every, Expression, Range, Shift, first_point, is_hours

# The categories that are whole expressions. No rule builds on a GUESS, which its context must bear out,
# and a LATENT one is a time only when a tagger says so.
_RESULTS = ("POINT", "RANGE", "SET", "DURATION", "OTHER", "GUESS")
_LINKS = ("_TO", "_AND", "_FOR", "_STARTING", "_SLASH", "_ENDED", "_CLOSING", "_BUT_BEFORE")
_START = attrgetter("start")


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


# The readings of one stretch of an island, the best first.
Candidate = list[Phrase]


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.tense = re.compile(language.tense)
        self.list_gap = re.compile(language.list_gap)
        self.member = re.compile(language.member)
        self.timetable, self.row_gap = re.compile(language.timetable), re.compile(language.row_gap)
        self._listed = compile_regex(f"(?<={language.in_list})")
        self.evening = re.compile(language.evening)
        self.events = Vetoes(language.events)
        self.classifier = Classifier(language.doubts)
        self._chart = Chart(language.words, language.patterns, language.rules)
        self.vocabulary = self._chart.vocabulary
        self._vetoes = Vetoes(language.vetoes)
        self.islands = Islands(language, self.vocabulary)
        # A text repeats its dates. Parses hold no reference time, so they can be kept.
        self._candidates = lru_cache(maxsize=8192)(self._parse)

    def forget(self) -> None:
        """Empty the caches, as a fair timing needs."""
        self._candidates.cache_clear()
        self._vetoes.forget()
        self.islands.forget()
        self.classifier.forget()
        self.events.forget()

    def find(self, text: str, folded: str, judge: Judge | None = None) -> list[Phrase]:
        """Give the phrases of a text, in order. Of those that overlap, the longest that stands is kept.

        A `judge` takes the classifier's place, as the labels do in training.
        """
        found: list[Phrase] = []
        for offset, island in paced(self.islands(folded)):
            if not (candidates := self._candidates(island)):
                continue
            check = partial(self._check, text, folded, offset, self._words(folded, offset, island), judge)
            kept: list[Phrase] = []
            for candidate in candidates:
                start, end = offset + candidate[0].start, offset + candidate[0].end
                for other in kept:
                    if start < other.end and other.start < end:
                        break
                else:
                    if type(phrase := check(candidate)) is Phrase:
                        kept.append(phrase)
            if len(kept) > 1:
                kept.sort(key=_START)
                if any(map(_has_hours, kept)):
                    kept = _best_cover(
                        folded, [each for each in map(check, candidates) if type(each) is Phrase]
                    )
            found += kept
        return found

    def passed_over(self, text: str, folded: str) -> Iterator[tuple[int, int, str]]:
        """Give the offsets of each parse that does not stand, with the reason."""
        for offset, island in self.islands(folded):
            words = self._words(folded, offset, island)
            for candidate in self._candidates(island):
                if isinstance(reason := self._check(text, folded, offset, words, None, candidate), str):
                    yield offset + candidate[0].start, offset + candidate[0].end, reason

    def _words(self, folded: str, offset: int, island: str) -> WordBoundaries | None:
        boundaries = self.language.boundaries
        return boundaries(folded, offset, offset + len(island)) if boundaries else None

    def _check(
        self,
        text: str,
        folded: str,
        offset: int,
        words: WordBoundaries | None,
        judge: Judge | None,
        candidate: Candidate,
    ) -> Phrase | str:
        """Give the reading of a candidate that its surroundings bear out, or why there is none."""
        phrase = candidate[0]
        start, end = offset + phrase.start, offset + phrase.end
        if veto := self._vetoes.first(text, folded, start, end):
            return veto
        if words and words.split_a_word(start, end):
            return "part of another word"
        doubt = self.classifier.doubt(folded, start, end)
        if doubt and not all(map(is_length, candidate)) and not self._listed.match(folded, start):
            verdict = (judge or self.classifier.judge)(text, folded, doubt)
            meant = (each for each in candidate if (LENGTH if is_length(each) else POINT) == verdict)
            if (chosen := next(meant, None)) is None:
                return f"doubtful {doubt.kind.replace('_', ' ')}, by its context"
            phrase = chosen
        return phrase.moved(offset)

    def readings(self, folded: str, *, latent: bool = False) -> list[tuple[Phrase, Item, list[Offsets]]]:
        """Every expression in a short text, longest and then cheapest first, with its parse and its atoms."""
        spans, rows = self._chart.parse(folded[:MAX_ISLAND])
        categories = (*_RESULTS, "LATENT") if latent else _RESULTS
        items = [item for row in rows if row for category in categories for item in row.get(category, ())]
        items.sort(key=lambda item: (item.start - item.end, item.start, item.cost))
        return [(_phrase(item, spans), item, spans) for item in items]

    def _parse(self, island: str) -> tuple[Candidate, ...]:
        readings: dict[Offsets, list[Phrase]] = {}
        for phrase, _, _ in self.readings(island):
            readings.setdefault((phrase.start, phrase.end), []).append(phrase)
        return tuple(readings.values())


def is_length(phrase: Phrase) -> bool:
    """Tell whether a reading counts units, as "30 days" and "30 days ago" do, and does not name one."""
    point = first_point(phrase.expression)
    return point is None or (isinstance(head := point.steps[0], Shift) and head.base is None)


def _has_hours(phrase: Phrase) -> bool:
    return is_hours(each.at if isinstance(each := phrase.expression, Every) else each)


def _best_cover(folded: str, phrases: list[Phrase]) -> list[Phrase]:
    """Choose the phrases that leave the least out, then the fewest, then those with the fewest breaks.

    The longest phrase of "Mon-Fri 9am-5pm, Sat-Sun 10am-2pm" would give the first hours to the second days.
    """
    # The best choice that ends by each offset, as (letters and digits, -phrases, -breaks) and the phrases.
    ends: list[int] = [0]
    best: list[tuple[tuple[int, int, int], tuple[Phrase, ...]]] = [((0, 0, 0), ())]
    for phrase in sorted(phrases, key=attrgetter("end", "start")):
        (size, count, breaks), chosen = best[bisect_right(ends, phrase.start) - 1]
        words = folded[phrase.start : phrase.end]
        score = (
            size + sum(map(str.isalnum, words)),
            count - 1,
            breaks - words.count(",") - 2 * words.count("\n"),
        )
        if score > best[-1][0]:
            ends.append(phrase.end)
            best.append((score, (*chosen, phrase)))
    return list(best[-1][1])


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
        elif leaf.category == "SECOND_OF_TWO":  # 今明两天 has no word between its ends
            sides.append([leaf])
        elif not leaf.category.startswith("_"):
            sides[-1].append(leaf)
    ends = [(spans[side[0].start][0], spans[side[-1].end - 1][1]) for side in sides if side]
    # "For three days from Monday" names its start last.
    is_reversed = any(child.category in ("_STARTING", "_CLOSING") for child in item.children[1:])
    return tuple(ends[::-1] if is_reversed else ends)
