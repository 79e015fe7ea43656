"""What a language's grammar is written in: words, patterns, rules and vetoes.

All of them see folded text: lower case, half width and simplified characters.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import cast

import regex

# Category -> phrases apart by "|" -> their value.
Words = Mapping[str, Mapping[str, object]]


@dataclass(frozen=True, slots=True)
class Pattern:
    """A token that no list can hold, such as a number. It is tried at each of the `first` characters.

    `build` gets the whole match and then its groups, and returns `None` to decline.
    """

    name: str
    category: str
    first: str
    regex: str
    build: Callable[..., object]


@dataclass(frozen=True, slots=True)
class Rule:
    """`shape` reads "the? ORD of MONTH -> POINT": capitals are categories, and the rest are words.

    "|" parts alternatives, "?" makes a slot optional, and "_" in a word stands for a space. `build` gets the
    value of each category slot (`None` for an absent one), and returns `None` to decline. A category that
    starts with "_" has no value: it is a word of a range, and no part of either end. Of two
    parses of the same text, the one with the lower total `cost` wins.
    """

    name: str
    shape: str
    build: Callable[..., object] = lambda value: value
    cost: float = 1


@dataclass(frozen=True, slots=True)
class Veto:
    """A kind of false hit. All the fields are regular expressions, and `phrase` must match the whole hit.

    The hit is dropped if the text `before` or `after` it matches (always, if neither is given), unless the
    text before or after it matches an exception. A `cased` veto sees the text as it was written.
    """

    name: str
    phrase: str
    before: str | None = None
    after: str | None = None
    unless_before: str | None = None
    unless_after: str | None = None
    cased: bool = False


def compile_regex(pattern: str) -> re.Pattern[str]:
    """Compile with `re`, which is the quicker, unless the pattern needs a look-behind of varying length."""
    try:
        return re.compile(pattern)
    except re.error:
        return cast(re.Pattern[str], regex.compile(pattern))
