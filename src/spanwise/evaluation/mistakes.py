"""How predictions differ from gold, span by span. `evaluate` lists these, and its report draws them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spanwise.doc import UNNAMED, Amount, Span, Time
from spanwise.evaluation.excerpts import MARGIN, Excerpts
from spanwise.evaluation.times import same_value
from spanwise.spans import PLACE

KINDS = {
    "boundary": "a found span overlaps a gold one, with other ends",
    "merged": "several gold spans were found as one",
    "split": "one gold span was found as several",
    "label": "the ends are right, and the label is not",
    "value": "the ends and the label are right, and the value is not",
    "elsewhere": "the answer was taken from another place in the text",
    "missed": "a gold span has no found one of its own",
    "spurious": "a found span has no gold one of its own",
}


class Side(NamedTuple):
    """A mistake's gold spans or its found ones, the closest match first, and the stretch that shows them."""

    spans: tuple[Span, ...]
    start: int
    end: int


@dataclass(frozen=True)
class Mistake:
    """`doc` is the text's place in the gold data, from 0."""

    kind: str
    doc: int
    text: str
    gold: Side
    found: Side

    def to_dict(self) -> dict[str, Any]:
        gold, found = ([span.to_dict() for span in side.spans] for side in (self.gold, self.found))
        stretches = sorted({(side.start, side.end) for side in (self.gold, self.found)})
        return {
            "kind": self.kind,
            "doc": self.doc,
            "gold": gold[0] if gold else None,
            "found": found[0] if found else None,
            "context": " … ".join(self.text[start:end] for start, end in stretches),
            "more_gold": gold[1:],
            "more_found": found[1:],
        }


class _Group(NamedTuple):
    """The spans that make one mistake."""

    gold: list[Span]
    found: list[Span]


def mistakes_in(
    doc: int,
    text: str,
    gold: Sequence[Span],
    found: Sequence[Span],
    *,
    margin: int = MARGIN,
    answers: bool = False,
) -> list[Mistake]:
    """List a text's mistakes in order. With `answers`, each side has one span at most, and the two pair."""
    groups = _groups(gold, found)
    if answers and len(groups) == 2:
        groups = [_Group([*gold], [*found])]
    if not groups:
        return []
    excerpts = Excerpts(text, [*gold, *found], margin)

    def mistake(group: _Group) -> Mistake:
        kind, both = _kind(group), group.gold + group.found
        sides = (Side(tuple(own), *excerpts.around(own if kind == "elsewhere" else both)) for own in group)
        return Mistake(kind, doc, text, *sides)

    groups.sort(key=lambda group: min(span.start for span in group.gold + group.found))
    return [*map(mistake, groups)]


def overlapping(gold: Sequence[Span], found: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """Pair every gold span with each found one that shares a character, in one sweep."""
    spans = [(0, span) for span in gold] + [(1, span) for span in found]
    waiting: tuple[list[Span], list[Span]] = [], []
    for side, span in sorted(spans, key=lambda each: each[1].start):
        others = waiting[1 - side]
        others[:] = [other for other in others if other.end > span.start]
        yield from ((other, span) if side else (span, other) for other in others)
        waiting[side].append(span)


def _groups(gold: Sequence[Span], found: Sequence[Span]) -> list[_Group]:
    """Put each wrong span in one group. Equal ends pair first, then best overlaps, and then the rest join."""
    ours, theirs = ({(s.start, s.end, s.label or UNNAMED): s for s in layer} for layer in (gold, found))
    groups = []
    for key in sorted(ours.keys() & theirs.keys()):
        if _other_value(one := ours.pop(key), other := theirs.pop(key)):
            groups.append(_Group([one], [other]))
    unfound, unwanted = dict.fromkeys(ours.values()), dict.fromkeys(theirs.values())
    overlaps = [*overlapping([*unfound], [*unwanted])]
    joinable: dict[Span, _Group] = {}
    for one, other in sorted(overlaps, key=_likeness, reverse=True):
        if one in unfound and other in unwanted:
            del unfound[one], unwanted[other]
            groups.append(_Group([one], [other]))
            if PLACE(one) != PLACE(other):
                joinable[one] = joinable[other] = groups[-1]
    for one, other in overlaps:
        if one in unfound and other in joinable and _join(one, joinable[other].gold):
            del unfound[one]
        if other in unwanted and one in joinable and _join(other, joinable[one].found):
            del unwanted[other]
    return [*groups, *(_Group([one], []) for one in unfound), *(_Group([], [other]) for other in unwanted)]


def _join(span: Span, parts: list[Span]) -> bool:
    """Add a span to the parts of a merge or a split, unless it nests with one. Later parts come in order."""
    if apart := not (_shared(span, parts[0]) or _shared(span, parts[-1])):
        parts.append(span)
    return apart


def _kind(group: _Group) -> str:
    gold, found = group
    if not gold or not found:
        return "missed" if gold else "spurious"
    if not _shared(gold[0], found[0]):
        return "elsewhere"
    if PLACE(gold[0]) == PLACE(found[0]):
        return "value" if gold[0].label == found[0].label else "label"
    if (len(gold) > 1) == (len(found) > 1):
        return "boundary"
    return "merged" if len(gold) > 1 else "split"


def _shared(one: Span, other: Span) -> int:
    return max(0, min(one.end, other.end) - max(one.start, other.start))


def _likeness(pair: tuple[Span, Span]) -> tuple[bool, bool, float]:
    one, other = pair
    shared, whole = _shared(one, other), max(one.end, other.end) - min(one.start, other.start)
    return shared == whole, one.label == other.label, shared / whole


def _other_value(gold: Span, found: Span) -> bool:
    """Tell whether two times or two amounts differ in a value that gold gives."""
    if isinstance(gold, Time) and isinstance(found, Time):
        return gold.value is not None and not same_value(gold.value, found.value)
    if isinstance(gold, Amount) and isinstance(found, Amount):
        fields = ("value", "high", "unit")
        return any(getattr(gold, name) not in (None, getattr(found, name)) for name in fields)
    return False
