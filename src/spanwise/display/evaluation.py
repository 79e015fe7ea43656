"""The page that `spanwise evaluate --report` writes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from spanwise.display.html import chips, colour_of, marked
from spanwise.display.markup import Html, join, page, tag
from spanwise.doc import UNNAMED, Span
from spanwise.evaluation.comparing import Evaluation
from spanwise.evaluation.mistakes import KINDS, Mistake, overlapping, surroundings
from spanwise.text.language import language_of

_MEASURES = {"precision": "precision", "recall": "recall", "f1": "F1"}
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 520, 12, 180  # of the curve's plot

Neighbours = dict[tuple[int, str, Span | None], list[Span]]


def report_page(
    result: Evaluation, *, model: str, gold: str, manifest: Mapping[str, Any] | None
) -> Iterator[Html]:
    """`manifest` is that of the model which was scored, where rules did not do the work."""
    about = (
        f"{result.layer.capitalize()} in {len(result.texts):,} texts, with {len(result.mistakes):,} errors"
    )
    parts = [
        tag("header", tag("h1", f"{model} on {gold}"), tag("p", about)),
        _figures(result.scores),
        _labels(result.scores),
        _confusion(result) if result.scores["labels"] else Html(),
        _curve(manifest["run"].get("curve")) if manifest else Html(),
        _errors(result),
    ]
    return page(f"{model} on {gold}", parts, "evaluation")


def _figures(scores: Mapping[str, Any]) -> Html:
    named = {_MEASURES.get(name, name.replace("_", " ")): value for name, value in scores.items()}
    shown = (
        tag("div", tag("b", _percent(value)), name)
        for name, value in named.items()
        if isinstance(value, float)
    )
    return tag("section.figures", *shown)


def _labels(scores: Mapping[str, Any]) -> Html:
    """Each label, and then any other way in which the task is scored."""
    others = [(name, row) for name, row in scores.items() if name != "labels" and isinstance(row, Mapping)]
    rows = [
        join(
            [
                tag("th", label),
                *(tag("td", _percent(row[name])) for name in _MEASURES),
                tag("td", f"{row['support']:,}"),
                tag("td", tag(f"div.bar.{colour_of(label)}", style=f"width:{row['f1']:.1%}")),
            ]
        )
        for label, row in (*scores["labels"].items(), *others)
    ]
    table = _table("scores", ["", *_MEASURES.values(), "gold"], rows)
    return tag("section.spanwise", tag("h2", "Scores by label"), table) if rows else Html()


def _confusion(result: Evaluation) -> Html:
    labels = list(result.scores["labels"])
    untyped = "UNTYPED" if result.layer == "times" else UNNAMED
    totals = Counter(
        label
        for text in result.texts
        for *_, label in {(s.start, s.end, s.label or untyped) for s in text.gold}
    )
    # A column is a label, or else a kind in a tuple, as a label may be called "missed".
    cells: Counter[tuple[str | None, object]] = Counter({(label, label): totals[label] for label in labels})
    for mistake in result.mistakes:
        gold, found = (span.label or untyped if span else None for span in (mistake.gold, mistake.found))
        cells[gold, gold] -= 1
        cells[gold, (mistake.kind,) if mistake.kind in ("boundary", "missed") else found] += 1
    columns = [*labels, ("boundary",), ("missed",)]

    def cell(gold: str | None, found: object) -> Html:
        count, whole = cells[gold, found], totals[gold or str(found)]
        heat = 55 * math.sqrt(min(1, count / max(1, whole)))
        return tag(
            "td.right" if gold == found else "td", f"{count:,}" if count else "", style=f"--heat:{heat:.0f}%"
        )

    rows = [
        join([tag("th", row or "spurious"), *(cell(row, each) for each in columns)])
        for row in (*labels, None)
    ]
    return tag(
        "section",
        tag("h2", "Confusion"),
        tag("p", "Each row is a gold label, and each column what became of its spans."),
        _table("matrix", ["", *labels, "boundary", "missed"], rows),
    )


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


def _errors(result: Evaluation) -> Html:
    # A mistake is drawn with the other side's spans that touch it, which are often its cause.
    near: Neighbours = defaultdict(list)
    for text in result.texts:
        for gold, found in overlapping(text.gold, text.found):
            near[text.number, "gold", found].append(gold)
            near[text.number, "found", gold].append(found)
    groups: list[Html] = []
    for kind, meaning in KINDS.items():
        if drawn := [_mistake(each, near) for each in result.mistakes if each.kind == kind]:
            title = tag("summary", tag("b", f"{len(drawn):,} {kind}"), f": a span that {meaning}")
            groups.append(tag("details", title, *drawn, open=len(drawn) <= 20 or None))
    return tag("section.spanwise", tag("h2", "Errors"), *groups or [tag("p", "There are none.")])


def _mistake(mistake: Mistake, near: Neighbours) -> Html:
    sides = {
        "gold": dict.fromkeys([mistake.gold, *near[mistake.doc, "gold", mistake.found]]),
        "found": dict.fromkeys([mistake.found, *near[mistake.doc, "found", mistake.gold]]),
    }
    start, end = surroundings(mistake.text, (span for spans in sides.values() for span in spans if span))
    before, after = "…" * (start > 0), "…" * (end < len(mistake.text))
    lines = [tag("small", f"text {mistake.doc + 1}")]
    for side, spans in sides.items():
        text, apart = marked(mistake.text, filter(None, spans), start, end)
        lines += [tag("small", side), tag("div", before, text, after, " ", chips(apart))]
    return tag("div.mistake", *lines, lang=language_of(mistake.text[start:end]))


def _table(name: str, header: Sequence[str], rows: Iterable[Html]) -> Html:
    head = tag("thead", tag("tr", *(tag("th", title) for title in header)))
    return tag("div.scrolls", tag(f"table.{name}", head, tag("tbody", *(tag("tr", row) for row in rows))))


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"
