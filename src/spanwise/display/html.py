"""A Doc as HTML, for the service's page, `analyze --format html`, Jupyter and the report of `evaluate`."""

from collections.abc import Callable, Iterable, Sequence

from spanwise.display.colours import Palette, pos_colour
from spanwise.display.details import PLAIN_LAYERS, TABLED_LAYERS, has_only_sentences, meaning_of, spans_in
from spanwise.display.markup import Html, join, stylesheet, tag
from spanwise.doc import MARKED_LAYERS, Doc, Span, Time
from spanwise.text.stretches import main_language

_DEEPEST = 8  # of spans drawn inside one another
_SAMPLE = 10_000  # characters by which the language, and so the font, is chosen

Row = tuple[str, Html]
Draw = Callable[[Span, str], Html]  # marks a span, given what stands inside it


def notebook_view(doc: Doc) -> Html:
    return join([tag("style", stylesheet("spans")), card(doc)])


def card(doc: Doc, more: Iterable[Row] = (), *, palette: Palette | None = None, heading: str = "") -> Html:
    """Draw the text with its spans marked, and under it a row for each other thing known of it."""
    draw = _drawing(palette or Palette())
    text, apart = marked(doc.text, spans_in(doc, *MARKED_LAYERS), draw=draw)
    rows = [
        ("Overlapping", chips(apart, draw)),
        *((name.capitalize(), _meanings(spans_in(doc, name))) for name in TABLED_LAYERS),
        *more,
        *((name.capitalize(), chips(spans_in(doc, name), draw)) for name in PLAIN_LAYERS),
        ("Sentences", _sentences(doc)),
        ("Fields", _table([str(key), str(value)] for key, value in doc.meta.items())),
    ]
    return tag(
        # A notebook would typeset whatever stands between two dollar signs.
        "article.spanwise.tex2jax_ignore.mathjax_ignore",
        tag("h2", heading, lang="en") if heading else "",
        tag("p.text", text) if doc.text.strip() else tag("p.text.dim", "(empty)"),
        tag("dl", *(join([tag("dt", title), tag("dd", content)]) for title, content in rows if content)),
        lang=main_language(doc.text[:_SAMPLE]) or "en",
    )


def marked(
    text: str, spans: Iterable[Span], start: int = 0, end: int | None = None, *, draw: Draw | None = None
) -> tuple[Html, list[Span]]:
    """Draw that stretch of the text with its spans inside one another. Also return those that cannot be.

    Of a span that reaches out of the stretch, the part inside is drawn.
    """
    mark = draw or _drawing(Palette())
    apart = []
    opened: list[Span] = []
    contents: list[list[str]] = [[]]
    at, stop = start, len(text) if end is None else end

    def advance(to: int) -> None:
        nonlocal at
        while opened and opened[-1].end <= to:
            span = opened.pop()
            inside = join([*contents.pop(), text[at : min(span.end, stop)]])
            contents[-1].append(mark(span, inside))
            at = min(span.end, stop)
        contents[-1].append(text[at : min(to, stop)])
        at = max(at, to)

    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        advance(span.start)
        if opened and (span.end > opened[-1].end or len(opened) == _DEEPEST):
            apart.append(span)
        else:
            opened.append(span)
            contents.append([])
    advance(len(text))
    return join(contents[0]), apart


def chips(spans: Iterable[Span], draw: Draw | None = None) -> Html:
    mark = draw or _drawing(Palette())
    return Html(" ".join(mark(span, span.text) for span in spans))


def mark_span(span: Span, inside: str, classes: str, note: str | None, score: float | None) -> Html:
    """Mark what stands inside a span, with a note and a score after it."""
    scored = () if score is None else (" ", tag("i", f"{score:.2f}"))
    return tag(
        f"mark.{classes}",
        inside,
        tag("small", note or "", *scored) if note or scored else "",
        title=f"{span.label or ''} {span.start}-{span.end}".strip(),
    )


def _drawing(palette: Palette) -> Draw:
    def draw(span: Span, inside: str) -> Html:
        if isinstance(span, Time):
            colour = "time"
        else:
            colour = palette[span.label] if span.label else pos_colour(span.pos)
        return mark_span(span, inside, colour, meaning_of(span)[0] or span.label, span.score)

    return draw


def _meanings(spans: Iterable[Span]) -> Html:
    return _table([span.text, span.label or "", *meaning_of(span)] for span in spans)


def _sentences(doc: Doc) -> Html:
    """List the sentences. They are the text over again, so beside other layers they are folded away."""
    items = tag("ol", *(tag("li", sentence.text) for sentence in doc.sentences or ()))
    if doc.sentences and has_only_sentences(doc):
        return items
    count = len(doc.sentences or ())
    return tag("details", tag("summary", f"{count:,} in all"), items) if count > 1 else Html()


def _table(rows: Iterable[Sequence[str]]) -> Html:
    lines = [tag("li", *(tag("span", cell) for cell in row if cell)) for row in rows]
    return tag("ul.rows", *lines) if lines else Html()
