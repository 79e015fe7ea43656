"""English numbers, and the durations that they count."""

from dataclasses import replace

from spanwise.grammar.notation import Pattern, Rule, Words
from spanwise.grammar.numerals import ORDINAL_WORDS, SMALL_WORDS, TENS_WORDS
from spanwise.times.compose import Number, add, clock, duration, field, restated
from spanwise.times.numeric import COLON_CLOCK, DIGITS, colon_clock
from spanwise.times.tree import Duration, Range

_LETTERS = {"s": "second", "m": "minute", "d": "day", "w": "week"}


def _spelled(value: int) -> Number:
    return Number(value, "in words")


def _counted(amount: float, unit: str) -> Duration | None:
    """In "the 2011 fiscal year", the number is the year's name."""
    return None if unit == "year" and 1_900 < amount < 2_100 and amount != 2_000 else duration(amount, unit)


def _plus_fraction(length: Duration, fraction: float) -> Duration | None:
    unit, amount = length.parts[-1]
    return replace(length, parts=(*length.parts[:-1], (unit, amount + fraction))) if amount else None


def _lengths(low: float, high: Duration) -> Range | None:
    unit, amount = high.parts[0]
    return Range(duration(low, unit), high) if amount and low < amount else None


def _scaled(n: Number, scale: int, rest: Number | None) -> Number | None:
    more = rest.value if rest else 0
    return _spelled(n.value * scale + more) if n.value < 1_000 and more < scale else None


WORDS: Words = {
    "WORD": {word: _spelled(value) for value, word in enumerate(SMALL_WORDS, 1)},
    "TENS": {word: _spelled(10 * value) for value, word in enumerate(TENS_WORDS, 2)},
    "ORDINAL": {word: value for value, word in enumerate(ORDINAL_WORDS, 1)} | {"thirtieth": 30},
    "DECADE_NAME": {f"{word[:-1]}ies": 10 * value for value, word in enumerate(TENS_WORDS, 2)},
    "SCALE": {"hundred": 100, "thousand": 1_000, "million": 1_000_000, "billion": 1_000_000_000},
    "FRACTION": {"a half|one half|half|1/2|½": 0.5, "a quarter|1/4|¼": 0.25, "three quarters|3/4|¾": 0.75},
    "AMOUNT": {"a couple|a couple of|couple of|couple|a pair of": 2, "a dozen": 12},
    "FEW": {
        (
            "a few|few|several|some|many|a number of|dozens of|hundreds of|thousands of|millions of"
            "|a few more"
        ): True
    },
    "LIMIT": {
        "about|around|approximately|roughly|some": "APPROX",
        "nearly|almost|less than|under|just under|fewer than": "LESS_THAN",
        "more than|just over|longer than": "MORE_THAN",
        "at least|no less than": "EQUAL_OR_MORE",
        "at most|up to|no more than": "EQUAL_OR_LESS",
    },
}

# What stands before a later day in a list such as "May 5, 6 and 7".
AFTER_A_DAY = (
    r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? "
    r"(?:[0-9]{1,2}(?:st|nd|rd|th)?(?:,? and|,? or|,| &) ){1,6}"
)

PATTERNS = [
    Pattern(
        "day in a list",
        "POINT",
        DIGITS,
        rf"(?<={AFTER_A_DAY})([0-9]{{1,2}})(?:st|nd|rd|th)?(?![.:][0-9])",
        lambda _, day: field("day", int(day)),
    ),
    Pattern(
        "day as an ordinal after on",
        "POINT",
        "123456789",
        r"(?<=\bon )([0-9]{1,2})(?:st|nd|rd|th)",
        lambda _, day: field("day", int(day)),
    ),
    Pattern(
        "digits",
        "N",
        DIGITS,
        r"(?<![0-9][.:])[0-9]{1,7}(?![.:][0-9]|,[0-9]{3}(?![0-9]))",
        lambda text: Number(int(text), text),
    ),
    Pattern(
        "decimal or grouped digits",
        "AMOUNT",
        DIGITS,
        r"(?<![0-9][.,])(?:[0-9]{1,7}\.[0-9]{1,4}|[0-9]{1,3}(?:,[0-9]{3}){1,3})",
        lambda text: float(text.replace(",", "")),
    ),
    Pattern(
        "ordinal in digits", "ORDINAL", DIGITS, "([0-9]{1,3})(?:st|nd|rd|th)", lambda _, n: int(n) or None
    ),
    Pattern(
        "offset in a mail header",
        "OFFSET_FROM_UTC",
        "+-",
        "([-+](?:0[0-9]|1[0-4])):?([0-5][0-9])(?!:)",
        lambda _, hours, minutes: f"{hours}:{minutes}",
    ),
    Pattern(
        "clock time with a colon",
        "CLOCK",
        DIGITS,
        COLON_CLOCK,
        lambda _, *parts: colon_clock(*parts, twelve=True),
    ),
    Pattern(
        "clock time with h",
        "CLOCK",
        DIGITS,
        r"(?<![0-9][.,])(0[0-9]|[7-9]|[12][0-9])h([0-5][0-9])",
        lambda _, hour, minute: clock(int(hour), int(minute)),
    ),
    Pattern(
        "letter that may be a unit",
        "TERSE_LENGTH",
        DIGITS,
        r"(?<![0-9][.,])([0-9]{1,3})([smdw])",
        lambda _, n, letter: duration(int(n), _LETTERS[letter]),
    ),
    Pattern(
        "seconds in one letter",
        "DURATION",
        DIGITS,
        r"(?<=\b(?:after|for|within) )([0-9]{1,3})s",
        lambda _, n: duration(int(n), "second"),
    ),
    Pattern(
        "units in one letter",
        "LENGTH",
        DIGITS,
        r"(?<![0-9][.,])([0-9]{1,3}(?:\.[0-9])?)h(?: ?([0-5]?[0-9])m(?:in)?)?",
        lambda _, hours, minutes: duration(float(hours) + int(minutes or 0) / 60, "hour"),
    ),
]

