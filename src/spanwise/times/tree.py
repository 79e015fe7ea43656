"""The expression tree that the rules of every language build and the resolver reads.

A `Point` is a path of steps from coarse to fine: "3 pm next Friday" and 下周五下午三点 both lead from a
week to a day to a clock time. Each step names the `grain` that it yields, and the `cycle` in which it recurs.
A step with no cycle needs nothing around it. A point whose first step has a cycle floats, and the policy
places it.
"""

from dataclasses import dataclass
from typing import ClassVar

_DAY = 86_400
# Nominal lengths in seconds. They only put the units in order: the calendar does the arithmetic.
SIZE = {
    "second": 1,
    "minute": 60,
    "hour": 3_600,
    "daypart": 21_600,
    "day": _DAY,
    "workday": _DAY,
    "weekend": 2 * _DAY,
    "week": 7 * _DAY,
    "month": 30 * _DAY,
    "quarter": 91 * _DAY,
    "season": 91 * _DAY,
    "half": 182 * _DAY,
    "year": 365 * _DAY,
    "decade": 3_650 * _DAY,
    "century": 36_500 * _DAY,
    "millennium": 365_000 * _DAY,
}
_FIELD_CYCLES = {"day": "month", "weekday": "week", "weekend": "week"} | dict.fromkeys(
    ("week", "month", "quarter", "season", "half"), "year"
)


@dataclass(frozen=True, slots=True)
class Duration:
    """Amounts of units, coarse to fine. An amount of `None` is vague: "a few days"."""

    parts: tuple[tuple[str, float | None], ...]
    mod: str | None = None


@dataclass(frozen=True, slots=True)
class Field:
    """A numbered unit: year 2024, month 3, weekday 1 (Monday), season 1 (spring), decade 199, century 19."""

    name: str
    number: int

    @property
    def grain(self) -> str:
        return "day" if self.name == "weekday" else self.name

    @property
    def cycle(self) -> str | None:
        return _FIELD_CYCLES.get(self.name)


@dataclass(frozen=True, slots=True)
class Short:
    """A year or a decade without its century: '98, 九十年代."""

    grain: str
    year: int
    cycle: ClassVar[None] = None


@dataclass(frozen=True, slots=True)
class CyclicYear:
    """A lunar year by its animal (a period of 12) or its stem and branch (60). The year 4 is number 0."""

    period: int
    number: int
    grain: ClassVar[str] = "year"
    cycle: ClassVar[None] = None


@dataclass(frozen=True, slots=True)
class MonthAndDay:
    """Two numbers such as 3/4, whose order is a setting."""

    first: int
    second: int
    grain: ClassVar[str] = "day"
    cycle: ClassVar[str] = "year"


@dataclass(frozen=True, slots=True)
class Lunar:
    """A lunar month, day or both. A leap month is negative, and day -1 is the month's last.

    A `festival` belongs to the Gregorian year in which it falls, and any other date to its lunar year.
    """

    month: int | None
    day: int | None = None
    festival: bool = False

    @property
    def grain(self) -> str:
        return "day" if self.day else "month"

    @property
    def cycle(self) -> str:
        return "year" if self.month else "week"


@dataclass(frozen=True, slots=True)
class Feast:
    """A day counted from Easter Sunday, Thanksgiving or a solar term, which `name` gives."""

    name: str
    offset: int = 0
    grain: ClassVar[str] = "day"
    cycle: ClassVar[str] = "year"


@dataclass(frozen=True, slots=True)
class Weekdays:
    """Several days of the week. Only a recurrence holds them."""

    numbers: tuple[int, ...]
    grain: ClassVar[str] = "day"
    cycle: ClassVar[str] = "week"


@dataclass(frozen=True, slots=True)
class DayPart:
    name: str
    grain: ClassVar[str] = "daypart"
    cycle: ClassVar[str] = "day"


@dataclass(frozen=True, slots=True)
class Clock:
    """A time of day. `half` is "am", "pm", "either", or `None` on the 24-hour clock.

    A negative minute counts back from the hour: "ten to five".
    """

    hour: int
    minute: int | None = None
    second: int | None = None
    half: str | None = None
    cycle: ClassVar[str] = "day"

    @property
    def grain(self) -> str:
        return "hour" if self.minute is None else "minute" if self.second is None else "second"


@dataclass(frozen=True, slots=True)
class Relative:
    """The unit `count` away from the reference's, or, if `anchored`, from that of the text's last date.

    An `implied` unit goes unsaid, as the year does in 年底, and so a date close by can supply it.
    """

    grain: str
    count: int
    anchored: bool = False
    implied: bool = False
    cycle: ClassVar[None] = None


@dataclass(frozen=True, slots=True)
class Adjacent:
    """The next (1), the last (-1) or this (0) occurrence of a floating point: "next May".

    It is counted from the `base`, the text's last date, or the reference.
    """

    point: "Point"
    count: int
    anchored: bool = False
    base: "Point | None" = None
    cycle: ClassVar[None] = None

    @property
    def grain(self) -> str:
        return self.point.grain


