"""Whether a sentence speaks of the past or of the future."""

import re

from spanwise.times.discourse.sentences import Sentences
from spanwise.times.phrases import Grammar, Phrase
from spanwise.times.tree import Point

_CLAUSE_END = re.compile(r"[。!?;,\n]")
# In characters: how far the search for a sign goes, and how near a sign is that settles a year.
REACH, _CLOSE = 160, 40


def tense_of(
    sentences: Sentences, folded: str, phrase: Phrase, grammar: Grammar, point: Point | None = None
) -> int:
    """Give the tense of the last sign before the phrase in its sentence, or else of the first after it."""
    left, right = max(0, phrase.start - REACH), phrase.end + REACH
    if grammar.language.spaced:
        first, last = sentences.around(phrase.start, phrase.end)
        left, right = max(left, first), min(right, last)
    else:  # A Chinese sentence runs on through many clauses, each with its own time.
        for stop in _CLAUSE_END.finditer(folded, left, phrase.start + 1):
            left = min(stop.end(), phrase.start)
        end = _CLAUSE_END.search(folded, phrase.end, right)
        right = end.start() if end else right
    signs = list(grammar.tense.finditer(folded, left, right))
    if not signs:
        # "Friday's vote" has most often been held.
        return -1 if point and point.cycle == "week" and folded.startswith("'s", phrase.end) else 0
    sign = next((each for each in reversed(signs) if each.start() <= phrase.start), signs[0])
    # A wrong year is worse than a wrong week, so it takes a strong sign close by. Reports speak of a past
    # quarter in any tense.
    is_far = max(phrase.start - sign.end(), sign.start() - phrase.end) > _CLOSE
    if folded.endswith("since the ", left, phrase.start):
        return -1
    describes = folded.endswith((" the ", " a "), left, phrase.start)  # as in "the 14 May deadline"
    is_weak = sign["weak"] or sign["plan"] or is_far or describes
    if point and point.cycle == "year" and (is_weak or point.grain == "quarter"):
        return 0
    return -1 if sign["past"] else 1
