"""All that the resolver knows beside the tree."""

from collections.abc import Mapping
from datetime import datetime
from types import MappingProxyType
from typing import NamedTuple


class Context(NamedTuple):
    """`tense` is -1, 0 or 1, and counts only where `prefer` is "nearest". Monday is `week_start` 0.

    A weak sign of a tense gives a `lean` instead, which only makes the other direction seem further.

    `anchors` holds the start of the last "day", "month", "quarter" and "year" that the text named, and as
    "origin" the last day named outright. A floating point falls in the cycle that holds `within`, if given.
    """

    now: datetime
    prefer: str = "nearest"
    week_start: int = 0
    day_first: bool = False
    tense: int = 0
    anchors: Mapping[str, datetime] = MappingProxyType({})
    within: datetime | None = None
    lean: int = 0

    @property
    def direction(self) -> int:
        return 1 if self.prefer == "future" else -1 if self.prefer == "past" else self.tense
