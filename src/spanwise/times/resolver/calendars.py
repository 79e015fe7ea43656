"""Days that the Gregorian calendar does not give by itself: lunar dates, solar terms and Easter."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil.easter import EASTER_ORTHODOX, easter

from spanwise.times.resolver.units import NoSuchTime

# In their order within a Gregorian year.
SOLAR_TERMS = re.findall(
    "..", "小寒大寒立春雨水惊蛰春分清明谷雨立夏小满芒种夏至小暑大暑立秋处暑白露秋分寒露霜降立冬小雪大雪冬至"
)
_JULIAN_DAY_OF_ORDINAL_0 = 1_721_425


class _Year(NamedTuple):
    months: dict[int, tuple[date, int]]  # number, negative if leap -> first day, length
    terms: dict[str, date]


@lru_cache(maxsize=512)
def _year(year: int) -> _Year:
    from lunar_python import LunarYear  # type: ignore[import-untyped]

    if not 2 <= year <= 9997:
        raise NoSuchTime
    computed = LunarYear(year)
    months = {
        month.getMonth(): (_date(month.getFirstJulianDay()), month.getDayCount())
        for month in computed.getMonthsInYear()
    }
    # The library's list begins with the last two terms of the year before.
    return _Year(months, dict(zip(SOLAR_TERMS, map(_date, computed.getJieQiJulianDays()[2:]), strict=False)))


def _date(julian_day: float) -> date:
    return date.fromordinal(int(julian_day + 0.5) - _JULIAN_DAY_OF_ORDINAL_0)


def lunar_month(year: int, month: int) -> tuple[date, int]:
    """The first day and the length of a month of the lunar year that begins in `year`."""
    if month not in (months := _year(year).months):
        raise NoSuchTime
    return months[month]


def lunar_day(year: int, month: int, day: int) -> date:
    first, length = lunar_month(year, month)
    if day > length:
        raise NoSuchTime
    return first + timedelta(length - 1 if day < 0 else day - 1)


def lunar_day_between(first: date, until: date, day: int) -> date:
    """The day with this number in whichever lunar month has it from `first` up to `until`."""
    for year in (first.year, first.year - 1):
        for begin, length in _year(year).months.values():
            if day <= length and first <= (found := begin + timedelta(day - 1)) < until:
                return found
    raise NoSuchTime


def feast(year: int, name: str) -> date:
    if name == "thanksgiving":
        earliest = date(year, 11, 22)
        return earliest + timedelta((3 - earliest.weekday()) % 7)
    if name == "orthodox easter":
        return easter(year, EASTER_ORTHODOX)
    return easter(year) if name == "easter" else _year(year).terms[name]
