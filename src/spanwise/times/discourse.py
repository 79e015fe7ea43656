"""Reading the phrases of a text in order: tense, earlier dates as anchors, and what members of a list share."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from spanwise.times import compose
from spanwise.times.parser.grammar import Grammar, Phrase
from spanwise.times.resolver import Context, Resolved, resolve, resolve_ends
from spanwise.times.tree import (
    SIZE,
    Adjacent,
    Every,
    Expression,
    Field,
    Nth,
    Point,
    Range,
    Relative,
    Shift,
    Vague,
)

_SENTENCE_END = re.compile(
    r"[。!?;]|(?<![A-Z][a-z])(?<![A-Z][a-z]{2})(?<![.A-Z])\.[\"']*\s+(?![a-z0-9])|\n\s*\n"
)
_CLAUSE_END = re.compile(r"[。!?;,\n]")
_REACH, _CLOSE = 160, 40
_A_YEAR_BEFORE = [compose.shift(compose.duration(1, "year"), -1, anchored=each) for each in (True, False)]
_YEAR_OF_OLD = Point((Relative("year", 0, anchored=True),))


def interpret(
    text: str, folded: str, phrases: list[Phrase], grammar: Grammar, context: Context, *, ranges: bool
) -> Iterator[tuple[int, int, Resolved]]:
    """The offsets and the meaning of each phrase, or, without `ranges`, of each end of a range."""
    anchors: dict[str, datetime] = {}
    context = context._replace(anchors=anchors)
    listed = [False, *(_is_list(folded, *pair, grammar) for pair in pairwise(phrases))]
    last: tuple[Phrase, Resolved, bool] | None = None
    for phrase, expression, in_list in zip(phrases, _shared(phrases, listed), listed, strict=False):
        here, head = context, _first_point(expression)
        if expression == _YEAR_OF_OLD and "year" not in anchors:
            expression = Vague(-1)
        elif "quarter" in anchors and expression in _A_YEAR_BEFORE:
            # In a report on a quarter, a year earlier is the same quarter of that year.
            expression = compose.relative("quarter", -4, anchored=True)
        elif last and (later := _later_in_story(phrase, last[0], grammar)):
            expression = later
        elif head and (head.cycle or isinstance(head.steps[0], Adjacent)):
            within = last and _frame(text, folded, phrase, head, in_list, *last, grammar)
            tense = 0 if context.prefer != "nearest" else _tense(text, folded, phrase, head, grammar)
            here = context._replace(within=within, tense=tense) if within or tense else context
        if isinstance(expression, Range) and not ranges:
            results = resolve_ends(expression, here)
            if len(results) == len(phrase.ends):
                yield from sorted((*end, each) for end, each in zip(phrase.ends, results, strict=True))
            else:
                # 今明两天 has no words for its ends, and so stays whole.
                whole = (
                    results[0]
                    if len(results) == 1
                    else resolve(expression, here)._replace(label=results[0].label)
                )
                yield phrase.start, phrase.end, whole
            result = results[0]
        else:
            result = resolve(expression, here)
            yield phrase.start, phrase.end, result
            if isinstance(expression, Range) and expression.start is None:
                result = resolve_ends(expression, here)[0]
        if head and result.begin:
            last = phrase, result, here.within is not None
            _remember(anchors, head, result.begin)


def _first_point(expression: Expression) -> Point | None:
    end = (expression.start or expression.end) if isinstance(expression, Range) else expression
    return end if isinstance(end, Point) else None


def _remember(anchors: dict[str, datetime], point: Point, begin: datetime) -> None:
    size, head = SIZE[point.grain], point.steps[0]
    leans = isinstance(head, Nth) or (isinstance(head, Relative | Shift | Adjacent) and head.anchored)
    looks_back = head.sign < 0 if isinstance(head, Shift) else isinstance(head, Relative) and head.count < 0
    if leans and looks_back:
        return
    for kind, coarsest in (("day", "week"), ("month", "half"), ("year", "year")):
        if size <= SIZE[coarsest]:
            anchors[kind] = begin
    if size <= SIZE["day"] and not leans:
        anchors["origin"] = begin
    if point.grain == "quarter" and point.cycle:
        anchors["quarter"] = begin


def _later_in_story(phrase: Phrase, before: Phrase, grammar: Grammar) -> Point | None:
    """三年后 is both "in three years" and "three years later". Soon after a date with its year, it is the second."""
    point, earlier = phrase.expression, before.expression
    if grammar.language.spaced or not isinstance(point, Point) or not isinstance(earlier, Point):
        return None
    head, year = point.steps[0], earlier.steps[0]
    is_story = isinstance(year, Field) and year.name == "year" and phrase.start - before.end < _CLOSE * 2
    if is_story and isinstance(head, Shift) and head.sign > 0 and SIZE[earlier.grain] <= SIZE[head.grain]:
        return replace(point, steps=(replace(head, anchored=True), *point.steps[1:]))
    return None


def _is_list(folded: str, one: Phrase, other: Phrase, grammar: Grammar) -> bool:
    return other.start - one.end < 8 and bool(grammar.list_gap.fullmatch(folded, one.end, other.start))


def _frame(
    text: str,
    folded: str,
    phrase: Phrase,
    point: Point,
    in_list: bool,
    before: Phrase,
    known: Resolved,
    inherited: bool,
    grammar: Grammar,
) -> datetime | None:
    """The earlier date in whose day, week, month or year a floating point falls, if there is one."""
    earlier = _first_point(before.expression)
    if earlier is None or point.cycle is None or SIZE[earlier.grain] > SIZE[point.cycle]:
        return None
    says_more = earlier.cycle is None or SIZE[earlier.cycle] > SIZE[point.cycle]
    if in_list:
        return known.begin if says_more or inherited or point.cycle == "day" else None
    if phrase.start - before.end > _REACH or _SENTENCE_END.search(text, before.end, phrase.start):
        return None
    if point.cycle == "day":
        return known.begin if says_more or inherited else None
    # Chinese narrative names the year once, and then only months and days.
    is_dated = inherited or (says_more and isinstance(earlier.steps[0], Field))
    is_narrative = not grammar.language.spaced and isinstance(before.expression, Point)
    return known.begin if is_dated and is_narrative and point.cycle != "week" else None


def _shared(phrases: list[Phrase], listed: list[bool]) -> list[Expression]:
    """In 每周一周三晚上七点, the second day takes the recurrence from the first, and the first the time."""
    expressions = [phrase.expression for phrase in phrases]
    links = [index for index in range(1, len(phrases)) if listed[index]]
    for index in links:
        expressions[index] = _take_from_earlier(expressions[index - 1], expressions[index])
    for index in reversed(links):
        expressions[index - 1] = _take_from_later(expressions[index - 1], expressions[index])
    return expressions


def _take_from_earlier(earlier: Expression, later: Expression) -> Expression:
    model = _first_point(earlier.at) if isinstance(earlier, Every) and earlier.at else _first_point(earlier)
    point = _first_point(later)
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
    model = other and _first_point(other)
    if not isinstance(one, Point) or model is None or type(one.steps[-1]) is not Field:
        return earlier
    year = model.steps[0]
    if isinstance(year, Field) and year.name == "year" and one.grain == model.grain and earlier is one:
        return compose.join(Point((year,)), one) or earlier
    if one.grain == "day" and model.cycle != "day":
        time = Point(tuple(part for part in model.steps if SIZE[part.grain] < SIZE["day"]), zone=model.zone)
        if time.steps and isinstance(other, Range):
            hours = replace(other, start=time)
            return (isinstance(earlier, Every) and compose.every_at(earlier, hours)) or earlier
        if time.steps and (timed := compose.join(one, time)):
            return replace(earlier, at=timed) if isinstance(earlier, Every) else timed
    return earlier


def _tense(text: str, folded: str, phrase: Phrase, point: Point, grammar: Grammar) -> int:
    """The tense of the last sign before the phrase in its sentence, or else of the first one after it."""
    stops, seen = (_SENTENCE_END, text) if grammar.language.spaced else (_CLAUSE_END, folded)
    left, right = max(0, phrase.start - _REACH), phrase.end + _REACH
    for stop in stops.finditer(seen, left, phrase.start + 1):
        left = min(stop.end(), phrase.start)
    end = stops.search(seen, phrase.end, right)
    signs = list(grammar.tense.finditer(folded, left, end.start() if end else right))
    if not signs:
        return 0
    sign = next((each for each in reversed(signs) if each.start() <= phrase.start), signs[0])
    # A wrong year is worse than a wrong week, so it takes a strong sign close by. Quarters are named in reports.
    is_far = max(phrase.start - sign.end(), sign.start() - phrase.end) > _CLOSE
    describes = folded.endswith((" the ", " a "), left, phrase.start)  # as in "the 14 May deadline"
    if point.cycle == "year" and (sign["weak"] or is_far or point.grain == "quarter" or describes):
        return 0
    return -1 if sign["past"] else 1