RULES = [
    Rule("number in words", "WORD|TENS -> N", cost=0),
    Rule(
        "tens and ones",
        "TENS -? WORD -> N",
        lambda tens, n: _spelled(tens.value + n.value) if n.value < 10 else None,
    ),
    Rule("hundreds and thousands", "N SCALE and? N? -> N", _scaled),
    Rule("a hundred", "a SCALE -> N", _spelled),
    Rule(
        "tens and an ordinal",
        "TENS -? ORDINAL -> ORDINAL",
        lambda tens, n: tens.value + n if n < 10 else None,
    ),
    Rule(
        "count",
        "N +? -> AMOUNT",
        lambda n: None if len(n.text) == 4 and n.text[0] == "0" else n.value,
        cost=0,
    ),
    Rule("and a fraction", "N and|-and-|-? FRACTION -> AMOUNT", lambda n, fraction: n.value + fraction),
    Rule("number said twice", "N ( N ) -> AMOUNT", restated),
    Rule("and a half, with hyphens", "N -and-a-half -> AMOUNT", lambda n: n.value + 0.5),
    Rule(
        "units",
        "AMOUNT -|more|full|whole|straight|consecutive|calendar|long? UNIT|UNITS|SHORT_UNIT -> LENGTH",
        duration,
    ),
    Rule("one unit", "a|an|another full|whole|single? UNIT -> LENGTH", lambda unit: duration(1, unit)),
    Rule("a few units", "FEW -? UNITS -> LENGTH", lambda _, unit: duration(None, unit)),
    Rule("fraction of a unit", "FRACTION of|-? a|an? UNIT -> LENGTH", _counted),
    Rule("and a fraction, after the unit", "LENGTH and FRACTION -> LENGTH", _plus_fraction),
    Rule("fraction of an hour", "FRACTION h|hr -> LENGTH", lambda fraction: duration(fraction, "hour")),
    Rule("fortnight", "a|one fortnight -> LENGTH", lambda: duration(2, "week")),
    Rule("quarter of an hour", "quarter_of_an_hour -> LENGTH", lambda: duration(15, "minute")),
    Rule("fortnights", "N fortnights -> LENGTH", lambda n: duration(2 * n.value, "week")),
    Rule("mixed units", "LENGTH ,|and|,_and? LENGTH -> LENGTH", add),
    Rule("or so", "LENGTH or_so|or_two -> LENGTH", lambda length: replace(length, mod="APPROX")),
    Rule(
        "bounded length",
        "LIMIT LENGTH -> LENGTH",
        lambda mod, length: None if length.mod else replace(length, mod=mod),
    ),
    Rule(
        "one or the other",
        "N or LENGTH -> LENGTH",
        lambda n, length: (
            duration(n.value, length.parts[0][0], "APPROX") if _lengths(n.value, length) else None
        ),
    ),
    Rule("duration", "LENGTH -long? -> DURATION"),
    Rule("units without a number", "UNITS -long? -> DURATION", lambda unit: duration(None, unit), cost=2),
    Rule("the whole unit", "all|the_whole|the_entire UNIT long? -> DURATION", lambda unit: duration(1, unit)),
    Rule("unit-long", "UNIT -long -> DURATION", lambda unit: duration(1, unit)),
    Rule("unit alone", "the? UNIT -> LATENT", lambda unit: duration(1, unit), cost=3),
    Rule("range of durations", "_FROM? AMOUNT _TO LENGTH -> RANGE", _lengths),
    Rule("between two durations", "_BETWEEN AMOUNT _AND LENGTH -> RANGE", _lengths),
]
