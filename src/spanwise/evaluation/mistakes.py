"""How predictions differ from gold, span by span. `evaluate` lists these, and its report draws them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from spanwise.doc import UNNAMED, Span, Time
from spanwise.evaluation.times import same_value

KINDS = {
    "boundary": "overlaps a gold span, with other ends",
    "label": "has the right ends and another label",
    "value": "has the right ends and label, and another value",
    "missed": "is in gold, and nothing was found for it",
    "spurious": "was found, and gold has nothing for it",
}
_CONTEXT = 30  # characters on either side


@dataclass(frozen=True)
class Mistake:
    """`doc` is the text's place in the gold data, from 0."""

    kind: str
    doc: int
    text: str
    gold: Span | None
    found: Span | None

    def to_dict(self) -> dict[str, Any]:
        start, end = surroundings(self.text, filter(None, (self.gold, self.found)))
        return {
            "kind": self.kind,
            "doc": self.doc,
            "gold": self.gold and self.gold.to_dict(),
            "found": self.found and self.found.to_dict(),
            "context": self.text[start:end],
        }


def mistakes_in(doc: int, text: str, gold: Iterable[Span], found: Iterable[Span]) -> list[Mistake]:
    """List mistakes in text order. A span is in one at most: equal ends pair first, then best overlaps."""
    ours, theirs = ({(s.start, s.end, s.label or UNNAMED): s for s in layer} for layer in (gold, found))
    pairs: list[tuple[str, Span | None, Span | None]] = []
    for key in sorted(ours.keys() & theirs.keys()):
        if _other_value(one := ours.pop(key), other := theirs.pop(key)):
            pairs.append(("value", one, other))
    unfound, unwanted = dict.fromkeys(ours.values()), dict.fromkeys(theirs.values())
    for one, other in sorted(overlapping([*unfound], [*unwanted]), key=_likeness, reverse=True):
        if one in unfound and other in unwanted:
            del unfound[one], unwanted[other]
            pairs.append(("label" if _likeness((one, other))[0] else "boundary", one, other))
    pairs += [("missed", one, None) for one in unfound]
    pairs += [("spurious", None, other) for other in unwanted]
    pairs.sort(key=lambda pair: min(span.start for span in pair[1:] if span))
    return [Mistake(kind, doc, text, one, other) for kind, one, other in pairs]


def overlapping(gold: Sequence[Span], found: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """Pair every gold span with each found one that shares a character, in one sweep."""
    spans = [(0, span) for span in gold] + [(1, span) for span in found]
    waiting: tuple[list[Span], list[Span]] = [], []
    for side, span in sorted(spans, key=lambda each: each[1].start):
        others = waiting[1 - side]
        others[:] = [other for other in others if other.end > span.start]
        yield from ((other, span) if side else (span, other) for other in others)
        waiting[side].append(span)


def surroundings(text: str, spans: Iterable[Span]) -> tuple[int, int]:
    """Give the stretch of the text in which to show these spans."""
    edges = [edge for span in spans for edge in (span.start, span.end)]
    return max(0, min(edges) - _CONTEXT), min(len(text), max(edges) + _CONTEXT)


def _likeness(pair: tuple[Span, Span]) -> tuple[bool, bool, float]:
    one, other = pair
    shared = min(one.end, other.end) - max(one.start, other.start)
    whole = max(one.end, other.end) - min(one.start, other.start)
    return shared == whole, one.label == other.label, shared / whole


def _other_value(gold: Span, found: Span) -> bool:
    if not isinstance(gold, Time) or not isinstance(found, Time) or gold.value is None:
        return False
    return not same_value(gold.value, found.value)
