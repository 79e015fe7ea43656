"""Entities by dictionary and by pattern, and how they share a text with the models' entities."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate

from spanwise.component import Resources, Spans
from spanwise.spans import PLACE, Entity, Span


class Rules:
    """The longest match wins, then the leftmost, then the dictionary's, then the first pattern's."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self.labels: set[str] = set()
        for rules in (resources.dictionary, resources.patterns):
            self.labels.update(() if rules is None else rules.labels)

    def applied(self, text: str, predicted: Spans) -> list[Span]:
        """Add the rules' entities to the models', in the place of those that they overlap."""
        matches = self._listed(text)
        if (patterns := self._resources.patterns) is not None:
            matches = _longest([*matches, *patterns.find(text)], len(text))
        if matches and self._resources.keep_longer:
            is_inside = _inside_longer(predicted)
            matches = [span for span in matches if not is_inside(span)]
        return overruled(predicted, matches, len(text))

    def _listed(self, text: str) -> list[Span]:
        if (dictionary := self._resources.dictionary) is None or not dictionary.has_labels:
            return []
        return [
            Span(start, end, text[start:end], label, 1.0)
            if (id := dictionary.id_of(text[start:end])) is None
            else Entity(start, end, text[start:end], label, 1.0, id=id)
            for start, end, label in dictionary.entities(text)
        ]


def overruled(spans: Spans, winners: list[Span], length: int) -> list[Span]:
    """Put `winners` in the place of the spans that they overlap."""
    taken = bytearray(length)
    for span in winners:
        taken[span.start : span.end] = b"\1" * len(span.text)
    return winners + [span for span in spans if taken.find(1, span.start, span.end) < 0]


def _longest(matches: list[Span], length: int) -> list[Span]:
    taken, winners = bytearray(length), []
    for span in sorted(matches, key=lambda span: (span.start - span.end, span.start)):
        if taken.find(1, span.start, span.end) < 0:
            taken[span.start : span.end] = b"\1" * len(span.text)
            winners.append(span)
    return winners


def _inside_longer(spans: Spans) -> Callable[[Span], bool]:
    """Make a test of whether one of these spans holds all of another, and more."""
    places = sorted(map(PLACE, spans))
    starts = [start for start, _ in places]
    reach = list(accumulate((end for _, end in places), max, initial=0))  # of the first n spans
    return lambda span: (
        reach[bisect_left(starts, span.start)] >= span.end
        or reach[bisect_right(starts, span.start)] > span.end
    )
