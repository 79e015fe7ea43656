"""The ways in which rules put trees together. Each gives `None` where its parts do not fit."""

from dataclasses import replace
from typing import NamedTuple

from spanwise.times.tree import (
    SIZE,
    Adjacent,
    Clock,
    DayPart,
    Duration,
    Feast,
    Field,
    Lunar,
    MonthAndDay,
    Nth,
    Point,
    Portion,
    Range,
    Relative,
    Same,
    Shift,
    Short,
    Step,
    Unknown,
    Vague,
)

_LIMITS = {
    "month": 12,
    "day": 31,
    "weekday": 7,
    "week": 53,
    "quarter": 4,
    "half": 2,
    "season": 4,
    "year": 9999,
}


class Number(NamedTuple):
    """A whole number and how it was written: 07, 七 and 7 are not used alike."""

    value: int
    text: str


def point(*steps: Step) -> Point:
    return Point(steps)


def field(name: str, number: int) -> Point | None:
    return point(Field(name, number)) if 1 <= number <= _LIMITS[name] else None


def relative(unit: str, count: int, anchored: bool = False) -> Point:
    if unit == "weekend":
        return point(Relative("week", count, anchored), Field("weekend", 1))
    return point(Relative(unit, count, anchored))


NOW = relative("second", 0)
NO_DATE, NO_YEAR = point(Unknown("day")), point(Unknown("year"))
_TODAY = relative("day", 0)


def clock(
    hour: int, minute: int | None = None, second: int | None = None, half: str | None = None
) -> Point | None:
    if hour > 24 or abs(minute or 0) > 59 or (second or 0) > 59:
        return None
    return point(Clock(hour, minute, second, half if hour <= 12 and (hour or half != "either") else None))


def with_half(time: Point | None, half: str | None) -> Point | None:
    if time is None or not isinstance(last := time.steps[-1], Clock) or last.half in ("am", "pm"):
        return None
    return time if last.hour > 12 else replace(time, steps=(*time.steps[:-1], replace(last, half=half)))


def fits(outer: Step, inner: Step) -> bool:
    """Whether `inner` can be found within `outer`."""
    if isinstance(inner, Nth):
        return SIZE[outer.grain] > SIZE[inner.grain]
    if isinstance(inner, Short):
        return outer.grain == "century"
    if isinstance(inner, Portion) or isinstance(outer, Same):
        return False
    if isinstance(outer, Portion):
        return isinstance(inner, Clock) and outer.grain == "daypart"
    if isinstance(outer, Lunar) or (isinstance(outer, Nth) and outer.count > 1):
        return outer.grain == "day" == inner.cycle and isinstance(outer, Lunar)
    if isinstance(inner, Lunar) and not inner.month:
        return False
    if outer.grain == "daypart":
        return isinstance(inner, Clock)
    return inner.cycle == outer.grain or (inner.cycle == "day" and outer.grain in ("weekend", "workday"))


def join(outer: Point | None, inner: Point | None) -> Point | None:
    """`inner` within `outer`: 5 May within 2024."""
    if outer is None or inner is None:
        return None
    last = outer.steps[-1]
    if inner.cycle == "week" and isinstance(last, Shift) and last.base is None:
        # "Monday two weeks ago" looks in a week, where "two weeks ago" alone is a day.
        unit, amount = last.duration.parts[-1]
        if unit == "week" and amount and amount % 1 == 0:
            outer = relative("week", last.sign * int(amount), last.anchored)
    if not fits(outer.steps[-1], inner.steps[0]):
        return None
    steps, first = outer.steps + inner.steps, inner.steps[0]
    if (
        outer.grain == "year"
        and isinstance(first, Nth)
        and first.unit == "week"
        and first.index > 0
        and first.count == 1
    ):
        steps = (*outer.steps, Field("week", first.index), *inner.steps[1:])
    return Point(steps, inner.mod or outer.mod, inner.zone or outer.zone, inner.weekday or outer.weekday)


def maybe_join(outer: Point | None, inner: Point | None) -> Point | None:
    """As `join`, where either may be absent."""
    return join(outer, inner) if outer and inner else outer or inner


def beside(date: Point, other: Point) -> Point | None:
    """A date and a second name for the same day: "Friday, 3 May", 今天(5月3日), 1月29日(正月初一)."""
    last, name = date.steps[-1], other.steps[-1]
    if date.grain != "day" or other.grain != "day" or date.weekday or other.weekday:
        return None
    if last.cycle == "week" or isinstance(last, Portion | Shift | Adjacent):
        return None
    if isinstance(name, Field) and name.name == "weekday":
        return replace(date, weekday=name.number)
    is_numbered = isinstance(last, Field | MonthAndDay)
    return (
        date if is_numbered and len(other.steps) == 1 and isinstance(name, Relative | Lunar | Feast) else None
    )


def portion(whole: Point | None, name: str) -> Point | None:
    if whole is None or SIZE[whole.grain] <= SIZE["hour"] or isinstance(whole.steps[-1], Portion):
        return None
    return replace(whole, steps=(*whole.steps, Portion(name, whole.grain)))


def approximate(time: Point) -> Point:
    return replace(time, mod="APPROX")


def edge(sign: int, length: Duration) -> Point | None:
    """The first (`sign` 1) or the last (-1) units of a period that is yet to be named."""
    (unit, amount), *rest = length.parts
    if rest or not amount or amount % 1 or amount > 366:
        return None
    return point(Nth(sign, unit, count=int(amount)))


