"""How each kind of step is found within the period that the steps before it gave."""

from datetime import date, datetime, timedelta

from spanwise.times.resolver import calendars
from spanwise.times.resolver.context import Context
from spanwise.times.resolver.units import MONTHS, NoSuchTime, Period, floor, period, step
from spanwise.times.tree import (
    SIZE,
    Clock,
    DayPart,
    Feast,
    Field,
    Lunar,
    MonthAndDay,
    Nth,
    Portion,
    Same,
    Short,
    Step,
)

# Name -> TIMEX3 code, first hour, last hour.
DAY_PARTS = {
    "small hours": ("MO", 0, 6),
    "dawn": ("MO", 4, 7),
    "early morning": ("MO", 6, 10),
    "morning": ("MO", 6, 12),
    "midday": ("MI", 12, 14),
    "afternoon": ("AF", 12, 18),
    "dusk": ("EV", 17, 19),
    "evening": ("EV", 18, 24),
    "night": ("NI", 20, 24),
    "late night": ("NI", 23, 27),
    "daytime": ("DT", 6, 18),
}
# Grain -> the unit of its portions, and where the start ends, the thirds meet and the end starts.
_CUTS = {
    "century": ("year", 20, 30, 70, 80),
    "decade": ("year", 3, 3, 7, 7),
    "year": ("month", 2, 4, 8, 10),
    "half": ("month", 2, 2, 4, 4),
    "quarter": ("month", 1, 1, 2, 2),
    "season": ("month", 1, 1, 2, 2),
    "month": ("day", 5, 10, 20, 24),
    "week": ("day", 2, 2, 4, 4),
}
_MODS = (
    dict.fromkeys(("start", "early", "early to mid", "first half"), "START")
    | dict.fromkeys(("middle", "mid"), "MID")
    | dict.fromkeys(("end", "late", "mid to late", "second half"), "END")
)


def locate(part: Step, frame: Period, context: Context, before: Step | None = None) -> Period:
    """Raises `ValueError` where the frame has no such part, as February has no 30th."""
    match part:
        case Field():
            return _field(part, frame, context)
        case Clock():
            return _clock(part, frame, before)
        case DayPart(name):
            code, first, last = DAY_PARTS[name]
            begin, until = frame.begin + timedelta(hours=first), frame.begin + timedelta(hours=last)
            return Period(begin, until, "daypart", f"{frame.begin.date().isoformat()}T{code}")
        case MonthAndDay():
            month, day = month_and_day(part, context.day_first)
            return period(frame.begin.replace(month=month, day=day), "day")
        case Portion(name):
            return _portion(name, frame)
        case Nth():
            return _nth(part, frame, context)
        case Lunar():
            return _lunar(part, frame)
        case Feast(name, offset):
            return period(
                _midnight(calendars.feast(frame.begin.year, name) + timedelta(offset), frame), "day"
            )
        case Short(grain, year):
            return period(step(frame.begin, "year", year), grain)
        case Same(unit):
            months = context.now.month - 1
            return period(floor(step(frame.begin, "month", months), unit), unit)
    raise NoSuchTime


def month_and_day(part: MonthAndDay, day_first: bool) -> tuple[int, int]:
    swapped = part.first > 12 or (day_first and part.second <= 12)
    return (part.second, part.first) if swapped else (part.first, part.second)


def minutes_of(time: Clock, before: Step | None) -> int:
    """Minutes since the day began. The night that follows a day belongs to it, so they may pass 24 hours."""
    hour, minute = time.hour, time.minute or 0
    code = DAY_PARTS[before.name][0] if isinstance(before, DayPart) else None
    if time.half in ("am", "pm"):
        hour = hour % 12 + 12 * (time.half == "pm")
        hour += 24 * (code in ("EV", "NI") and hour < 6)
    elif code in ("EV", "NI"):
        hour += 24 if hour < (4 if code == "EV" else 6) else 12 if hour <= 12 else 0
    elif code == "MO":
        hour = 0 if hour == 12 and before == DayPart("small hours") else hour
    elif code == "AF" or code or time.half == "either":
        # Few people make plans for the hours from one to six in the morning without saying so.
        hour += 12 * (hour < (12 if code == "AF" else 7))
    return hour * 60 + minute


