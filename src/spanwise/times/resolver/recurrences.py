"""The TIMEX3 value and the RFC 5545 rule of a recurrence."""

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
)

_DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_FREQUENCIES = {"day": "DAILY"} | {
    unit: f"{unit.upper()}LY" for unit in ("year", "month", "week", "hour", "minute", "second")
}
_MINUTES_A_DAY = 1_440


def recurrence_value(every: Every, context: Context) -> str:
    """The pattern of the days and times, or the length of the period where no pattern can say it."""
    values = [_pattern(steps, context) for steps in _ends(every)]
    if not values or None in values or every.period.parts[0][1] != 1:
        return duration_value(every.period)
    return "/".join(value for value in values if value)


def recurrence_rule(every: Every, context: Context) -> str | None:
    """The rule for the start of each occurrence. There is none for a vague period or a movable feast."""
    rule = _frequency(every.period)
    if rule is None:
        return None
    ends = _ends(every)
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
    if int(rule.get("BYHOUR", 0)) > 23 and not _carry_to_next_day(rule):
        return None
    if context.week_start and rule["FREQ"] == "WEEKLY" and "INTERVAL" in rule:
        rule["WKST"] = _DAY_CODES[context.week_start]
    return ";".join(f"{key}={value}" for key, value in rule.items())


def _ends(every: Every) -> list[tuple[Step, ...]]:
    """The steps of the point, or of both ends of the range, the second with what it takes from the first."""
    at = every.at
    if not isinstance(at, Range):
        return [at.steps] if at else []
    if not isinstance(at.start, Point) or not isinstance(at.end, Point):
        return []
    start, end = at.start.steps, at.end.steps
    shared = tuple(part for part in start if SIZE[part.grain] >= SIZE[end[0].cycle or "year"])
    first, last = start[-1], end[-1]
    if isinstance(first, Clock) and isinstance(last, Clock) and len(end) == 1 and last.half == "either":
        begins = minutes_of(first, start[-2] if len(start) > 1 else None)
        halves = (Clock(last.hour, last.minute, last.second, half) for half in ("am", "pm"))
        end = (min(halves, key=lambda time: (minutes_of(time, None) - begins - 1) % _MINUTES_A_DAY),)
    return [start, shared + end]


def _pattern(steps: tuple[Step, ...], context: Context) -> str | None:
    month, day, other, time = "XX", "", "", ""
    for before, part in zip((None, *steps), steps, strict=False):
        match part:
            case Field("month", number):
                month = f"{number:02}"
            case Field("day", number):
                day = f"-{number:02}"
            case MonthAndDay():
                month, day = "{:02} -{:02}".format(*month_and_day(part, context.day_first)).split()
            case Field("weekday", number):
                other = f"WXX-{number}"
            case Field("weekend") | Weekdays((6, 7)):
                other = "WXX-WE"
            case Field("season", number):
                other = SEASONS[number - 1]
            case Field(name, number):
                other = f"W{number:02}" if name == "week" else f"{name[0].upper()}{number}"
            case DayPart(name):
                time = f"T{DAY_PARTS[name][0]}"
            case Clock():
                time = "T{:02}:{:02}".format(*divmod(minutes_of(part, before) % _MINUTES_A_DAY, 60))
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
    """Friday night at one is on Saturday. Only days of the week can be moved on without knowing the month."""
    rule["BYHOUR"] = str(int(rule["BYHOUR"]) - 24)
    if rule["FREQ"] == "WEEKLY" and "BYDAY" in rule:
        days = rule["BYDAY"].split(",")
        rule["BYDAY"] = ",".join(_DAY_CODES[(_DAY_CODES.index(day) + 1) % 7] for day in days)
    return rule["FREQ"] in ("DAILY", "WEEKLY")
