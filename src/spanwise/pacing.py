"""Places in long work at which its caller may hold it up, or end it by raising an exception.

The service uses them so that long requests take turns. A text cannot be cut up for that, as its later spans
depend on earlier ones. Where no pacer is set, they do nothing.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

PACER: ContextVar[Callable[[], None] | None] = ContextVar("pacer", default=None)


def pause() -> None:
    """Call the pacer. Nothing that other threads share may be half changed here."""
    if pacer := PACER.get():
        pacer()


def paced(items: Iterable[T]) -> Iterable[T]:
    """Give the items, with a pause before each."""
    return items if PACER.get() is None else _pausing(items)


def _pausing(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        pause()
        yield item
