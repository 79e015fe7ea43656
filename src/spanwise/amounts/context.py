"""What the words around an amount say of it: whether it is rough or a bound, and which unit is meant."""

import math
import re
from collections.abc import Callable
from functools import cached_property

import regex

from spanwise.amounts.currencies import FAMILIES, SHARED
from spanwise.amounts.parsing import Reading
from spanwise.amounts.scanning import any_of
from spanwise.amounts.values import EXACT, tidy
from spanwise.text.language import Lang, has_han

_NEAR = 40  # characters
_BOUNDS = {
    "APPROX": (
        "约|大约|约为|约有|约合|约达|大概|近|将近|接近|差不多|about|around|approximately|approx|approx."
        "|roughly|nearly"
        "|almost|some|circa|an estimated|close to|~|≈",
        "左右|上下|or so",
    ),
    "MORE_THAN": (
        "超|超过|超过了|超出|逾|高于|大于|多于|突破|over|more than|above|greater than|in excess of"
        "|exceeding|upwards of|>",
        "多|出头|有余|-plus",
    ),
    "LESS_THAN": ("不到|不足|不满|未满|低于|小于|少于|under|less than|fewer than|below|<", ""),
    "EQUAL_OR_MORE": (
        "至少|最少|起码|不低于|不少于|不小于|不得低于|不得少于|不应低于|at least|no less than"
        "|not less than|no fewer than"
        "|a minimum of|≥|>=",
        "以上|及以上|或以上|or more|or above|or higher|and above",
    ),
    "EQUAL_OR_LESS": (
        "最多|至多|不超|不超过|不高于|不大于|不多于|不得超过|不得高于|不应超过|不能超过|未超过|at most"
        "|up to|no more than"
        "|not more than|not exceeding|not exceed|not to exceed|a maximum of|as much as|as many as|≤|<=",
        "以下|以内|及以下|之内|or less|or fewer|or below",
    ),
    # These only end or start as a bound does.
    None: (
        "合约|违约|签约|节约|预约|条约|公约|纽约|履约|附近|最近|英超|中超|商超|went up to|gone up to"
        "|moved up to|edged up to"
        "|took over|take over|handed over|hand over|turned over|talk about|->|=>",
        "多个|多家|多名|多位|多项|多种|多次|上下游|以下简称",
    ),
}
_BEFORE = {word: mod for mod, (words, _) in _BOUNDS.items() for word in words.split("|")}
_AFTER = {word: mod for mod, (_, words) in _BOUNDS.items() for word in words.split("|") if word}
_BOUND_BEFORE = re.compile(f" ?(?:.每)?({any_of(_BEFORE, backwards=True)})")
_BOUND_AFTER = re.compile(f"(?: |[个人名家户件台辆次例岁倍])?({any_of(_AFTER)})")
_LAST_OF_BOUNDS = {word[-1] for word in _BEFORE} | set(" 股人月")

# "Rose from 3% to 5%" and "rose $2 to $50" hold two amounts each, and no range.
_FROM = regex.compile(r"(?<=(?<!(?:rang|var)\w* (?:\w+ ){0,2})from |[从由][^,。;]{0,8})")
_BY = regex.compile(r"(?<=\bby (?:about |nearly |almost )?)")
_MOVE = regex.compile(
    r"(?<=\b(?:rose|fell|gained|lost|added|shed|slid|sank|grew|up|down|off|or|rise|fall|jump|drop"
    r"|(?:climb|jump|dropp|slipp|declin|increas|decreas|advanc|surg|tumbl|eas|dipp|soar|plung|rais|lower)ed"
    r"|rising|falling|higher|lower)(?: by)?(?: about| nearly| almost| more than)? "
    r"|[涨跌升降增减调长加少高低]了?)"
)
_WEIGHT_BEFORE = regex.compile(
    r"(?<=\b(?:weigh\w*|lost|lose|losing|gain(?:ed)?|shed|baby|heav\w+|lift\w*|equal to)\b[^.£]*)"
)
_WEIGHT_AFTER = re.compile(
    r" (?:of (?!debt|cash|assets|loans|sales|revenue|capital|its|the|new|tax|[a-z]+s\b)|heavier|lighter"
    r"|overweight|per square|[a-z0-9]+ ounces?)"
)
_COUNTED_THINGS = re.compile(r" (?:people|[a-z]{3,}s)\b(?<! across)(?<! towards)")
_DATA = re.compile("带宽|宽带|内存|文件|大小|流量|附件|安装包")
_YUAN = re.compile(r"yuan|renminbi|\brmb|\bcny")
# Symbols that differ only by case.
_CASED = {"Kb": "kbit", "Mb": "Mbit", "Gb": "Gbit", "mW": "mW", "mWh": "mWh"}


def bound(folded: str, start: int, end: int) -> str | None:
    """Tell whether the words beside an amount make it rough, a floor or a ceiling."""
    if start and folded[start - 1] in _LAST_OF_BOUNDS:
        match = _BOUND_BEFORE.match(folded[max(0, start - 20) : start][::-1])
        if match and (mod := _BEFORE.get(match[1][::-1])):
            return mod
    match = _BOUND_AFTER.match(folded, end)
    return match and _AFTER.get(match[1])


