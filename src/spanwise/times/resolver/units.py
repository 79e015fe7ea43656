"""Calendar arithmetic on units: where one begins, how to count them, and how TIMEX3 writes them."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from spanwise.times.tree import Duration

MONTHS = {
    "month": 1,
    "quarter": 3,
    "season": 3,
    "half": 6,
    "year": 12,
    "decade": 120,
    "century": 1_200,
    "millennium": 12_000,
}
SECONDS = {"second": 1, "minute": 60, "hour": 3_600}
DAYS = {"day": 1, "weekend": 2, "week": 7}
SEASONS = ("SP", "SU", "FA", "WI")
_FINER = {
    "year": ("month", 12),
    "month": ("day", 30),
    "week": ("day", 7),
    "day": ("hour", 24),
    "workday": ("hour", 24),
    "hour": ("minute", 60),
    "minute": ("second", 60),
}


class NoSuchTime(ValueError):
    """The calendar has no such time, or `datetime` cannot hold it. It may have a `value` all the same."""

    def __init__(self, value: str | None = None) -> None:
        self.value = value


class Period(NamedTuple):
    begin: datetime
    until: datetime
    grain: str
    value: str
    mod: str | None = None


def period(begin: datetime, grain: str) -> Period:
    try:
        until = step(begin, grain, 1)
    except (ValueError, OverflowError):  # 9999-12-31 is a date, though no day follows it
        until = datetime.max.replace(tzinfo=begin.tzinfo)
    return Period(begin, until, grain, name_of(begin, grain))


def floor(moment: datetime, unit: str, week_start: int = 0) -> datetime:
    """The start of the unit that holds the moment."""
    if unit in SECONDS:
        minute, second = (0 if unit == "hour" else moment.minute), (moment.second if unit == "second" else 0)
        return moment.replace(minute=minute, second=second, microsecond=0)
    if unit in MONTHS:
        months = moment.year * 12 + moment.month - 1
        months -= (months - (2 if unit == "season" else 0)) % MONTHS[unit]
        return datetime(months // 12, months % 12 + 1, 1, tzinfo=moment.tzinfo)
    day = datetime(moment.year, moment.month, moment.day, tzinfo=moment.tzinfo)
    return day - timedelta((day.weekday() - week_start) % 7) if unit == "week" else day


def step(moment: datetime, unit: str, count: int) -> datetime:
    """Whole units later. Days keep the time on the wall; hours are elapsed time, also where clocks change."""
    if not count:
        return moment
    if unit in DAYS:
        return moment + timedelta(count * DAYS[unit])
    if unit in MONTHS:
        year, month = divmod(moment.year * 12 + moment.month - 1 + count * MONTHS[unit], 12)
        day = moment.day if moment.day <= 28 else min(moment.day, monthrange(year, month + 1)[1])
        return moment.replace(year, month + 1, day)
    if unit == "workday":
        sign = 1 if count > 0 else -1
        weeks, rest = divmod(abs(count) - 1, 5)
        moment += timedelta(7 * weeks * sign)
        for _ in range(rest + 1):
            moment += timedelta(sign)
            while moment.weekday() > 4:
                moment += timedelta(sign)
        return moment
    elapsed = timedelta(seconds=count * SECONDS[unit])
    if moment.tzinfo is None:
        return moment + elapsed
    return (moment.astimezone(UTC) + elapsed).astimezone(moment.tzinfo)


def whole_parts(length: Duration) -> dict[str, float]:
    """The duration in the units of ISO 8601, with each fraction handed down to the next unit."""
    parts: dict[str, float] = {}
    for unit, given in length.parts:
        amount = given or 0
        if unit in MONTHS and unit not in ("year", "month"):
            larger = "year" if MONTHS[unit] > 12 else "month"
            unit, amount = larger, amount * MONTHS[unit] / MONTHS[larger]
        elif unit == "weekend":
            unit, amount = "day", amount * 2
        while amount % 1 and unit in _FINER:
            if amount >= 1:
                parts[unit] = parts.get(unit, 0) + amount // 1
            unit, factor = _FINER[unit]
            amount = round(amount % 1 * factor, 6)
        parts[unit] = parts.get(unit, 0) + amount
    return parts


def move(moment: datetime, length: Duration, sign: int) -> datetime:
    for unit, amount in whole_parts(length).items():
        moment = step(moment, unit, sign * round(amount))
    return moment


def duration_value(length: Duration) -> str:
    unit, amount = length.parts[0]
    if amount is None:
        vague = {"decade": "DE", "century": "CE", "millennium": "ML", "workday": "D", "weekend": "WE"}
        return f"P{'T' * (unit in SECONDS)}X{vague.get(unit, unit[0].upper())}"
    parts = whole_parts(length)
    if "workday" in parts or ("week" in parts and len(parts) > 1):
        parts["day"] = parts.get("day", 0) + parts.pop("workday", 0) + 7 * parts.pop("week", 0)
    date, time = (
        "".join(
            f"{parts[unit]:f}".rstrip("0").rstrip(".") + unit[0].upper() for unit in units if unit in parts
        )
        for units in (("year", "month", "week", "day"), ("hour", "minute", "second"))
    )
    return f"P{date}T{time}" if time else f"P{date}"


def name_of(begin: datetime, grain: str) -> str:
    """The TIMEX3 value of the unit that starts at `begin`."""
    if grain in ("day", "workday"):
        return begin.date().isoformat()
    if grain in SECONDS:
        return begin.isoformat()[: 19 if grain == "second" else 16]
    if grain in ("week", "weekend"):
        # A week that starts on Sunday is named after the ISO week that holds most of it.
        year, week, _ = (begin + timedelta(3 if grain == "week" else 0)).isocalendar()
        return f"{year:04}-W{week:02}" + ("-WE" if grain == "weekend" else "")
    digits = f"{begin.year:04}"
    match grain:
        case "month":
            return f"{digits}-{begin.month:02}"
        case "quarter":
            return f"{digits}-Q{(begin.month + 2) // 3}"
        case "half":
            return f"{digits}-H{(begin.month + 5) // 6}"
        case "season":
            return f"{digits}-{SEASONS[begin.month // 3 - 1]}"
    return digits[: {"year": 4, "decade": 3, "century": 2, "millennium": 1}[grain]]
