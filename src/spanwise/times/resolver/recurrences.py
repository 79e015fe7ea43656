"""The TIMEX3 value and the RFC 5545 rule of a recurrence."""

from calendar import monthrange
from dataclasses import replace
from functools import partial

from spanwise.times.resolver.context import Context
from spanwise.times.resolver.steps import DAY_PARTS, minutes_of, month_and_day
from spanwise.times.resolver.units import SEASONS, duration_value, whole_parts
from spanwise.times.tree import (
    SIZE,
    Clock,
    DayPart,
    Duration,
    Every,
    Field,
    MonthAndDay,
    Nth,
    Point,
    Portion,
    Range,
    Step,
    Weekdays,
    is_hours,
)

_DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_FREQUENCIES = {"day": "DAILY"} | {
    unit: f"{unit.upper()}LY" for unit in ("year", "month", "week", "hour", "minute", "second")
}
MINUTES_A_DAY = 1_440


def recurrence_value(every: Every, context: Context) -> str:
    """The pattern of the days and times, or the length of the period where no pattern can say it."""
    if every.stride:
        return duration_value(every.stride)
    ends = steps_of_ends(every)
    overnight = len(ends) == 2 and is_hours(every.at) and ends[0][:1] == ends[1][:1] and is_overnight(*ends)
    values = [_pattern(steps, context, overnight and steps is ends[1]) for steps in ends]
    if not values or None in values or every.period.parts[0][1] != 1:
        return duration_value(every.period)
    return "/".join(value for value in values if value)


def recurrence_rule(every: Every, context: Context) -> str | None:
    """The rule for the start of each occurrence. There is none for a vague period or a movable feast."""
    rule = _frequency(every.period)
    if rule is None or every.times > 1 or every.period.mod:
        return None
    ends = steps_of_ends(every)
    steps = ends[0] if ends else ()
    for before, part in zip((None, *steps), steps, strict=False):
        if (limits := _limits(part, before, every.period, context)) is None:
            return None
        rule |= limits
    if len(ends) == 2 and (last := ends[1][-1]) != (first := steps[-1]):
        key = {"day": "BYMONTHDAY", "month": "BYMONTH"}.get(first.name) if isinstance(first, Field) else None
        if key and isinstance(first, Field) and isinstance(last, Field) and first.name == last.name:
            size = 31 if first.name == "day" else 12
            count = (last.number - first.number) % size + 1
            rule[key] = ",".join(str((first.number + each - 1) % size + 1) for each in range(count))
    if isinstance(every.at, Point) and every.at.weekday:  # Friday the 13th
        rule["BYDAY"] = _DAY_CODES[every.at.weekday - 1]
    if not _can_occur(rule) or (int(rule.get("BYHOUR", 0)) > 23 and not _carry_to_next_day(rule)):
        return None
    if every.stride and not _add_stride(rule, every.stride, *ends):
        return None
    if context.week_start and rule["FREQ"] == "WEEKLY" and "INTERVAL" in rule:
        rule["WKST"] = _DAY_CODES[context.week_start]
    return ";".join(f"{key}={value}" for key, value in rule.items())


def clock_minutes(steps: tuple[Step, ...]) -> int:
    time = steps[-1]
    return minutes_of(time, steps[-2] if len(steps) > 1 else None) if isinstance(time, Clock) else 0


def is_overnight(start: tuple[Step, ...], end: tuple[Step, ...]) -> bool:
    return clock_minutes(end) % MINUTES_A_DAY <= clock_minutes(start) % MINUTES_A_DAY