def is_change(folded: str, offset: int, reading: Reading) -> bool:
    """Tell a change, which is two amounts, from a range. `offset` is where the reading's island starts."""
    assert reading.ends and reading.high is not None
    if reading.high < reading.value:
        return True
    start, stop = offset + reading.ends[0], offset + reading.ends[1]
    if not folded.startswith((" to", "到", "至"), stop):
        return False
    first = folded[start:stop]
    before = folded[max(0, start - _NEAR) : start]
    stands_alone = reading.unit is None or not first.replace(",", "").replace(".", "").isdigit()
    if reading.unit is None and _BY.match(before, len(before)):
        return True
    return bool(_FROM.match(before, len(before)) or (stands_alone and _MOVE.match(before, len(before))))


class Surroundings:
    """A text that settles its amounts' ambiguous units. What it learns of the whole text, it learns once."""

    def __init__(self, text: str, folded: str, lang: Lang | None) -> None:
        self._text, self._folded, self._lang = text, folded, lang
        self._named: dict[str, str | None] = {}

    def settled(self, reading: Reading, start: int, end: int) -> Reading:
        return SETTLERS[reading.unit or ""](self, reading, start, end)

    @cached_property
    def _means_yuan(self) -> bool:
        if self._lang == "zh" or has_han(self._text):
            return not re.search("[ぁ-ヿ]", self._text)
        return bool(_YUAN.search(self._folded)) or not (self._lang or re.search("[a-z]{2}", self._folded))

    def _dollar(self, reading: Reading, start: int, end: int) -> Reading:
        return reading._replace(unit="USD")

    def _yen_sign(self, reading: Reading, start: int, end: int) -> Reading:
        written = self._folded[start:end]
        is_yuan = self._means_yuan or "元" in written or ("￥" in written and not has_han(self._text))
        return reading._replace(unit="CNY" if is_yuan else "JPY")

    def _pound(self, reading: Reading, start: int, end: int) -> Reading:
        before = self._folded[max(0, start - _NEAR) : start]
        is_weight = (
            _WEIGHT_AFTER.match(self._folded, end, end + _NEAR)
            or self._folded.endswith("-pound", 0, end)
            or _WEIGHT_BEFORE.match(before, len(before))
        )
        if is_weight and (reading.value < 10**6 or "weigh" in before or self._folded.startswith(" of", end)):
            return reading._replace(label="QUANTITY", unit="lb")
        return reading._replace(unit="GBP")

    def _shared_name(self, reading: Reading, start: int, end: int) -> Reading:
        name = reading.unit or ""
        if name not in self._named:
            codes = {code for fuller, code in FAMILIES[name].items() if fuller in self._folded}
            self._named[name] = (
                codes.pop() if len(codes) == 1 else "INR" if name == "rupee" and not codes else None
            )
        return reading._replace(unit=self._named[name])

    def _metre(self, reading: Reading, start: int, end: int) -> Reading:
        """Read "5M" and "5m people" as millions."""
        letter = self._text[end - 1]
        if letter == "M" and (word := _DATA.search(self._folded, max(0, start - 8), end + 6)):
            return reading._replace(unit="Mbit/s" if "宽" in word[0] else "MB")
        if self._folded[end - 2].isalpha() or has_han(self._text[max(0, start - 2) : end + 2]):
            return reading
        is_million = letter == "M" or (
            letter == "m" and _COUNTED_THINGS.match(self._folded, end, end + _NEAR)
        )
        return _multiplied(reading, 10**6) if is_million else reading

    def _degree(self, reading: Reading, start: int, end: int) -> Reading:
        """Read 度 as kilowatt-hours or as Celsius where the talk is of those."""
        near = self._folded[max(0, start - 12) : end + 2] if self._folded[end - 1] == "度" else ""
        unit = (
            "°C"
            if re.search("温|零下|[发高低]烧", near)
            else "kWh"
            if re.search("电|[万亿]度", near)
            else "°"
        )
        return reading._replace(unit=unit)

    def _watt(self, reading: Reading, start: int, end: int) -> Reading:
        """Read the w of Chinese chat as 万, unless the talk is of power."""
        near = self._folded[max(0, start - 8) : end + 8]
        is_wan = self._text[end - 1] == "w" and has_han(near) and not re.search("[充灯瓦电]|功[率耗]", near)
        return _multiplied(reading, 10**4) if is_wan else reading

    def _by_case(self, reading: Reading, start: int, end: int) -> Reading:
        written = self._text[start:end].lstrip("0123456789.,- ")
        if written in ("G", "T") and math.log2(abs(float(reading.value)) or 3).is_integer():  # memory: 256G
            return reading._replace(unit=f"{written}B")
        return reading._replace(unit=_CASED.get(written, reading.unit))


def _multiplied(reading: Reading, scale: int) -> Reading:
    value = tidy(EXACT.multiply(reading.value, scale))
    high = reading.high and tidy(EXACT.multiply(reading.high, scale))
    return reading._replace(label="NUMBER", unit=None, value=value, high=high)


# By the unit that the grammar gives.
SETTLERS: dict[str, Callable[[Surroundings, Reading, int, int], Reading]] = {
    "$": Surroundings._dollar,
    "¥": Surroundings._yen_sign,
    "pound": Surroundings._pound,
    "m": Surroundings._metre,
    "°": Surroundings._degree,
    "W": Surroundings._watt,
    **dict.fromkeys(SHARED, Surroundings._shared_name),
    **dict.fromkeys(("g", "t", "kB", "MB", "GB", "MW", "MWh"), Surroundings._by_case),
}