def _clock(time: Clock, frame: Period, before: Step | None) -> Period:
    day = floor(frame.begin, "day")
    return period(day + timedelta(minutes=minutes_of(time, before), seconds=time.second or 0), time.grain)


def _field(part: Field, frame: Period, context: Context) -> Period:
    begin, number = frame.begin, part.number
    match part.name:
        case "day":
            return period(begin.replace(day=number), "day")
        case "weekday":
            return period(begin + timedelta((number - 1 - begin.weekday()) % 7), "day")
        case "weekend":
            return period(begin + timedelta((5 - begin.weekday()) % 7), "weekend")
        case "week":
            thursday = _midnight(date.fromisocalendar(begin.year, number, 4), frame)
            return period(floor(thursday, "week", context.week_start), "week")
        case "season":
            return period(begin.replace(month=3 * number, day=1), "season")
    return period(begin.replace(month=(number - 1) * MONTHS[part.name] + 1, day=1), part.name)


def _nth(part: Nth, frame: Period, context: Context) -> Period:
    unit, forward = part.unit, part.index > 0
    skipped = part.index - 1 if forward else part.index + 1
    if part.weekday or unit == "weekend" or (unit == "week" and part.count == 1):
        # A week belongs to the period that holds its middle day, as in ISO 8601, or the weekday given.
        key = part.weekday - 1 if part.weekday else 5 if unit == "weekend" else (context.week_start + 3) % 7
        edge = frame.begin if forward else frame.until - timedelta(7)
        inside = edge + timedelta((key - edge.weekday()) % 7 + 7 * skipped)
        begin = floor(inside, unit, context.week_start) if unit == "week" else inside
    elif unit == "workday":
        inside = begin = step(frame.begin - timedelta(1) if forward else frame.until, unit, part.index)
    else:
        inside = begin = step(frame.begin, unit, skipped) if forward else step(frame.until, unit, part.index)
    if not frame.begin <= inside < frame.until:
        raise NoSuchTime
    found = period(begin, part.grain)
    if part.count == 1:
        return found
    far = step(found.until if forward else begin, unit, part.index * (part.count - 1))
    begin, until = (begin, far) if forward else (far, found.until)
    if begin < frame.begin or until > frame.until + timedelta(1):
        raise NoSuchTime
    return found._replace(begin=begin, until=until)


def _portion(name: str, whole: Period) -> Period:
    if whole.grain in _CUTS:
        unit, *counts = _CUTS[whole.grain]
        start, one, two, end = (step(whole.begin, unit, count) for count in counts)
    else:
        hours = (whole.until - whole.begin) // timedelta(hours=3) or 1
        start = one = whole.begin + timedelta(hours=hours)
        two = end = max(one, whole.until - timedelta(hours=hours))
    if name == "middle" and SIZE[whole.grain] == SIZE["year"]:
        one, two = step(whole.begin, "month", 5), step(whole.begin, "month", 7)
    half = step(whole.begin, "day", 15)
    begin, until = {
        "first half": (whole.begin, half),
        "second half": (half, whole.until),
        "early to mid": (whole.begin, two),
        "mid to late": (one, whole.until),
        "start": (whole.begin, start),
        "early": (whole.begin, one),
        "late": (two, whole.until),
        "end": (end, whole.until),
    }.get(name, (one, two))
    if begin >= until:
        begin, until = whole.begin, whole.until
    return Period(begin, until, whole.grain, whole.value, _MODS[name])


def _lunar(part: Lunar, frame: Period) -> Period:
    year = frame.begin.year
    if part.month is None:
        day = calendars.lunar_day_between(frame.begin.date(), frame.until.date(), part.day or 1)
    elif part.day:
        day = calendars.lunar_day(year, part.month, part.day)
        if part.festival and day.year > year and frame.begin.month == frame.begin.day == 1:
            day = calendars.lunar_day(year - 1, part.month, part.day)
    else:
        first, length = calendars.lunar_month(year, part.month)
        begin = _midnight(first, frame)
        # TIMEX3 has no lunar months, so the value is that of the Gregorian month that holds most of it.
        return Period(begin, begin + timedelta(length), "month", (first + timedelta(15)).isoformat()[:7])
    return period(_midnight(day, frame), "day")


def _midnight(day: date, frame: Period) -> datetime:
    return datetime(day.year, day.month, day.day, tzinfo=frame.begin.tzinfo)
