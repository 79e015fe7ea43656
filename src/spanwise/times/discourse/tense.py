"""Whether a sentence speaks of the past or of the future."""

import re
from typing import NamedTuple

from spanwise.times.discourse.sentences import Sentences
from spanwise.times.phrases import Grammar, Phrase
from spanwise.times.tree import Duration, Point, Range

_CLAUSE_END = re.compile(r"[。!?;,\n]")
_TWO_WORDS = re.compile(r"[a-z]+[^a-z]+[a-z]|[\u4e00-\u9fff]{2}")
_STATES = ("closed", "suspended", "paused", "booked", "reserved", "blocked", "locked", "cancelled", "banned")
# In characters: how far to look for a sign, how near one is that settles a year, and a short sentence.
REACH, _CLOSE, _SHORT = 160, 40, 100


class Tense(NamedTuple):
    """The past is -1 and the future 1. A `firm` sign decides, and any other gives a `lean`."""

    firm: int = 0
    lean: int = 0


def tense_of(
    sentences: Sentences, folded: str, phrase: Phrase, grammar: Grammar, point: Point | None = None
) -> Tense:
    """Give the tense of the last sign before the phrase in its sentence, or else of the first after it."""
    left, right = _reach(sentences, folded, phrase, grammar)
    signs = list(grammar.tense.finditer(folded, left, right))
    span = phrase.expression if isinstance(phrase.expression, Range) else None
    if span and isinstance(span.start, Duration):  # the quarter ended, or the quarter ending
        return Tense(-1 if "ending" not in folded[phrase.start : phrase.end] else 0)
    is_deadline = span is not None and span.start is None and not span.exclusive
    if not signs:
        return _unmarked(folded, phrase, point, left, right, is_deadline)
    sign = next((each for each in reversed(signs) if each.start() <= phrase.start), signs[0])
    if folded.endswith("since the ", left, phrase.start):
        return Tense(-1)
    direction = -1 if sign["past"] else 1
    if is_deadline and grammar.language.spaced:
        is_yearly = point is not None and point.cycle == "year"
        is_notice = len(signs) == 1 and sign[0] in _STATES  # "Road closed until Friday"
        if direction > 0 or is_notice or (sign["weak"] not in (None, "had") and not is_yearly):
            return Tense(1)
        if is_yearly:  # "It was banned until July" may be either.
            return Tense(0, 1 if sign["weak"] not in (None, "had") else 0)
    # A wrong year is worse than a wrong week, so it takes a strong sign close by. Reports speak of a past
    # quarter in any tense.
    is_far = max(phrase.start - sign.end(), sign.start() - phrase.end) > _CLOSE
    describes = folded.endswith((" the ", " a "), left, phrase.start)  # as in "the 14 May deadline"
    is_weak = sign["weak"] or sign["plan"] or is_far or describes
    if point and point.cycle == "year" and (is_weak or point.grain == "quarter"):
        agree = all(bool(each["past"]) == (direction < 0) for each in signs)
        return Tense(0, direction * agree * (point.grain != "quarter"))
    return Tense(direction)


def _reach(sentences: Sentences, folded: str, phrase: Phrase, grammar: Grammar) -> tuple[int, int]:
    left, right = max(0, phrase.start - REACH), phrase.end + REACH
    if grammar.language.spaced:
        first, last = sentences.around(phrase.start, phrase.end)
        return max(left, first), min(right, last)
    # A Chinese sentence runs on through many clauses, each with its own time.
    for stop in _CLAUSE_END.finditer(folded, left, phrase.start + 1):
        left = min(stop.end(), phrase.start)
    end = _CLAUSE_END.search(folded, phrase.end, right)
    return left, end.start() if end else min(right, len(folded))


def _unmarked(
    folded: str, phrase: Phrase, point: Point | None, left: int, right: int, is_deadline: bool
) -> Tense:
    """With no sign, a deadline lies ahead, and so does the weekday of "She flies on Friday" or 周五开会."""
    if point is None:
        return Tense()
    if point.cycle == "week" and folded.startswith(
        "'s", phrase.end
    ):  # "Friday's vote" has most often been held
        return Tense(-1)
    if is_deadline:
        return Tense(1) if point.cycle in ("week", "month") else Tense(0, 1)
    # A long sentence is likely to have a past verb that is out of reach, or not known as one.
    if point.cycle != "week" or not isinstance(phrase.expression, Point) or right - left > _SHORT:
        return Tense()
    return Tense(1 if _TWO_WORDS.search(f"{folded[left : phrase.start]} {folded[phrase.end : right]}") else 0)
