"""English rules for clock times and parts of the day."""

from dataclasses import replace

from spanwise.grammar.notation import Pattern, Rule
from spanwise.times.compose import (
    Number,
    approximate,
    clock,
    day_and_part,
    field,
    join,
    point,
    relative,
    with_half,
)
from spanwise.times.tree import SIZE, Clock, DayPart, Point

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def _hour(n: Number) -> Point | None:
    return clock(n.value, half="either") if 1 <= n.value <= 12 else None


def _minutes(hour: Point, minute: int) -> Point | None:
    time = hour.steps[0]
    return (
        clock(time.hour, minute, None, time.half) if isinstance(time, Clock) and time.minute is None else None
    )


def spoken_clock(hour: Number, minute: Number) -> Point | None:
    is_spoken = not hour.text.isdigit() and not minute.text.isdigit() and minute.value >= 10
    return clock(hour.value, minute.value, half="either") if is_spoken and hour.value <= 12 else None


def _dictated_clock(hour: Number, minute: Number) -> Point | None:
    is_clock = 1 <= hour.value <= 12 and len(minute.text) == 2 and minute.text.isdigit()
    return clock(hour.value, minute.value, half="either") if is_clock else None


def _half_of_day(day: Point, half: str) -> Point | None:
    part = DayPart("morning" if half == "am" else "afternoon")
    return (
        join(day, point(part))
        if day.grain == "day" and day.cycle in (None, "week") and len(day.steps) == 1
        else None
    )


def _zoned(time: Point, zone: str) -> Point | None:
    return replace(time, zone=zone) if SIZE[time.grain] <= SIZE["hour"] else None


def _log_stamp(_: str, day: str, month: str, year: str, *time: str) -> Point | None:
    date = join(field("year", int(year)), field("month", _MONTHS.index(month) + 1))
    hour, minute, second = map(int, time)
    return join(join(date, field("day", int(day))), clock(hour, minute, second))


PATTERNS = [
    Pattern(
        "timestamp of a web server's log",
        "POINT",
        "0123",
        rf"([0-3][0-9])/({'|'.join(_MONTHS)})/([0-9]{{4}}):([0-9]{{2}}):([0-9]{{2}}):([0-9]{{2}})",
        _log_stamp,
    )
]

RULES = [
    Rule("hour", "N -> HOUR", _hour, cost=0),
    Rule("o'clock", "HOUR o'clock|oclock|o'_clock -> CLOCK"),
    Rule("hour and minute in words", "N -? N -> LOOSE_CLOCK", spoken_clock),
    Rule("hour and minute, dictated", "N N -> DICTATED", _dictated_clock),
    Rule("dictated time with am or pm", "DICTATED HALF -> CLOCK", with_half, cost=3),
    Rule("hour in the am", "HOUR|CLOCK in_the HALF -> CLOCK", with_half),
    Rule(
        "hundred hours",
        "oh|o|zero? N hundred hours -> CLOCK",
        lambda n: clock(n.value, 0) if n.value > 4 else None,
        cost=0,
    ),
    Rule("oh and hundred", "oh|zero N hundred -> CLOCK", lambda n: clock(n.value, 0)),
    Rule(
        "minutes after or to a named time",
        "N SIDE CLOCK -> CLOCK",
        lambda n, sign, time: _minutes(time, sign * n.value) if n.value in (15, 20, 25) else None,
        cost=4,
    ),
    Rule(
        "minutes to noon or midnight",
        "N to CLOCK -> CLOCK",
        lambda n, time: (
            _minutes(time, -n.value) if n.value in (15, 20, 25) and time in (clock(12), clock(24)) else None
        ),
    ),
    Rule("half of a day", "POINT HALF -> GUESS", _half_of_day),
    Rule("lunch on a day", "POINT at_lunch -> POINT", lambda day: join(day, point(DayPart("midday")))),
    Rule("hour, oh and minute", "HOUR oh|o WORD -> LOOSE_CLOCK", lambda hour, n: _minutes(hour, n.value)),
    Rule("half past", "half -? past -? HOUR|CLOCK -> CLOCK", lambda hour: _minutes(hour, 30)),
    Rule("half past, without past", "half HOUR -> LOOSE_CLOCK", lambda hour: _minutes(hour, 30)),
    Rule("quarter past", "a? quarter past|after HOUR|CLOCK -> CLOCK", lambda hour: _minutes(hour, 15)),
    Rule("quarter to", "a? quarter to|till|before HOUR|CLOCK -> CLOCK", lambda hour: _minutes(hour, -15)),
    Rule(
        "minutes past",
        "N minutes|mins|min? past HOUR|CLOCK -> CLOCK",
        lambda n, hour: _minutes(hour, n.value),
    ),
    Rule(
        "minutes to", "N minutes|mins to|till HOUR|CLOCK -> CLOCK", lambda n, hour: _minutes(hour, -n.value)
    ),
    Rule(
        "minutes to, in words",
        "N to HOUR -> LOOSE_CLOCK",
        lambda n, hour: (
            _minutes(hour, -n.value) if n.value in (5, 10, 20, 25) and not n.text.isdigit() else None
        ),
    ),
    Rule("clock time with a or p", "CLOCK|HOUR HALF_LETTER -> CLOCK", with_half),
    Rule("24-hour time", "LOOSE_CLOCK hours|hrs -> MILITARY", lambda time: with_half(time, None)),
    Rule(
        "24-hour time in a zone",
        "LOOSE_CLOCK ZONE -> POINT",
        lambda time, zone: _zoned(with_half(time, None) or time, zone),
    ),
    Rule("sharp", "CLOCK sharp|local_time|hrs|hours -> CLOCK"),
    Rule(
        "time and its offset",
        "POINT OFFSET_FROM_UTC -> POINT",
        lambda time, zone: _zoned(time, zone) if time.grain == "second" else None,
    ),
    Rule(
        "zone and its time",
        "ZONE CLOCK -> POINT",
        lambda zone, time: _zoned(time, zone) if zone[0] in "+-U" else None,
    ),
    Rule("time in a zone", "POINT ZONE -> POINT", _zoned),
    Rule("time and its zone in brackets", "POINT ( ZONE ) -> POINT", _zoned),
    Rule("loose time", "HOUR|LOOSE_CLOCK|MILITARY|DICTATED -> LOOSE", cost=0),
    Rule("loose time alone", "LOOSE -> GUESS"),
    Rule("around an hour", "around HOUR -> GUESS", approximate),
    Rule("part of the day", "the? PART -> POINT"),
    Rule("part of this day", "this PART -> POINT", lambda part: join(relative("day", 0), part)),
    Rule("last night", "last night|nite -> POINT", lambda: day_and_part(-1, "night")),
    Rule("last evening", "last evening -> POINT", lambda: day_and_part(-1, "evening")),
    Rule(
        "part of an earlier day",
        "LEANING PART -> POINT",
        lambda count, part: join(relative("day", count, True), part),
    ),
    Rule("part of the next day", "next PART -> POINT", lambda part: join(relative("day", 1, True), part)),
    Rule(
        "time in a part of the day",
        "CLOCK|LOOSE in_the|at PART -> CLOCK",
        lambda time, part: join(part, time),
    ),
]