@dataclass(frozen=True, slots=True)
class Shift:
    """A duration after (`sign` 1) or before (-1) the `base`, the text's last date, or the reference."""

    duration: Duration
    sign: int
    base: "Point | None" = None
    anchored: bool = False
    cycle: ClassVar[None] = None

    @property
    def grain(self) -> str:
        unit, amount = self.duration.parts[-1]
        if amount and amount % 1:
            unit = {"year": "month", "month": "day", "hour": "minute", "minute": "second"}.get(unit, unit)
        coarse = {"decade": "year", "century": "year", "millennium": "year", "quarter": "month"}
        unit = (coarse | {"week": "day", "workday": "day", "hour": "minute"}).get(unit, unit)
        return min(unit, self.base.grain, key=SIZE.__getitem__) if self.base else unit


@dataclass(frozen=True, slots=True)
class Around:
    """The unit that holds a point: "the week of 6 March"."""

    point: "Point"
    grain: str
    cycle: ClassVar[None] = None


@dataclass(frozen=True, slots=True)
class Nth:
    """The unit, or the weekday, at an `index` in the step before; -1 is the last. `count` takes several.

    Only a recurrence has `also`, a second index: "the first and third Monday of each month".
    """

    index: int
    unit: str
    weekday: int | None = None
    count: int = 1
    also: int | None = None

    @property
    def grain(self) -> str:
        return "day" if self.unit == "workday" else self.unit

    @property
    def cycle(self) -> str:
        return "month" if SIZE[self.unit] < SIZE["month"] else "year"


@dataclass(frozen=True, slots=True)
class Portion:
    """A stretch of the step before: its "start", "middle" or "end", or its "early", "mid" or "late" third.

    Two thirds are "early to mid" or "mid to late", and a month has a "first half" and a "second half".
    """

    name: str
    grain: str
    cycle: ClassVar[None] = None


@dataclass(frozen=True, slots=True)
class Unknown:
    """A placeholder, such as 0000-00-00 or 20XX年. Nothing within it has a value."""

    grain: str
    cycle: ClassVar[None] = None


@dataclass(frozen=True, slots=True)
class Same:
    """The period that the text is about, in the year that the step before names: 上年同期.

    If the text names no period, it is the present `unit` of that year.
    """

    unit: str = "year"
    grain: ClassVar[str] = "year"
    cycle: ClassVar[None] = None


Step = (
    Field | Short | CyclicYear | MonthAndDay | Lunar | Feast | Weekdays | DayPart | Clock
    | Relative | Adjacent | Shift | Around | Nth | Portion | Unknown | Same
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Point:
    """A date or a time. `weekday` is one named beside a full date, and helps to choose its month or year."""

    steps: tuple[Step, ...]
    mod: str | None = None
    zone: str | None = None
    weekday: int | None = None

    @property
    def grain(self) -> str:
        return self.steps[-1].grain

    @property
    def cycle(self) -> str | None:
        return self.steps[0].cycle


@dataclass(frozen=True, slots=True)
class Vague:
    """The past (-1), the present (0) or the future (1). `instant` marks "now", which has bounds.

    Where the text can say better, `unless` names how: by its "tense" (近期), or by an "anchor" (当时).
    """

    sign: int
    instant: bool = False
    unless: str | None = None


@dataclass(frozen=True, slots=True)
class Window:
    """A duration that ends at the reference (`sign` -1) or starts there (1): "the past three days"."""

    duration: Duration
    sign: int
    from_now: bool = False


@dataclass(frozen=True, slots=True)
class Range:
    """Two ends, of which one may be open or a length. `exclusive` leaves the named one out: "after May"."""

    start: Point | Duration | None
    end: Point | Duration | None
    exclusive: bool = False


@dataclass(frozen=True, slots=True)
class Every:
    """A recurrence: so many `times` each `period`, at the point or during the range `at`.

    A `stride` repeats it within those hours, and `during` gives the dates from and until which it runs.
    """

    period: Duration
    at: Point | Range | None = None
    times: int = 1
    stride: Duration | None = None
    during: Range | None = None


Expression = Point | Duration | Vague | Window | Range | Every


def first_point(expression: Expression | None) -> Point | None:
    """The point itself, or the first named end of a range."""
    if isinstance(expression, Range):
        expression = expression.start if isinstance(expression.start, Point) else expression.end
    return expression if isinstance(expression, Point) else None


def is_hours(expression: Expression | None) -> bool:
    """Tell whether the expression is a range from one clock time to another, on whichever days."""
    if not isinstance(expression, Range):
        return False
    ends = (expression.start, expression.end)
    return all(isinstance(end, Point) and isinstance(end.steps[-1], Clock) for end in ends)


def is_dates(expression: Expression | None) -> bool:
    """Tell whether the expression is a range, be it open, of days or longer units, other than weekdays."""
    point = first_point(expression)
    if not isinstance(expression, Range) or point is None or point.cycle == "week":
        return False
    if point.cycle == "month" and point.weekday:  # Sat 10-2
        return False
    ends = (expression.start, expression.end)
    return all(SIZE[end.grain] >= SIZE["day"] for end in ends if isinstance(end, Point))
