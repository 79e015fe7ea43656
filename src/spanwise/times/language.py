"""What the time grammar knows of one language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from spanwise.grammar.notation import Pattern, Rule, Veto, Words
from spanwise.times.doubts import Doubts


class WordBoundaries(Protocol):
    def split_a_word(self, start: int, end: int) -> bool: ...


@dataclass(frozen=True, slots=True)
class Language:
    """A grammar, and the cues that its speakers give around a time.

    `inner_atoms` lists what patterns match that no word holds, and `trigger` matches in every phrase: with
    them the scan passes over other text. `tense` matches a sign of the future or, in its group "past", of the
    past; one in its group "weak" (past) or "plan" (future) can choose a week but not a year. `list_gap`
    matches between the members of a list, and `member` at the start of one that names its finest
    part first, with a group for each kind. A `spaced` language has spaces between its words.

    `events` are written as vetoes, and match a period that is counted from an event. `evening` matches near
    an hour that is in the evening. `timetable` matches shortly before opening hours, and `row_gap` between
    their rows. `in_list` matches before a later day of a list, which leaves no doubt. A language without
    spaces has `boundaries`, to find those of its words, and `keys`: characters of which each match of its
    trigger holds one. Its phrases go on across a comma only before a character of `after_comma`.
    """

    words: Sequence[Words]
    patterns: Sequence[Pattern]
    rules: Sequence[Rule]
    vetoes: Sequence[Veto]
    inner_atoms: str
    trigger: str
    tense: str
    list_gap: str
    member: str
    spaced: bool
    events: Sequence[Veto]
    evening: str
    timetable: str
    row_gap: str
    doubts: Doubts
    in_list: str
    keys: str = ""
    after_comma: str = ""
    boundaries: Callable[[str, int, int], WordBoundaries] | None = None
