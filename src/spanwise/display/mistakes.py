"""The report's list of errors, each with gold above the prediction.

The list is narrowed to one label by radio buttons and CSS, as the page may run no script. Each label has a
class, and so has `_ALL`. An element of the class "narrows" is shown only if it has the chosen one too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from spanwise.answers import question_of
from spanwise.display.colours import Palette
from spanwise.display.details import compared_fields, written_at
from spanwise.display.html import chips, mark_span, marked
from spanwise.display.markup import Html, join, tag
from spanwise.doc import Span
from spanwise.evaluation.comparing import Evaluation
from spanwise.evaluation.mistakes import KINDS, Mistake, Side, overlapping
from spanwise.formats.source import Record
from spanwise.text.language import language_of

_ALL = "any-label"
_OPEN = 20  # errors of one kind, above which they are folded away


def narrowing_rules(labels: int) -> Html:
    """Give the CSS by which the list is narrowed, for a report with so many labels."""
    rules = (
        f".errors:has(#{name}:checked) .narrows:not(.{name}) {{ display: none; }}\n"
        for name in (_ALL, *map(_class, range(labels)))
    )
    return Html("".join(rules))


def error_list(result: Evaluation, rows: Sequence[Record], palette: Palette) -> Html:
    if not result.mistakes:
        return tag("section", tag("h2", "Errors"), tag("p", "There are none."))
    classes = {label: _class(number) for number, label in enumerate(result.scores["labels"])}
    drawn: dict[str, list[Html]] = defaultdict(list)
    counts: dict[str, Counter[str]] = defaultdict(Counter)  # of each kind, by class
    for mistake, lines in _excerpts(result, palette):
        labels = {result.label_of(span) for span in (*mistake.gold.spans, *mistake.found.spans)}
        own = [_ALL, *(classes[label] for label in sorted(labels) if label in classes)]
        counts[mistake.kind].update(own)
        about = _about(mistake, result, rows[mistake.doc])
        drawn[mistake.kind].append(tag(f"div.mistake.narrows.{'.'.join(own)}", *about, *lines))
    return tag(
        "section.spanwise.errors",
        tag("h2", "Errors"),
        tag("p", "An error's own spans are filled. The spans around it are outlined."),
        _choices(classes, sum(counts.values(), Counter()), palette),
        *(_group(kind, drawn[kind], counts[kind]) for kind in KINDS if kind in drawn),
    )


def _class(number: int) -> str:
    return f"label-{number}"


def _choices(classes: dict[str, str], counts: Counter[str], palette: Palette) -> Html:
    def choice(title: str, name: str, colour: str) -> Html:
        checked = " checked" * (name == _ALL)
        button = Html(f'<input type="radio" name="label" id="{name}"{checked}>')
        return tag(f"label.{colour}", button, f" {title} ", tag("small", f"{counts[name]:,}"))

    choices = [choice(label, name, palette[label]) for label, name in classes.items() if counts[name]]
    everything = choice("all", _ALL, "plain")
    return tag(
        "fieldset", tag("legend", "Show the errors of"), everything, *choices, hidden=not choices or None
    )


def _group(kind: str, drawn: list[Html], counts: Counter[str]) -> Html:
    titles = (tag(f"b.narrows.{name}", f"{count:,} {kind}") for name, count in counts.items())
    summary = tag("summary", *titles, f": {KINDS[kind]}")
    return tag(f"details.narrows.{'.'.join(counts)}", summary, *drawn, open=len(drawn) <= _OPEN or None)


def _about(mistake: Mistake, result: Evaluation, row: Record) -> Iterator[Html]:
    """Say where the text is in the gold data, and what else its spans depend on."""
    parts = [f"{Path(row.file).name}, line {row.line}", f"text {mistake.doc + 1}"]
    if "\n" in mistake.text.strip():  # the line is only where the text starts
        parts.append(f"offset {min(span.start for span in (*mistake.gold.spans, *mistake.found.spans))}")
    if result.layer == "times" and row.doc.reference:
        parts.append(f"written {written_at(row.doc.reference)}")
    yield tag("small.place", " · ".join(parts))
    if result.layer == "answers":
        question = question_of(row.doc)
        yield join([tag("small", "asked"), tag("div", question, lang=language_of(question))])


def _excerpts(result: Evaluation, palette: Palette) -> Iterator[tuple[Mistake, list[Html]]]:
    """Draw both sides of each mistake, with every span of that side that reaches into the excerpt."""
    for number, group in groupby(result.mistakes, lambda mistake: mistake.doc):
        mistakes, compared = [*group], result.texts[number]
        gold = _lines(compared.doc.text, [each.gold for each in mistakes], compared.gold, palette)
        found = _lines(compared.doc.text, [each.found for each in mistakes], compared.found, palette)
        for mistake, above, below in zip(mistakes, gold, found, strict=True):
            yield mistake, [tag("small", "gold"), above, tag("small", "found"), below]


def _lines(text: str, sides: Sequence[Side], spans: Sequence[Span], palette: Palette) -> Iterator[Html]:
    near: dict[tuple[int, int], list[Span]] = defaultdict(list)
    stretches = {Span(side.start, side.end, "") for side in sides}
    for stretch, span in overlapping([*stretches], [*dict.fromkeys(spans)]):
        near[stretch.start, stretch.end].append(span)
    return (_line(text, side, near[side.start, side.end], palette) for side in sides)


def _line(text: str, side: Side, spans: Sequence[Span], palette: Palette) -> Html:
    own = set(side.spans)

    def draw(span: Span, inside: str) -> Html:
        role, score = ("wrong", span.score) if span in own else ("beside", None)
        return mark_span(span, inside, f"{palette[span.label]}.{role}", compared_fields(span), score)

    drawn, apart = marked(text, spans, side.start, side.end, draw=draw)
    before, after = "…" * (side.start > 0), "…" * (side.end < len(text))
    crossing = (" ", tag("small", "also "), chips(apart, draw)) if apart else ()
    return tag("div", before, drawn, after, *crossing, lang=language_of(text[side.start : side.end]))
