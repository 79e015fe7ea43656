"""Negations, and the clauses that may not be kept without them.

There is no parser, so clauses are told by punctuation and conjunctions. In doubt a clause is taken too wide:
that costs a few words, where one taken too narrow would turn the meaning round.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spanwise.summary.rules.selection import Rule, mask_of
from spanwise.summary.sentences import word_set

_NEGATION = re.compile(
    r"not|no|never|none|nobody|no-one|nothing|nowhere|neither|nor|cannot|without|hardly|scarcely|barely|unable"
    r"|.*n['’`]t|(?:do|does|did|is|are|was|were|has|have|had|could|would|should|ca|wo|ai)nt"
    r"|[不没沒未无無非别別勿]|.?[不没沒未].?|[无無][法需须須人]|[并並绝絕毫][非无無]"
)
_AUXILIARIES = word_set(
    "am is are was were be been do does did has have had can could will would shall should may might must"
)
_RELATIVES = word_set("who which whose where")
_SUBORDINATORS = word_set("after before if since until when so despite")
_PRONOUNS = word_set("i you he she it we they there")
# These go with a negation that follows them: "who did not", "with no".
_BEFORE = (
    _AUXILIARIES | _RELATIVES | _SUBORDINATORS | _PRONOUNS | word_set("that but and with to by of for in at")
)
# After a negation, these are not yet what it denies.
_LIGHT = word_set(
    "a an the any be been being have to yet even ever only just longer one of very so too at all"
)
_CONJUNCTIONS = word_set("but although though whereas while because unless")
_SUBJECTS = _PRONOUNS | _CONJUNCTIONS | word_set("the this and so yet")
_BREAK = re.compile(r"[,;:()\[\]—–，；：（）]|--| - ")
_FULL_BREAK = re.compile(r"[;；]")


def negations(lower: Sequence[str]) -> list[int]:
    return [place for place, word in enumerate(lower) if _NEGATION.fullmatch(word)]


def phrase_of(place: int, lower: Sequence[str], gaps: Sequence[str]) -> range:
    """The gaps inside the phrase that the negation makes no sense without: "has not been signed"."""
    first = last = place
    while first and lower[first - 1] in _BEFORE and not gaps[first].strip():
        first -= 1
    while last + 1 < len(lower) and not _BREAK.search(gaps[last + 1]):
        last += 1
        if lower[last] not in _LIGHT:
            break
    return range(first + 1, last + 1)


def rules_of(places: Sequence[int], lower: Sequence[str], gaps: Sequence[str]) -> Iterator[Rule]:
    starts = [at for at in range(1, len(lower)) if _BREAK.search(gaps[at]) or lower[at] in _CONJUNCTIONS]
    parts = [range(start, stop) for start, stop in pairwise([0, *starts, len(lower)])]

    def resumes(number: int) -> bool:
        """Whether a part goes on with the last but one, after an insertion: "did not, it seems, sign"."""
        if not 2 <= number < len(parts):
            return False
        inserted, part = parts[number - 1], parts[number]
        marks = gaps[inserted.start], gaps[part.start]
        enclosed = all(_BREAK.search(mark) and not _FULL_BREAK.search(mark) for mark in marks)
        return enclosed and (lower[part.start] not in _SUBJECTS or inserted.start - 1 in places)

    for place in places:
        number = next(number for number, part in enumerate(parts) if place in part)
        first = _opening(parts[number].start, place, lower)
        scope = mask_of(range(first, parts[number].stop))
        while first == parts[number].start and resumes(number + 2):
            number += 2
            first = parts[number].start
            scope |= mask_of(parts[number])
        if lower[place] in ("no", "not") and place == parts[number].stop - 1 and number + 1 < len(parts):
            scope |= mask_of(parts[number + 1])
        yield Rule(1 << place, scope)


def _opening(start: int, place: int, lower: Sequence[str]) -> int:
    """Where the negation's own clause begins. What follows it may depend on it, and so is never cut off."""
    for at in range(place - 1, start, -1):
        word, following = lower[at], lower[at + 1]
        if (
            word in _RELATIVES
            or (word in _SUBORDINATORS and lower[at - 1] not in _AUXILIARIES)
            or (word == "and" and (following in _AUXILIARIES or following in _PRONOUNS or at + 1 == place))
        ):
            return at
    return start
