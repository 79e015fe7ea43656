"""Chinese rules that join and shift points. A point is a HEAD or a STEP, and then ever finer steps.

A HEAD only starts a point, an INNER only continues one, and a STEP does either.
"""

from dataclasses import replace

from spanwise.grammar.notation import Rule
from spanwise.times.compose import (
    approximate,
    beside,
    duration,
    field,
    join,
    maybe_join,
    point,
    portion,
    relative,
    same_day,
    same_period,
    same_time,
    shift,
)
from spanwise.times.tree import Adjacent, Duration, Lunar, Point, Portion, Relative


def _named_portion(whole: Point, named: tuple[str, str]) -> Point | None:
    return portion(whole, named[1]) if whole.grain == named[0] else None


def _named_day(date: Point, holiday: Point) -> Point | None:
    steps = tuple(replace(s, festival=False) if isinstance(s, Lunar) else s for s in holiday.steps)
    return date if date.steps[-len(steps) :] in (steps, holiday.steps) else beside(date, holiday)


def _of_this(unit: str, name: str) -> Point:
    return point(Relative(unit, 0, implied=True), Portion(name, unit))


def _shifted(base: Point, length: Duration, sign: int) -> object:
    return (
        shift(length, sign, base) if base.cycle != "day" or length.parts[0][0] in ("hour", "minute") else None
    )


RULES = [
    Rule("point", "HEAD|STEP -> POINT", cost=0),
    Rule("finer step", "POINT 的? STEP|INNER -> POINT", join),
    Rule("finer step, after a short year", "SHORT_YEAR 的? STEP|INNER -> POINT", join),
    Rule(
        "date, comma and time",
        "POINT , PART? CLOCK -> POINT",
        lambda day, part, time: join(day, maybe_join(part, time)) if day.grain == "day" else None,
    ),
    Rule(
        "portion",
        "POINT|SHORT_YEAR 的? PORTION -> POINT",
        lambda whole, name: (
            portion(whole, name) if whole.grain != "day" or name in ("early", "late") else None
        ),
    ),
    Rule(
        "middle of a month",
        "POINT 中 -> POINT",
        lambda whole: portion(whole, "middle") if whole.grain == "month" else None,
    ),
    Rule("portion with its unit", "POINT|SHORT_YEAR 的? UNIT_PORTION -> POINT", _named_portion),
    Rule(
        "ten days of a month",
        "POINT 的? TEN_DAYS -> POINT",
        lambda whole, name: _named_portion(whole, ("month", name)),
    ),
    Rule("portion of this unit", "UNIT_PORTION -> POINT", lambda named: _of_this(*named)),
    Rule("ten days of this month", "TEN_DAYS -> POINT", lambda name: _of_this("month", name)),
    Rule("the whole of it", "POINT 同期|全年|全天|当天|当日|那天|这天|一整天|一整年 -> POINT"),
    Rule("the same period of a year", "POINT 的? 同期|同一时期 -> POINT", same_period, cost=0.5),
    Rule("approximate point", "POINT 左右|前后|许 -> POINT", approximate),
    Rule("date and its weekday", "POINT ,? WEEKDAY -> POINT", beside),
    Rule("date and its holiday", "POINT HOLIDAY -> POINT", _named_day),
    Rule(
        "date and its name in brackets",
        "POINT ( POINT ) -> POINT",
        lambda one, other: beside(one, other) or beside(other, one),
    ),
    Rule(
        "date and two names in brackets",
        "POINT ( POINT 、|, WEEKDAY ) -> POINT",
        lambda date, name, day: beside(date, name) and beside(date, day),
    ),
    Rule("date that is included", "POINT (含)|(含当日)|(含当天) -> POINT"),
    Rule(
        "day and its date",
        "HEAD|WEEKDAY MONTH N 日|号 -> POINT",
        lambda name, month, n: (date := join(month, field("day", n.value))) and beside(date, name),
    ),
    Rule("point in a zone", "ZONE POINT -> POINT", lambda zone, time: replace(time, zone=zone)),
    Rule(
        "point and its zone",
        "POINT ZONE -> POINT",
        lambda time, zone: replace(time, zone=zone) if time.cycle == "day" or len(time.steps) > 1 else None,
    ),
    Rule(
        "point and its zone in brackets",
        "POINT ( ZONE ) -> POINT",
        lambda time, zone: replace(time, zone=zone),
    ),
    Rule(
        "Nth day of a holiday",
        "HOLIDAY 假期|长假? 的? 第 N 天 -> POINT",
        lambda day, n: (
            shift(duration(n.value - 1, "day"), 1, day) if 1 < n.value < 10 else day if n.value == 1 else None
        ),
        cost=0,
    ),
    Rule("local time", "当地时间 POINT -> POINT"),
    Rule("ago", "LENGTH|DURATION 前|之前|以前 -> SHIFTED", lambda length: shift(length, -1)),
    Rule("later", "LENGTH|MINUTES|DURATION 后|之后|以后|过后 -> SHIFTED", lambda length: shift(length, 1)),
    Rule("after waiting", "过|再过 LENGTH -> SHIFTED", lambda length: shift(length, 1)),
    Rule(
        "shifted point", "SHIFTED -> HEAD", lambda moved: moved if isinstance(moved, Point) else None, cost=0
    ),
    Rule("vaguely shifted", "SHIFTED -> OTHER", lambda moved: None if isinstance(moved, Point) else moved),
    Rule("this day in another year or month", "POINT 的? 今天|今日|这个时候|这时候 -> POINT", same_day),
    Rule(
        "this time on another day", "POINT 的? 这个时候|这时候|这个时间|同一时间 -> POINT", same_time, cost=2
    ),
    Rule(
        "this month in another year",
        "POINT 的? 同月|这个月|本月 -> POINT",
        lambda year: same_day(year, relative("month", 0)) if year.grain == "year" else None,
    ),
    Rule(
        "before a point",
        "POINT 的? 前|之前|以前 的? LENGTH -> POINT",
        lambda base, length: _shifted(base, length, -1),
        cost=3,
    ),
    Rule(
        "after a point",
        "POINT 的? 后|之后|以后|过后 的? LENGTH -> POINT",
        lambda base, length: _shifted(base, length, 1),
        cost=3,
    ),
    Rule(
        "before a point, with the length first",
        "POINT 的 LENGTH 前|之前|以前 -> POINT",
        lambda base, length: _shifted(base, length, -1),
    ),
    Rule(
        "after a point, with the length first",
        "POINT 的 LENGTH 后|之后|以后 -> POINT",
        lambda base, length: _shifted(base, length, 1),
    ),
    Rule(
        "the day after a day",
        "POINT 的? 次日|第二天|翌日 -> POINT",
        lambda base: shift(duration(1, "day"), 1, base) if base.grain == "day" else None,
    ),
    Rule(
        "first weekday after",
        "POINT 后|之后 的? 第一个|首个 WEEKDAY -> POINT",
        lambda base, day: point(Adjacent(day, 1, base=base)),
    ),
    Rule(
        "Nth day after",
        "POINT 后|之后 的? 第 N 个? UNIT -> POINT",
        lambda base, n, unit: shift(duration(n.value, unit), 1, base),
    ),
    Rule(
        "eve",
        "POINT 前夕|前夜 -> POINT",
        lambda base: shift(duration(1, "day"), -1, base) if base.grain == "day" else None,
    ),
]
