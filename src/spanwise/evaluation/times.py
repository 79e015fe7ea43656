"""TempEval's scores for times: strict and relaxed extent, then type and value among the relaxed matches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spanwise.doc import Doc, Time
from spanwise.errors import SpanwiseError
from spanwise.evaluation.scoring import Counts

UNTYPED = "UNTYPED"
_PADDING = re.compile(r"(?:-XX)+$|(?<=T[0-9]{2}:[0-9]{2}):00$")


def score_times(gold_docs: Iterable[Doc], predicted_docs: Iterable[Doc]) -> dict[str, Any]:
    """Score times, as fractions. At the top and in "labels", a time is right if gold has both its ends.

    "relaxed" asks only for an overlap. "type" and "value" count the relaxed matches that also have gold's
    type or value, and their "accuracy" is the share of these among the matches for which gold gives one.
    """
    gold_list, predicted_list = list(gold_docs), list(predicted_docs)
    if len(gold_list) != len(predicted_list):
        raise SpanwiseError(
            f"There are {len(gold_list)} gold documents and {len(predicted_list)} predicted ones. Give "
            "one for each."
        )
    strict = relaxed = Counts()
    labels: dict[str, Counts] = defaultdict(Counts)
    right, asked = {"type": 0, "value": 0}, {"type": 0, "value": 0}
    for gold_doc, predicted_doc in zip(gold_list, predicted_list, strict=True):
        gold, found = gold_doc.times or (), predicted_doc.times or ()
        pairs = list(matches(gold, found))
        exact = [(one, other) for one, other in pairs if (one.start, one.end) == (other.start, other.end)]
        strict += Counts(len(exact), len(found), len(gold))
        relaxed += Counts(len(pairs), len(found), len(gold))
        for time in gold:
            labels[time.label or UNTYPED] += Counts(gold=1)
        for time in found:
            labels[time.label or UNTYPED] += Counts(found=1)
        for one, other in exact:
            labels[one.label or UNTYPED] += Counts(right=one.label == other.label)
        for one, other in pairs:
            asked["type"] += one.label is not None
            asked["value"] += one.value is not None
            right["type"] += one.label is not None and one.label == other.label
            right["value"] += same_value(one.value, other.value)
    scores = strict.to_dict() | {"labels": {label: labels[label].to_dict() for label in sorted(labels)}}
    scores["relaxed"] = relaxed.to_dict()
    for name in ("type", "value"):
        accuracy = right[name] / asked[name] if asked[name] else 0.0
        scores[name] = Counts(right[name], relaxed.found, relaxed.gold).to_dict() | {"accuracy": accuracy}
    return scores


def matches(gold: Sequence[Time], found: Sequence[Time]) -> Iterator[tuple[Time, Time]]:
    """Pair overlapping times, each once at most. Equal extents go first, then text order."""
    free = dict(enumerate(found))
    places = {(time.start, time.end): index for index, time in free.items()}
    rest = []
    for time in gold:
        if (index := places.pop((time.start, time.end), None)) is None:
            rest.append(time)
        else:
            yield time, free.pop(index)
    others = list(free.values())[::-1]
    for time in rest:
        while others and others[-1].end <= time.start:
            others.pop()
        if others and others[-1].start < time.end:
            yield time, others.pop()


def same_value(gold: str | None, found: str | None) -> bool:
    """Compare values without their padding: 2015-XX-XX is 2015, and T14:30:00 is T14:30."""
    return gold is not None and found is not None and _PADDING.sub("", gold) == _PADDING.sub("", found)
