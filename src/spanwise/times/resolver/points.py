"""Where a point falls. Its first step is placed, by the policy if it floats, and the rest within that."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from spanwise.times.resolver import calendars
from spanwise.times.resolver.context import Context
from spanwise.times.resolver.steps import locate
from spanwise.times.resolver.units import NoSuchTime, Period, floor, move, period, step, whole_parts
from spanwise.times.tree import (
    SIZE,
    Adjacent,
    Around,
    Clock,
    CyclicYear,
    Field,
    Lunar,
    Nth,
    Point,
    Portion,
    Relative,
    Shift,
    Short,
    Step,
)

# How many cycles are tried: 29 February can be eight years away, and a given leap month decades.
_REACH, _LEAP_MONTH_REACH = 9, 40
_AGAINST_LEAN = 3
_YEARS_IN = {"year": 1, "decade": 10, "century": 100}


def place(point: Point, context: Context) -> Period:
    """Raises `ValueError` or `OverflowError` where there is no such time."""
    head = point.steps[0]
    if isinstance(head, Nth):
        # 第三天 counts from the day on which the story began.
        origin = context.anchors.get("origin") if head.unit == "day" else None
        begin = floor(origin or _anchor(head.grain, context), head.grain, context.week_start)
        return _descend(point.steps, period(step(begin, head.unit, head.index - 1), head.grain), context, 1)
    if head.cycle is None:
        return _descend(point.steps, _fixed(point, context), context, 1)
    if context.within is not None:
        return _in_cycle(point, context.within, 0, context)
    return _choose(point, context)


def first_after(point: Point, moment: datetime, context: Context, *, whole: bool = False) -> Period:
    """The first occurrence of a floating point that is not over at `moment`, or, if `whole`, starts later."""
    for found in _occurrences(point, moment, 1, context):
        if (found.begin if whole else found.until) > moment:
            return found
    raise NoSuchTime


def last_before(point: Point, moment: datetime, context: Context, *, whole: bool = False) -> Period:
    """The last occurrence of a floating point that has begun at `moment`, or, if `whole`, is over."""
    for found in _occurrences(point, moment, -1, context):
        if (found.until if whole else found.begin) <= moment:
            return found
    raise NoSuchTime


def is_half_open(point: Point) -> bool:
    """Whether the point is just a clock time that does not say which half of the day it is in."""
    return len(point.steps) == 1 and isinstance(time := point.steps[0], Clock) and time.half == "either"


def _occurrences(point: Point, moment: datetime, sign: int, context: Context) -> Iterator[Period]:
    head, variants = point.steps[0], [point]
    if isinstance(head, Clock) and is_half_open(point):
        variants = [replace(point, steps=(replace(head, half=half),)) for half in ("am", "pm")[::sign]]
    reach = _LEAP_MONTH_REACH if isinstance(head, Lunar) and (head.month or 0) < 0 else _REACH
    # A winter, a night or a lunar month runs on past the end of the cycle in which it began.
    spills = not (isinstance(head, Field) and head.name in ("month", "day", "weekday", "quarter", "half"))
    for count in range(-1 if sign > 0 and spills else 0, reach):
        for variant in variants:
            try:
                yield _in_cycle(variant, moment, sign * count, context)
            except (ValueError, OverflowError):
                continue


def _in_cycle(point: Point, moment: datetime, count: int, context: Context) -> Period:
    cycle = point.cycle or "year"
    begin = step(floor(moment, cycle, context.week_start), cycle, count)
    return _descend(point.steps, Period(begin, step(begin, cycle, 1), cycle, ""), context, 0)


def _descend(steps: tuple[Step, ...], frame: Period, context: Context, first: int) -> Period:
    before = steps[0] if first else None
    for part in steps[first:]:
        frame = locate(part, frame, context, before)
        before = before if isinstance(part, Portion) else part
    return frame


def _choose(point: Point, context: Context) -> Period:
    head, now, direction = point.steps[0], context.now, context.direction
    if point.cycle == "day":
        if context.prefer == "nearest":
            return _in_cycle(point, now, 0, context)
        if isinstance(head, Clock) and head.half == "either" and head.hour < 7:
            point = replace(point, steps=(replace(head, half="pm"),))
        if direction > 0 and isinstance(point.steps[-1], Clock):
            return first_after(point, floor(now, "minute") - timedelta(seconds=1), context, whole=True)
    elif point.weekday and (agreeing := _on_weekday(point, context)):
        return agreeing
    elif not direction and isinstance(head, Field) and head.name in ("half", "weekend"):
        return _in_cycle(point, now, 0, context)
    elif direction and context.prefer == "nearest":
        # Tense chooses among days: "he said Friday night" may be written before 20:00 on Friday.
        now = floor(now, "day") + timedelta(hours=0 if direction > 0 else 23.99)
    if direction:
        return (first_after if direction > 0 else last_before)(point, now, context)
    found = []
    for search in (first_after, last_before):
        try:
            found.append(search(point, now, context))
        except NoSuchTime:
            continue
    return min(reversed(found), key=lambda option: distance(option, point, context))


def distance(option: Period, point: Point, context: Context) -> float:
    """Days from the reference. They count for less in its own week, month or year, the likelier one."""
    today, cycle = context.now.toordinal(), point.cycle or "year"
    days = max(option.begin.toordinal() - today, today - (option.until - timedelta.resolution).toordinal(), 0)
    is_current = floor(option.begin, cycle, context.week_start) == floor(
        context.now, cycle, context.week_start
    )
    is_against = context.lean * (option.begin.toordinal() - today) < 0
    return days * (0.7 if is_current else 1) * (_AGAINST_LEAN if is_against else 1)


def _on_weekday(point: Point, context: Context) -> Period | None:
    """The occurrence that falls on the weekday named with it, within about a year."""
    sign = context.direction or 1
    further = range(2 * sign, 15 * sign, sign) if point.cycle == "month" else ()
    for count in (0, sign, -sign, *further):
        try:
            found = _in_cycle(point, context.now, count, context)
        except ValueError:
            continue
        if found.begin.isoweekday() == point.weekday:
            return found
    return None


def _anchor(grain: str, context: Context) -> datetime:
    if grain == "quarter" and grain in context.anchors:
        return context.anchors[grain]
    size = SIZE[grain]
    kind = "year" if size >= SIZE["year"] else "month" if size >= SIZE["month"] else "day"
    return context.anchors.get(kind, context.now)


def _fixed(point: Point, context: Context) -> Period:
    now, head = context.now, point.steps[0]
    match head:
        case Relative(grain, count, anchored):
            begin = floor(_anchor(grain, context) if anchored else now, grain, context.week_start)
            if grain == "year" and not anchored and _in_old_lunar_year(point, now):
                count -= 1
            return period(step(begin, grain, count), "day" if grain == "workday" else grain)
        case Field(name, number):
            year = number * _YEARS_IN[name]
            if year < 1:
                raise NoSuchTime(
                    f"BC{-number:04}" if name == "year" else f"BC{-number - 1:02}" if year else "00"
                )
            return period(datetime(year, 1, 1, tzinfo=now.tzinfo), name)
        case Short(grain, year):
            latest = now.year + (10 if grain == "year" else 0) + (30 if context.prefer == "future" else 0)
            return period(datetime(latest - (latest - year) % 100, 1, 1, tzinfo=now.tzinfo), grain)
        case CyclicYear():
            return _cyclic_year(head, context)
        case Adjacent():
            return _adjacent(head, context)
        case Around(inner, grain):
            return period(floor(place(inner, context).begin, grain, context.week_start), grain)
        case Shift():
            return _shift(head, context)
    raise NoSuchTime


def _in_old_lunar_year(point: Point, now: datetime) -> bool:
    """Before the lunar new year, 今年腊月 is the twelfth month of the lunar year that is still running."""
    lunar = point.steps[1] if len(point.steps) > 1 else None
    if not isinstance(lunar, Lunar) or lunar.festival or (lunar.month or 0) < 11:
        return False
    return now.date() < calendars.lunar_day(now.year, 1, 1)


def _cyclic_year(name: CyclicYear, context: Context) -> Period:
    now = context.now
    ahead = (name.number + 4 - now.year) % name.period
    goes_back = ahead and (context.prefer == "past" or (context.prefer == "nearest" and ahead > 5))
    year = now.year + ahead - (name.period if goes_back else 0)
    begin, until = (
        datetime.combine(calendars.lunar_day(each, 1, 1), datetime.min.time(), now.tzinfo)
        for each in (year, year + 1)
    )
    return Period(begin, until, "year", f"{year:04}")


def _adjacent(head: Adjacent, context: Context) -> Period:
    point = head.point
    moment = _anchor(point.grain, context) if head.anchored else context.now
    if head.base:
        base = place(head.base, context)
        moment = base.begin if head.count < 0 else base.until - timedelta.resolution
    if head.count == 0:
        looks_ahead = context.prefer == "future" or (context.direction > 0 and point.cycle == "week")
        if (current := first_after(point, moment, context)).begin <= moment or looks_ahead:
            return current
        return _in_cycle(point, moment, 0, context)
    for _ in range(abs(head.count)):
        found = (first_after if head.count > 0 else last_before)(point, moment, context, whole=True)
        moment = found.begin
    return found


def _shift(head: Shift, context: Context) -> Period:
    grain = head.grain
    if head.base is None:
        moment = _anchor(grain, context) if head.anchored else context.now
    else:
        base = place(head.base, context)
        if grain == "daypart":
            day = move(base.begin, head.duration, head.sign)
            return Period(day, day + (base.until - base.begin), grain, f"{day.date()}{base.value[10:]}")
        # "Two days after March" counts from its last day.
        is_longer = head.sign > 0 and SIZE[base.grain] > max(SIZE[grain], SIZE["hour"])
        moment = step(base.until, grain, -1) if is_longer else base.begin
    years = round(whole_parts(head.duration).get("year", 0))
    if head.sign < 0 and years >= moment.year:
        # There is no year 0, and TIMEX3 has four digits for a year.
        before = years - moment.year + 1
        raise NoSuchTime(f"BC{before:04}" if before <= 9_999 else "PAST_REF")
    moment = move(moment, head.duration, head.sign)
    if grain == "weekend" or SIZE[grain] < SIZE["day"]:
        # An alarm set for ten minutes from now must not lose the seconds.
        return period(moment.replace(microsecond=0), grain)
    return period(floor(moment, grain, context.week_start), grain)
