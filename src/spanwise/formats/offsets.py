"""From the offsets that a file gives to spans that are known to be right."""

from collections.abc import Iterable
from typing import NamedTuple

from spanwise.doc import Span
from spanwise.formats.joining import trim
from spanwise.formats.source import RowError, Source, quote


class Mark(NamedTuple):
    """A span as a file gives it, with its end made exclusive. `surface` is the text that the file quotes."""

    start: int
    end: int
    label: str | None
    surface: str | None = None
    score: float | None = None


def checked(source: Source, text: str, marks: Iterable[Mark]) -> list[Span]:
    """The marks as spans. White space at an edge is trimmed, and empty and repeated spans are skipped."""
    spans: dict[tuple[int, int, str | None], Span] = {}
    for mark in marks:
        if not 0 <= mark.start <= mark.end <= len(text):
            raise RowError(
                f"{mark.start} to {mark.end} is not a span of a text of {len(text)} characters. Fix the offsets."
            )
        found = text[mark.start : mark.end]
        if mark.surface is not None and mark.surface.strip() != found.strip():
            raise RowError(
                f"the text at {mark.start} to {mark.end} is {quote(found)}, not {quote(mark.surface)}. "
                "Fix the offsets."
            )
        start, end = trim(text, mark.start, mark.end)
        if start == end:
            source.note("an empty span was skipped")
            continue
        if (start, end) != (mark.start, mark.end):
            source.note("white space was trimmed from a span's edge", quote(found))
        if (start, end, mark.label) in spans:
            source.note("a repeated span was skipped", quote(found))
        spans[start, end, mark.label] = Span(start, end, text[start:end], mark.label, mark.score)
    return list(spans.values())
