"""The meaning of each kind of expression, with its bounds in the reference's zone."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from spanwise.datetimes import zone_named
from spanwise.times.compose import NOW
from spanwise.times.resolver.context import Context
from spanwise.times.resolver.points import distance, first_after, is_half_open, last_before, place
from spanwise.times.resolver.recurrences import recurrence_rule, recurrence_value
from spanwise.times.resolver.series import last_hour, with_limits
from spanwise.times.resolver.units import (
    NoSuchTime,
    Period,
    duration_value,
    floor,
    move,
    name_of,
    period,
    step,
)
from spanwise.times.tree import (
    SIZE,
    Clock,
    Duration,
    Every,
    Expression,
    Feast,
    Field,
    Lunar,
    Nth,
    Point,
    Range,
    Relative,
    Vague,
    Window,
    is_hours,
)

_VAGUE = {-1: "PAST_REF", 0: "PRESENT_REF", 1: "FUTURE_REF"}
_NO_SUCH_TIME = (ValueError, OverflowError)


class Resolved(NamedTuple):
    label: str
    value: str | None
    mod: str | None = None
    grain: str | None = None
    rrule: str | None = None
    begin: datetime | None = None
    until: datetime | None = None


def resolve(expression: Expression, context: Context) -> Resolved:
    """Never raises: a time that the calendar lacks comes back without bounds."""
    match expression:
        case Point():
            return _point(expression, context)
        case Duration(parts, mod):
            return Resolved("DURATION", duration_value(expression), mod, parts[-1][0])
        case Vague(sign, instant):
            return _point(NOW, context) if instant else Resolved("DATE", _VAGUE[sign])
        case Window():
            return _window(expression, context)
        case Every():
            return _recurrence(expression, context)
        case Range():
            return whole_range(expression, resolve_ends(expression, context), context)


def resolve_ends(span: Range, context: Context) -> list[Resolved]:
    """The named ends of a range, each with what it takes from the other."""
    start, end = span.start, span.end
    if isinstance(start, Point) and isinstance(end, Point):
        zone = end.zone or start.zone
        try:
            periods = _both_ends(start, end, _in_zone(context, zone))
            return [_found(each, found, context) for each, found in zip((start, end), periods, strict=True)]
        except _NO_SUCH_TIME:
            pass
    elif isinstance(start, Point) and isinstance(end, Duration):
        return [resolve(start, context), resolve(end, context)]
    elif isinstance(start, Duration) and isinstance(end, Point):
        last = resolve(end, context)
        return [_ended(start, last, context), last]
    return [resolve(each, context) for each in (start, end) if each is not None]


def _in_zone(context: Context, zone: str | None) -> Context:
    if zone is None or context.now.tzinfo is None:
        return context
    there = zone_named(zone)
    anchors = {kind: moment.replace(tzinfo=there) for kind, moment in context.anchors.items()}
    within = context.within and context.within.replace(tzinfo=there)
    return context._replace(now=context.now.astimezone(there), anchors=anchors, within=within)


def _home(moment: datetime, context: Context) -> datetime:
    """The moment in the reference's zone. The way through UTC also mends a time that the clocks skipped."""
    if context.now.tzinfo is None or not 1 < moment.year < 9999:
        return moment
    return moment.astimezone(UTC).astimezone(context.now.tzinfo)


def _label(grain: str) -> str:
    return "TIME" if SIZE[grain] < SIZE["day"] else "DATE"


def _found(point: Point, found: Period, context: Context) -> Resolved:
    label, value, last = _label(found.grain), found.value, point.steps[-1]
    if point == NOW:
        label, value = "DATE", _VAGUE[0]
    elif isinstance(last, Nth) and last.count > 1:
        label, value = "DURATION", duration_value(Duration(((last.unit, last.count),)))
    is_endless = found.until.year == 9999 and found.until.microsecond > 0
    begin, until = _home(found.begin, context), None if is_endless else _home(found.until, context)
    return Resolved(label, value, found.mod or point.mod, found.grain, None, begin, until)


