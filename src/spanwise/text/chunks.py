"""Taking a stream of texts a bounded amount at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from spanwise.errors import SpanwiseError

MAX_LENGTH = 10_000_000  # characters in one text
_CHUNK_CHARACTERS, _CHUNK_TEXTS = 100_000, 2048

T = TypeVar("T")


def checked(text: object) -> str:
    if not isinstance(text, str):
        raise SpanwiseError(f"A text must be a string, not {type(text).__name__}. Convert it first.")
    if len(text) > MAX_LENGTH:
        raise SpanwiseError(
            f"A text has {len(text):,} characters, and the limit is {MAX_LENGTH:,}. Split it."
        )
    return text


def chunks(items: Iterable[T], length: Callable[[T], int]) -> Iterator[list[T]]:
    """If the stream raises a `SpanwiseError`, the items before the fault still come out first."""
    if isinstance(items, str):
        raise SpanwiseError("This takes many texts, and was given one string. Put it in a list.")
    chunk: list[T] = []
    characters = 0
    try:
        for item in items:
            characters += length(item)
            chunk.append(item)
            if characters >= _CHUNK_CHARACTERS or len(chunk) == _CHUNK_TEXTS:
                yield chunk
                chunk, characters = [], 0
    except SpanwiseError:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk
