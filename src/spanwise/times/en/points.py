"""English rules that join and shift points. Parts come in either order; the tree has one."""

from dataclasses import replace

from spanwise.grammar.notation import Rule
from spanwise.times.compose import (
    NOW,
    Number,
    approximate,
    duration,
    join,
    point,
    portion,
    relative,
    same_day,
    same_time,
    shift,
    with_half,
)
from spanwise.times.en.clocks import spoken_clock
from spanwise.times.tree import SIZE, Adjacent, Duration, Field, Point, Shift, Vague


def _either_order(one: Point, other: Point) -> Point | None:
    return join(other, one) or join(one, other)


def _of_day(day: Point, time: Point) -> Point | None:
    """A comma or a dash may part a day from its time, but not a year from a month."""
    return _either_order(day, time) if "day" in (day.cycle, time.cycle) else None


def _moved(length: Duration, sign: int, base: Point) -> Point | Vague | None:
    if base.cycle == "day" and SIZE[length.parts[0][0]] >= SIZE["day"]:
        return None
    return shift(length, sign, None if base == NOW else base)


def _counted_days(n: Number, day: Point, sign: int) -> Point | None:
    return (
        point(Adjacent(day, sign * n.value)) if 0 < n.value < 53 and isinstance(day.steps[0], Field) else None
    )


RULES = [
    Rule("two parts", "POINT POINT -> POINT", _either_order),
    Rule("part of a whole", "POINT of|in|on POINT -> POINT", lambda inner, outer: join(outer, inner)),
    Rule("whole and its part", "POINT 's|on|in|at|@|at_around|around|at_about POINT -> POINT", join),
    Rule("day and time, apart", "POINT ,|-|,_at|,_on POINT -> POINT", _of_day, cost=2),
    Rule("day at a loose time", "POINT at|@|around|at_around|at_about LOOSE -> POINT", join),
    Rule(
        "date and a time in words",
        "DATE N N -> POINT",
        lambda date, hour, minute: join(date, spoken_clock(hour, minute)),
    ),
    Rule("loose time on a day", "LOOSE on? POINT -> GUESS", lambda time, day: join(day, time), cost=3),
    Rule(
        "weekday from a week",
        "WEEKDAY from POINT -> POINT",
        lambda day, week: join(week, day) if week.grain == "week" else None,
    ),
    Rule("part of this unit", "POINT of THIS -> POINT", lambda inner, outer: join(outer, inner)),
    Rule("portion", "the? PORTION POINT|THIS -> POINT", lambda name, whole: portion(whole, name), cost=1.5),
    Rule("approximate point", "around|circa|sometime POINT -> POINT", approximate, cost=2),
    Rule("about a clock time", "about|approximately CLOCK -> POINT", approximate, cost=2),
    Rule("ish", "CLOCK|HOUR -? ish -> POINT", approximate),
    Rule(
        "ish, with am or pm",
        "HOUR -? ish HALF -> POINT",
        lambda hour, half: approximate(with_half(hour, half) or hour),
    ),
    Rule("this time in another year", "this_time|this_day POINT -> POINT", same_day),
    Rule("this time on another day", "this_time|same_time|the_same_time POINT -> POINT", same_time, cost=2),
    Rule("ago", "LENGTH|VAGUE_LENGTH ago|back -> SHIFTED", lambda length: shift(length, -1)),
    Rule("ago, with a letter for the unit", "TERSE_LENGTH ago -> SHIFTED", lambda length: shift(length, -1)),
    Rule("in, with a letter for the unit", "in TERSE_LENGTH -> SHIFTED", lambda length: shift(length, 1)),
    Rule("hence", "LENGTH hence -> SHIFTED", lambda length: shift(length, 1)),
    Rule(
        "some units ago",
        "AMOUNT to|- LENGTH ago -> SHIFTED",
        lambda _, length: shift(replace(length, mod="APPROX"), -1),
    ),
    Rule(
        "in some units",
        "in AMOUNT to|- LENGTH -> SHIFTED",
        lambda _, length: shift(replace(length, mod="APPROX"), 1),
    ),
    Rule("in", "in LENGTH time|'_time|'s_time? -> SHIFTED", lambda length: shift(length, 1)),
    Rule(
        "later",
        "LENGTH|VAGUE_LENGTH later|afterwards|afterward -> SHIFTED",
        lambda length: shift(length, 1, anchored=True),
    ),
    Rule(
        "earlier",
        "LENGTH|VAGUE_LENGTH earlier|previously -> SHIFTED",
        lambda length: shift(length, -1, anchored=True),
    ),
    Rule("units without a number", "UNITS -> VAGUE_LENGTH", lambda unit: duration(None, unit)),
    Rule(
        "the unit, as a length",
        "the? UNIT -> ONE",
        lambda unit: duration(1, unit) if unit in ("day", "week") else None,
    ),
    Rule(
        "after a point",
        "in? LENGTH from|after POINT|NOW -> SHIFTED",
        lambda length, base: _moved(length, 1, base),
    ),
    Rule(
        "the day after a day",
        "ONE after POINT -> SHIFTED",
        lambda length, base: _moved(length, 1, base) if base.grain == "day" else None,
    ),
    Rule(
        "weekdays from now",
        "N WEEKDAYS from_now|from_today -> POINT",
        lambda n, day: _counted_days(n, day, 1),
    ),
    Rule("weekdays ago", "N WEEKDAYS ago -> POINT", lambda n, day: _counted_days(n, day, -1)),
    Rule(
        "before a point",
        "LENGTH|ONE before|prior_to POINT|NOW -> SHIFTED",
        lambda length, base: _moved(length, -1, base),
    ),
    Rule(
        "hours or minutes from a loose time",
        "LENGTH SIDE LOOSE -> GUESS",
        lambda length, sign, time: (
            _moved(length, sign, time) if length.parts[0][0] in ("hour", "minute") else None
        ),
    ),
    Rule(
        "a week on a weekday",
        "LENGTH on WEEKDAY -> SHIFTED",
        lambda length, day: (
            shift(length, 1, point(Adjacent(day, 1))) if length == duration(1, "week") else None
        ),
    ),
    Rule(
        "a week today",
        "a_week|one_week POINT -> SHIFTED",
        lambda day: (
            shift(duration(1, "week"), 1, day) if day in (relative("day", 0), relative("day", 1)) else None
        ),
    ),
    Rule(
        "ago today",
        "POINT today -> POINT",
        lambda moved: same_day(moved) if isinstance(moved.steps[0], Shift) else None,
    ),
    Rule(
        "shifted point", "SHIFTED -> POINT", lambda moved: moved if isinstance(moved, Point) else None, cost=0
    ),
    Rule("vaguely shifted", "SHIFTED -> OTHER", lambda moved: None if isinstance(moved, Point) else moved),
]
