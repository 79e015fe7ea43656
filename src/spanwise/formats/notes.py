"""A count of all that was repaired, skipped or left out, so that nothing happens in silence."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spanwise.errors import SpanwiseWarning

BAD_ROW = "a bad row was skipped"
_KEPT_CASES = 10_000


class Case(NamedTuple):
    """One place where something was seen. `file` is empty for a document that came from no file."""

    file: str
    line: int
    detail: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.file else f"text {self.line}"


@dataclass
class Note:
    """One kind of event: how often it happened, and where, up to a limit that keeps memory flat."""

    what: str
    count: int = 0
    cases: list[Case] = field(default_factory=list)

    def __str__(self) -> str:
        first = self.cases[0]
        times = "once" if self.count == 1 else f"{self.count:,} times, first here"
        return f"{first.place}: {self.what} ({times})" + (f": {first.detail}" if first.detail else "")


class Notes:
    def __init__(self) -> None:
        self._notes: dict[str, Note] = {}
        self.formats: dict[str, None] = {}  # those in which the files were read, in order

    def add(self, what: str, case: Case, *, count: int = 1) -> None:
        note = self._notes.setdefault(what, Note(what))
        note.count += count
        if len(note.cases) < _KEPT_CASES:
            note.cases.append(case)

    def __iter__(self) -> Iterator[Note]:
        return iter(self._notes.values())

    def warn(self) -> None:
        """Give one warning for each kind."""
        for note in self:
            warnings.warn(str(note), SpanwiseWarning, stacklevel=2)
