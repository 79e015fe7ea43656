"""Making and writing spans, of which there are so many that this is much of the work."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from spanwise.kernel import MODULE, chosen_path
from spanwise.spans import Span

if TYPE_CHECKING:
    from spanwise.kernel._native import Spans


@cache
def compiled_spans() -> "Spans | None":
    """Give the kernel's maker of spans, or None if the reference is in use."""
    return import_module(MODULE).Spans(type=Span) if chosen_path() else None


def spans_of_pieces(pieces: Sequence[str]) -> list[Span]:
    """Make a span of each piece of a text that is not white space."""
    if compiled := compiled_spans():
        return compiled.of_pieces(pieces)
    spans, start = [], 0
    for piece in pieces:
        end = start + len(piece)
        if not piece.isspace():
            spans.append(Span(start, end, piece))
        start = end
    return spans


def spans_as_json(spans: tuple[Span, ...]) -> str | None:
    """Write the items of a layer's JSON array, if the kernel can: it takes only offsets and texts."""
    compiled = compiled_spans()
    return compiled.as_json(spans) if compiled else None
