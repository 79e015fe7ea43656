"""Overlapping windows over a long sequence."""

from typing import NamedTuple


class Window(NamedTuple):
    """The units from `start` to `stop`. It answers for spans that begin from `own_start` to `own_stop`."""

    start: int
    stop: int
    own_start: int
    own_stop: int


def windows(length: int, *, size: int, overlap: int) -> list[Window]:
    """Windows whose own parts tile the sequence.

    A quarter of the overlap is context on the left. The rest lies on the right, so that a span which begins
    at the end of the own part still has room to end.
    """
    if length <= size:
        return [Window(0, length, 0, length)] if length else []
    stride, context = size - overlap, overlap // 4
    return [
        Window(
            start,
            min(start + size, length),
            start + context if start else 0,
            start + context + stride if start + size < length else length,
        )
        for start in range(0, length - overlap, stride)
    ]


def overlap_for(width: int) -> int:
    """The least overlap with which any span of up to `width` units lies whole in the window that owns it."""
    return -(-width * 4 // 3)
