"""TIMEX3 values and RFC 5545 rules, taken apart. A form that is not known raises `ValueError`."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

_MOMENT = re.compile(
    r"(?P<year>[0-9]{4}|XXXX)(?:-(?:(?P<month>[0-9]{2}|XX)(?:-(?P<day>[0-9]{2}|XX))?"
    r"|W(?P<week>[0-9]{2}|XX)(?:-(?P<weekday>[1-7]|WE))?|(?P<period>Q[1-4]|H[12]|SP|SU|FA|WI)))?"
    r"(?:T(?:(?P<clock>[0-9]{2}:[0-9]{2}(?::[0-9]{2})?)|(?P<part>MO|MI|AF|EV|NI|DT)))?"
)
_AMOUNT = re.compile(r"([0-9.]+|X)(DE|CE|ML|WE|[YMWDHS])")
_DATE_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day"}
_DATE_UNITS |= {"DE": "decade", "CE": "century", "ML": "millennium", "WE": "weekend"}
_CLOCK_UNITS = {"H": "hour", "M": "minute", "S": "second"}
_DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


class Moment(NamedTuple):
    """The fields of a value such as 2025-03-14T14:30. What is absent or unknown (XX) is 0 or empty."""

    year: int
    month: int = 0
    day: int = 0
    week: int = 0
    weekday: str = ""  # 1 to 7, or WE
    period: str = ""  # a quarter, a half or a season
    clock: str = ""
    part: str = ""

    def days_of_week(self) -> tuple[date, date]:
        """Give the first and the last day of the week or the weekend."""
        first = date.fromisocalendar(self.year, self.week, 6 if self.weekday == "WE" else 1)
        return first, date.fromisocalendar(self.year, self.week, 7)


class Series(NamedTuple):
    """A recurrence. Each of the `weekdays` is its place in the month (0 for all), and its number from 0."""

    unit: str
    interval: int
    months: list[int]
    days: list[int]
    weekdays: list[tuple[int, int]]
    workday: int  # the Nth working day
    clocks: list[str]
    zone: str


def read_moment(value: str) -> Moment:
    match = _MOMENT.fullmatch(value)
    if match is None:
        raise ValueError(value)
    fields = match.groups("")
    year, month, day, week = (int(each) if each.isdigit() else 0 for each in fields[:4])
    return Moment(year, month, day, week, *fields[4:])


def read_length(value: str) -> list[tuple[str, str]]:
    """Give each amount of a duration with its unit. The amount X means a few."""
    dates, _, clocks = value[1:].partition("T")
    if value[0] != "P" or _AMOUNT.sub("", dates + clocks) or not dates + clocks:
        raise ValueError(value)
    sides = ((dates, _DATE_UNITS), (clocks, _CLOCK_UNITS))
    return [(amount, units[code]) for text, units in sides for amount, code in _AMOUNT.findall(text)]


def read_rule(text: str) -> Series:
    *start, last = text.split("\n")
    rule = dict(part.split("=") for part in last.removeprefix("RRULE:").split(";"))

    def numbers(key: str) -> list[int]:
        return [int(each) for each in rule[key].split(",")] if key in rule else []

    codes = rule["BYDAY"].split(",") if "BYDAY" in rule else []
    weekdays = [(int(code[:-2] or 0), _DAY_CODES.index(code[-2:])) for code in codes]
    clocks = [f"{hour:02}:{minute:02}" for hour in numbers("BYHOUR") for minute in numbers("BYMINUTE") or [0]]
    unit, workday = rule["FREQ"].lower().replace("dai", "day").removesuffix("ly"), 0
    if (places := numbers("BYSETPOS")) and unit == "day":
        clocks, unit = [clocks[place - 1] for place in places], "week" if weekdays else unit
    elif places:
        workday, weekdays = places[0], []
    zone = re.search("TZID=([^:]+)", "".join(start))
    interval, days = int(rule.get("INTERVAL", 1)), numbers("BYMONTHDAY")
    return Series(
        unit, interval, numbers("BYMONTH"), days, weekdays, workday, clocks, _zone(zone and zone[1])
    )


def _zone(name: str | None) -> str:
    """Etc/GMT+5 is five hours behind UTC, whatever its sign suggests."""
    if name and name.startswith("Etc/GMT") and name[7:]:
        return f"UTC{-int(name[7:]):+}"
    return name or ""


def last_day(until: datetime) -> date:
    """Give the last day that lies within an exclusive bound."""
    return (until - timedelta.resolution).date()


def is_midnight(moment: datetime) -> bool:
    return not (moment.hour or moment.minute or moment.second)
