"""Chinese rules for clock times."""

from spanwise.grammar.notation import Rule
from spanwise.times.compose import Number, approximate, clock, join, with_half
from spanwise.times.tree import Clock, Point


def _hour(n: Number, half: str | None) -> Point | None:
    return clock(n.value, half=None if n.text[0] == "0" else half) if n.text != "二" or half is None else None


def _minutes(hour: Point, minute: int, second: Number | None = None) -> Point | None:
    time = hour.steps[0]
    return clock(time.hour, minute, second and second.value, time.half) if isinstance(time, Clock) else None


RULES = [
    Rule("hour", "N 点 -> HOUR", lambda n: _hour(n, "either")),
    Rule(
        "one hour or the next",
        "ABOUT 点 钟? -> STEP",
        lambda n: (hour := _hour(n, "either")) and approximate(hour),
    ),
    Rule("hour on the 24-hour clock", "N 时 -> HOUR", lambda n: _hour(n, None)),
    Rule("on the hour", "HOUR 钟|整|正|钟整? -> CLOCK"),
    Rule("half past", "HOUR 半|半钟 -> CLOCK", lambda hour: _minutes(hour, 30)),
    Rule("quarters past", "HOUR 过? N 刻 -> CLOCK", lambda hour, n: _minutes(hour, 15 * n.value)),
    Rule("minutes past", "HOUR 过? N 分|分整 -> CLOCK", lambda hour, n: _minutes(hour, n.value)),
    Rule(
        "minutes past, without 分",
        "HOUR N -> CLOCK",
        lambda hour, n: _minutes(hour, n.value) if len(n.text) > 1 or n.text == "十" else None,
    ),
    Rule(
        "minutes and seconds past",
        "HOUR N 分 N 秒 -> CLOCK",
        lambda hour, n, second: _minutes(hour, n.value, second),
    ),
    Rule("minutes to", "HOUR 差 N 分? -> CLOCK", lambda hour, n: _minutes(hour, -n.value)),
    Rule("a quarter to", "HOUR 差一刻 -> CLOCK", lambda hour: _minutes(hour, -15)),
    Rule("minutes to, first", "差 N 分|分钟 HOUR -> CLOCK", lambda n, hour: _minutes(hour, -n.value)),
    Rule("a quarter to, first", "差一刻 HOUR -> CLOCK", lambda hour: _minutes(hour, -15)),
    Rule("some time after the hour", "HOUR 多|多钟|来钟 -> CLOCK", approximate),
    Rule(
        "clock time with a unit",
        "CLOCK 时|分|整|点 -> STEP",
        lambda time: time if time.grain != "hour" else None,
    ),
    Rule("am or pm, first", "HALF CLOCK -> STEP", lambda half, time: with_half(time, half)),
    Rule("fives of minutes", "HOUR 踏|搭 N -> CLOCK", lambda hour, n: _minutes(hour, 5 * n.value)),
    Rule("fives of minutes, as 字", "HOUR N 个字 -> CLOCK", lambda hour, n: _minutes(hour, 5 * n.value)),
    Rule("clock time", "CLOCK -> STEP", cost=0),
    Rule("short part of the day and a clock time", "SHORT_PART CLOCK -> STEP", join),
    Rule("part of the day and a time with a dot", "PART LOOSE_CLOCK -> STEP", join, cost=3),
    Rule("short part of the day", "SHORT_PART -> INNER"),
    Rule("roughly at a time", "快|将近|约|大约|大概|差不多|近 CLOCK -> INNER", approximate),
]
