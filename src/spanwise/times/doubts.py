"""The classifier of doubtful phrases: a logistic regression over the words around them.

"At 5", 3/20 and 30日 are times in one sentence and not in the next. After a change to the features or to a
language's `Doubts`, train the weights again: `python -m benchmarks.bundled.times --install`.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

# What a doubtful phrase turns out to be: nothing, a date or a clock time, or a length of time.
NOTHING, POINT, LENGTH = range(3)
_REACH = 48  # in characters, on each side
_DIGITS = re.compile("[0-9]+")


@dataclass(frozen=True, slots=True)
class Doubts:
    """Which of a language's phrases are doubtful, and how to read their surroundings.

    Each of the `kinds` matches a whole phrase, with the doubtful part in its first group. `token` matches
    a word or a mark, and `stop` ends a sentence. `classes` sort the tokens next to the phrase, and `topics`
    match anywhere in its sentence. They carry what was learnt from some words over to others.
    """

    kinds: Mapping[str, str]
    token: str
    stop: str
    classes: Mapping[str, str]
    topics: Mapping[str, str]
    weights: Path


class Doubt(NamedTuple):
    """A kind of doubt, and the offsets of the doubtful part."""

    kind: str
    start: int
    end: int


Judge = Callable[[str, str, Doubt], int]


def _named(patterns: Mapping[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items()))


class Classifier:
    def __init__(self, doubts: Doubts) -> None:
        self._doubts = doubts
        self._kinds = _named(doubts.kinds)
        self._doubt_in = lru_cache(maxsize=8192)(self._find_doubt)
        self._class_of = lru_cache(maxsize=8192)(self._find_class)
        self._tokens, self._stop = re.compile(doubts.token).findall, re.compile(doubts.stop)

    @cached_property
    def _classes(self) -> re.Pattern[str]:
        return _named(self._doubts.classes)

    @cached_property
    def _topics(self) -> re.Pattern[str]:
        return _named(self._doubts.topics)

    @cached_property
    def weights(self) -> dict[str, list[float]]:
        """For each feature, what it adds to the log odds of a point and of a length, against nothing."""
        return dict(json.loads(self._doubts.weights.read_text("utf-8")))

    def doubt(self, folded: str, start: int, end: int) -> Doubt | None:
        """Give the doubt about a phrase, if there is one."""
        found = self._doubt_in(folded[start:end])
        return found and Doubt(found.kind, start + found.start, start + found.end)

    def forget(self) -> None:
        self._doubt_in.cache_clear()
        self._class_of.cache_clear()

    def _find_doubt(self, phrase: str) -> Doubt | None:
        match = self._kinds.fullmatch(phrase)
        if match is None or match.lastgroup is None:
            return None
        return Doubt(match.lastgroup, *match.span(self._kinds.groupindex[match.lastgroup] + 1))

    def judge(self, text: str, folded: str, doubt: Doubt) -> int:
        point = length = 0.0
        for row in filter(None, map(self.weights.get, self.features(text, folded, doubt))):
            point, length = point + row[0], length + row[1]
        return NOTHING if max(point, length) <= 0 else POINT if point >= length else LENGTH

    def features(self, text: str, folded: str, doubt: Doubt) -> set[str]:
        """List the evidence. ^ and $ stand for the edges of the sentence, and 0 for any number."""
        kind, start, end = doubt
        left = self._stop.split(folded[max(0, start - _REACH) : start])[-1]
        right = self._stop.split(folded[end : end + _REACH], maxsplit=1)[0]
        before = ["^", "^", *self._tokens(_DIGITS.sub("0", left))][-8:]
        after = [*self._tokens(_DIGITS.sub("0", right)), "$", "$"][:6]
        (far_left, near_left), (near_right, far_right) = before[-2:], after[:2]
        l2, l1, r1, r2 = map(self._class_of, (far_left, near_left, near_right, far_right))
        shapes = _shapes(text[start:end], folded[start:end])
        topics = [f"topic <{each.lastgroup}" for each in self._topics.finditer(left)]
        topics += [f"topic >{each.lastgroup}" for each in self._topics.finditer(right)]
        # What marks a time beside one kind of phrase often does so beside another.
        shared = [f"<{near_left}", f"<{far_left} {near_left}", f">{near_right}", f">{near_right} {far_right}"]
        shared += [f"<{l1}", f">{r1}", f"<{l2} {near_left}", f">{r1} {r2}", *topics]
        if text[end : end + 1] == " " and text[end + 1 : end + 2].isupper():
            shared.append(">capital")
        if len(text) < 80 and len(text.strip(" \n\t.。?？!！")) == end - start:
            shared.append("alone")
        own = [
            "",
            f"<<{far_left}",
            f"<{l1} >{r1}",
            *(f"is {shape}" for shape in shapes),
            *(f"is {shapes[0]} {sign}" for sign in (f"<{l1}", f">{r1}", *topics)),
            *(f"near {word}" for word in before[:-1] + after[1:] if len(word) > 3),
        ]
        return {*shared, *(f"{kind} {feature}" for feature in own + shared)}

    def _find_class(self, token: str) -> str:
        match = self._classes.fullmatch(token)
        return (match and match.lastgroup) or "OTHER"


def _shapes(written: str, folded: str) -> list[str]:
    """Describe the doubtful part itself, with the most telling description first."""
    numbers = [int(digits[:4]) for digits in _DIGITS.findall(folded)]
    if not numbers:
        cased = "Aa" if written != folded and written.isascii() else "aa"
        is_short = len(folded) == 2 and folded[0] in "一两二"
        return [folded if is_short else f"{cased}{min(len(re.split('[- ]', folded)), 2)}", folded]
    shapes = [_DIGITS.sub("0", folded), re.sub("[0-9]", "0", folded)]
    first, last = numbers[0], numbers[-1]
    if re.search("(?<![0-9])0", folded):
        shapes.append("padded")
    if all(1_900 < number < 2_040 for number in numbers):
        shapes.insert(0, "recent")
    if len(numbers) == 1:
        return [
            *shapes,
            f"{first}" if first < 100 else f"{first // 10}x",
            f"round {first % 5 == 0} {first % 100 == 0}",
        ]
    order = "rising" if first < last else "falling" if first > last else "level"
    return [*shapes, order, f"ends {last}", f"big {first > 12} {last > 12}"]
