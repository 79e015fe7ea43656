"""English rules for stretches of time: windows, ranges and recurrences."""

from dataclasses import replace

from spanwise.grammar.notation import Rule
from spanwise.times.compose import (
    NOW,
    Number,
    between,
    duration,
    ended,
    join,
    lasting,
    like,
    point,
    range_within,
    relative,
    roughly,
)
from spanwise.times.recurring import (
    bounded,
    daily_hours,
    each_unit,
    every,
    every_at,
    loosely,
    nths,
    on_days,
    strided,
    weekdays,
    zoned,
)
from spanwise.times.tree import SIZE, Duration, Every, Field, Nth, Point, Portion, Range, Vague, Window


def _bare_start(n: Number, end: Point) -> Range | None:
    """The 3 of "3-5 May" is a day, and that of "3-5 pm" an hour."""
    return between(like(n, end), end) if end.grain != "month" and end.cycle != "week" else None


def _neighbours(day: Point, end: Point) -> Range | None:
    """A pair such as "5 and 6 May" is one stretch of time."""
    first = day.steps[0]
    is_next = isinstance(first, Field) and end.steps[-1] == Field("day", first.number + 1)
    return between(day, end) if is_next and len(end.steps) > 1 else None


def _bare_end(start: Point, n: Number, year: Point | None) -> Range | None:
    end = like(n, start) if start.grain != "month" and start.cycle != "week" else None
    found = between(start, end)
    return range_within(year, found) if year and found else found


def _clock_range(start: Point, end: Point) -> Range | None:
    return between(start, end) if SIZE[start.grain] <= SIZE["hour"] >= SIZE[end.grain] else None


def _range_of(inner: Range, outer: Point) -> Range | None:
    """A day after a range belongs to its start, but a year to its end: "Dec 28 to Jan 3, 2020"."""
    return range_within(outer, inner) if outer.grain not in ("year", "month") else None


def _in_zone(hours: Range, zone: str) -> Range | None:
    return replace(hours, end=replace(hours.end, zone=zone)) if isinstance(hours.end, Point) else None


def _lasting(start: Point, length: Duration) -> Range | None:
    """Years are left out: in "jailed on Monday for two years", the day does not start them."""
    return lasting(start, length) if SIZE[length.parts[0][0]] <= SIZE["month"] else None


def _rest(whole: Point) -> Range | None:
    start = NOW if whole.grain == "day" else relative("day", 0)
    return Range(start, whole) if whole == relative(whole.grain, 0) else None


def _nth_weekday_of_month(index: int, day: Point) -> Every | None:
    name = day.steps[0]
    return (
        every_at(each_unit("month"), point(Nth(index, "day", name.number)))
        if isinstance(name, Field) and index < 6
        else None
    )


def _vague_window(unit: str, sign: int) -> Window:
    return Window(duration(None, unit), sign)


def _every_length(length: Duration) -> Every:
    return Every(length)


def _at(recurrence: Every | None, at: Point | Range | None) -> Every | None:
    return every_at(recurrence, at) if recurrence and at else recurrence


