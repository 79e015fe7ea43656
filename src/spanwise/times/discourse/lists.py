"""What the members of a list share: a recurrence, a part of the day, a clock time or a year."""

from dataclasses import replace
from itertools import pairwise

from spanwise.times import compose, recurring
from spanwise.times.phrases import Grammar, Phrase
from spanwise.times.tree import SIZE, Every, Expression, Field, Point, Range, first_point


def links(folded: str, phrases: list[Phrase], grammar: Grammar) -> list[bool]:
    """For each phrase, whether it goes on with a list that the one before it is in."""
    gaps = (
        folded[one.end : other.start] if other.start - one.end < 8 else None
        for one, other in pairwise(phrases)
    )
    return [False, *(gap is not None and bool(grammar.list_gap.fullmatch(gap)) for gap in gaps)]


def shared(folded: str, phrases: list[Phrase], listed: list[bool], grammar: Grammar) -> list[Expression]:
    """In 每周一周三晚上七点, the second day takes the recurrence from the first, and the first the time."""
    expressions = [phrase.expression for phrase in phrases]
    joints = [index for index in range(1, len(phrases)) if listed[index]]
    for index in joints:
        expressions[index] = _take_from_earlier(expressions[index - 1], expressions[index])
    for index in reversed(joints):
        expressions[index - 1] = _take_from_later(expressions[index - 1], expressions[index])
        one, other = (grammar.member.match(folded, phrase.start) for phrase in phrases[index - 1 : index + 1])
        if one and other and one.lastgroup == other.lastgroup:
            expressions[index - 1] = _take_period(expressions[index - 1], expressions[index])
    return expressions


def _take_period(earlier: Expression, later: Expression) -> Expression:
    """A period that is named last holds each member: "Thursday and Friday next week"."""
    if not isinstance(earlier, Point) or not isinstance(later, Point) or earlier.cycle in (None, "year"):
        return earlier
    for length, part in enumerate(later.steps[1:], 1):
        if part.cycle == earlier.cycle:
            return compose.join(Point(later.steps[:length]), earlier) or earlier
    return earlier


def _take_from_earlier(earlier: Expression, later: Expression) -> Expression:
    model = first_point(earlier.at) if isinstance(earlier, Every) and earlier.at else first_point(earlier)
    point = first_point(later)
    if model is None or point is None or point.cycle is None or not isinstance(later, Point | Range):
        return later
    for length in range(len(model.steps) - 1, 0, -1):
        outer = Point(model.steps[:length])
        if isinstance(earlier, Every) or outer.grain == "daypart":
            joined = (
                compose.join(outer, later) if isinstance(later, Point) else compose.range_within(outer, later)
            )
            if joined:
                return replace(earlier, at=joined) if isinstance(earlier, Every) else joined
    return replace(earlier, at=later) if isinstance(earlier, Every) and model.cycle == point.cycle else later


def _take_from_later(earlier: Expression, later: Expression) -> Expression:
    one, other = (each.at if isinstance(each, Every) else each for each in (earlier, later))
    model = first_point(other)
    if not isinstance(one, Point) or model is None or type(one.steps[-1]) is not Field:
        return earlier
    year = model.steps[0]
    if isinstance(year, Field) and year.name == "year" and one.grain == model.grain and earlier is one:
        return compose.join(Point((year,)), one) or earlier
    if one.grain == "day" and model.cycle != "day":
        time = Point(tuple(part for part in model.steps if SIZE[part.grain] < SIZE["day"]), zone=model.zone)
        if time.steps and isinstance(other, Range):
            hours = replace(other, start=time)
            return (isinstance(earlier, Every) and recurring.every_at(earlier, hours)) or earlier
        if time.steps and (timed := compose.join(one, time)):
            return replace(earlier, at=timed) if isinstance(earlier, Every) else timed
    return earlier