def duration(amount: float | None, unit: str, mod: str | None = None) -> Duration:
    return Duration(((unit, amount),), mod)


def add(first: Duration, second: Duration) -> Duration | None:
    """One hour and twenty minutes: the units must be neighbours, coarse before fine."""
    (coarse, amount), (fine, more) = first.parts[-1], second.parts[0]
    if amount is None or more is None or not 1 < SIZE[coarse] / SIZE[fine] <= 3600:
        return None
    return Duration(first.parts + second.parts, first.mod or second.mod)


def shift(
    length: Duration, sign: int, base: Point | None = None, anchored: bool = False
) -> Point | Vague | None:
    if length.parts[0][1] is None:
        return None if base else Vague(sign)
    return Point((Shift(length, sign, base, anchored),), length.mod and "APPROX")


def same_day(other: Point, today: Point = _TODAY) -> Point | None:
    """Today's date in another week, month or year: "this time last year", 三年前的今天."""
    head = other.steps[0]
    if len(other.steps) > 1:
        return None
    if isinstance(head, Relative) and SIZE[head.grain] > SIZE["day"] and head.count:
        return point(Shift(duration(abs(head.count), head.grain), 1 if head.count > 0 else -1, today))
    return point(replace(head, base=today)) if isinstance(head, Shift) and head.base is None else None


def same_time(other: Point) -> Point | None:
    """The present minute on another day or in another week: "same time tomorrow", 昨天这个时候."""
    head = other.steps[0]
    if len(other.steps) > 1 or not isinstance(head, Relative) or head.grain not in ("day", "week"):
        return None
    length, sign = duration(abs(head.count), head.grain), 1 if head.count > 0 else -1
    return point(Shift(length, sign, relative("minute", 0))) if head.count and not head.anchored else None


def restated(one: Number, other: Number) -> int | None:
    """Contracts give a number twice: "thirty (30) days"."""
    return one.value if one.value == other.value else None


def far_year(n: Number) -> Point | None:
    """A year that only a month and a day beside it make one: 9999, 0001."""
    is_far = len(n.text) == 4 and n.text.isdigit() and not 1_000 <= n.value < 2_200
    return (field("year", n.value) or NO_YEAR) if is_far else None


def like(number: Number, model: Point) -> Point | None:
    """A bare number as the end of a range whose other end is `model`: the 3 of "3 to 5 May"."""
    value, last = number.value, model.steps[-1]
    if isinstance(last, Clock):
        return clock(value, half=None if number.text.startswith("0") else "either")
    if isinstance(last, Lunar):
        return point(Lunar(None, value)) if last.day and 1 <= value <= 30 else None
    if isinstance(last, Short):
        return point(replace(last, year=value)) if 10 <= value <= 99 else None
    if not isinstance(last, Field) or last.name not in _LIMITS or last.name == "season":
        return None
    if last.name == "year" and value < 100:
        full = last.number // 100 * 100 + value
        return field("year", full) if len(number.text) == 2 and full > last.number else None
    return field(last.name, value) if last.name != "year" or abs(value - last.number) < 500 else None


def between(start: Point | None, end: Point | None) -> Range | None:
    if start is None or end is None or start == end or isinstance(start.steps[0], Nth):
        return None
    first, last = start.steps[0], end.steps[0]
    time, names_part = start.steps[-1], any(isinstance(part, DayPart) for part in start.steps)
    if isinstance(last, Clock) and isinstance(time, Clock) and names_part and time.hour <= 12:
        # In 晚上7:00-9:00 the start is on the 12-hour clock, and so is the end.
        end = with_half(end, "either") or end
    if isinstance(first, Field) and isinstance(last, Field) and first.name == last.name == "year":
        return Range(start, end) if 0 <= first.number <= last.number or first.number < 0 else None
    if start.cycle and SIZE[start.grain] < SIZE["day"] < SIZE[end.grain]:
        return None
    return None if end.cycle == "day" and SIZE[start.grain] > SIZE["day"] else Range(start, end)


def lasting(start: Point, length: Duration) -> Range | None:
    unit, amount = length.parts[0]
    return Range(start, length) if amount and SIZE[start.grain] <= max(SIZE[unit], SIZE["hour"]) else None


def roughly(low: float, high: Duration) -> Duration | None:
    """One length for "five to ten years": the longer, which covers both."""
    return replace(high, mod="APPROX") if low < (high.parts[0][1] or 0) else None


def range_within(outer: Point, inner: Range) -> Range | None:
    """A range on a day, or in a month or a year. Its end then follows from its start."""
    if inner.start is None and isinstance(inner.end, Point):
        return replace(inner, end=end) if (end := join(outer, inner.end)) else None
    if not isinstance(inner.start, Point) or (isinstance(inner.end, Point) and inner.end.cycle is None):
        return None
    return replace(inner, start=start) if (start := join(outer, inner.start)) else None


def ended(length: Duration, end: Point) -> Range | None:
    """The period that closes on a day or with a month: "the quarter ended 30 June"."""
    unit, amount = length.parts[0]
    return (
        Range(length, end) if amount and SIZE[unit] > SIZE["day"] and end.grain in ("day", "month") else None
    )


def same_period(year: Point, unit: str = "year") -> Point | None:
    return point(*year.steps, Same(unit)) if year.grain == "year" and len(year.steps) == 1 else None


def day_and_part(count: int, name: str, anchored: bool = False) -> Point:
    return point(Relative("day", count, anchored), DayPart(name))