def _add_stride(
    rule: dict[str, str], stride: Duration, start: tuple[Step, ...], end: tuple[Step, ...]
) -> bool:
    """List the hours and minutes. A rule takes every pair, so BYSETPOS picks those that are meant."""
    step = sum(amount * SIZE[unit] for unit, amount in whole_parts(stride).items()) / 60
    first = clock_minutes(start)
    length = (clock_minutes(end) - first) % MINUTES_A_DAY
    if step % 1 or not 0 < step <= length or (is_overnight(start, end) and rule["FREQ"] != "DAILY"):
        return False
    times = {divmod(each % MINUTES_A_DAY, 60) for each in range(first, first + length + 1, int(step))}
    hours, minutes = sorted({hour for hour, _ in times}), sorted({minute for _, minute in times})
    rule |= {"BYHOUR": ",".join(map(str, hours)), "BYMINUTE": ",".join(map(str, minutes))}
    if len(times) == len(hours) * len(minutes):
        return True
    if rule["FREQ"] not in ("DAILY", "WEEKLY") or "INTERVAL" in rule or len(hours) * len(minutes) > 366:
        return False
    pairs = ((hour, minute) for hour in hours for minute in minutes)
    places = (str(place) for place, pair in enumerate(pairs, 1) if pair in times)
    rule |= {"FREQ": "DAILY", "BYSETPOS": ",".join(places)}
    return True


def _can_occur(rule: dict[str, str]) -> bool:
    """Refuse 30 February, for which an expansion would search to the year 9999."""
    month, day = rule.get("BYMONTH", ""), rule.get("BYMONTHDAY", "")
    return not (month.isdigit() and day.isdigit()) or int(day) <= monthrange(2000, int(month))[1]


def steps_of_ends(every: Every) -> list[tuple[Step, ...]]:
    """The steps of the point, or of both ends of the range, the second with what it takes from the first."""
    at = every.at
    if not isinstance(at, Range):
        return [at.steps] if at else []
    if not isinstance(at.start, Point) or not isinstance(at.end, Point):
        return []
    start, end = at.start.steps, at.end.steps
    shared = tuple(part for part in start if SIZE[part.grain] >= SIZE[end[0].cycle or "year"])
    first, last = start[-1], end[-1]
    if isinstance(first, Clock) and isinstance(last, Clock) and len(end) == 1:
        # An end that does not say its half of the day is in the one that makes the range shorter.
        names_part = any(isinstance(part, DayPart) for part in start)
        if last.half == "either" or (last.half is None and names_part and first.hour <= 12 >= last.hour):
            end = min(((replace(last, half=half),) for half in ("am", "pm")), key=partial(_length, start))
        elif first.half == "either" and not names_part:
            starts = ((*start[:-1], replace(first, half=half)) for half in ("am", "pm"))
            start = min(starts, key=lambda each: _length(each, end))
    return [start, shared + end]


def _length(start: tuple[Step, ...], end: tuple[Step, ...]) -> int:
    return (clock_minutes(end) - clock_minutes(start) - 1) % MINUTES_A_DAY


def _pattern(steps: tuple[Step, ...], context: Context, overnight: bool) -> str | None:
    later = overnight or clock_minutes(steps) >= MINUTES_A_DAY  # midnight on Friday is on Saturday
    month, day, other, time = "XX", "", "", ""
    for before, part in zip((None, *steps), steps, strict=False):
        match part:
            case Field("month", number):
                month = f"{number:02}"
            case Field("day", number):
                if later and number > 27:
                    return None
                day = f"-{number + later:02}"
            case MonthAndDay():
                month, day = "{:02} -{:02}".format(*month_and_day(part, context.day_first)).split()
            case Field("weekday", number):
                other = f"WXX-{(number - 1 + later) % 7 + 1}"
            case Field("weekend") | Weekdays((6, 7)):
                other = "WXX-WE"
            case Field("season", number):
                other = SEASONS[number - 1]
            case Field(name, number):
                other = f"W{number:02}" if name == "week" else f"{name[0].upper()}{number}"
            case DayPart(name):
                time = f"T{DAY_PARTS[name][0]}"
            case Clock():
                time = "T{:02}:{:02}".format(*divmod(minutes_of(part, before) % MINUTES_A_DAY, 60))
            case Weekdays():
                day = "-XX"
            case Portion():
                continue
            case _:
                return None
    if month == "XX" and day in ("", "-XX") and not other and not time:
        return "P1D" if day else None
    return f"XXXX-{other or month + (day or ('-XX' if time else ''))}{time}"


