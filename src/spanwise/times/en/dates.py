"""English rules for dates and clock times. Their parts come in either order, and the tree puts them in one."""

from dataclasses import replace

from spanwise.times.compose import (
    NOW,
    Number,
    beside,
    clock,
    day_and_part,
    duration,
    edge,
    field,
    join,
    maybe_join,
    point,
    portion,
    relative,
    same_day,
    shift,
    with_half,
)
from spanwise.times.parser.notation import Rule
from spanwise.times.tree import (
    SIZE,
    Adjacent,
    Around,
    Clock,
    Duration,
    Field,
    Nth,
    Point,
    Shift,
    Short,
    Vague,
)


def _year(n: Number) -> Point | None:
    return (
        field("year", n.value)
        if 1_000 <= n.value < 2_200 and (len(n.text) == 4 or 2_000 <= n.value < 2_100)
        else None
    )


def _spoken_year(century: Number, rest: Number) -> Point | None:
    is_spoken = not (century.text + rest.text)[0].isdigit() and not rest.text.isdigit()
    return (
        field("year", 100 * century.value + rest.value)
        if is_spoken and 17 <= century.value <= 20 and 10 <= rest.value < 100
        else None
    )


def _short_year(n: Number) -> Point | None:
    return point(Short("year", n.value)) if len(n.text) == 2 else None


