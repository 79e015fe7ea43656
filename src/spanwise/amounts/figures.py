"""Figures, signs and ranges, and how a number takes a unit. Both languages write these alike."""

import re
from decimal import Decimal

from spanwise.amounts.values import (
    MAX_DIGITS,
    Unit,
    Value,
    between,
    divided,
    from_to,
    measured,
    negative,
    plus_fraction,
    scaled,
)
from spanwise.grammar.notation import Pattern, Rule, Words

DIGITS = "0123456789"
# With no commas, or grouped in threes, or as in India: 1,20,000.
FIGURE = (
    r"(?:[1-9][0-9]{0,2}(?:(?:,[0-9]{2}){1,3},[0-9]{3}|(?:,[0-9]{3}){1,13})(?![0-9])|[0-9]++)(?:\.[0-9]++)?+"
)
START = r"(?<![0-9]\.)"
# A hyphen after a word or a number is no minus sign.
MINUS = r"(?<![a-z0-9%‰)°℃/_.万亿元年月日号-])-"
_MAX_EXPONENT = 60

PERCENT, POINTS = Unit("PERCENT", "%"), Unit("PERCENT", "pp")
BASIS_POINTS = Unit("PERCENT", "pp", Decimal("0.01"))
_VULGAR = "½ 1/2 ⅓ 1/3 ⅔ 2/3 ¼ 1/4 ¾ 3/4 ⅕ 1/5 ⅛ 1/8 ⅜ 3/8 ⅝ 5/8 ⅞ 7/8".split()  # noqa: SIM905
VULGAR = dict(zip(_VULGAR[::2], _VULGAR[1::2], strict=True))


def _figure(text: str) -> Value | None:
    digits = re.sub("[, ']", "", text)
    return Value(Decimal(digits)) if len(digits) <= MAX_DIGITS else None


def _fraction(text: str) -> Value | None:
    above, below = map(Decimal, re.split("[/⁄]", VULGAR.get(text, text)))
    return divided(Value(above), Value(below))


def _power(base: str, exponent: str) -> Decimal | None:
    power = int(exponent.lstrip("+-")) * (-1) ** exponent.count("-")
    value = Decimal(base) ** power
    if not (value.is_finite() and abs(value.adjusted()) <= _MAX_EXPONENT):
        return None
    return Decimal(f"{value:.15g}") if value % 1 else value


def _scientific(_: str, figure: str, exponent: str) -> Value | None:
    power = _power("10", exponent)
    return Value(Decimal(figure) * power) if power else None


def _mixed(whole: Value, fraction: Value) -> Value | None:
    return plus_fraction(whole, fraction) if whole.value < 1_000 else None


def _short_scale(number: Value, scale: int) -> Value | None:
    return None if number.spelled or number.scale > 1 else scaled(number, scale)


def _priced(unit: Unit, number: Value, scale: int | None) -> Value | None:
    found = _short_scale(number, scale) if scale else number
    return found and measured(found, unit)


def _priced_range(unit: Unit, low: Value, high: Value, scale: int) -> Value | None:
    end = _short_scale(high, scale)
    found = end and between(low, end)
    return found and measured(found, unit)


def _restated(money: Value, unit: Unit) -> Value | None:
    """Let a code settle a sign that several currencies share: "$50 CAD", 100元港币."""
    return money._replace(unit=unit.name) if money.unit == unit.name or money.unit in ("$", "¥") else None


WORDS: Words = {
    "UNIT": {
        "%": PERCENT,
        "‰": Unit("PERCENT", "%", Decimal("0.1")),
        "bp|bps|‱": BASIS_POINTS,
        "pp|ppt|ppts": POINTS,
    },
    # These are scales only beside a currency: "$5m", but "5m tall".
    "LETTER": {"m|mm": 10**6, "b": 10**9, "t": 10**12, "w": 10**4, "l": 10**5},
    "_TO": {"to|到|至": None},
    "_DASH": {"-|~|--": None},
}

