"""Chinese rules for stretches of time: windows, ranges and recurrences."""

from dataclasses import replace

from spanwise.grammar.notation import Rule
from spanwise.times.compose import (
    NOW,
    Number,
    between,
    duration,
    ended,
    field,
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
    lunar_monthly,
    nths,
    strided,
    weekdays,
    zoned,
)
from spanwise.times.tree import (
    SIZE,
    Duration,
    Every,
    Feast,
    Field,
    Lunar,
    Point,
    Portion,
    Range,
    Relative,
    Short,
    Window,
)


def _bare_start(outer: Point | None, n: Number, end: Point) -> Range | None:
    """3到5月, 下午3到5点: the number is of the kind that the end begins with."""
    start = like(n, Point(end.steps[:1]))
    return between(join(outer, start) if outer else start, end)


def _neighbours(outer: Point | None, n: Number, end: Point) -> Range | None:
    """七、八月 is one stretch of time."""
    return _bare_start(outer, n, end) if end.steps == (Field("month", n.value + 1),) else None


def _two_months(outer: Point | None, n: Number) -> Range | None:
    second = field("month", n.value + 1)
    return _bare_start(outer, n, second) if second and n.text != "三五" else None


def _two(first: int, second: tuple[str, int]) -> Range | None:
    unit, count = second
    return Range(relative(unit, first), relative(unit, count)) if count == first + 1 else None


def _several(length: Duration, sign: int) -> Window | None:
    """上两周 is the last two weeks, but 上一周 is last week and 上百年 a hundred years or so."""
    return Window(length, sign) if length.parts[0][1] in range(2, 100) else None


def _two_decades(century: Point | None, n: Number) -> Range | None:
    """七八十年代 is the seventies and the eighties."""
    if n.value % 10 or n.value > 80:
        return None
    century = century or point(Field("century", 19))
    start, end = (join(century, point(Short("decade", n.value + later))) for later in (0, 10))
    return between(start, end)


def _before(end: Point) -> Range:
    """A deadline includes the day that it names, but 春节前 is before the festival."""
    is_festival = isinstance(end.steps[-1], Feast | Lunar)
    return Range(None, end, exclusive=is_festival)


def _during(whole: Point) -> Point | None:
    return whole if SIZE[whole.grain] >= SIZE["day"] and not isinstance(whole.steps[-1], Portion) else None


def _each_portion(named: tuple[str, str]) -> Every:
    return Every(duration(1, named[0]), point(Portion(named[1], named[0])))


def _each_length(length: Duration) -> Every:
    return Every(replace(length, mod=None))


def _times_in(length: Duration, n: Number) -> Every | None:
    """一周三次 is a habit. With more units, as in 28日两次, it is more often a count of what happened."""
    return Every(length, times=n.value) if length.parts[0][1] in (0.5, 1, 2, 3) else None


def _every_other(length: Duration) -> Every:
    """每隔一天 leaves a day out, and so comes every second day. With other amounts it gives the period."""
    unit, amount = length.parts[0]
    return Every(duration(2, unit) if amount == 1 and SIZE[unit] >= SIZE["day"] else length)


_WINDOWS = [
    Rule(
        "the past units",
        "过去|最近|近|此前|之前 的|这? LENGTH 里|内|中|来|以来|间? -> OTHER",
        lambda length: Window(length, -1, length.parts[0][1] is None),
    ),
    Rule(
        "the units before",
        "前 LENGTH -> OTHER",
        lambda length: Window(length, -1, length.parts[0][1] is None),
    ),
    Rule("the units above", "上 LENGTH -> OTHER", lambda length: _several(length, -1)),
    Rule("the units below", "下|后 LENGTH -> OTHER", lambda length: _several(length, 1)),
    Rule("the past months", "过去|最近|近 N 月 -> OTHER", lambda n: Window(duration(n.value, "month"), -1)),
    Rule(
        "the coming units",
        "未来|今后|接下来|往后|随后|之后|此后 的|这? LENGTH 里|内|中|间? -> OTHER",
        lambda length: Window(length, 1),
    ),
    Rule(
        "the past or coming units, roughly",
        "SIDE 的? AMOUNT 到|至|-|~ LENGTH 里|内? -> OTHER",
        lambda sign, low, high: (length := roughly(low, high)) and Window(length, sign),
    ),
    Rule("past side", "过去|最近|近 -> SIDE", lambda: -1),
    Rule("coming side", "未来|今后|接下来 -> SIDE", lambda: 1),
    Rule("the coming months", "未来|今后 N 月 -> OTHER", lambda n: Window(duration(n.value, "month"), 1)),
    Rule("within", "LENGTH 内|之内|以内 -> OTHER", lambda length: Window(length, 1, True), cost=0),
    Rule("for the units up to now", "LENGTH 来|以来 -> OTHER", lambda length: Window(length, -1, True)),
    Rule("during", "POINT 内|之内 -> POINT", _during),
    Rule("during this year", "年内 -> POINT", lambda: point(Relative("year", 0))),
]