_WINDOWS = [
    Rule(
        "the past units",
        "the? past|last|previous|prior|preceding|latest LENGTH -> OTHER",
        lambda length: Window(length, -1),
    ),
    Rule("the past unit", "the_past|past|the_last UNIT -> OTHER", lambda unit: Window(duration(1, unit), -1)),
    Rule(
        "the coming units",
        "the? next|coming|following|upcoming LENGTH -> OTHER",
        lambda length: Window(length, 1),
    ),
    Rule(
        "the past or coming units, roughly",
        "the OFFSET AMOUNT to|- LENGTH -> OTHER",
        lambda sign, low, high: Window(length, sign) if sign and (length := roughly(low, high)) else None,
    ),
    Rule("the next hour", "the? next hour -> OTHER", lambda: Window(duration(1, "hour"), 1)),
    Rule("the next decade", "the_next decade -> OTHER", lambda: Window(duration(1, "decade"), 1), cost=0),
    Rule(
        "over the next unit",
        "over|within|during the_next UNIT -> OTHER",
        lambda unit: Window(duration(1, unit), 1),
    ),
    Rule("the next fortnight", "the? next fortnight -> OTHER", lambda: Window(duration(2, "week"), 1)),
    Rule("the past fortnight", "the? past|last fortnight -> OTHER", lambda: Window(duration(2, "week"), -1)),
    Rule(
        "number, then coming",
        "the? AMOUNT upcoming|coming|next UNITS -> OTHER",
        lambda n, unit: Window(duration(n, unit), 1),
    ),
    Rule(
        "number, then past",
        "the? AMOUNT past|previous|last UNITS -> OTHER",
        lambda n, unit: Window(duration(n, unit), -1),
    ),
    Rule(
        "coming units",
        "the? coming|next|upcoming|following UNITS -> OTHER",
        lambda unit: _vague_window(unit, 1),
    ),
    Rule("units ahead", "the UNITS ahead|to_come -> OTHER", lambda unit: _vague_window(unit, 1)),
    Rule("recent units", "the? recent|past|previous UNITS -> OTHER", lambda _: Vague(-1)),
    Rule("within", "within LENGTH -> OTHER", lambda length: Window(length, 1, True)),
    Rule("the first units", "the first|final LENGTH -> DURATION"),
]

