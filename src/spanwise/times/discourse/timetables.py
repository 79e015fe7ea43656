"""What neighbouring phrases say of a recurrence: that a weekday's hours are one, and when a series ends."""

from dataclasses import replace
from itertools import pairwise

from spanwise.times.phrases import Grammar, Phrase
from spanwise.times.recurring import every
from spanwise.times.tree import SIZE, Every, Expression, Point, Range, first_point, is_dates, is_hours

_ROW_GAP, _CUE_REACH = 24, 30  # in characters


def with_weekly_hours(
    folded: str, phrases: list[Phrase], listed: list[bool], grammar: Grammar
) -> list[Phrase]:
    """Read "Sat 10am-2pm" as every Saturday, where it is a row of a timetable."""
    if not any(_is_row(phrase.expression) for phrase in phrases):
        return phrases
    phrases, first = list(phrases), 0
    for last in range(1, len(phrases) + 1):
        if last == len(phrases) or not _goes_on(folded, phrases[last - 1], phrases[last], grammar):
            if _is_timetable(folded, phrases[first:last], grammar):
                _make_weekly(phrases, listed, first, last)
            first = last
    return phrases


def with_limits(folded: str, phrases: list[Phrase], expressions: list[Expression]) -> None:
    """Give a recurrence the open range beside it: "every Tuesday until June", 从下周起每周五."""
    for index, (one, other) in enumerate(pairwise(phrases)):
        if other.start - one.end < 4 and not folded[one.end : other.start].strip(" ,"):
            for series, dates in ((index, index + 1), (index + 1, index)):
                expressions[series] = _limited(expressions[series], expressions[dates])


def _limited(series: Expression, dates: Expression) -> Expression:
    if not isinstance(series, Every) or not isinstance(dates, Range) or not is_dates(dates):
        return series
    point = first_point(dates)
    if (dates.start and dates.end) or (
        point and point.cycle and SIZE[point.cycle] <= SIZE[series.period.parts[0][0]]
    ):
        return series
    return replace(series, during=series.during or dates)


def _is_row(expression: Expression) -> bool:
    if not isinstance(expression, Range):
        return False
    return isinstance(expression.start, Point) and expression.start.cycle == "week" and is_hours(expression)


def _goes_on(folded: str, one: Phrase, other: Phrase, grammar: Grammar) -> bool:
    return other.start - one.end < _ROW_GAP and bool(grammar.row_gap.fullmatch(folded, one.end, other.start))


def _is_timetable(folded: str, run: list[Phrase], grammar: Grammar) -> bool:
    rows = sum(_is_row(phrase.expression) for phrase in run)
    return rows > 0 and (
        rows > 3
        or any(isinstance(each := phrase.expression, Every) and is_hours(each.at) for phrase in run)
        or bool(grammar.timetable.search(folded, max(0, run[0].start - _CUE_REACH), run[0].start))
    )


def _make_weekly(phrases: list[Phrase], listed: list[bool], first: int, last: int) -> None:
    """Change the rows, and the bare weekdays that are listed before one: "Fri & Sat 11-23"."""
    shares = False
    for index in reversed(range(first, last)):
        expression = phrases[index].expression
        is_weekday = (
            isinstance(expression, Point) and expression.cycle == "week" and expression.grain == "day"
        )
        is_weekly = _is_row(expression) or (shares and is_weekday)
        if is_weekly and isinstance(expression, Point | Range) and (weekly := every(expression)):
            phrases[index] = Phrase(phrases[index].start, phrases[index].end, weekly)
        shares = is_weekly and listed[index]
