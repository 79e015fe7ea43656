"""The report's confusion matrix: what became of the gold spans of each label."""

import math
from collections import Counter
from typing import NamedTuple

from spanwise.display.markup import Html, join, scrolling_table, tag
from spanwise.evaluation.comparing import Evaluation

# These stand before the labels, where no number of labels can push them off the page.
_KINDS = ("missed", "boundary", "merged", "split", "value")
_LEVEL_WIDTH = 80  # characters in all the headings, above which they stand upright


class _Column(NamedTuple):
    """A found label or a kind of error, kept apart because a label may be called "missed"."""

    name: str
    is_label: bool


def confusion_matrix(result: Evaluation) -> Html:
    totals = Counter(
        label
        for text in result.texts.values()
        for *_, label in {(span.start, span.end, result.label_of(span)) for span in text.gold}
    )
    cells = +_cells(result, totals)
    used = {column for _, column in cells} | {_Column("missed", False)}
    kinds = [column for kind in _KINDS if (column := _Column(kind, False)) in used]
    labels = [column for label in result.scores["labels"] if (column := _Column(label, True)) in used]
    columns = kinds + labels

    def cell(gold: str | None, column: _Column) -> Html:
        count, whole = cells[gold, column], totals[gold or column.name]
        heat = 45 * math.sqrt(min(1, count / max(1, whole)))
        classes = ".right" * (column == (gold, True)) + ".first-label" * (column in labels[:1])
        return tag(f"td{classes}", f"{count:,}" if count else "", style=f"--heat:{heat:.0f}%")

    upright = ".upright" * (sum(len(column.name) + 2 for column in columns) > _LEVEL_WIDTH)
    header = [tag("th", tag(f"span{upright}", column.name), scope="col") for column in columns]
    rows = [
        join([tag("th", row or "spurious", scope="row"), *(cell(row, column) for column in columns)])
        for row in (*sorted(totals), None)
    ]
    return tag(
        "section",
        tag("h2", "Confusion"),
        tag(
            "p", "Each row is a gold label. Its spans met an error of some kind, or were found under a label."
        ),
        scrolling_table("matrix", "Confusion", [tag("th", "gold", scope="col"), *header], rows),
    )


def _cells(result: Evaluation, totals: Counter[str]) -> Counter[tuple[str | None, _Column]]:
    """Count each gold span once in its label's row. The row of None has the found spans that gold lacks."""
    cells = Counter[tuple[str | None, _Column]]()
    for label, count in totals.items():
        cells[label, _Column(label, True)] = count
    for mistake in result.mistakes:
        if mistake.kind in _KINDS:
            column = _Column(mistake.kind, False)
        else:
            column = _Column(result.label_of(mistake.found.spans[0]), True)
        if not mistake.gold.spans:
            cells[None, column] += 1
        for label in map(result.label_of, mistake.gold.spans):
            cells[label, _Column(label, True)] -= 1
            cells[label, column] += 1
    return cells