_RANGES = [
    Rule("range", "_FROM? POINT _TO POINT|NOW _UNTIL? -> RANGE", between),
    Rule("range from now", "_FROM? NOW _TO POINT _UNTIL? -> RANGE", between),
    Rule(
        "range from today",
        "_FROM? 即日 _TO POINT _UNTIL? -> RANGE",
        lambda end: between(point(Relative("day", 0)), end),
    ),
    Rule("range up to a deadline", "_FROM? POINT _TO POINT _BEFORE -> RANGE", between),
    Rule("range between", "POINT _AND POINT _BETWEEN -> RANGE", between),
    Rule("range with a bare start", "_FROM? POINT? N|SERIAL _TO POINT _UNTIL? -> RANGE", _bare_start),
    Rule("two neighbours", "POINT? N 、 POINT -> RANGE", _neighbours, cost=3),
    Rule("two neighbouring months", "POINT? ABOUT 月|月份 -> RANGE", _two_months),
    Rule(
        "range with a bare end",
        "_FROM? POINT _TO N _UNTIL? -> RANGE",
        lambda start, n: between(start, like(n, start)) if start.grain == "day" or n.value > 1_000 else None,
        cost=2,
    ),
    Rule(
        "range of short years",
        "_FROM? SHORT_YEAR _TO POINT _UNTIL? -> RANGE",
        lambda start, end: between(start, end) if end.grain == "year" else None,
        cost=2,
    ),
    Rule(
        "range of weekdays that ends on 日",
        "_FROM? POINT _TO 日|天 -> RANGE",
        lambda start: (
            between(start, field("weekday", 7))
            if isinstance(last := start.steps[-1], Field) and last.name == "weekday"
            else None
        ),
    ),
    Rule("two neighbouring decades", "HEAD? ABOUT 年代 -> RANGE", _two_decades),
    Rule("start and length", "_FROM? POINT _FOR LENGTH _WITHIN? -> RANGE", lasting, cost=2),
    Rule("range within a point", "POINT 的|:? RANGE -> RANGE", range_within, cost=2),
    Rule(
        "a last day and its period",
        "_BY POINT _CLOSING 的? PERIOD -> RANGE",
        lambda end, length: ended(length, end),
    ),
    Rule("period of a length", "LENGTH 期间? -> PERIOD"),
    Rule("period of a year", "年度|财年|财政年度 -> PERIOD", lambda: duration(1, "year")),
    Rule("two neighbouring days or years", "FIRST_OF_TWO SECOND_OF_TWO -> RANGE", _two),
    Rule("five-year plan", "PLAN 期间|时期? -> RANGE"),
    Rule("before", "POINT _BEFORE -> RANGE", _before, cost=3),
    Rule(
        "by", "_BY POINT|NOW _BEFORE|_UNTIL? -> RANGE", lambda end: Range(None, end) if end != NOW else None
    ),
    Rule("up to", "_TO POINT _STOP -> RANGE", lambda end: Range(None, end)),
    Rule("after", "_FROM? POINT _AFTER -> RANGE", lambda start: Range(start, None, exclusive=True), cost=3),
    Rule("onward", "_FROM? POINT _ONWARD -> RANGE", lambda start: Range(start, None), cost=3),
    Rule("from today", "_FROM? 即日 _ONWARD -> RANGE", lambda: Range(point(Relative("day", 0)), None)),
    Rule("from now", "_FROM NOW _ONWARD -> RANGE", lambda now: Range(now, None)),
]