PATTERNS = [
    Pattern(
        "figure", "FIGURE", DIGITS, rf"{START}(?<![0-9],(?=[0-9]{{3}}(?![0-9]))){FIGURE}(?!\.[0-9])", _figure
    ),
    Pattern(
        "figure in a list", "FIGURE", DIGITS, r"(?<=(?<![0-9,])[0-9]{4,40},)[0-9]{3}(?![.,]?[0-9])", _figure
    ),
    Pattern("no zero before the point", "FIGURE", ".", r"(?<![\w.])\.[0-9]++(?!\.[0-9])", _figure),
    Pattern(
        "groups that cannot be numbers of their own",
        "FIGURE",
        DIGITS,
        r"(?<![0-9][., ])[1-9][0-9]{0,2}(?:(?:(?=(?: [0-9]{3}){0,3} 0)"
        r"|(?<![0-9]{3})(?=(?: [0-9]{3}){2}))(?: [0-9]{3}){1,4}|(?:'[0-9]{3}){1,4})"
        r"(?:\.[0-9]+)?(?! ?[0-9])",
        _figure,
    ),
    Pattern(
        "groups apart by spaces, beside a currency",
        "PRICE",
        DIGITS,
        r"(?<![0-9][., ])[1-9][0-9]{0,2}(?: [0-9]{3}){1,4}(?:[.,][0-9]{2})?(?! ?[0-9])",
        lambda text: _figure(text.replace(",", ".")),
    ),
    Pattern(
        "decimal comma",
        "FIGURE",
        DIGITS,
        r"(?<![0-9][.,])(?:[1-9][0-9]{0,2}(?:(?:\.[0-9]{3})+,[0-9]{1,2}|(?:\.[0-9]{3}){2,4})"
        r"|[0-9]{1,4},[0-9]{1,2})"
        r"(?![.,]?[0-9])",
        lambda text: _figure(text.replace(".", "").replace(",", ".")),
    ),
    Pattern(
        "fraction", "FRACTION", DIGITS, rf"{START}(?:00|[1-9][0-9]{{0,3}})[/⁄][1-9][0-9]{{0,3}}", _fraction
    ),
    Pattern("fraction in one character", "FRACTION", "".join(VULGAR), ".", _fraction),
    Pattern(
        "scientific notation",
        "NUM",
        DIGITS,
        rf"{START}([0-9]{{1,4}}(?:\.[0-9]{{1,20}})?)(?:e| ?[x×*] ?10\^)([-+]?[0-9]{{1,2}})",
        _scientific,
    ),
    Pattern(
        "power",
        "NUM",
        DIGITS,
        rf"{START}([0-9]{{1,6}}(?:\.[0-9]{{1,6}})?)\^([-+]{{0,2}}[0-9]{{1,2}})",
        lambda _, base, exponent: ((value := _power(base, exponent)) and Value(value)) or None,
    ),
    Pattern("minus sign", "MINUS", "-", MINUS, lambda _: True),
]

RULES = [
    Rule("number", "FIGURE|FRACTION -> NUM", cost=0),
    Rule("mixed number", "FIGURE -? FRACTION -> NUM", _mixed, cost=0.5),
    Rule("thousands", "FIGURE k -> NUM", lambda number: scaled(number, 1_000)),
    Rule("billions", "FIGURE b -> NUM", lambda number: scaled(number, 10**9)),
    Rule("negative number", "MINUS NUM -> SIGNED", lambda _, number: negative(number)),
    Rule("range", "NUM|SIGNED _TO NUM|SIGNED -> SPREAD", from_to, cost=2),
    Rule("range with a dash", "NUM|SIGNED _DASH NUM|SIGNED -> SPREAD", between, cost=2),
    Rule("number and unit", "NUM|SIGNED|SPREAD -? UNIT -> MEASURE", measured),
    Rule("number and currency", "NUM|SIGNED|SPREAD|PRICE -? CURRENCY -> MONEY", measured),
    Rule(
        "number, letter and currency",
        "FIGURE LETTER CURRENCY -> MONEY",
        lambda n, scale, unit: _priced(unit, n, scale),
    ),
    Rule("currency and number", "SIGN NUM|SIGNED|SPREAD|PRICE LETTER? -> MONEY", _priced, cost=1.5),
    Rule("range with one letter", "SIGN FIGURE _TO|_DASH FIGURE LETTER -> MONEY", _priced_range),
    Rule(
        "minus before the currency",
        "MINUS SIGN NUM LETTER? -> MONEY",
        lambda _, unit, n, scale: (found := _priced(unit, n, scale)) and negative(found),
    ),
    Rule(
        "loss in brackets",
        "SIGN ( FIGURE ) SCALE? -> MONEY",
        lambda unit, n, scale: (found := _priced(unit, n, scale)) and negative(found),
    ),
    Rule("currency said twice", "MONEY CODE -> MONEY", _restated),
    Rule("code before the sign", "CODE MONEY -> MONEY", lambda unit, money: _restated(money, unit), cost=2),
    Rule("range of amounts", "MEASURE|MONEY _TO MEASURE|MONEY -> RANGE", between, cost=3),
    Rule("range of amounts, with a dash", "MEASURE|MONEY _DASH MEASURE|MONEY -> RANGE", between, cost=3),
]
