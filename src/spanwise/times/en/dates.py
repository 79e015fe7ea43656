"""English rules for dates, from centuries to days."""

from spanwise.grammar.notation import Rule
from spanwise.times.compose import (
    NO_YEAR,
    Number,
    beside,
    between,
    duration,
    edge,
    far_year,
    field,
    join,
    like,
    maybe_join,
    point,
    portion,
    range_within,
    relative,
    same_period,
    shift,
)
from spanwise.times.tree import SIZE, Adjacent, Around, Field, Lunar, Nth, Point, Range, Shift, Short

_YEAR_BEFORE = relative("year", -1, anchored=True)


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


def _two_years(first: Point, n: Number) -> Range | None:
    year = first.steps[0]
    is_next = isinstance(year, Field) and n.value > 12 and (year.number + 1) % 100 == n.value
    return between(first, like(n, first)) if is_next else None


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


def _ides(month: Point) -> Point | None:
    return join(
        month, field("day", 15 if month.steps[0] in [Field("month", n) for n in (3, 5, 7, 10)] else 13)
    )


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
        "century before the common era",
        "the? ORDINAL -? century bc|b.c.|bce -> POINT",
        lambda n: point(Field("century", -n)),
    ),
    Rule(
        "two centuries",
        "the? ORDINAL _TO|_AND ORDINAL centuries -> RANGE",
        lambda *ends: (
            between(*(point(Field("century", n - 1)) for n in ends)) if ends[0] < ends[1] < 31 else None
        ),
    ),
    Rule(
        "day of an ISO week",
        "YEAR - w N - N -> POINT",
        lambda year, week, day: join(join(year, field("week", week.value)), field("weekday", day.value)),
        cost=0,
    ),
    Rule("ISO week", "YEAR -? w N -> POINT", lambda year, n: join(year, field("week", n.value))),
    Rule(
        "quarter",
        "the? fiscal? ORDINAL -|fiscal? quarter|qtr -> POINT",
        lambda n: field("quarter", n),
        cost=0.5,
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
    Rule("year-earlier", "the? year-earlier|year-ago -> POINT", lambda: shift(duration(1, "year"), -1)),
    Rule(
        "the period a year before",
        "the? same|comparable|corresponding? year-earlier|year-ago|prior-year|prior_year SPAN -> POINT",
        lambda unit: same_period(_YEAR_BEFORE, unit),
    ),
    Rule(
        "the same period a year before",
        "the? same|comparable|corresponding SPAN a_year_earlier|a_year_ago|one_year_earlier -> POINT",
        lambda unit: same_period(_YEAR_BEFORE, unit),
    ),
    Rule(
        "the same period of another year",
        "the? same|comparable|corresponding SPAN of|in? POINT -> POINT",
        lambda unit, year: same_period(year, unit),
        cost=0,
    ),
    Rule("the period of a year", "the YEAR period|quarter -> POINT", same_period),
    Rule(
        "year left blank", "DATE|MONTH ,? 20xx|19xx|202x|xxxx|yyyy -> POINT", lambda date: join(NO_YEAR, date)
    ),
    Rule("fiscal year in two halves", "YEAR / N -> RANGE", _two_years),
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
        "MONTH|SEASON of N -> POINT",
        lambda month, n: join(_short_year(n), month) if n.value > 31 else None,
    ),
    Rule(
        "quarter and year", "q N -|/|, YEAR -> POINT", lambda n, year: join(year, field("quarter", n.value))
    ),
    Rule(
        "date and short year",
        "DAY|NTH_DAY -|/? MONTH -|/? N -> POINT",
        lambda day, month, n: join(_short_year(n), join(month, day)),
    ),
    Rule(
        "date and a short year that is no day",
        "DATE ,? N -> POINT",
        lambda date, n: join(_short_year(n), date) if n.value > 59 else None,
    ),
    Rule("date and a far year", "DATE ,|-|/? N -> POINT", lambda date, n: join(far_year(n), date), cost=0),
    Rule("day as a number with the", "the DAY -> THE_DAY", cost=2),
    Rule("the day of a month", "THE_DAY of MONTH -> DATE", lambda day, month: join(month, day)),
    Rule("the day and its hours", "on THE_DAY RANGE -> RANGE", range_within, cost=3),
    Rule("the Ides", "the_ides_of MONTH -> DATE", _ides),
    Rule("month after next", "the? MONTH after_next -> POINT", lambda month: point(Adjacent(month, 2))),
    Rule(
        "this weekday and its date",
        "this|next WEEKDAY ,? NTH_DAY -> POINT",
        lambda name, day: beside(day, name),
        cost=3,
    ),
    Rule(
        "Nth weekday after a date",
        "the? ORDINAL WEEKDAY after|following POINT -> POINT",
        lambda n, day, base: point(Adjacent(day, n, base=base)) if 1 < n < 53 else None,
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
    Rule(
        "the weekend of a day",
        "the? weekend of POINT -> POINT",
        lambda day: _holiday_weekend(day, None, None) if day.grain == "day" else None,
    ),
    Rule("week commencing", "w/c POINT -> POINT", _week_of),
    Rule("the week of a holiday", "HOLIDAY week -> POINT", _week_of),
    Rule("the weekend of a holiday", "HOLIDAY YEAR? weekend YEAR? -> POINT", _holiday_weekend),
    Rule("lunar month", "the? ORDINAL lunar_month -> POINT", lambda n: point(Lunar(n)) if n < 13 else None),
    Rule(
        "lunar date",
        "the? ORDINAL day_of_the ORDINAL lunar_month -> POINT",
        lambda day, month: point(Lunar(month, day)) if day < 31 and month < 13 else None,
    ),
    Rule("the month of", "the? month of MONTH -> POINT"),
]

RULES = [*_YEARS, *_DAYS]
