"""The numerals of Chinese and the number words of English."""

import re
from decimal import Decimal

HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"○": 0, "两": 2, "0": 0}
_POWERS = {"十": 10, "百": 100, "千": 1_000}
# The numerals of cheques and contracts, which cannot be altered by adding a stroke.
FORMAL_DIGITS = "壹贰叁肆伍陆柒捌玖拾"
FORMAL_TO_PLAIN = str.maketrans(FORMAL_DIGITS, "一二三四五六七八九十")
_TO_PLAIN = FORMAL_TO_PLAIN | str.maketrans("参佰仟○", "三百千零", ", ")
_TO_HAN = str.maketrans("0123456789", "零一二三四五六七八九")
_TO_ASCII = str.maketrans("零一二三四五六七八九", "0123456789")
HAN_SCALES = {"兆": 10**12, "亿": 10**8, "万": 10**4}
_FIGURE = re.compile(r"([0-9]*\.?[0-9]+)([百千]?)")
_POWER_AND_FIGURE = re.compile("([1-9])([百千])零?([0-9]{2,3})")
_SECTION = re.compile("零?(?:[一二两三四五六七八九]?[十百千]零?|[廿卅])*[一二两三四五六七八九]?")

SMALL_WORDS = (
    "one", "two", "three", "four", "five", "six", "seven",
    "eight", "nine", "ten", "eleven", "twelve", "thirteen", "fourteen",
    "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS_WORDS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ORDINAL_WORDS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh",
    "eighth", "ninth", "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth",
    "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth",
)  # fmt: skip


def read_han(text: str) -> int | None:
    """Read a number with its powers of ten: 二十三, 一百零五, 两万四千, and 一百五 for 150."""
    total = section = digit = 0
    last = 10_000
    plain = text.replace("廿", "二十").replace("卅", "三十")
    for character in plain:
        if character in _POWERS:
            if _POWERS[character] >= last:
                return None
            last = _POWERS[character]
            section, digit = section + (digit or 1) * last, 0
        elif character == "万":
            total, section, digit, last = ((section + digit) or 1) * 10_000, 0, 0, 10_000
        elif digit:
            return None
        else:
            digit = HAN_DIGITS[character]
    scale = {"百": 10, "千": 100, "万": 1_000}.get(plain[-2:-1], 1)
    return total + section + digit * scale


def read_chinese(text: str) -> Decimal | None:
    """Read a number of any size in any mix of numerals: 壹佰贰拾万, 3亿5000万, 三点五亿, 九万四.

    Return None if the numerals do not make one number, as in 三三两两.
    """
    whole, point, rest = text.translate(_TO_PLAIN).partition("点")
    if not point:
        return _read_scaled(whole)
    decimals = rest.rstrip("百千万亿兆")
    digits = decimals.translate(_TO_ASCII)
    value, scale = _read_scaled(whole), _read_scaled("一" + rest[len(decimals) :])
    if value is None or scale is None or not (digits.isascii() and digits.isdigit()):
        return None
    return (value + Decimal(f"0.{digits}")) * scale


def _read_scaled(text: str) -> Decimal | None:
    """Split at the largest scale, and read what stands on each side of it."""
    for character, scale in HAN_SCALES.items():
        many, found, rest = text.rpartition(character)
        if not found:
            continue
        count = _read_scaled(many) if many else Decimal(1)
        more = _read_scaled(rest) if rest else Decimal(0)
        if count is None or more is None or (character in many and many[-1] != character):
            return None
        if len(rest) == 1 and more < 10:  # 九万四 leaves out 千.
            more *= scale // 10
        return count * scale + more if more < scale else None
    if figure := _FIGURE.fullmatch(text.removeprefix("零")):
        return Decimal(figure[1]) * _POWERS.get(figure[2], 1)
    if mixed := _POWER_AND_FIGURE.fullmatch(text):  # 2千零30
        power, more = _POWERS[mixed[2]], Decimal(mixed[3])
        return int(mixed[1]) * power + more if more < power else None
    plain = text.translate(_TO_HAN)
    value = read_han(plain) if plain and _SECTION.fullmatch(plain) else None
    return None if value is None else Decimal(value)
