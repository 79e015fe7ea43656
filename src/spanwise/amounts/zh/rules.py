"""Chinese numerals, shares, money and measures."""

import re
from decimal import Decimal

from spanwise.amounts.currencies import money
from spanwise.amounts.figures import BASIS_POINTS, DIGITS, FIGURE, PERCENT, POINTS, START
from spanwise.amounts.units import quantity
from spanwise.amounts.values import (
    MAX_DIGITS,
    Unit,
    Value,
    between,
    divided,
    measured,
    ordinal,
    plus_fraction,
    scaled,
    times,
    with_change,
)
from spanwise.grammar.notation import Pattern, Rule, Words
from spanwise.grammar.numerals import FORMAL_DIGITS, HAN_DIGITS, HAN_SCALES, read_chinese

NUMERALS = f"零○一二两三四五六七八九十百千万亿廿卅{FORMAL_DIGITS}佰仟"
_SCALES = HAN_SCALES | {"千": 1_000, "百": 100, "仟": 1_000, "佰": 100}
_ONES = f"[零○一二三四五六七八九{FORMAL_DIGITS[:-1]}]"
# One character of a number. 两, 百, 千 and 兆 are also units, or start them, and 参 stands for 叁.
_PART = (
    f"(?:{_ONES}|[十拾佰仟万亿廿卅]|两(?= ?[百千万亿佰仟])|(?<=零)两|参(?=[拾佰仟万亿])|(?<=[拾佰仟])参"
    "|百(?! ?分 ?点|帕)|千(?![瓦克米伏卡焦帕赫]|比特|字节)|(?<=万零?[一二两三四五六七八九1-9])千(?=[克米])"
    f"|兆(?=[{NUMERALS}0-9元]|[美日韩欧台]))"
)
_NOT_INSIDE = f"(?<![{NUMERALS}0-9]|[0-9]\\.)"
_FIRST = f"(?:{_PART}|两|{FIGURE}(?= ?{_PART})(?! ?{_ONES}))"
# Digits go on with a number only after a power: 3万5, 1亿2000万.
_NEXT = f"(?:{_PART}|(?<=[百千万亿零])[0-9]{{1,4}}(?![0-9.%年月日]|,[0-9]))"
_PAIR = re.compile("(.*?)([一二两三四五六七八])([二两三四五六七八九])([十百千万亿]*)")
_CNY = money("CNY")


def _number(text: str) -> Value | None:
    plain = text.replace(" ", "")
    # 万一 and 万万 are words, and no number starts with a zero.
    if len(plain) > MAX_DIGITS or re.match("[万亿].|[零○][^点]", plain):
        return None
    value = read_chinese(plain)
    if value is None:
        return None
    powers = plain[len(plain.rstrip("".join(_SCALES))) :]
    room = int(read_chinese(f"一{powers.lstrip('百千佰仟') or powers}") or 1)
    return Value(value, scale=room, room=room, spelled=not plain[0].isdigit())


def _neighbours(text: str) -> Value | None:
    """Read two neighbouring digits as a range: 两三, 七八十, 十五六万."""
    pair = _PAIR.fullmatch(text)
    if pair is None:
        return None
    before, one, other, after = pair.groups()
    if HAN_DIGITS[other] - HAN_DIGITS[one] != 1 and one + other != "三五":
        return None
    low, high = _number(before + one + after), _number(before + other + after)
    return low and high and between(low, high)


def _more(number: Value, scale: int | None = None) -> Value | None:
    found = scaled(number, scale) if scale else number
    return found and found._replace(mod="MORE_THAN")


def _tenths(number: Value, rest: Value | None = None) -> Value | None:
    """Read 七成 and 七成五."""
    if not 0 < max(number.value, number.high or 0) <= 10 or (rest and not _is_digit(rest)):
        return None
    found = measured(times(number, 10), PERCENT)
    return found._replace(value=found.value + rest.value) if rest else found


def _discount(number: Value) -> Value | None:
    """Read the share of the price that is paid: 八折 is 80%, and 85折 is 85%."""
    most = max(number.value, number.high or 0)
    return measured(times(number, 10 if most < 10 else 1), PERCENT) if 0 < most < 100 and most != 10 else None


def _is_digit(number: Value) -> bool:
    return number.value in range(1, 10)


def _coins(tenths: Value, hundredths: Value | None) -> Decimal | None:
    if not _is_digit(tenths) or (hundredths and not _is_digit(hundredths)):
        return None
    return tenths.value / 10 + (hundredths.value / 100 if hundredths else 0)


