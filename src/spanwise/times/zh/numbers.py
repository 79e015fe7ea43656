"""Chinese numbers, and the durations that they count."""

from dataclasses import replace

from spanwise.grammar.notation import Pattern, Rule
from spanwise.grammar.numerals import FORMAL_DIGITS, FORMAL_TO_PLAIN, HAN_DIGITS, read_chinese, read_han
from spanwise.times.compose import Number, add, duration, restated
from spanwise.times.numeric import COLON_CLOCK, DIGITS, colon_clock
from spanwise.times.tree import Duration, Range

_NUMERALS = "零○一二两三四五六七八九十百千万廿卅"
# A numeral starts where no other stands before it, or right after the name of a day: 周三十点, 初一八点.
_START = f"(?<=^|[^{_NUMERALS}几数]|[年月天周时]零|初[一二三四五六七八九十]|[周期拜][一二三四五六]{{1,5}})"
_END = f"(?![{_NUMERALS}])"


def _number(text: str) -> Number | None:
    value = read_han(text)
    return None if value is None or (len(text) > 2 and text[0] in "零○") else Number(value, text)


def _serial(text: str) -> Number:
    return Number(int("".join(str(HAN_DIGITS.get(digit, digit)) for digit in text)), text)


def _formal(text: str) -> Number | None:
    plain = text.translate(FORMAL_TO_PLAIN)
    if plain == text:
        return None
    return _serial(plain) if len(plain) == 4 and "十" not in plain else _number(plain.lstrip("零"))


def _about(text: str, one: str, other: str, power: str) -> Number | None:
    """两三 and 三四十 are two neighbouring numbers. The first stands for both."""
    is_pair = HAN_DIGITS[other] - HAN_DIGITS[one] == 1 or one + other == "三五"
    value = read_han(text[: -len(other + power)] + power)
    return Number(value, text) if is_pair and value else None


def _and_a_half(length: Duration) -> Duration | None:
    unit, amount = length.parts[-1]
    return (
        replace(length, parts=(*length.parts[:-1], (unit, amount + 0.5)))
        if amount and amount % 1 == 0
        else None
    )


def _counted(amount: float | None, unit: str, mod: str | None = None) -> Duration | None:
    # 2019年 is a year and 2019天 a duration.
    return (
        None
        if unit == "year" and amount and 1_000 < amount < 2_200 and amount % 100
        else duration(amount, unit, mod)
    )


def _lengths(low: float | None, high: Duration) -> Range | None:
    unit, amount = high.parts[0]
    return Range(duration(low, unit), high) if low and amount and low < amount else None


PATTERNS = [
    Pattern(
        "digits",
        "N",
        DIGITS,
        r"(?:(?<![0-9][.])|(?=[12][0-9]{3}年))[0-9]{1,7}(?!\.[0-9])",
        lambda text: Number(int(text), text),
    ),
    Pattern("numerals", "N", _NUMERALS, f"{_START}[{_NUMERALS}]{{1,12}}{_END}", _number),
    Pattern(
        "formal numerals",
        "N",
        f"零{FORMAL_DIGITS}",
        # Alone, 陆, 伍, 肆 and 拾 are more often the ends of words: 登陆月球.
        f"(?<![零{FORMAL_DIGITS}])(?:[零{FORMAL_DIGITS}]{{2,4}}|[壹贰叁柒捌玖](?!号)|(?<=[年月期]).|.(?=个))",
        _formal,
    ),
    Pattern(
        "numerals read one by one",
        "SERIAL",
        "零○一二三四五六七八九",
        f"{_START}[零○一二三四五六七八九][零○0o一二三四五六七八九]{{1,3}}{_END}",
        lambda text: _serial(text.replace("o", "0")),
    ),
    Pattern(
        "two neighbouring numbers",
        "ABOUT",
        "一二两三四五六七八十",
        f"{_START}(?:[二三四五六七八九]?十)?([一二两三四五六七八])([二两三四五六七八九])([十百千]?){_END}",
        _about,
    ),
    Pattern(
        "decimal or grouped digits",
        "AMOUNT",
        DIGITS,
        r"(?<![0-9][.,])(?:[0-9]{1,7}\.[0-9]{1,3}|[0-9]{1,3}(?:,[0-9]{3}){1,3})",
        lambda text: float(text.replace(",", "")),
    ),
    Pattern(
        "decimal in numerals",
        "AMOUNT",
        _NUMERALS,
        f"{_START}[{_NUMERALS}]{{1,5}}点[零一二三四五六七八九]{{1,2}}(?=个?小时|个[月钟]|[天年周秒]|分钟)",
        lambda text: None if (value := read_chinese(text)) is None else float(value),
    ),
    Pattern(
        "clock time with a colon",
        "CLOCK",
        DIGITS,
        COLON_CLOCK,
        lambda _, *parts: colon_clock(*parts, twelve=False),
    ),
]

