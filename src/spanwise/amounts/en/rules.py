"""English number words, fractions, ordinals and money."""

from decimal import Decimal

from spanwise.amounts.currencies import money
from spanwise.amounts.figures import BASIS_POINTS, DIGITS, PERCENT, POINTS, START
from spanwise.amounts.units import quantity
from spanwise.amounts.values import (
    Unit,
    Value,
    between,
    divided,
    measured,
    ordinal,
    plus_fraction,
    scaled,
    with_change,
)
from spanwise.grammar.notation import Pattern, Rule, Words
from spanwise.grammar.numerals import ORDINAL_WORDS, SMALL_WORDS, TENS_WORDS

_SCALES = {"hundred": 100} | {
    word: 1_000**power
    for power, word in enumerate(("thousand", "million", "billion", "trillion", "quadrillion"), 1)
}
_CARDINALS = {word: value for value, word in enumerate(SMALL_WORDS, 1)} | {"zero|nought|naught": 0}
_TENS = {word: 10 * value for value, word in enumerate(TENS_WORDS, 2)}
_ORDINALS = {word: value for value, word in enumerate(ORDINAL_WORDS, 1)} | {
    f"{word[:-1]}ieth": value for word, value in _TENS.items()
}


def _spelled(value: int | str) -> Value:
    return Value(Decimal(value), spelled=True)


_ONE = _spelled(1)


def _tens_and_ones(tens: Value, ones: Value) -> Value | None:
    return _spelled(int(tens.value + ones.value)) if 0 < ones.value < 10 else None


def _sum(large: Value, rest: Value) -> Value | None:
    """Add what fits below the last scale word. In "$5 million and two others", nothing does."""
    if not 0 < rest.value < large.room or rest.value % 1:
        return None
    if not (large.spelled and rest.spelled) and large.room > 1_000 and rest.room == 1:
        return None
    return large._replace(value=large.value + rest.value, room=rest.room)


def _sum_with_and(large: Value, rest: Value) -> Value | None:
    return _sum(large, rest) if rest.spelled or large.room <= 1_000 else None


def _and_a_fraction(whole: Value, part: Value) -> Value | None:
    """In "a million and a half", the half is half a million."""
    if part.value >= 1:
        return None
    return plus_fraction(
        whole, part._replace(value=part.value * (whole.room if whole.room > 1_000 and part.spelled else 1))
    )


def _decimal(whole: Value, digits: str) -> Value | None:
    return plus_fraction(whole, Value(Decimal(f"0.{digits}")))


def _share(above: Value, below: Value) -> Value | None:
    return divided(above, below) if above.value < below.value else None


def _one_part(above: Value | None, below: Value) -> Value | None:
    return divided(_ONE, below) if below.value > 2 and (above or _ONE).value == 1 else None


def _last_place(large: Value, rest: Value) -> Value | None:
    return _sum(large, rest._replace(spelled=large.spelled))


def _coins(sum_: Value, number: Value, coin: Unit) -> Value | None:
    if sum_.unit == "pound" and coin.name == "GBP":
        sum_ = sum_._replace(unit="GBP")
    return with_change(sum_, number.value * coin.factor) if sum_.scale < 10**6 or sum_.spelled else None


def _bare_coins(number: Value, unit: Unit, rest: Value) -> Value | None:
    is_price = 10 <= rest.value < 100 and rest.value % 1 == 0 and number.scale < 10**6
    return with_change(measured(number, unit), rest.value / 100) if is_price else None


def _height(feet: Value, inches: Value) -> Value | None:
    is_height = feet.value % 1 == 0 and inches.value < 12
    return measured(Value(feet.value + inches.value / 12), quantity("ft")) if is_height else None


def _weight(pounds: Value, ounces: Value) -> Value | None:
    is_weight = pounds.value % 1 == 0 and ounces.value < 16
    return measured(Value(pounds.value + ounces.value / 16), quantity("lb")) if is_weight else None


def _scale_last(number: Value, unit: Unit, scale: int) -> Value | None:
    found = scaled(number, scale)
    return found and measured(found, unit)


