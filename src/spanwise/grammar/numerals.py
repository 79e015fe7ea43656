"""The numerals of Chinese and the number words of English."""

HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"○": 0, "两": 2, "0": 0}
_POWERS = {"十": 10, "百": 100, "千": 1_000}
# The numerals of cheques and contracts, which cannot be altered by adding a stroke.
FORMAL_DIGITS = "壹贰叁肆伍陆柒捌玖拾"
FORMAL_TO_PLAIN = str.maketrans(FORMAL_DIGITS, "一二三四五六七八九十")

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