_SETS = [
    Rule("each unit", "每 个|一|一个? UNIT|CALENDAR -> SET", each_unit),
    Rule("each of several units", "每|每过 LENGTH -> SET", _each_length, cost=2),
    Rule("at intervals", "每隔|每间隔 LENGTH -> SET", _every_other),
    Rule("every other week", "隔周|每隔周|每双周 -> SET", lambda: Every(duration(2, "week"))),
    Rule("times a unit", "每? LENGTH N 次|回|遍|趟|班 -> SET", _times_in),
    Rule("times a month", "一月|每月 N 次|回 -> SET", lambda n: Every(duration(1, "month"), times=n.value)),
    Rule(
        "times each unit",
        "SET N 次|回 -> SET",
        lambda each, n: None if each.at else replace(each, times=n.value),
    ),
    Rule("each point", "每|每逢|每到|逢 个? POINT|DAYS|RANGE -> SET", every, cost=0.5),
    Rule("each start or end", "每|每逢|每到 个? UNIT_PORTION -> SET", _each_portion),
    Rule(
        "start or end of each",
        "SET 的? UNIT_PORTION -> SET",
        lambda each, named: _each_portion(named) if each == each_unit(named[0]) else None,
    ),
    Rule(
        "ten days of each month",
        "SET 的? TEN_DAYS -> SET",
        lambda each, name: _each_portion(("month", name)) if each == each_unit("month") else None,
    ),
    Rule("every so many units, roughly", "每|每隔 AMOUNT 到|至|-|~ LENGTH -> SET", loosely),
    Rule("lunar day of each month", "农历|阴历? SET 的|逢? 农历|阴历? LUNAR_DAY -> SET", lunar_monthly),
    Rule(
        "new and full moon of each month",
        "农历|阴历? SET 的|逢? 农历|阴历? LUNAR_DAY 和|、|与|及? 十五 -> SET",
        lunar_monthly,
    ),
    Rule(
        "numbered day of each lunar month",
        "农历|阴历 SET 的? N 日|号? -> SET",
        lambda each, n: lunar_monthly(each, n.value),
    ),
    Rule(
        "each month, on a lunar day",
        "SET 农历|阴历 N 日|号? -> SET",
        lambda each, n: lunar_monthly(each, n.value),
    ),
    Rule("hours and their short period", "RANGE|SET ,? SET -> SET", lambda hours, each: strided(each, hours)),
    Rule("short period within hours", "SET ,? RANGE -> SET", strided),
    Rule("dates and their recurrence", "RANGE ,|的|:? SET -> SET", lambda dates, each: bounded(each, dates)),
    Rule("dates and their hours", "RANGE ,|的|:? RANGE -> SET", daily_hours, cost=-3),
    Rule("recurrence in a zone", "ZONE SET -> SET", lambda zone, each: zoned(each, zone)),
    Rule("recurrence at a point", "SET 的|逢|:? POINT|INNER|DAYS|RANGE -> SET", every_at),
    Rule(
        "two Nth weekdays of each month",
        "SET 的? ORDINAL 个? 、|和|、第|和第 N 个 WEEKDAY -> SET",
        lambda each, first, n, day: nths(each, first, n.value, day),
    ),
    Rule("run of weekdays", "WEEKDAY _TO WEEKDAY -> DAYS", weekdays, cost=0),
    Rule(
        "run of weekdays, short",
        "WEEKDAY _TO N -> DAYS",
        lambda first, n: (last := like(n, first)) and weekdays(first, last),
        cost=0,
    ),
    Rule(
        "weekdays at a time",
        "DAYS 的|每天|:? POINT|RANGE -> SET",
        lambda days, time: every_at(Every(duration(1, "week"), days), time),
        cost=0,
    ),
]

RULES = [*_WINDOWS, *_RANGES, *_SETS]
