"""The extension module. Constructors check every shape, and raise ValueError for one that does not fit.

`words/compiled.py` and `runtime/compiled.py` make their arguments.
"""

from collections.abc import Iterable
from typing import Any

INTERFACE: int

def paths() -> list[str]: ...
def release_memory() -> None: ...

class Rules:
    def __init__(self, **tables: Any) -> None: ...
    def actions(self, text: str, /) -> bytearray: ...

class Dictionary:
    def __init__(
        self,
        *,
        rules: Rules,
        words: Iterable[str],
        labelled: Iterable[str],
        banned: Iterable[str],
        splits: dict[str, tuple[int, ...]],
    ) -> None: ...
    def apply(self, text: str, cuts: Any, /) -> None: ...
    def labelled(self, text: str, /) -> list[tuple[int, int]]: ...

class Segmenter:
    def __init__(self, **tables: Any) -> None: ...
    def cut(self, text: str, pku: bool, dictionary: Dictionary | None, /) -> list[str]: ...
    def cut_many(
        self, texts: tuple[str, ...], pku: bool, dictionary: Dictionary | None, /
    ) -> list[list[str]]: ...

class Tagger:
    def __init__(self, **tables: Any) -> None: ...
    def find(self, texts: tuple[str, ...], floor: float, flat: bool, /) -> list[list[Any]]: ...