def _spoken_change(sum_: Value, rest: Value) -> Value | None:
    """Read what follows 块 with no unit of its own: 三块五, 9块99."""
    return with_change(sum_, rest.value / (10 if rest.value < 10 else 100)) if rest.value % 1 == 0 else None


def _spoken_rest(number: Value, unit: Unit, rest: Value) -> Value | None:
    """Read 一米八, 1米75 and 三十八度五."""
    if number.value % 1 or rest.value % 1 or not 0 < rest.value < 100:
        return None
    return measured(Value(number.value + rest.value / (10 if rest.value < 10 else 100)), unit)


def _and_a_half(amount: Value) -> Value | None:
    return plus_fraction(amount, Value(Decimal("0.5")))


def _in_currency(unit: Unit, sum_: Value) -> Value:
    return sum_._replace(unit=unit.name)


WORDS: Words = {
    "UNIT": {"个百分点|百分点|个点": POINTS, "个基点|基点|个bp": BASIS_POINTS},
    "PARTS_OF": {
        "百分之|佰分之": 1,
        "千分之|仟分之": Decimal("0.1"),
        "万分之": Decimal("0.01"),
        "十万分之": Decimal("0.001"),
        "百万分之": Decimal("0.0001"),
        "千万分之": Decimal("0.00001"),
        "亿分之|万万分之": Decimal("0.000001"),
    },
    "MINUS": {"负|零下": True},
    "HAN_SCALE": {"万": 10**4, "亿": 10**8, "万亿": 10**12, "千万": 10**7, "百万": 10**6},
    "SPOKEN_UNIT": {"米": quantity("m"), "度": quantity("°"), "尺": quantity("chi")},
    "THERMOMETER": {"摄氏|摄氏温度": quantity("°C"), "华氏|华氏温度": quantity("°F")},
    "NUM": {"一半": Value(Decimal("0.5")), "半打": Value(Decimal(6))},
    "MEASURE": {
        "百分之百|百分百": measured(Value(Decimal(100)), PERCENT),
        "对折|半折": measured(Value(Decimal(50)), PERCENT),
        "半成": measured(Value(Decimal(5)), PERCENT),
    },
}

PATTERNS = [
    Pattern("numerals", "NUM", NUMERALS + DIGITS, f"{START}{_NOT_INSIDE}{_FIRST}{_NEXT}*+", _number),
    Pattern(
        "numerals with spaces",
        "NUM",
        NUMERALS + DIGITS,
        f"{START}{_NOT_INSIDE}(?=[^ ]+ ){_FIRST}(?: {{1,3}}{_PART}|{_NEXT})++",
        _number,
    ),
    Pattern(
        "decimal in numerals",
        "NUM",
        NUMERALS,
        f"{_NOT_INSIDE}{_FIRST}(?: ?{_PART})*+ ?点(?: ?{_ONES})++(?![十拾刻])(?:[百千]?[万亿]+)?",
        _number,
    ),
    Pattern(
        "neighbouring digits",
        "SPREAD",
        NUMERALS,
        f"{_NOT_INSIDE}[一二两三四五六七八九十百千万亿]{{2,12}}+",
        _neighbours,
    ),
    Pattern(
        "digits said one by one",
        "TWO_DIGITS",
        NUMERALS + DIGITS,
        f"{_NOT_INSIDE}([一二三四五六七八九1-9]) ?([一二三四五六七八九1-9])",
        lambda _, tens, ones: Value(10 * (read_chinese(tens) or 0) + (read_chinese(ones) or Decimal())),
    ),
    Pattern("digit after 零", "AFTER_ZERO", "零", f"零({_ONES}|[1-9])", lambda _, digit: _number(digit)),
]

