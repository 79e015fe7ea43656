"""One scorer for every layer: a span is right if gold has its start, its end and its label."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from spanwise.doc import UNNAMED, Span

Spans = Iterable[Span]
Pair = tuple[Sequence[Span], Sequence[Span]]  # gold, and found


@dataclass(frozen=True)
class Counts:
    right: int = 0
    found: int = 0
    gold: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.found + other.found, self.gold + other.gold)

    def to_dict(self) -> dict[str, Any]:
        return {
            "precision": _share(self.right, self.found),
            "recall": _share(self.right, self.gold),
            "f1": _share(2 * self.right, self.found + self.gold),
            "support": self.gold,
        }


def score_spans(pairs: Iterable[tuple[Spans, Spans]]) -> dict[str, Any]:
    """Score each label, and all of them micro-averaged, from the gold and the found spans of each text."""
    labels: dict[str, Counts] = defaultdict(Counts)
    for layers in pairs:
        gold, found = ({(span.start, span.end, span.label or UNNAMED) for span in layer} for layer in layers)
        for key in gold | found:
            labels[key[2]] += Counts(key in gold and key in found, key in found, key in gold)
    by_label = {label: labels[label].to_dict() for label in sorted(labels)}
    return sum(labels.values(), Counts()).to_dict() | {"labels": by_label}


def score_words(pairs: Iterable[tuple[Spans, Spans]], known: Container[str] | None = None) -> dict[str, Any]:
    """Score as the Bakeoff does. Given the training set's words, add the recall of seen and unseen ones."""
    total = unseen = Counts()
    for gold_layer, found_layer in pairs:
        gold = {(word.start, word.end): word.text for word in gold_layer}
        found = {(word.start, word.end) for word in found_layer}
        total += Counts(len(gold.keys() & found), len(found), len(gold))
        if known is not None:
            new = {place for place, word in gold.items() if word not in known}
            unseen += Counts(len(new & found), 0, len(new))
    scores: dict[str, Any] = total.to_dict() | {"labels": {}}
    if known is not None:
        scores["unseen_rate"] = _share(unseen.gold, total.gold)
        scores["unseen_recall"] = _share(unseen.right, unseen.gold)
        scores["seen_recall"] = _share(total.right - unseen.right, total.gold - unseen.gold)
    return scores


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
