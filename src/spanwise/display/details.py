"""What the terminal and the page both say of a span, and which spans of a Doc they mark."""

from datetime import datetime, time, timedelta

from spanwise.doc import MARKED_LAYERS, SPAN_LAYERS, Amount, Doc, Span, Time
from spanwise.spans import own_fields
from spanwise.text.language import has_han

# Entities are drawn by their labels and scores, and the other marked layers in tables of their meanings.
TABLED_LAYERS = tuple(name for name in MARKED_LAYERS if name != "entities")
PLAIN_LAYERS = tuple(name for name in SPAN_LAYERS if name not in (*MARKED_LAYERS, "sentences"))


def spans_in(doc: Doc, *layers: str) -> list[Span]:
    return [span for name in layers for span in getattr(doc, name) or ()]


def has_only_sentences(doc: Doc) -> bool:
    return all(getattr(doc, name) is None for name in SPAN_LAYERS if name != "sentences")


def meaning_of(span: Span) -> tuple[str, str]:
    """Put a span's own fields into words. A time is said in its own language, and then come its bounds."""
    if isinstance(span, Amount):
        numbers = " to ".join(f"{number:,f}" for number in (span.value, span.high) if number is not None)
        return " ".join(part for part in (numbers, span.unit, span.mod) if part), ""
    if not isinstance(span, Time):
        values = (getattr(span, name) for name in own_fields(type(span)))
        return " ".join(str(value) for value in values if value is not None), ""
    return span.describe("zh" if has_han(span.text) else "en") if span.value else "", _extent(span)


def compared_fields(span: Span) -> str:
    """Give what `evaluate` compares of a span beside its ends: the label, and a time's or amount's value."""
    value = span.value if isinstance(span, Time) else meaning_of(span)[0] if isinstance(span, Amount) else ""
    return " ".join(filter(None, (span.label, value)))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def written_at(reference: datetime) -> str:
    """Give a reference time with its weekday, on which "next Friday" depends."""
    return f"{reference:%A} {reference.isoformat(' ', 'minutes')}"


def _extent(span: Time) -> str:
    """Give a time's bounds in digits. Whole days end with the last of them, not with the day after."""
    begin, until = span.begin, span.until
    if span.label == "SET" or not (begin or until):
        return ""
    if all(moment is None or moment.time() == time() for moment in (begin, until)):
        first, last = begin and begin.date(), until and (until - timedelta.resolution).date()
        return str(first) if first == last else f"{first or '…'} to {last or '…'}"
    if span.label == "TIME" and span.grain != "daypart":
        return _moment(begin)
    return f"{_moment(begin)} to {_moment(until)}"


def _moment(moment: datetime | None) -> str:
    return moment.isoformat(" ", "seconds" if moment.second else "minutes") if moment else "…"