def _frequency(period: Duration) -> dict[str, str] | None:
    if period.parts[0][1] is None:
        return None
    parts = whole_parts(period)
    if "workday" in parts:
        return {"FREQ": "WEEKLY", "BYDAY": ",".join(_DAY_CODES[:5])} if parts == {"workday": 1} else None
    unit = min(parts, key=SIZE.__getitem__)
    if unit == "month":
        interval = parts["month"] + 12 * parts.get("year", 0)
    elif len(parts) > 1 and not parts.keys().isdisjoint(("year", "month")):
        return None
    else:
        interval = sum(amount * SIZE[each] for each, amount in parts.items()) / SIZE[unit]
    if interval < 1 or interval % 1:
        return None
    return {"FREQ": _FREQUENCIES[unit]} | ({"INTERVAL": str(int(interval))} if interval > 1 else {})


def _limits(part: Step, before: Step | None, period: Duration, context: Context) -> dict[str, str] | None:
    match part:
        case Field("month", number):
            return {"BYMONTH": str(number)}
        case Field("day", number):
            return {"BYMONTHDAY": str(number)}
        case Field("week", number):
            return {"BYWEEKNO": str(number)}
        case Field("weekday", number):
            return {"BYDAY": _DAY_CODES[number - 1]}
        case Field("weekend"):
            return {"BYDAY": "SA,SU"}
        case Field(name, number):
            first = 3 * number if name == "season" else (number - 1) * (3 if name == "quarter" else 6) + 1
            return {"BYMONTH": str(first), "BYMONTHDAY": "1"}
        case Weekdays(numbers):
            return {"BYDAY": ",".join(_DAY_CODES[number - 1] for number in numbers)}
        case MonthAndDay():
            month, day = month_and_day(part, context.day_first)
            return {"BYMONTH": str(month), "BYMONTHDAY": str(day)}
        case Clock():
            hour, minute = divmod(minutes_of(part, before), 60)
            return {"BYHOUR": str(hour), "BYMINUTE": str(minute), "BYSECOND": str(part.second or 0)}
        case DayPart():
            return {}
        case Portion(name, "month") if name in ("start", "end"):
            return {"BYMONTHDAY": "1" if name == "start" else "-1"}
        case Portion("start", "quarter"):
            return {"INTERVAL": "1", "BYMONTH": "1,4,7,10", "BYMONTHDAY": "1"}
        case Portion("end", "quarter"):
            return {"INTERVAL": "1", "BYMONTH": "3,6,9,12", "BYMONTHDAY": "-1"}
        case Nth(count=1):
            frame = before.grain if before else period.parts[0][0]
            is_each_quarter = period.parts == (("quarter", 1),)
            return _nth_limits(part, frame) if frame != "quarter" or is_each_quarter else None
    return None


def _nth_limits(part: Nth, frame: str) -> dict[str, str] | None:
    indexes = (part.index, part.also) if part.also else (part.index,)
    if frame == "quarter" and not part.also and abs(part.index) < 5:
        months = {"INTERVAL": "1", "BYMONTH": "1,4,7,10" if part.index > 0 else "3,6,9,12"}
        return (limits := _nth_limits(part, "month")) and months | limits
    if frame not in ("month", "year"):
        return None
    if part.weekday and part.unit == "day":
        return {"BYDAY": ",".join(f"{index}{_DAY_CODES[part.weekday - 1]}" for index in indexes)}
    if part.unit == "workday":
        return {"BYDAY": ",".join(_DAY_CODES[:5]), "BYSETPOS": str(part.index)}
    key = "BYMONTHDAY" if frame == "month" else "BYYEARDAY"
    return {key: ",".join(map(str, indexes))} if part.unit == "day" else None


def _carry_to_next_day(rule: dict[str, str]) -> bool:
    """Friday night at one is on Saturday. The end of a month cannot be moved on without knowing which."""
    rule["BYHOUR"] = str(int(rule["BYHOUR"]) - 24)
    if rule["FREQ"] == "WEEKLY" and "BYDAY" in rule:
        days = rule["BYDAY"].split(",")
        rule["BYDAY"] = ",".join(_DAY_CODES[(_DAY_CODES.index(day) + 1) % 7] for day in days)
    day = rule.get("BYMONTHDAY", "")
    if "BYDAY" not in rule and ((day.isdigit() and int(day) < 28) or (day == "-1" and "BYMONTH" not in rule)):
        rule["BYMONTHDAY"] = str(max(int(day), 0) + 1)
        return True
    return rule["FREQ"] in ("DAILY", "WEEKLY")