def _point(point: Point, context: Context) -> Resolved:
    head, now = point.steps[0], context.now
    is_plain = isinstance(head, Field | Lunar | Feast) or (isinstance(head, Relative) and not head.anchored)
    if is_plain and not (now.tzinfo or context.within) and SIZE[point.grain] >= SIZE["day"]:
        settings = context.prefer, context.week_start, context.day_first, context.tense
        return _plain_date(point, now.date(), settings, context.lean)
    return _placed(point, context)


@lru_cache(maxsize=4096)
def _plain_date(point: Point, today: date, settings: tuple[str, int, bool, int], lean: int) -> Resolved:
    """Resolve a date that depends on nothing but the reference's day. Texts repeat these."""
    return _placed(point, Context(datetime(today.year, today.month, today.day), *settings, lean=lean))


def _placed(point: Point, context: Context) -> Resolved:
    try:
        return _found(point, place(point, _in_zone(context, point.zone)), context)
    except _NO_SUCH_TIME as error:
        value = error.value if isinstance(error, NoSuchTime) else None
        return Resolved(_label(point.grain), value, point.mod, point.grain)


def _recurrence(every: Every, context: Context) -> Resolved:
    if every.stride and not is_hours(every.at):  # a single time, listed after hours that had one
        every = replace(every, stride=None)
    value, rule = recurrence_value(every, context), recurrence_rule(every, context)
    dates = resolve(every.during, context) if every.during else Resolved("RANGE", None)
    begin, until = dates.begin, dates.until
    if every.during and not (begin or until):
        rule = None
    try:
        if rule:
            rule, first = with_limits(rule, every, begin, until, context)
            begin = begin and first and _home(first, context)
        if until and (closing := last_hour(every, until)):
            until = _home(closing, context)
    except _NO_SUCH_TIME:
        rule = None
    if begin and until and not _is_before(begin, until):
        begin = until = None
    return Resolved("SET", value, every.period.mod, None, rule, begin, until)


def _ended(length: Duration, last: Resolved, context: Context) -> Resolved:
    """Give the period that closes with `last`: a date if it is one calendar unit, or else a duration."""
    result, unit = resolve(length, context), length.parts[0][0]
    if last.until is None:
        return result
    try:
        begin = move(last.until, length, -1)
    except _NO_SUCH_TIME:
        return result
    if length.parts == ((unit, 1),) and floor(begin, unit, context.week_start) == begin:
        result = Resolved("DATE", name_of(begin, unit), grain=unit)
    return result._replace(begin=begin, until=last.until)


def _window(window: Window, context: Context) -> Resolved:
    length, sign = window.duration, window.sign
    unit, amount = length.parts[-1]
    if amount is None and sign < 0 and window.from_now:
        return Resolved("DATE", _VAGUE[sign])
    result = resolve(length, context)
    if amount is None:
        return result
    try:
        if SIZE[unit] < SIZE["day"]:
            near = floor(context.now, "second")
            far = move(near, length, sign)
        elif unit == "quarter" and not window.from_now:
            near = step(floor(context.now, unit), unit, int(sign > 0))
            far = move(near, length, sign)
        else:
            today = floor(context.now, "day")
            near = today + timedelta(sign > 0)
            far = move(today, length, sign) + timedelta(sign > 0)
            near = floor(context.now, "second") if window.from_now else near
        begin, until = (near, far) if sign > 0 else (far, near)
        return (
            result._replace(begin=_home(begin, context), until=_home(until, context))
            if far != near
            else result
        )
    except _NO_SUCH_TIME:
        return result


