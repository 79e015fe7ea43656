"""Labels that gold and the model do not share: renaming them, leaving them out, and telling the user."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from spanwise.doc import UNNAMED, Span
from spanwise.errors import SpanwiseError
from spanwise.evaluation.scoring import Pair, score_spans
from spanwise.spans import PLACE

_LISTED = 12  # labels named in one sentence
_FEW = 10  # found spans of a label that a small gold file may lack by chance
# The share of a gold label's spans that the model must find under one label, for the two to look alike:
# where gold does not use that label too, and where it does.
_ALIKE, _ALIKE_IF_USED = 0.2, 0.5


@dataclass(frozen=True)
class Relabelling:
    """What is done to the labels of gold and of the model alike, before they are compared."""

    renamed: Mapping[str, str] = field(default_factory=dict)
    ignored: Sequence[str] = ()

    @classmethod
    def checked(cls, map_labels: Any, ignore_labels: Any) -> Self:
        """Make one of the arguments of `evaluate`."""
        renamed = {} if map_labels is None else map_labels
        if not isinstance(renamed, Mapping) or not _are_labels([*renamed, *renamed.values()]):
            raise SpanwiseError(f'map_labels cannot be {renamed!r}. Give a dict such as {{"person": "PER"}}.')
        given = () if ignore_labels is None else ignore_labels
        ignored = [*given] if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if not _are_labels(ignored):
            raise SpanwiseError(f'ignore_labels cannot be {given!r}. Give a list such as ["MISC"].')
        return cls(renamed, ignored)

    def __bool__(self) -> bool:
        return bool(self.renamed or self.ignored)

    def refuse(self, layer: str) -> None:
        """Stop if anything was asked, as this layer is scored without labels."""
        if self:
            raise SpanwiseError(f"{layer.capitalize()} have no labels to map or ignore. Drop that option.")

    def name(self, label: str | None) -> str:
        return self.renamed.get(label or UNNAMED, label or UNNAMED)

    def keeps(self, label: str | None) -> bool:
        return (label or UNNAMED) not in self.ignored and self.name(label) not in self.ignored

    def applied(self, pairs: Iterable[Pair]) -> list[Pair]:
        return [(self._spans(gold), self._spans(found)) for gold, found in pairs]

    def _spans(self, spans: Iterable[Span]) -> list[Span]:
        return [
            replace(span, label=self.name(span.label)) if (span.label or UNNAMED) in self.renamed else span
            for span in spans
            if self.keeps(span.label)
        ]

    def unused(self, labels: Collection[str]) -> Iterator[str]:
        """Point out names that are none of the labels on either side, as they are likely to be misspelt."""
        known = {*labels, *map(self.name, labels)}
        if names := [name for name in (*self.renamed, *self.ignored) if name not in known]:
            yield (
                f"Neither gold nor the model has the label {_listed(names)}, which you map or ignore. "
                f"They have {_listed(sorted(labels))}."
            )


def label_counts(layers: Iterable[Iterable[Span]]) -> Counter[str]:
    return Counter(span.label or UNNAMED for spans in layers for span in spans)


def mismatches(pairs: Sequence[Pair], known: Collection[str]) -> Iterator[str]:
    """Say which labels only one side has, and what to do about it. The model can give those in `known`."""
    gold, found = (label_counts(side) for side in zip(*pairs, strict=True))
    lacked = [label for label, _ in gold.most_common() if label not in known]
    renamed = _other_names(pairs, gold, lacked, known)
    if lacked:
        left_out = [label for label in lacked if label not in renamed]
        flags = [f"--map-labels {_value(map('='.join, renamed.items()))}"] if renamed else []
        flags += [f"--ignore-labels {_value(left_out)}"] if left_out else []
        if len(left_out) == len(gold):
            remedy = "Say which are the same with --map-labels GOLD=MODEL,..."
        elif renamed:
            remedy = f"Some seem to be named otherwise. If so, add {' '.join(flags)}"
        else:
            remedy = f"F1 is {_f1_without(left_out, pairs)} with {flags[0]}"
        yield (
            f"Gold has labels that the model lacks: {_listed(lacked)}. The model has "
            f"{_listed(sorted(known))}, so {sum(gold[label] for label in lacked):,} of {gold.total():,} "
            f"gold spans cannot be right. {remedy}"
        )
    matched = {*gold, *renamed.values()}
    unmarked = [label for label in sorted(found) if found[label] >= _FEW and label not in matched]
    if unmarked and len(lacked) < len(gold):
        yield (
            f"The model has labels that gold lacks: {_listed(unmarked)}. So "
            f"{sum(found[label] for label in unmarked):,} of {found.total():,} found spans cannot be right. "
            f"F1 is {_f1_without(unmarked, pairs)} with --ignore-labels {_value(unmarked)}"
        )


def _other_names(
    pairs: Iterable[Pair], gold: Counter[str], lacked: Iterable[str], known: Collection[str]
) -> dict[str, str]:
    """Guess the model's name for each gold label that it lacks: by spelling, or by what it finds there."""
    found_as: dict[str, Counter[str]] = defaultdict(Counter)
    for gold_spans, found_spans in pairs:
        at = {PLACE(span): span.label or UNNAMED for span in found_spans}
        for span in gold_spans:
            if PLACE(span) in at:
                found_as[span.label or UNNAMED][at[PLACE(span)]] += 1
    spelled, names = {label.casefold(): label for label in known}, {}
    for label in lacked:
        if label.casefold() in spelled:
            names[label] = spelled[label.casefold()]
        elif found_as[label]:
            [(other, count)] = found_as[label].most_common(1)
            if count >= gold[label] * (_ALIKE_IF_USED if other in gold else _ALIKE):
                names[label] = other
    return names


def _f1_without(labels: Sequence[str], pairs: Iterable[Pair]) -> str:
    return f"{100 * score_spans(Relabelling(ignored=labels).applied(pairs))['f1']:.2f}"


def _are_labels(given: Iterable[object]) -> bool:
    return all(isinstance(each, str) and each for each in given)


def _listed(labels: Sequence[str]) -> str:
    more = f" and {len(labels) - _LISTED:,} more" if len(labels) > _LISTED else ""
    return ", ".join(labels[:_LISTED]) + more


def _value(items: Iterable[str]) -> str:
    return shlex.quote(",".join(items))
