"""Two models' scores, side by side."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len

from spanwise.text.controls import harmless


class Contender(NamedTuple):
    name: str
    f1: float
    speed: float  # characters a second
    size: int  # bytes


def contest(rows: Sequence[Contender], texts: int, *, is_gold: bool) -> Iterator[str]:
    against = "gold" if is_gold else "the teacher's labels, as there is no gold"
    yield f"On {texts:,} dev texts, against {against}; one thread; size unpacked:"
    yield f"{'':8}{'F1':>7}{'chars/s':>12}{'MB':>8}"
    for name, f1, speed, size in rows:
        yield f"{name:8}{100 * f1:7.2f}{speed:12,.0f}{size / 1e6:8.1f}"


def before_and_after(
    before: Mapping[str, Any], after: Mapping[str, Any], rehearsed: Collection[str]
) -> Iterator[str]:
    """Each label's dev F1. For a `rehearsed` label, dev holds the base model's own spans."""
    labels = sorted({*before["labels"], *after["labels"]})
    width = max(map(cell_len, ["dev F1", *map(harmless, labels)]))
    rows = [(label, before["labels"].get(label), after["labels"].get(label)) for label in labels]
    yield f"{'dev F1':{width}}   before    after     gold"
    for label, old, new in [*rows, ("all", before, after)]:
        name, scores = (
            harmless(label),
            "".join(f"{100 * (each or {}).get('f1', 0):9.2f}" for each in (old, new)),
        )
        note = "  not marked: agreement with the base model" * (label in rehearsed)
        yield f"{name}{' ' * (width - cell_len(name))}{scores}{(new or old)['support']:9}{note}"