_RANGES = [
    Rule("range", "_FROM? POINT|NOW _TO POINT|NOW -> RANGE", between, cost=2),
    Rule("range between", "_BETWEEN POINT|NOW _AND POINT|NOW -> RANGE", between, cost=2),
    Rule("range with a bare start", "_FROM? N _TO POINT -> RANGE", _bare_start, cost=2),
    Rule("two neighbouring days", "DAY|NTH_DAY _AND POINT -> RANGE", _neighbours, cost=4),
    Rule(
        "two neighbouring days and their year",
        "DATE _AND N AND_YEAR -> RANGE",
        lambda date, n, year: (
            _bare_end(date, n, year) if date.steps[-1] == Field("day", n.value - 1) else None
        ),
        cost=4,
    ),
    Rule("range between, with a bare start", "_BETWEEN N _AND POINT -> RANGE", _bare_start, cost=2),
    Rule(
        "range from an ordinal",
        "_FROM? NTH_DAY|THE_DAY _TO POINT -> RANGE",
        lambda day, end: between(day, end) if end.grain == "day" else None,
        cost=2,
    ),
    Rule(
        "range between, from an ordinal",
        "_BETWEEN NTH_DAY _AND POINT|NTH_DAY -> RANGE",
        lambda day, end: between(day, end) if end.grain == "day" else None,
        cost=2,
    ),
    Rule("range with a bare end", "_FROM? POINT _TO N AND_YEAR? -> RANGE", _bare_end, cost=2),
    Rule("range between, with a bare end", "_BETWEEN POINT _AND N AND_YEAR? -> RANGE", _bare_end, cost=2),
    Rule(
        "range to an ordinal",
        "_FROM? POINT _TO ORDINAL AND_YEAR? -> RANGE",
        lambda start, n, year: _bare_end(start, Number(n, ""), year) if start.grain == "day" else None,
        cost=2,
    ),
    Rule("year after a range", ",? YEAR -> AND_YEAR", cost=0),
    Rule("range from a loose time", "_FROM? LOOSE_CLOCK _TO POINT -> RANGE", _clock_range, cost=3),
    Rule(
        "range between, from a loose time", "_BETWEEN LOOSE_CLOCK _AND POINT -> RANGE", _clock_range, cost=3
    ),
    Rule("range to a loose time", "_FROM? POINT _TO LOOSE_CLOCK -> RANGE", _clock_range, cost=3),
    Rule("loose times", "_FROM? LOOSE _TO LOOSE -> HOURS", between, cost=3),
    Rule("between loose times", "_BETWEEN LOOSE _AND LOOSE -> HOURS", between, cost=3),
    Rule("since an hour", "_SINCE HOUR -> GUESS", lambda start: Range(start, None), cost=3),
    Rule("before an hour", "_BEFORE HOUR -> HOURS", lambda end: Range(None, end, exclusive=True), cost=3),
    Rule("by an hour", "_BY HOUR -> HOURS", lambda end: Range(None, end), cost=3),
    Rule("after an hour", "_AFTER HOUR -> HOURS", lambda start: Range(start, None, exclusive=True), cost=3),
    Rule("loose times alone", "HOURS -> GUESS"),
    Rule("loose times in a zone", "HOURS ZONE -> RANGE", _in_zone),
    Rule("after one time but before another", "_AFTER POINT _BUT_BEFORE POINT -> RANGE", _clock_range),
    Rule("a period and its last day", "PERIOD _ENDED POINT -> RANGE", ended),
    Rule("period of one unit", "the? fiscal|full? UNIT -> PERIOD", lambda unit: duration(1, unit)),
    Rule("period of half a year", "the? half|half-year|half_year -> PERIOD", lambda: duration(1, "half")),
    Rule(
        "quarter of a fiscal year",
        "the? fiscal? -? ORDINAL -|fiscal? quarter -> PERIOD",
        lambda _: duration(1, "quarter"),
    ),
    Rule("period of a length", "the? LENGTH period|periods? -> PERIOD"),
    Rule("range on a day", "POINT ,|at|:? RANGE|HOURS -> RANGE", range_within, cost=0),
    Rule("range and its day", "RANGE|HOURS ,|on|of|in? POINT -> RANGE", _range_of, cost=-0.5),
    Rule("start and length", "_STARTING? POINT _FOR LENGTH -> RANGE", _lasting, cost=2),
    Rule(
        "length and start",
        "LENGTH ,? _STARTING POINT -> GUESS",
        lambda length, start: _lasting(start, length),
    ),
    Rule(
        "for a length, and its start",
        "_FOR LENGTH ,? _STARTING POINT|LOOSE -> RANGE",
        lambda length, start: _lasting(start, length),
    ),
    Rule("the rest of a period", "the? rest|remainder|remaining of POINT|THIS -> RANGE", _rest),
    Rule("within this unit", "within THIS -> POINT"),
    Rule("before", "_BEFORE POINT -> RANGE", lambda end: Range(None, end, exclusive=True), cost=3),
    Rule("by", "_BY POINT -> RANGE", lambda end: Range(None, end), cost=3),
    Rule("after", "_AFTER POINT -> RANGE", lambda start: Range(start, None, exclusive=True), cost=3),
    Rule("since", "_ONWARD POINT -> RANGE", lambda start: Range(start, None), cost=3),
    Rule("onward", "_FROM? POINT _UNTIL -> RANGE", lambda start: Range(start, None), cost=3),
    Rule("from now on", "_FROM NOW _ON -> RANGE", lambda now: Range(now, None)),
]