def _both_ends(start: Point, end: Point, context: Context) -> tuple[Period, Period]:
    """A floating end is the first of its kind after the start: so it inherits, and may cross midnight."""
    time = start.steps[-1]
    if isinstance(time, Clock) and _is_open(start) and end.cycle == "day" and not _is_open(end):
        # In "7 to 9 pm" and "9 to 5 pm", the start is in the half of the day that makes the range shorter.
        halves = (
            replace(start, steps=(*start.steps[:-1], replace(time, half=half))) for half in ("am", "pm")
        )
        return min(
            (_both_ends(each, end, context) for each in halves),
            key=lambda ends: ends[1].begin - ends[0].begin,
        )
    if start.cycle and _leads(end, start):
        last = place(end, context)
        return last_before(start, last.begin, context), last
    first = place(start, context)
    if end.cycle and not isinstance(end.steps[0], Nth):
        if start.cycle not in (None, "day") and context.within is None and first.begin > context.now:
            # The range that began before may be running still, or have ended only just now.
            began = last_before(start, context.now, context)
            ended = first_after(end, began.begin, context)
            # Its length counts for it: in December, 一至十一月 is this year's.
            head_start = (ended.until - began.begin).days / 10
            is_nearer = distance(ended, start, context) - head_start < distance(first, start, context)
            is_running = ended.until > context.now and not (start.cycle == "week" and context.direction > 0)
            # In February there is no 29th, and 25日至29日 must not run on to the end of March.
            is_alike = start.cycle != "month" or (ended.begin - began.begin).days < 31
            if is_alike and (is_running or (is_nearer and not context.direction)):
                first = began
        is_clock = SIZE[end.grain] <= SIZE["hour"]
        return first, first_after(end, first.begin, context, whole=is_clock and first.grain != "day")
    anchors = dict.fromkeys(("day", "month", "year", "origin"), first.begin)
    last = place(end, context._replace(anchors=anchors))
    if last.until <= first.begin and start.cycle:
        first = last_before(start, last.begin, context)
    if _is_open(start) and last.begin < first.begin:
        first = period(first.begin - timedelta(hours=12), first.grain)
    return first, last


def _is_open(point: Point) -> bool:
    """Whether the point ends in a clock time, and nothing says which half of the day that is in."""
    return is_half_open(Point(tuple(part for part in point.steps if part.cycle == "day")))


def _leads(end: Point, start: Point) -> bool:
    """Whether the end says more than the start does: "3 to 5 May", "March to June 2020"."""
    if end.cycle is None:
        return isinstance(end.steps[0], Field) and start.cycle != "week"
    return start.cycle == "month" and end.cycle == "year"


def _stop(end: Resolved, inclusive: bool) -> datetime | None:
    """A range of dates includes its last unit. A range of clock times stops at the moment named."""
    is_moment = end.grain is not None and SIZE[end.grain] <= SIZE["hour"]
    return end.until if inclusive and not is_moment else end.begin


def _is_before(one: datetime, other: datetime) -> bool:
    """Python compares two times of one zone by the wall clock, which shows an hour twice each autumn."""
    return one - other < (one.utcoffset() or timedelta()) - (other.utcoffset() or timedelta())


def whole_range(span: Range, named: list[Resolved], context: Context) -> Resolved:
    """Give the meaning of a range, from that of its `named` ends."""
    now = name_of(context.now, "second")
    ends = [end._replace(value=now) if end.value == _VAGUE[0] else end for end in named]
    first, last = ends[0], ends[-1]
    if span.start is None:
        inclusive = not span.exclusive or last.mod == "END"
        mod = "ON_OR_BEFORE" if inclusive else "BEFORE"
        value = last.value and f"../{last.value}"
        return Resolved("RANGE", value, mod, last.grain, until=_stop(last, inclusive))
    if span.end is None:
        mod = "AFTER" if span.exclusive else "ON_OR_AFTER"
        value = first.value and f"{first.value}/.."
        return Resolved("RANGE", value, mod, first.grain, begin=_stop(first, span.exclusive))
    if isinstance(span.start, Duration) and isinstance(span.end, Point):
        if first.label == "DATE":
            return first
        value = f"{name_of(first.begin, last.grain or 'day')}/{last.value}" if first.begin else None
        return Resolved("RANGE", value, None, last.grain, None, first.begin, first.until)
    begin, until = first.begin, _stop(last, True)
    if begin and last.begin and until is None:  # a range that ends on 9999-12-31
        return Resolved("RANGE", f"{first.value}/{last.value}", None, first.grain, None, begin)
    if isinstance(span.end, Duration) and begin and span.end.parts[0][1]:
        try:
            until = _home(move(begin, span.end, 1), context)
        except _NO_SUCH_TIME:
            until = None
    if isinstance(span.start, Point) and not (begin and until and _is_before(begin, until)):
        begin = until = None
    grain = min(first.grain or "year", last.grain or "year", key=SIZE.__getitem__)
    value = first.value and last.value and f"{first.value}/{last.value}"
    return Resolved("RANGE", value, None, grain, None, begin, until)
