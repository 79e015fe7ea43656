"""A Doc as HTML, for the service's page, `analyze --format html`, Jupyter and the report of `evaluate`."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

from spanwise.display.details import PLAIN_LAYERS, TABLED_LAYERS, has_only_sentences, meaning_of, spans_in
from spanwise.display.markup import Html, join, page, stylesheet, tag
from spanwise.doc import ANSWER, MARKED_LAYERS, Doc, Span, Time
from spanwise.text.stretches import main_language

_USUAL = {None: "plain", "PER": "c0", "LOC": "c1", "ORG": "c2", ANSWER: "c1"}
_COLOURS = 8  # c0 to c7, in spans.css
_DEEPEST = 8  # of spans drawn inside one another
_SAMPLE = 10_000  # characters by which the language, and so the font, is chosen

Row = tuple[str, Html]


def docs_page(docs: Iterable[Doc]) -> Iterator[Html]:
    return page("Spanwise", map(card, docs))


def notebook_view(doc: Doc) -> Html:
    return join([tag("style", stylesheet("spans")), card(doc)])


def card(doc: Doc, more: Iterable[Row] = ()) -> Html:
    """Draw the text with its spans marked, and under it a row for each other thing known of it."""
    text, apart = marked(doc.text, spans_in(doc, *MARKED_LAYERS))
    rows = [
        ("Overlapping", chips(apart)),
        *((name.capitalize(), _meanings(spans_in(doc, name))) for name in TABLED_LAYERS),
        *more,
        *((name.capitalize(), chips(spans_in(doc, name))) for name in PLAIN_LAYERS),
        ("Sentences", _sentences(doc)),
        ("Fields", _table([str(key), str(value)] for key, value in doc.meta.items())),
    ]
    return tag(
        # A notebook would typeset whatever stands between two dollar signs.
        "article.spanwise.tex2jax_ignore.mathjax_ignore",
        tag("p.text", text) if doc.text.strip() else tag("p.text.dim", "(empty)"),
        tag("dl", *(join([tag("dt", title), tag("dd", content)]) for title, content in rows if content)),
        lang=main_language(doc.text[:_SAMPLE]) or "en",
    )


def marked(
    text: str, spans: Iterable[Span], start: int = 0, end: int | None = None
) -> tuple[Html, list[Span]]:
    """Draw that stretch of the text with its spans inside one another. Also return those that cannot be."""
    apart = []
    opened: list[Span] = []
    contents: list[list[str]] = [[]]
    at = start

    def advance(to: int) -> None:
        nonlocal at
        while opened and opened[-1].end <= to:
            span = opened.pop()
            inside = join([*contents.pop(), text[at : span.end]])
            contents[-1].append(_mark(span, inside))
            at = span.end
        contents[-1].append(text[at:to])
        at = to

    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        advance(span.start)
        if opened and (span.end > opened[-1].end or len(opened) == _DEEPEST):
            apart.append(span)
        else:
            opened.append(span)
            contents.append([])
    advance(len(text) if end is None else end)
    return join(contents[0]), apart


def chips(spans: Iterable[Span]) -> Html:
    return Html(" ".join(_mark(span, span.text) for span in spans))


def colour_of(label: str | None) -> str:
    """Choose the class that gives a label its colour, the same on every page."""
    hashed = zlib.crc32((label or "").encode(errors="replace"))
    return _USUAL.get(label) or f"c{hashed % _COLOURS}"


def _mark(span: Span, inside: str) -> Html:
    timed = isinstance(span, Time)
    note = meaning_of(span)[0] or span.label
    score = () if span.score is None else (" ", tag("i", f"{span.score:.2f}"))
    return tag(
        f"mark.{'time' if timed else colour_of(span.label or span.pos)}",
        inside,
        tag("small", note or "", *score) if note or score else "",
        title=f"{span.label or ''} {span.start}-{span.end}".strip(),
    )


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
