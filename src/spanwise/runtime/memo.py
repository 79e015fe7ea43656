"""Remembering a function of a token, in bounded memory."""

from collections.abc import Callable
from typing import TypeVar

MOST_TOKENS, LONGEST = 1 << 16, 64

Key = TypeVar("Key", str, bytes)
T = TypeVar("T")


class Memo(dict[Key, T]):
    """`memo[token]` is `work(token)`. Long tokens are not kept, and a full memo starts again."""

    def __init__(self, work: Callable[[Key], T]) -> None:
        self._work: Callable[[Key], T] = work

    def __missing__(self, token: Key) -> T:
        value = self._work(token)
        if len(self) >= MOST_TOKENS:
            self.clear()
        if len(token) <= LONGEST:
            self[token] = value
        return value