RULES = [
    Rule("scale after a space", "FIGURE HAN_SCALE -> NUM", scaled, cost=2),
    Rule(
        "more than",
        "NUM 多|余|几 HAN_SCALE? -> MORE",
        lambda n, scale: _more(n, scale) if n.value >= 10 or not n.spelled else None,
    ),
    Rule(
        "about",
        "NUM 来 HAN_SCALE? -> MORE",
        lambda n, scale: (
            (found := _more(n, scale)) and found._replace(mod="APPROX")
            if n.value >= 10 or not n.spelled
            else None
        ),
    ),
    Rule("亿 with a classifier", "NUM 个亿 -> NUM", lambda n: scaled(n, 10**8)),
    Rule("dozens", "NUM 打 -> NUM", lambda n: times(n, 12)),
    Rule("rough number", "MORE -> NUM", cost=0),
    Rule("ordinal", "第 NUM|SPREAD -> ORDINAL", ordinal),
    Rule(
        "fraction",
        "NUM|SIGNED 分之 NUM|SIGNED -> FRACTION",
        lambda below, above: divided(above, below),
        cost=2,
    ),
    Rule("mixed number", "NUM 又 FRACTION -> NUM", plus_fraction),
    Rule(
        "parts of a hundred",
        "PARTS_OF NUM|SIGNED|SPREAD -> MEASURE",
        lambda size, n: measured(times(n, size), PERCENT),
        cost=0.5,
    ),
    Rule(
        "negative share",
        "MINUS PARTS_OF NUM -> MEASURE",
        lambda _, size, n: measured(times(n, -size), PERCENT),
        cost=0.5,
    ),
    Rule("tenths", "NUM|SPREAD 成 NUM? -> MEASURE", _tenths),
    Rule("tenths and a half", "NUM 成半 -> MEASURE", lambda n: _tenths(n, Value(Decimal(5)))),
    Rule("discount", "NUM|SPREAD 折 -> MEASURE", _discount),
    Rule("discount in two digits", "TWO_DIGITS 折 -> MEASURE", _discount, cost=0),
    Rule("yuan", "NUM|SIGNED|SPREAD 元|圆|元钱|块|块钱 -> YUAN", lambda n: measured(n, _CNY)),
    Rule("yuan after a letter", "FIGURE w 元|块|块钱 -> YUAN", lambda n: measured(times(n, 10**4), _CNY)),
    Rule("thousands of yuan", "FIGURE 千元 -> YUAN", lambda n: measured(times(n, 1_000), _CNY), cost=2),
    Rule("角 and 分", "NUM 角|毛 NUM? 分? -> CHANGE", _coins),
    Rule("分 alone", "NUM|AFTER_ZERO 分 -> FEN", lambda n: n.value / 100 if _is_digit(n) else None),
    Rule("角 after 零", "AFTER_ZERO 角|毛 NUM? 分? -> CHANGE", _coins),
    Rule("yuan and change", "YUAN 零角? CHANGE|FEN 钱? -> YUAN", with_change),
    Rule(
        "change with no unit", "NUM 块 NUM -> YUAN", lambda n, rest: _spoken_change(measured(n, _CNY), rest)
    ),
    Rule(
        "change in two digits",
        "NUM 块 TWO_DIGITS -> YUAN",
        lambda n, rest: _spoken_change(measured(n, _CNY), rest),
    ),
    Rule(
        "分 with no unit",
        "NUM 块 AFTER_ZERO -> YUAN",
        lambda n, rest: with_change(measured(n, _CNY), rest.value / 100),
    ),
    Rule("块半", "NUM 块半 -> YUAN", lambda n: _and_a_half(measured(n, _CNY))),
    Rule("change alone", "CHANGE 钱? -> MONEY", lambda value: Value(value, "MONEY", "CNY")),
    Rule("分钱", "FEN 钱 -> MONEY", lambda value: Value(value, "MONEY", "CNY")),
    Rule("sum in yuan", "YUAN 整|正? -> MONEY", cost=0),
    Rule("currency before yuan", "SIGN :? YUAN 整|正? -> MONEY", _in_currency, cost=0.5),
    Rule("currency after yuan", "YUAN CODE -> MONEY", lambda sum_, unit: _in_currency(unit, sum_), cost=0.5),
    Rule("round sum", "NUM CURRENCY 整 -> MONEY", measured),
    Rule("half a unit", "半 UNIT -> MEASURE", lambda unit: measured(Value(Decimal("0.5")), unit)),
    Rule("and a half", "NUM UNIT 半 -> MEASURE", lambda n, unit: _and_a_half(measured(n, unit))),
    Rule("rest with no unit", "NUM SPOKEN_UNIT NUM|TWO_DIGITS -> MEASURE", _spoken_rest),
    Rule("斤 and 两", "NUM 斤 NUM 两 -> MEASURE", lambda n, rest: _spoken_rest(n, quantity("jin"), rest)),
    Rule("thermometer", "THERMOMETER NUM|SIGNED|SPREAD 度 -> MEASURE", lambda unit, n: measured(n, unit)),
]