def _decade(n: Number) -> Point | None:
    if n.value % 10 or len(n.text) not in (2, 4) or not (n.value < 100 or 1_000 <= n.value < 2_200):
        return None
    if n.value < 100:
        return point(Short("decade", n.value))
    return point(
        Field("century", n.value // 100)
        if n.value % 100 == 0 and n.value < 2_000
        else Field("decade", n.value // 10)
    )


def _unit(count: int, unit: str, anchored: bool = False) -> Point | None:
    return relative(unit, count, anchored) if SIZE[unit] >= SIZE["day"] else None


def _either_order(one: Point, other: Point) -> Point | None:
    return join(other, one) or join(one, other)


def _of_day(day: Point, time: Point) -> Point | None:
    """A comma or a dash may part a day from its time, but not a year from a month."""
    return _either_order(day, time) if "day" in (day.cycle, time.cycle) else None


def _hour(n: Number) -> Point | None:
    return clock(n.value, half="either") if 1 <= n.value <= 12 else None


def _minutes(hour: Point, minute: int) -> Point | None:
    time = hour.steps[0]
    return (
        clock(time.hour, minute, None, time.half) if isinstance(time, Clock) and time.minute is None else None
    )


def _spoken_clock(hour: Number, minute: Number) -> Point | None:
    is_spoken = not hour.text.isdigit() and not minute.text.isdigit() and minute.value >= 10
    return clock(hour.value, minute.value, half="either") if is_spoken and hour.value <= 12 else None


def _moved(length: Duration, sign: int, base: Point) -> Point | Vague | None:
    if base.cycle == "day" and SIZE[length.parts[0][0]] >= SIZE["day"]:
        return None
    return shift(length, sign, None if base == NOW else base)


def _week_of(day: Point) -> Point | None:
    return point(Around(day, "week")) if day.grain == "day" else None


def _holiday_weekend(holiday: Point, year: Point | None, later_year: Point | None) -> Point | None:
    """The weekend that a Friday holiday begins, or a Monday holiday ends."""
    day = maybe_join(year or later_year, holiday)
    return day and point(Around(point(Shift(duration(1, "day"), -1, day)), "week"), Field("weekend", 1))


def _half_of_month(index: int, month: Point) -> Point | None:
    return (
        portion(month, ("first half", "second half")[index - 1])
        if month.grain == "month" and index < 3
        else None
    )


def _counted_days(n: Number, day: Point, sign: int) -> Point | None:
    return (
        point(Adjacent(day, sign * n.value)) if 0 < n.value < 53 and isinstance(day.steps[0], Field) else None
    )


def _approximate(time: Point) -> Point:
    return replace(time, mod="APPROX")


def _zoned(time: Point, zone: str) -> Point | None:
    return replace(time, zone=zone) if SIZE[time.grain] <= SIZE["hour"] else None


_YEARS = [
    Rule("year", "N -> YEAR", _year),
    Rule("year in words", "N -? N -> YEAR", _spoken_year),
    Rule("year in two digits", "' N -> YEAR", _short_year),
    Rule("named year", "the_year|year|fiscal|fiscal_year|calendar_year|fy|cy YEAR -> YEAR"),
    Rule("year and its kind", "the? YEAR fiscal_year|financial_year|calendar_year -> YEAR", cost=0),
    Rule("fiscal year in two digits", "fy|cy N -> YEAR", _short_year),
    Rule("year of the common era", "N ad|a.d.|ce -> YEAR", lambda n: field("year", n.value)),
    Rule("year of the common era, after AD", "ad|a.d. N -> YEAR", lambda n: field("year", n.value)),
    Rule("year before the common era", "N bc|b.c.|bce -> YEAR", lambda n: point(Field("year", -n.value))),
    Rule("decade", "N s|'s -> DECADE", _decade),
    Rule("decade with an apostrophe", "' N s -> DECADE", _decade),
    Rule("decade in words", "DECADE_NAME -> DECADE", lambda year: point(Short("decade", year))),
    Rule(
        "decade in words, with its century",
        "WORD -? DECADE_NAME -> DECADE",
        lambda n, year: point(Field("decade", 10 * n.value + year // 10)) if n.value > 10 else None,
    ),
    Rule("the decade", "the? DECADE -> POINT"),
    Rule(
        "century",
        "the? ORDINAL -? century -> POINT",
        lambda n: point(Field("century", n - 1)) if n < 31 else None,
    ),
    Rule(
        "quarter", "the? fiscal? ORDINAL -|fiscal? quarter -> POINT", lambda n: field("quarter", n), cost=0.5
    ),
    Rule("quarter with Q", "q N -> POINT", lambda n: field("quarter", n.value)),
    Rule("quarter with Q last", "N q YEAR -> POINT", lambda n, year: join(year, field("quarter", n.value))),
    Rule("half", "the? ORDINAL -? half -> INNER", lambda n: field("half", n)),
    Rule("second half", "the? last|latter half -> INNER", lambda: field("half", 2)),
    Rule("half with H", "h N -> INNER", lambda n: field("half", n.value)),
    Rule("half of a month", "the? ORDINAL half of POINT -> POINT", _half_of_month),
    Rule("season", "the? SEASON -> POINT"),
    Rule("week of the year", "week|the_week|wk|cw N -> POINT", lambda n: field("week", n.value)),
    Rule("weekend", "the? weekend -> POINT", lambda: point(Field("weekend", 1)), cost=0.5),
    Rule("this unit, with the", "the? UNIT -> THIS", lambda unit: _unit(0, unit)),
    Rule("the unit", "THIS -> LATENT"),
    Rule(
        "the unit in question",
        "the full|whole|fiscal|latest|current? UNIT -> GUESS",
        lambda unit: _unit(0, unit, unit == "quarter"),
    ),
    Rule("the latest period", "the_latest_period -> POINT", lambda: relative("quarter", 0, True)),
    Rule(
        "the period a year before",
        "the? year-earlier|year-ago quarter|period? -> POINT",
        lambda: shift(duration(1, "year"), -1),
    ),
]

_DAYS = [
    Rule("name", "YEAR|MONTH|WEEKDAY|HOLIDAY|DIGIT_DATE|DATE|CLOCK -> POINT", cost=0),
    Rule(
        "day in digits or words",
        "N -> DAY",
        lambda n: field("day", n.value) if len(n.text) != 3 else None,
        cost=0,
    ),
    Rule("day as an ordinal", "the? ORDINAL -> NTH_DAY", lambda n: field("day", n)),
    Rule("month and day", "MONTH -|/|.? DAY|NTH_DAY -> DATE", join),
    Rule("day and month", "DAY|NTH_DAY of|-|/|.|day_of? MONTH -> DATE", lambda day, month: join(month, day)),
    Rule("date and year", "DATE|MONTH|DIGIT_DATE ,|-|/ YEAR -> POINT", lambda date, year: join(year, date)),
    Rule(
        "month of a short year",
        "MONTH of N -> POINT",
        lambda month, n: join(_short_year(n), month) if n.value > 31 else None,
    ),
    Rule(
        "quarter and year", "q N -|/|, YEAR -> POINT", lambda n, year: join(year, field("quarter", n.value))
    ),
    Rule(
        "date and short year",
        "DAY -|/ MONTH -|/ N -> POINT",
        lambda day, month, n: join(_short_year(n), join(month, day)),
    ),
    Rule("year and date", "YEAR -|/|, DATE -> POINT", join, cost=2),
    Rule("year and quarter", "YEAR -|/ q N -> POINT", lambda year, n: join(year, field("quarter", n.value))),
    Rule("day alone", "the ORDINAL -> POINT", lambda n: field("day", n), cost=2),
    Rule("day of a month", "NTH_DAY of? POINT -> POINT", lambda day, month: join(month, day), cost=2),
    Rule("weekday and day", "WEEKDAY ,? NTH_DAY|DAY -> POINT", lambda name, day: beside(day, name), cost=2),
    Rule(
        "name of the day, and its date",
        "POINT ,|-? POINT -> POINT",
        lambda name, date: beside(date, name),
        cost=5,
    ),
    Rule("date and its weekday", "POINT ,? WEEKDAY -> POINT", beside, cost=2),
    Rule(
        "name and date in brackets",
        "POINT ( POINT ) -> POINT",
        lambda one, other: beside(one, other) or beside(other, one),
    ),
    Rule("relative unit", "OFFSET UNIT -> POINT", _unit),
    Rule(
        "the whole of a unit",
        "all|the_whole_of|all_of POINT -> POINT",
        lambda whole: whole if whole.cycle is None and SIZE[whole.grain] >= SIZE["day"] else None,
        cost=3,
    ),
    Rule("unit of an earlier date", "LEANING UNIT -> POINT", lambda count, unit: _unit(count, unit, True)),
    Rule("unit after next", "the? UNIT after_next -> POINT", lambda unit: _unit(2, unit)),
    Rule("unit before last", "the? UNIT before_last -> POINT", lambda unit: _unit(-2, unit)),
    Rule("the unit after", "the UNIT after -> POINT", lambda unit: _unit(1, unit, True)),
    Rule("the unit before", "the UNIT before -> POINT", lambda unit: _unit(-1, unit, True)),
    Rule("next weekday", "next|nxt WEEKDAY -> POINT", lambda day: join(relative("week", 1), day), cost=0.5),
    Rule(
        "weekday after next", "the? WEEKDAY after_next -> POINT", lambda day: join(relative("week", 2), day)
    ),
    Rule("weekday before last", "the? WEEKDAY before_last -> POINT", lambda day: point(Adjacent(day, -2))),
    Rule(
        "adjacent name",
        "OFFSET WEEKDAY|MONTH|SEASON|HOLIDAY|DATE|DIGIT_DATE -> POINT",
        lambda count, name: point(Adjacent(name, count)) if name.cycle else None,
    ),
    Rule(
        "name next to an earlier date",
        "LEANING WEEKDAY|MONTH|SEASON -> POINT",
        lambda count, name: point(Adjacent(name, count, True)),
    ),
    Rule(
        "weekday after a date",
        "the|first|the_first WEEKDAY|WEEKEND after|following POINT -> POINT",
        lambda day, base: point(Adjacent(day, 1, base=base)),
    ),
    Rule(
        "weekday before a date",
        "the|the_last WEEKDAY|WEEKEND before POINT -> POINT",
        lambda day, base: point(Adjacent(day, -1, base=base)),
    ),
    Rule("a weekend to count", "weekend -> WEEKEND", lambda: point(Field("weekend", 1)), cost=0),
    Rule("index", "the? ORDINAL -> INDEX"),
    Rule("index of the last", "the? last|final -> INDEX", lambda: -1),
    Rule("index from the end", "the? ORDINAL to|-to-? last -> INDEX", lambda n: -n),
    Rule("Nth unit", "INDEX UNIT -> INNER", lambda index, unit: point(Nth(index, unit))),
    Rule(
        "Nth weekday",
        "INDEX WEEKDAY -> INNER",
        lambda index, day: point(Nth(index, "day", day.steps[0].number)),
    ),
    Rule(
        "Nth weekday at a time",
        "INNER at? POINT -> INNER",
        lambda day, time: join(day, time) if time.cycle == "day" else None,
    ),
    Rule("first units", "the? first LENGTH -> INNER", lambda length: edge(1, length)),
    Rule("last units", "the? last|final LENGTH -> INNER", lambda length: edge(-1, length)),
    Rule(
        "part of a period",
        "INNER of|in? POINT|THIS -> POINT",
        lambda inner, outer: join(outer, inner),
        cost=0,
    ),
    Rule("period and its part", "POINT 's INNER -> POINT", join, cost=2),
    Rule("year and its part", "YEAR -? INNER -> POINT", join, cost=2),
    Rule(
        "the week of a day",
        "the? week of|commencing|beginning|starting|beginning_on|starting_on POINT -> POINT",
        _week_of,
    ),
    Rule("week commencing", "w/c POINT -> POINT", _week_of),
    Rule("the week of a holiday", "HOLIDAY week -> POINT", _week_of),
    Rule("the weekend of a holiday", "HOLIDAY YEAR? weekend YEAR? -> POINT", _holiday_weekend),
    Rule("the month of", "the? month of MONTH -> POINT"),
]

_CLOCKS = [
    Rule("hour", "N -> HOUR", _hour, cost=0),
    Rule("o'clock", "HOUR o'clock|oclock|o'_clock -> CLOCK"),
    Rule("hour and minute in words", "N -? N -> LOOSE_CLOCK", _spoken_clock),
    Rule("hour, oh and minute", "HOUR oh|o WORD -> LOOSE_CLOCK", lambda hour, n: _minutes(hour, n.value)),
    Rule("half past", "half -? past -? HOUR|CLOCK -> CLOCK", lambda hour: _minutes(hour, 30)),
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
    Rule("loose time", "HOUR|LOOSE_CLOCK|MILITARY -> LOOSE", cost=0),
    Rule("loose time alone", "LOOSE -> GUESS"),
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

_POINTS = [
    Rule("two parts", "POINT POINT -> POINT", _either_order),
    Rule("part of a whole", "POINT of|in|on POINT -> POINT", lambda inner, outer: join(outer, inner)),
    Rule("whole and its part", "POINT 's|on|in|at|@|at_around|around|at_about POINT -> POINT", join),
    Rule("day and time, apart", "POINT ,|-|,_at|,_on POINT -> POINT", _of_day, cost=2),
    Rule("day at a loose time", "POINT at|@|around|at_around|at_about LOOSE -> POINT", join),
    Rule(
        "date and a time in words",
        "DATE N N -> POINT",
        lambda date, hour, minute: join(date, _spoken_clock(hour, minute)),
    ),
    Rule("loose time on a day", "LOOSE on? POINT -> GUESS", lambda time, day: join(day, time), cost=3),
    Rule("part of this unit", "POINT of THIS -> POINT", lambda inner, outer: join(outer, inner)),
    Rule("portion", "the? PORTION POINT|THIS -> POINT", lambda name, whole: portion(whole, name), cost=1.5),
    Rule("approximate point", "around|circa|sometime POINT -> POINT", _approximate, cost=2),
    Rule("about a clock time", "about|approximately CLOCK -> POINT", _approximate, cost=2),
    Rule("ish", "CLOCK|HOUR -? ish -> POINT", _approximate),
    Rule("this time in another year", "this_time|this_day POINT -> POINT", same_day),
    Rule("ago", "LENGTH|VAGUE_LENGTH ago|back -> SHIFTED", lambda length: shift(length, -1)),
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
        "a week on a weekday",
        "LENGTH on WEEKDAY -> SHIFTED",
        lambda length, day: (
            shift(length, 1, point(Adjacent(day, 1))) if length == duration(1, "week") else None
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

RULES = [*_YEARS, *_DAYS, *_CLOCKS, *_POINTS]
