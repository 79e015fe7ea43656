"""What the time grammar knows of one language."""

from collections.abc import Sequence
from dataclasses import dataclass

from spanwise.grammar.notation import Pattern, Rule, Veto, Words


@dataclass(frozen=True, slots=True)
class Language:
    """A grammar, and the cues that its speakers give around a time.

    `inner_atoms` lists what patterns match that no word holds, and `trigger` matches in every phrase: with
    them the scan passes over other text. `tense` matches a sign of the future or, in its group "past", of the
    past; one in its group "weak" (past) or "plan" (future) can choose a week but not a year. `list_gap`
    matches between the members of a list, and `member` at the start of one that names its finest
    part first, with a group for each kind. A `spaced` language has spaces between its words.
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