# The words that can start a number. The scan looks for them.
NUMBER_WORDS: Words = {
    "WORD": {word: _spelled(value) for word, value in _CARDINALS.items()},
    "TENS": {word: _spelled(value) for word, value in _TENS.items()},
    "NTH": {word: _spelled(value) for word, value in _ORDINALS.items()} | {"nineth": _spelled(9)},
    "SCALE": {**_SCALES, "lakh|lakhs|lac|lacs": 10**5, "crore|crores": 10**7},
    "SCALE_NTH": {f"{word}th": value for word, value in _SCALES.items()},
    "DOZEN": {"dozen|dozens|doz|dozs": 12},
    "HALF": {"half": _spelled("0.5"), "quarter": _spelled("0.25")},
}
WORDS: Words = {
    "SCALE": {
        "mln|mn|mil|mio|millions": 10**6,
        "bln|bn|bil|billions": 10**9,
        "tln|trn|tn": 10**12,
        "cr": 10**7,
    },
    "NTHS": {f"{word}s": _spelled(value) for word, value in _ORDINALS.items() if value > 2}
    | {"halves": _spelled(2), "quarters": _spelled(4)},
    "SCALE_NTHS": {f"{word}ths": value for word, value in _SCALES.items()},
    "DIGIT": {word: str(value) for word, value in _CARDINALS.items() if value < 10} | {"oh": "0"},
    "FRACTION": {"no/100|xx/100": Value(Decimal(0))},
    "MINUS": {"minus|negative": True},
    "UNIT": {
        "percent|per cent|per-cent|percents|pct|percentage": PERCENT,
        "percentage point|percentage points|percentage-point|percent points|pct points": POINTS,
        "basis point|basis points|basis-point": BASIS_POINTS,
    },
    "_BETWEEN": {"between": None},
    "_AND": {"and": None},
}

PATTERNS = [
    Pattern(
        "ordinal in digits",
        "ORDINAL",
        DIGITS,
        rf"{START}([0-9]{{1,9}}|[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,3}})(?:st|nd|rd|th)",
        lambda _, digits: ordinal(Value(Decimal(digits.replace(",", "")))),
    ),
    Pattern(
        "feet and inches by marks",
        "MEASURE",
        DIGITS,
        rf"{START}([1-9])['′] ?([0-9]{{1,2}})(?:[\"″”]|'')",
        lambda _, feet, inches: _height(Value(Decimal(feet)), Value(Decimal(inches))),
    ),
]

