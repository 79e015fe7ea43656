"""The ways in which rules put recurrences together. Each gives `None` where its parts do not fit."""

from dataclasses import replace

from spanwise.times.compose import duration, fits, join, point, range_within
from spanwise.times.tree import (
    SIZE,
    Duration,
    Every,
    Field,
    Lunar,
    Nth,
    Point,
    Range,
    Relative,
    Short,
    Weekdays,
    first_point,
    is_dates,
    is_hours,
)

DAILY = Every(duration(1, "day"))


def weekdays(first: Point, last: Point) -> Point | None:
    one, other = first.steps[0], last.steps[0]
    if not isinstance(one, Field) or not isinstance(other, Field):
        return None
    count = (other.number - one.number) % 7 + 1
    return point(Weekdays(tuple((one.number - 1 + step) % 7 + 1 for step in range(count))))


def every(at: Point | Range | None, interval: int = 1) -> Every | None:
    """Each occurrence of a floating point or range."""
    start = at.start if isinstance(at, Range) else at
    if not isinstance(start, Point) or start.cycle is None or isinstance(start.steps[0], Nth):
        return None
    is_lunar_day = isinstance(start.steps[0], Lunar) and not start.steps[0].month
    return (
        None
        if _outlasts_cycle(at)
        else Every(duration(interval, "month" if is_lunar_day else start.cycle), at)
    )


def _outlasts_cycle(at: Point | Range | None) -> bool:
    """In "every Tuesday until June", June ends the series, and not each occurrence."""
    if not isinstance(at, Range) or not isinstance(at.start, Point):
        return False
    if not isinstance(at.end, Point):
        return at.end is None or SIZE[at.end.parts[0][0]] >= SIZE[at.start.cycle or "year"]
    return at.end.cycle is None or SIZE[at.end.cycle] > SIZE[at.start.cycle or "year"]


def each_unit(unit: str, interval: int = 1) -> Every:
    if unit == "weekend":
        return Every(duration(interval, "week"), point(Field(unit, 1)))
    return Every(duration(interval, unit))


def every_at(recurrence: Every, at: Point | Range) -> Every | None:
    """A recurrence narrowed to a point or a range: "every week" and "on Monday"."""
    start = at.start if isinstance(at, Range) else at
    if not isinstance(start, Point) or isinstance(recurrence.at, Range):
        return None
    if isinstance(at, Range) and (not isinstance(at.end, Point) or _outlasts_cycle(at)):
        return None
    if recurrence.at is not None:
        narrowed = range_within(recurrence.at, at) if isinstance(at, Range) else join(recurrence.at, at)
        return replace(recurrence, at=narrowed) if narrowed else None
    unit = recurrence.period.parts[0][0]
    suits = fits(Relative(unit, 0), start.steps[0]) or (unit == "week" and start.cycle == "day")
    return replace(recurrence, at=at) if suits and not isinstance(start.steps[0], Short) else None


def nths(recurrence: Every, first: int, second: int, day: Point | None = None) -> Every | None:
    """Two days of each month, or two of its Mondays."""
    name = day.steps[0] if day else None
    weekday = name.number if isinstance(name, Field) and name.name == "weekday" else None
    if (day and not weekday) or first == second or max(abs(first), abs(second)) > (5 if day else 31):
        return None
    return every_at(recurrence, point(Nth(first, "day", weekday, also=second))) if first and second else None


def bounded(recurrence: Every | None, dates: Range) -> Every | None:
    """A recurrence that runs from one date to another: 4月1日至5日每天9:00-17:00."""
    if recurrence is None or recurrence.during or not is_dates(dates) or not (dates.start and dates.end):
        return None
    unit, start = recurrence.period.parts[0][0], first_point(dates)
    # In "every year from May to July", the months come again with each year.
    is_within = start is not None and start.cycle is not None and SIZE[start.cycle] <= SIZE[unit]
    return None if is_within else replace(recurrence, during=dates)


def daily_hours(dates: Range, hours: Range) -> Every | None:
    """The same hours on each of a range of days: "20-22 March, 9am-5pm"."""
    return bounded(every_at(DAILY, hours), dates) if is_hours(hours) else None


def strided(stride: Every, hours: Every | Range) -> Every | None:
    """A short period within the hours of each day: "every 2 hours from 9am to 5pm"."""
    days = hours if isinstance(hours, Every) else every_at(DAILY, hours)
    unit, amount = stride.period.parts[0]
    if days is None or not is_hours(days.at) or days.stride or stride.at or stride.times > 1:
        return None
    return replace(days, stride=stride.period) if amount and unit in ("hour", "minute") else None


def on_days(recurrence: Every, days: Point) -> Every | None:
    """A daily recurrence, kept to some days of the week."""
    if recurrence.period != DAILY.period or recurrence.at is None or (weekly := every(days)) is None:
        return None
    narrowed = every_at(weekly, recurrence.at)
    return narrowed and replace(narrowed, stride=recurrence.stride, during=recurrence.during)


def lunar_monthly(recurrence: Every, day: int) -> Every | None:
    return replace(recurrence, at=point(Lunar(None, day))) if recurrence == each_unit("month") else None


def zoned(recurrence: Every, zone: str) -> Every | None:
    at = recurrence.at
    if isinstance(at, Range) and isinstance(at.start, Point):
        return replace(recurrence, at=replace(at, start=replace(at.start, zone=zone)))
    return replace(recurrence, at=replace(at, zone=zone)) if isinstance(at, Point) else None


def loosely(low: float, high: Duration) -> Every | None:
    """One period for "every 4 to 6 hours": the longer, and no rule."""
    return Every(replace(high, mod="APPROX")) if low < (high.parts[0][1] or 0) else None
