"""What the terminal and the page both say of a span, and which spans of a Doc they mark."""

from datetime import datetime, time

from spanwise.doc import MARKED_LAYERS, SPAN_LAYERS, Amount, Doc, Span, Time
from spanwise.spans import own_fields

# Entities are drawn by their labels and scores, and the other marked layers in tables of their meanings.
TABLED_LAYERS = tuple(name for name in MARKED_LAYERS if name != "entities")
PLAIN_LAYERS = tuple(name for name in SPAN_LAYERS if name not in (*MARKED_LAYERS, "sentences"))


def spans_in(doc: Doc, *layers: str) -> list[Span]:
    return [span for name in layers for span in getattr(doc, name) or ()]


def has_only_sentences(doc: Doc) -> bool:
    return all(getattr(doc, name) is None for name in SPAN_LAYERS if name != "sentences")


def meaning_of(span: Span) -> tuple[str, str]:
    """Put a span's own fields into words. A time gives its value, and then its recurrence or its bounds."""
    if isinstance(span, Amount):
        numbers = " to ".join(f"{number:,f}" for number in (span.value, span.high) if number is not None)
        return " ".join(part for part in (numbers, span.unit, span.mod) if part), ""
    if not isinstance(span, Time):
        values = (getattr(span, name) for name in own_fields(type(span)))
        return " ".join(str(value) for value in values if value is not None), ""
    value = " ".join(str(part) for part in (span.value, span.mod) if part)
    bounds = f"{_moment(span.begin)} to {_moment(span.until)}" if span.begin or span.until else ""
    return value, str(span.rrule or bounds)


def _moment(moment: datetime | None) -> str:
    if moment is None:
        return "…"
    if moment.tzinfo is None and moment.time() == time():
        return moment.date().isoformat()
    return moment.isoformat(" ", "seconds" if moment.second else "minutes")