RULES = [
    Rule("count", "N -> AMOUNT", lambda n: None if n.text[0] in "0零○" else n.value, cost=0),
    Rule("number said twice", "N ( N ) -> AMOUNT", restated),
    Rule("俩", "俩 -> AMOUNT", lambda: 2),
    Rule("仨", "仨 -> AMOUNT", lambda: 3),
    Rule("tens of thousands", "AMOUNT 万 -> AMOUNT", lambda amount: amount * 10_000),
    Rule("digits and 千", "N 千 -> AMOUNT", lambda n: n.value * 1_000 if n.text.isdigit() else None),
    Rule("some tens of thousands", "AMOUNT 多万|余万 -> AMOUNT", lambda amount: amount * 10_000),
    Rule("hundreds of millions", "AMOUNT 亿 -> AMOUNT", lambda amount: amount * 100_000_000),
    Rule("units", "AMOUNT UNIT -> LENGTH", _counted),
    Rule("units after 个", "AMOUNT 个 COUNTED -> LENGTH", duration),
    Rule("more than", "AMOUNT 多|余|几 UNIT -> LENGTH", lambda n, unit: duration(n, unit, "MORE_THAN")),
    Rule(
        "more than, with 个",
        "AMOUNT 个多|多个|余个|几个 COUNTED -> LENGTH",
        lambda n, unit: duration(n, unit, "MORE_THAN"),
    ),
    Rule("about", "AMOUNT 来 UNIT -> LENGTH", lambda n, unit: duration(n, unit, "APPROX")),
    Rule("about, with 个", "AMOUNT 来个|个来 COUNTED -> LENGTH", lambda n, unit: duration(n, unit, "APPROX")),
    Rule("two or three", "ABOUT UNIT -> LENGTH", lambda n, unit: duration(n.value, unit, "APPROX"), cost=0.5),
    Rule(
        "two or three, with 个",
        "ABOUT 个 COUNTED -> LENGTH",
        lambda n, unit: duration(n.value, unit, "APPROX"),
    ),
    Rule("a few", "FEW UNIT -> LENGTH", lambda _, unit: duration(None, unit)),
    Rule("a few, with 个", "FEW 个 COUNTED -> LENGTH", lambda _, unit: duration(None, unit)),
    Rule("数月", "数月 -> LENGTH", lambda: duration(None, "month")),
    Rule("months without 个", "俩月|两月 -> LENGTH", lambda: duration(2, "month")),
    Rule("three months without 个", "仨月 -> LENGTH", lambda: duration(3, "month")),
    Rule("a unit or two", "个把 COUNTED -> LENGTH", lambda unit: duration(1, unit, "APPROX")),
    Rule("most of a unit", "大半 个? UNIT|COUNTED -> LENGTH", lambda unit: duration(0.5, unit, "MORE_THAN")),
    Rule("半月", "半月 -> LENGTH", lambda: duration(0.5, "month")),
    Rule("half a unit", "半 UNIT -> LENGTH", lambda unit: duration(0.5, unit)),
    Rule("half a unit, with 个", "半个|半个多 COUNTED -> LENGTH", lambda unit: duration(0.5, unit)),
    Rule("and a half", "AMOUNT 个半 COUNTED -> LENGTH", lambda n, unit: duration(n + 0.5, unit)),
    Rule("and a half, after the unit", "LENGTH 半 -> LENGTH", _and_a_half),
    Rule("minutes and a half", "AMOUNT 分半|分半钟 -> LENGTH", lambda n: duration(n + 0.5, "minute")),
    Rule("quarters of an hour", "AMOUNT 刻钟 -> LENGTH", lambda n: duration(15 * n, "minute")),
    Rule("minutes without 钟", "AMOUNT 分 -> MINUTES", lambda n: duration(n, "minute")),
    Rule("mixed units", "LENGTH 零|又? LENGTH|MINUTES -> LENGTH", add),
    Rule("minutes and seconds", "MINUTES 零? LENGTH -> LENGTH", add),
    Rule(
        "days and nights",
        "LENGTH N 夜|晚 -> LENGTH",
        lambda days, _: days if days.parts[0][0] == "day" else None,
    ),
    Rule("nights", "N 晚 -> DURATION", lambda n: duration(n.value, "day") if 1 < n.value < 31 else None),
    Rule("and more", "LENGTH 多|有余 -> LENGTH", lambda length: replace(length, mod="MORE_THAN")),
    Rule("duration", "LENGTH -> DURATION", cost=1.5),
    Rule("minutes", "MINUTES -> LATENT"),
    Rule("bounded duration", "LIMIT LENGTH -> DURATION", lambda mod, length: replace(length, mod=mod)),
    Rule(
        "duration and its bound",
        "LENGTH LIMIT_AFTER -> DURATION",
        lambda length, mod: replace(length, mod=mod),
    ),
    Rule("range of durations", "AMOUNT _TO LENGTH -> RANGE", _lengths, cost=3),
    Rule("range of whole durations", "LENGTH _TO LENGTH -> RANGE", Range, cost=3),
]
