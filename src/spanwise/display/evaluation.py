"""The page that `spanwise evaluate --report` writes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from spanwise.display.colours import Palette
from spanwise.display.confusion import confusion_matrix
from spanwise.display.details import counted
from spanwise.display.markup import Html, join, page, scrolling_table, stylesheet, tag
from spanwise.display.mistakes import error_list, narrowing_rules
from spanwise.evaluation.comparing import Evaluation
from spanwise.formats.source import Record

_MEASURES = {"precision": "precision", "recall": "recall", "f1": "F1"}
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 520, 12, 180  # of the curve's plot


def report_page(
    result: Evaluation, rows: Sequence[Record], *, model: str, gold: str, manifest: Mapping[str, Any] | None
) -> Iterator[Html]:
    """Draw the report. `rows` are the gold data, and `manifest` is the model's, if a model did the work."""
    title, labels, palette = f"{model} on {gold}", [*result.scores["labels"]], Palette()
    layer = "Parts of speech" if result.layer == "pos" else result.layer.capitalize()
    about = f"{layer} in {counted(len(result.texts), 'text')}, with {counted(len(result.mistakes), 'error')}"
    parts = [
        tag("header", tag("h1", title), tag("p", about)),
        _figures(result.scores),
        _notes(result),
        _labels(result.scores, palette),
        confusion_matrix(result) if labels else Html(),
        _curve(manifest["run"].get("curve")) if manifest else Html(),
        error_list(result, rows, palette),
    ]
    return page(title, parts, stylesheet("evaluation"), narrowing_rules(len(labels)))


def _figures(scores: Mapping[str, Any]) -> Html:
    named = {_MEASURES.get(name, name.replace("_", " ")): value for name, value in scores.items()}
    shown = (
        tag("div", tag("b", _percent(value)), name)
        for name, value in named.items()
        if isinstance(value, float)
    )
    return tag("section.figures", *shown)


def _notes(result: Evaluation) -> Html:
    """Say how labels were changed for this score, and which of them still hold it down."""
    renamed, ignored = result.relabelling.renamed, result.relabelling.ignored
    notes = [
        *([f"Renamed: {', '.join(f'{old} to {new}' for old, new in renamed.items())}."] if renamed else ()),
        *([f"Left out: {', '.join(ignored)}."] if ignored else ()),
        *result.notes,
    ]
    items = tag("ul", *(_note(note) for note in notes))
    return tag("section.notes", tag("h2", "About the labels"), items) if notes else Html()


def _note(note: str) -> Html:
    """Set the flags with which a note may end on a line of their own, to be copied."""
    words, dashes, flags = note.partition(" --")
    return tag("li", words, tag("code", dashes + flags) if flags else "")


def _labels(scores: Mapping[str, Any], palette: Palette) -> Html:
    """Draw a row for each label, and then any other way in which the task is scored."""
    others = [(name, row) for name, row in scores.items() if name != "labels" and isinstance(row, Mapping)]
    rows = [
        join(
            [
                tag("th", label, scope="row"),
                *(tag("td", _percent(row[name])) for name in _MEASURES),
                tag("td", f"{row['support']:,}"),
                tag("td", tag(f"div.bar.{palette[label]}", style=f"width:{row['f1']:.1%}")),
            ]
        )
        for label, row in (*scores["labels"].items(), *others)
    ]
    header = [tag("th", title, scope="col") for title in ("label", *_MEASURES.values(), "gold")]
    table = scrolling_table("scores", "Scores by label", [*header, tag("td")], rows)
    return tag("section.spanwise", tag("h2", "Scores by label"), table) if rows else Html()


def _curve(stored: Any) -> Html:
    try:  # a model from elsewhere may hold anything here
        points = [(float(each["step"]), 100 * float(each["f1"])) for each in stored]
    except (LookupError, OverflowError, TypeError, ValueError):
        return Html()
    if not points or not all(0 <= step < math.inf and 0 <= f1 <= 100 for step, f1 in points):
        return Html()
    last, scores = max(1, *(step for step, _ in points)), [f1 for _, f1 in points]
    gap = next(gap for gap in (1, 2, 5, 10, 25) if max(scores) - min(scores) <= 4 * gap)
    low = min(100 - gap, math.floor(min(scores) / gap) * gap)
    high = max(low + gap, math.ceil(max(scores) / gap) * gap)

    def x(step: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / last, 1)

    def y(f1: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (f1 - low) / (high - low), 1)

    ticks = range(low, high + 1, gap)
    drawing = tag(
        "svg",
        *(tag("line", x1=_LEFT, x2=_RIGHT, y1=y(tick), y2=y(tick)) for tick in ticks),
        *(tag("text", str(tick), x=_LEFT - 8, y=y(tick) + 4, text_anchor="end") for tick in ticks),
        tag("text", "0", x=_LEFT, y=_BOTTOM + 20),
        tag("text", f"{last:,.0f} steps", x=_RIGHT, y=_BOTTOM + 20, text_anchor="end"),
        tag("polyline", points=" ".join(f"{x(step)},{y(f1)}" for step, f1 in points)),
        *(tag("circle", tag("title", f"{f1:.2f}"), cx=x(step), cy=y(f1), r=3.5) for step, f1 in points),
        viewBox=f"0 0 {_RIGHT + 10} {_BOTTOM + 28}",
        role="img",
        aria_label=f"Dev F1 from {scores[0]:.1f} to {scores[-1]:.1f}",
    )
    return tag("section", tag("h2", "Learning curve"), tag("p", "F1 on the model's own dev set."), drawing)


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"