_SETS = [
    Rule("each unit", "every|each|every_single|once_a|once_an|once_per|once_every UNIT -> SET", each_unit),
    Rule(
        "times a unit",
        "N times a|an|per|each|every UNIT -> SET",
        lambda n, unit: Every(duration(1, unit), times=n.value),
    ),
    Rule(
        "twice a unit",
        "twice a|an|per|each|every UNIT -> SET",
        lambda unit: Every(duration(1, unit), times=2),
    ),
    Rule("twice daily", "twice SET -> SET", lambda each: None if each.at else replace(each, times=2)),
    Rule(
        "times daily",
        "N times|x SET -> SET",
        lambda n, each: None if each.at else replace(each, times=n.value),
    ),
    Rule("every so many units, roughly", "every AMOUNT to|-|or LENGTH -> SET", loosely),
    Rule("short period within hours", "SET ,? RANGE|HOURS|SET -> SET", strided),
    Rule(
        "hours and their short period",
        "RANGE|HOURS|SET ,? SET -> SET",
        lambda hours, each: strided(each, hours),
    ),
    Rule("recurrence on some days", "SET ,|on? DAYS|WEEKDAYS -> SET", on_days, cost=2),
    Rule("recurrence and its dates", "SET ,? RANGE -> SET", bounded, cost=2),
    Rule(
        "dates and their recurrence",
        "RANGE ,|:? SET -> SET",
        lambda dates, each: bounded(each, dates),
        cost=2,
    ),
    Rule("dates and their hours", "RANGE ,|:? RANGE -> SET", daily_hours, cost=-2),
    Rule(
        "hours and their dates",
        "RANGE ,|on? RANGE -> SET",
        lambda hours, dates: daily_hours(dates, hours),
        cost=-2,
    ),
    Rule("recurrence in a zone", "SET ZONE -> SET", zoned, cost=2),
    Rule(
        "every other unit",
        "every_other|every_second|alternate UNIT|UNITS -> SET",
        lambda unit: each_unit(unit, 2),
    ),
    Rule("every Nth unit", "every ORDINAL UNIT -> SET", lambda n, unit: each_unit(unit, n)),
    Rule("each of several units", "every|each|once_every LENGTH -> SET", _every_length),
    Rule("each point", "every|each POINT|DAYS|RANGE -> SET", every, cost=0.5),
    Rule(
        "every other point",
        "every_other|every_second|alternate POINT|WEEKDAYS -> SET",
        lambda at: every(at, 2),
    ),
    Rule("plural of a day", "WEEKDAYS|PARTS -> SET", every),
    Rule("plural of a part of a day", "WEEKDAY|DAYS PARTS -> SET", lambda day, part: every(join(day, part))),
    Rule("recurrence at a point", "SET at|on|in|by|,|@|:? POINT|RANGE|HOURS|WEEKDAYS -> SET", every_at),
    Rule("recurrence at a loose time", "SET at|@ LOOSE -> SET", every_at),
    Rule("recurrence on a part", "SET on INNER|NTH_DAY -> SET", every_at),
    Rule(
        "point of a recurrence",
        "POINT|RANGE|INNER|NTH_DAY|HOURS of|on|in? SET -> SET",
        lambda at, each: every_at(each, at),
    ),
    Rule(
        "each part of the month",
        "every|each INNER|NTH_DAY of_the_month -> SET",
        lambda at: every_at(each_unit("month"), at),
    ),
    Rule("each Nth weekday", "every|each INDEX WEEKDAY -> SET", _nth_weekday_of_month, cost=4),
    Rule(
        "two days of each month",
        "INDEX and|& INDEX WEEKDAY|WEEKDAYS? of SET -> SET",
        lambda first, second, day, each: nths(each, first, second, day),
    ),
    Rule(
        "each of two Nth weekdays",
        "every|each INDEX and|& INDEX WEEKDAY of_the_month? -> SET",
        lambda *parts: nths(each_unit("month"), *parts),
    ),
    Rule(
        "start or end of each",
        "PORTION every|each UNIT -> SET",
        lambda name, unit: Every(duration(1, unit), point(Portion(name, unit))),
    ),
    Rule("run of weekdays", "WEEKDAY _TO WEEKDAY -> DAYS", weekdays, cost=0),
    Rule(
        "weekdays at a time",
        "DAYS ,|at|:? POINT|RANGE|HOURS -> SET",
        lambda days, time: _at(every(days), time),
        cost=-1,
    ),
    Rule(
        "time on weekdays",
        "POINT|RANGE|HOURS ,|on? DAYS -> SET",
        lambda time, days: _at(every(days), time),
        cost=-1,
    ),
]

RULES = [*_WINDOWS, *_RANGES, *_SETS]
