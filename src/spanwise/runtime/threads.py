"""Sharing a batch among threads, for work that releases the GIL."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_PART = 4000  # characters that a thread takes at a time: some milliseconds of work


def in_threads(work: Callable[[Sequence[str]], list[T]], texts: Sequence[str], threads: int) -> list[T]:
    """Give what `work(texts)` gives. The threads end with the call, so a fork finds none missing."""
    parts = list(_parts(texts))
    if len(parts) < 2:
        return work(texts)
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(threads, len(parts))) as pool:
        return [each for results in pool.map(work, parts) for each in results]


def _parts(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = characters = 0
    for stop, text in enumerate(texts, 1):
        characters += len(text)
        if characters >= _PART or stop == len(texts):
            yield texts[start:stop]
            start, characters = stop, 0
