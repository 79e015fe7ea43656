"""Scoring candidates, and choosing the best of them that do not repeat each other.

    score = votes of its mentions x rarity of its words x earliness x shape

A mention has a whole vote if it reads as a whole noun phrase. The factors are round numbers, set by hand.
"""

import heapq
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import sqrt
from typing import NamedTuple

from spanwise.keyphrases.candidates import Candidate, Mention
from spanwise.keyphrases.frequencies import Frequencies, inverse_frequency
from spanwise.keyphrases.units import Role
from spanwise.text.language import language_of


class Factors(NamedTuple):
    """Those that depend on the language. An English run of units is more surely one phrase."""

    beside_noun: float  # on a vote, for a noun that the mention leaves out on either side
    one_word: float
    opening: int  # characters in about 20 words: earliness falls slowly after them


_FACTORS = {"zh": Factors(0.5, 0.5, 30), "en": Factors(0.25, 0.3, 100)}

# On a vote.
_BESIDE = {Role.ADJECTIVE: 0.5, Role.VERB: 0.7, Role.PART: 0.7}
_VERB_AT_EDGE = 0.5
_PART_AT_END = 0.4
_VERB_INSIDE = _ONE_CHARACTER_FIRST = 0.7
_AROUND_CHOSEN = 0.6  # the mention holds a keyword that was chosen before

# On a score.
_LONG = 0.5  # for each unit after the third
_PERSON_OR_PLACE, _OTHER_ENTITY = 0.5, 0.8
_PROPER_NOUN = 1.5  # that is no entity, over a plain word
_EARLINESS = 0.4  # an exponent
_REPEATED_WORD = 0.8  # an exponent on a plain word's votes, or long texts would have no phrases


class Keyword(NamedTuple):
    start: int
    end: int
    score: float


def best(candidates: Sequence[Candidate], top: int, frequencies: Frequencies | None) -> list[Keyword]:
    """Choose greedily. A choice only lowers other scores, so each is renewed only as it comes to the top."""
    idf = cache(partial(inverse_frequency, own=frequencies))
    taken: dict[int, Mention] = {}  # the chosen keywords' mentions, by the start of each of their units
    heap = [(-_score(each, idf, taken), number) for number, each in enumerate(candidates)]
    heapq.heapify(heap)
    chosen: list[Keyword] = []
    while heap and len(chosen) < top:
        before, number = heapq.heappop(heap)
        shown, mentions = candidate = candidates[number]
        if (score := _score(candidate, idf, taken)) >= -before:
            chosen.append(Keyword(shown.start, shown.end, score))
            free = [each for each in mentions if _share_left(each, taken)]
            taken.update((unit.start, each) for each in free for unit in each.units)
        elif score:
            heapq.heappush(heap, (-score, number))
    return [each._replace(score=float(f"{each.score / chosen[0].score:.4g}")) for each in chosen]


def _score(candidate: Candidate, idf: Callable[[str], float], taken: dict[int, Mention]) -> float:
    units = candidate.shown.units
    factors = _FACTORS[language_of(units[-1].terms[-1])]
    votes = sum(_vote(each, factors) * _share_left(each, taken) for each in candidate.mentions)
    rarities = [max(map(idf, unit.terms)) for unit in units]
    rarity = sqrt(min(rarities) * sum(rarities) / len(rarities))
    start = min(each.start for each in candidate.mentions)
    earliness: float = (1 + start / factors.opening) ** -_EARLINESS
    if len(units) > 1:
        shape = _LONG ** max(0, len(units) - 3)
    elif units[0].entity:
        shape = _PERSON_OR_PLACE if units[0].entity in ("PER", "LOC") else _OTHER_ENTITY
    elif units[0].role is Role.NAME:
        shape = factors.one_word * _PROPER_NOUN
    else:
        shape, votes = factors.one_word, votes**_REPEATED_WORD
    return votes * rarity * earliness * shape


def _vote(mention: Mention, factors: Factors) -> float:
    units, before, after = mention
    vote = _ONE_CHARACTER_FIRST if len(units[0].terms[0]) == 1 else 1.0
    for neighbour in (before, after):
        if neighbour:
            vote *= _BESIDE.get(neighbour.role, factors.beside_noun)
    for edge in (units[0], units[-1]):
        if edge.role is Role.VERB:
            vote *= _VERB_AT_EDGE
    if units[-1].role is Role.PART:
        vote *= _PART_AT_END
    for unit in units[1:-1]:
        if unit.role in (Role.VERB, Role.PART):
            vote *= _VERB_INSIDE
    return vote


def _share_left(mention: Mention, taken: dict[int, Mention]) -> float:
    """Give the share of its vote that a mention keeps: none if it lies in a chosen one, or crosses one."""
    share = 1.0
    for unit in mention.units if taken else ():
        if other := taken.get(unit.start):
            if other.start < mention.start or other.end > mention.end:
                return 0.0
            share = _AROUND_CHOSEN
    return share
