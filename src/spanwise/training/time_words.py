"""The Chinese words of time that fill FLAT's lattice, each with its class."""

from pathlib import Path

NAMED = Path(__file__).with_name("time_words.txt")  # those that hold no number, as lines of `word class`
# For each class, the units that follow a number.
_UNITS = {
    "years": "年 周年 年代 世纪",
    "months": "月 月份 个月 季度",
    "days": "日 号 天 周 个星期",
    "clock": "时 点 分 秒",
    "length": "小时 个小时 分钟 秒钟",
}
_DIGITS = "一二三四五六七八九"
_ZEROS = "零〇○0"


def numbered_words() -> dict[str, str]:
    """Give every number under 100 with each unit and the years 1900 to 2099, in figures and in words."""
    tens = ["十", *(f"{digit}十" for digit in _DIGITS[1:])]
    numbers = [*map(str, range(100)), "两", *_DIGITS, *tens, *(ten + one for ten in tens for one in _DIGITS)]
    counted = {n + unit: name for name, units in _UNITS.items() for unit in units.split() for n in numbers}
    years = [f"{year}年" for year in range(1900, 2100)]
    spellings = [str.maketrans("0123456789", zero + _DIGITS) for zero in _ZEROS]
    spelled = [year.translate(spelling) for spelling in spellings for year in years]
    return counted | dict.fromkeys(years + spelled, "calendar year")
