"""The gaps inside names, numbers and dates, where a sentence is never cut."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from spanwise.doc import Span
from spanwise.summary.sentences import Sentence, word_set

_NUMBER_WORDS = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    "|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|(?:m|b|tr)illion|dozen|lakh|crore|half"
)
_NUMBER = re.compile(
    rf"\W*(?:[a-z]{{1,3}}\$)?\d.*|(?:{_NUMBER_WORDS})(?:-.*)?|[〇零一二两三四五六七八九十百千万亿]+"
)
_PART_OF_NUMBER = re.compile(
    r"percent|pct|percentage|bn|mn|mln|bln|[ap]\.?m\.?|thirds?|quarters?|(?:fif|six|ten)ths?|[万亿][^ ]*"
)
_LINKS = re.compile(
    r"of|of the|for|for the|and|(?:(?:d[aeiu]|del|della|de[nr]|l[ae]s?|v[ao]n|bin|ibn|[ae]l|upon) ?)+"
)
# Capitalised beside a name, these are not part of it.
_OPENERS = word_set(
    "a after an and as at because before but by despite during for former from however i if in meanwhile on "
    "since so that the then this today under until when while with yesterday"
)
_DAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
_MONTH = re.compile(
    r"(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?|may|june|july|march|april|august"
    r"|(?:janu|febru)ary|(?:septem|octo|novem|decem)ber"
)
_DAY, _YEAR = re.compile(r"[0-3]?\d(?:st|nd|rd|th)?"), re.compile(r"\d{4}")
_TITLES = word_set(
    "actor actress ceo chairman chairwoman chancellor chief coach commissioner director executive gov. "
    "governor judge leader mayor minister officer premier president rep. secretary sen. senator singer "
    "spokesman spokeswoman"
)


def has_telling_case(sentence: Sentence) -> bool:
    """Whether capitals mark its names: they do not in lower case, in a title, or in Chinese."""
    words = [word.text for word in sentence.words]
    return any(map(str.istitle, words)) and any(len(word) > 3 and word.islower() for word in words)


def inside_entities(sentence: Sentence, entities: Iterable[Span]) -> Iterator[int]:
    """The entities' offsets count from the sentence's start."""
    starts = [word.start - sentence.start for word in sentence.words]
    for entity in entities:
        yield from range(max(bisect_right(starts, entity.start), 1), bisect_left(starts, entity.end))


def inside_capitals(words: Sequence[str], lower: Sequence[str], gaps: Sequence[str]) -> Iterator[int]:
    """Runs of capitalised words, with their particles and numbers: Bank of England, Boeing 737."""
    capitals = [at for at, word in enumerate(words) if word != lower[at] and lower[at] not in _DAYS]
    for first, second in zip(capitals, [*capitals[1:], len(words)], strict=False):
        if lower[first] in _OPENERS and (not first or lower[first] != "the"):
            continue
        if first + 1 < len(words) and words[first + 1][0].isdigit() and gaps[first + 1].isspace():
            yield first + 1
        inside = range(first + 1, second + 1)
        if second == len(words) or len(inside) > 3 or lower[second] == "i":
            continue
        if len(inside) == 1 and lower[first] in _TITLES:
            continue
        linked = len(inside) == 1 or _LINKS.fullmatch(" ".join(lower[first + 1 : second]))
        if linked and all(gaps[at].strip() in ("", "&") for at in inside):
            yield from inside


def inside_numbers(lower: Sequence[str], gaps: Sequence[str]) -> Iterator[int]:
    """1.2 million, two hundred and five, 3 per cent."""
    numbers = {at for at, word in enumerate(lower) if _NUMBER.fullmatch(word)}
    for at in numbers:
        following = [*lower[at + 1 : at + 4], "", "", ""]
        if at and lower[at - 1] in ("minus", "百分之"):
            yield at
        if not following[0] or gaps[at + 1].strip():
            continue
        if following[:2] == ["per", "cent"] or (at + 2 in numbers and _links(lower[at], following[0])):
            yield from (at + 1, at + 2)
        elif following[:3] in (["and", "a", "half"], ["and", "a", "quarter"]):
            yield from (at + 1, at + 2, at + 3)
        elif following[:2] == ["a", "million"] or following[:2] == ["a", "billion"]:
            yield from (at + 1, at + 2)
        elif at + 1 in numbers or _PART_OF_NUMBER.fullmatch(following[0]):
            yield at + 1


def inside_dates(lower: Sequence[str], gaps: Sequence[str]) -> Iterator[int]:
    """June 30, 2025; 30 June 2025; June 2025."""

    def joined(gap: int, word: int, pattern: re.Pattern[str]) -> bool:
        return (
            0 < gap < len(lower)
            and gaps[gap].strip() in ("", ",", ".")
            and bool(pattern.fullmatch(lower[word]))
        )

    for month in (at for at, word in enumerate(lower) if _MONTH.fullmatch(word)):
        after = month + 1
        if joined(after, after, _DAY):
            yield after
            after += 1
        elif joined(month, month - 1, _DAY):
            yield month
        if joined(after, after, _YEAR):
            yield after


def _links(number: str, word: str) -> bool:
    return word == "point" or (word == "and" and number in ("hundred", "thousand"))