RULES = [
    Rule("number in words", "WORD|TENS -> SMALL", cost=0),
    Rule("tens and ones", "TENS -? WORD -> SMALL", _tens_and_ones, cost=0.5),
    Rule("number", "SMALL|LARGE|PART -> NUM", cost=0),
    Rule("scale", "NUM -? SCALE -> LARGE", scaled),
    Rule("a hundred", "a SCALE -> LARGE", lambda scale: scaled(_ONE, scale), cost=1.5),
    Rule("hundred alone", "hundred -> LARGE", lambda: scaled(_ONE, 100), cost=2),
    Rule("thousand alone", "thousand -> LARGE", lambda: scaled(_ONE, 1_000), cost=2),
    Rule("hundreds and the rest", "LARGE -? NUM -> LARGE", _sum),
    Rule("hundreds and the rest, with and", "LARGE and|,|,_and NUM -> LARGE", _sum_with_and),
    Rule("grand", "NUM grand -> NUM", lambda n: scaled(n, 1_000)),
    Rule("dozens", "NUM DOZEN -> NUM", lambda n, dozen: n._replace(value=n.value * dozen)),
    Rule("a dozen", "a DOZEN -> NUM", _spelled),
    Rule(
        "half a dozen",
        "HALF -? a? -? DOZEN -> NUM",
        lambda half, dozen: half._replace(value=half.value * dozen),
    ),
    Rule("half a million", "HALF -? a|of_a? -? SCALE -> LARGE", scaled),
    Rule("part of a million", "PART of? a SCALE -> LARGE", scaled),
    Rule("half a unit", "HALF -? a|an|of_a? UNIT -> MEASURE", measured),
    Rule("part of a unit", "PART of a|an UNIT -> MEASURE", measured),
    Rule("digits after the point", "DIGIT DIGITS? -> DIGITS", lambda digit, rest: digit + (rest or "")),
    Rule("decimal", "NUM point DIGITS -> NUM", _decimal),
    Rule("decimal in tens", "NUM point SMALL -> NUM", lambda n, rest: _decimal(n, str(rest.value)), cost=2),
    Rule("ordinal in words", "NTH -> PLACE", cost=0),
    Rule("tens and an ordinal", "TENS -? NTH -> PLACE", _tens_and_ones, cost=0.5),
    Rule("hundreds and an ordinal", "LARGE and|-? PLACE -> PLACE", _last_place),
    Rule("hundredth", "NUM? SCALE_NTH -> PLACE", lambda n, scale: scaled(n or _ONE, scale), cost=1.5),
    Rule("a hundred thousandth", "a SCALE SCALE_NTH -> PLACE", lambda n, scale: scaled(_spelled(n), scale)),
    Rule("ordinal", "PLACE -> ORDINAL", ordinal, cost=0),
    Rule("a third", "a|an PLACE -> PART", lambda below: _one_part(None, below), cost=2),
    Rule("one third", "WORD -? PLACE -> PART", _one_part),
    Rule("a half", "a|one -? HALF -> PART"),
    Rule("fifths", "NTHS -> PARTS", cost=1),
    Rule("twenty-fifths", "TENS -? NTHS -> PARTS", _tens_and_ones, cost=0.5),
    Rule("twenty-firsts", "TENS -? firsts -> PARTS", lambda tens: _tens_and_ones(tens, _ONE)),
    Rule("hundredths", "SCALE_NTHS -> PARTS", _spelled),
    Rule("two thirds", "NUM -? PARTS -> PART", divided, cost=2),
    Rule("and a fraction", "NUM and|-and-? PART|FRACTION -> NUM", _and_a_fraction, cost=0.5),
    Rule("and a half, with hyphens", "NUM -and-a-half -> NUM", lambda n: plus_fraction(n, _spelled("0.5"))),
    Rule("one over three", "NUM|SIGNED over NUM -> RATIO", divided),
    Rule("one out of three", "SMALL out_of NUM -> RATIO", _share),
    Rule("one in three", "WORD in SMALL|LARGE -> RATIO", _share),
    Rule("range of numbers", "_BETWEEN NUM|SIGNED _AND NUM|SIGNED -> SPREAD", between, cost=0),
    Rule("range of amounts", "_BETWEEN MEASURE|MONEY _AND MEASURE|MONEY -> RANGE", between),
    Rule("coins", "NUM|SIGNED|SPREAD -? COIN -> MONEY", measured),
    Rule("a sum and coins", "MONEY and|又|零? NUM COIN -> MONEY", _coins),
    Rule("a sum and coins with no name", "NUM CURRENCY and? NUM -> MONEY", _bare_coins, cost=4),
    Rule("name before the sum", "CURRENCY LARGE -> MONEY", lambda unit, n: measured(n, unit), cost=3),
    Rule("marks", "LARGE marks -> MONEY", lambda n: measured(n, money("DEM"))),
    Rule("pounds and ounces", "NUM lb|lbs|pounds ,|and? NUM oz|ounces -> MEASURE", _weight),
    Rule("scale after the currency", "FIGURE CODE SCALE -> MONEY", _scale_last),
    Rule("feet and inches", "NUM ft|foot|feet ,|-|and? NUM in|inch|inches -> MEASURE", _height),
    Rule("a height as it is said", "NUM ft|foot -? NUM -> MEASURE", _height),
    Rule("inches in short", 'NUM in|"|″ -> MEASURE', lambda n: measured(n, quantity("in"))),
    Rule("degrees by a letter", "FIGURE|SIGNED c -> MEASURE", lambda n: measured(n, quantity("°C"))),
    Rule("Fahrenheit by a letter", "FIGURE|SIGNED f -> MEASURE", lambda n: measured(n, quantity("°F"))),
    Rule(
        "below zero",
        "NUM UNIT below_zero -> MEASURE",
        lambda n, unit: measured(n._replace(value=-n.value), unit),
    ),
    Rule("unit in brackets", "FIGURE [|(|<|{ UNIT ]|)|>|} -> MEASURE", measured),
]
