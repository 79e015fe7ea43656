"""Reading the phrases of a text in order, with earlier dates as the anchors of later ones."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from spanwise.times import compose
from spanwise.times.discourse.lists import links, shared
from spanwise.times.discourse.tense import REACH, SENTENCE_END, tense_of
from spanwise.times.parser.grammar import Grammar, Phrase
from spanwise.times.resolver import Context, Resolved, resolve, resolve_ends
from spanwise.times.tree import (
    SIZE,
    Adjacent,
    Expression,
    Field,
    Nth,
    Point,
    Range,
    Relative,
    Shift,
    Vague,
    first_point,
)

_THAT_YEAR = compose.relative("year", 0, anchored=True)
_A_YEAR_BEFORE = [compose.shift(compose.duration(1, "year"), -1, anchored=each) for each in (True, False)]

Meaning = tuple[int, int, Resolved]


class _Earlier(NamedTuple):
    """The last date of the text. It is `framed` if it took its own place from a date before it."""

    phrase: Phrase
    point: Point
    meaning: Resolved
    begin: datetime
    framed: bool


def interpret(
    text: str, folded: str, phrases: list[Phrase], grammar: Grammar, context: Context, *, ranges: bool
) -> Iterator[Meaning]:
    """The offsets and the meaning of each phrase, or, without `ranges`, of each end of a range."""
    anchors: dict[str, datetime] = {}
    context = context._replace(anchors=anchors)
    listed = links(folded, phrases, grammar)
    earlier: _Earlier | None = None
    for phrase, written, in_list in zip(phrases, shared(phrases, listed), listed, strict=False):
        expression = _reread(written, phrase, earlier, anchors, grammar)
        if isinstance(expression, Vague) and expression.unless:
            yield (
                phrase.start,
                phrase.end,
                _vague(expression, text, folded, phrase, earlier, grammar, context),
            )
            continue
        here, point = context, first_point(expression)
        if point and (point.cycle or isinstance(point.steps[0], Adjacent)):
            within = _frame(text, phrase, point, earlier, in_list, grammar) if earlier else None
            tense = tense_of(text, folded, phrase, grammar, point) if context.prefer == "nearest" else 0
            if point.cycle == "month" and context.prefer == "nearest" and not within:
                within = _same_day(point, anchors)
            if tense > 0 and point.cycle == "year" and not in_list:
                within = None
            here = context._replace(within=within, tense=tense)
        if isinstance(expression, Range):
            ends = resolve_ends(expression, here)
            yield from _range(phrase, expression, ends, here, ranges)
            meaning = ends[0]
        else:
            meaning = resolve(expression, here)
            yield phrase.start, phrase.end, meaning
        if point and meaning.begin:
            earlier = _Earlier(phrase, point, meaning, meaning.begin, here.within is not None)
            _remember(anchors, point, meaning.begin)


def _range(
    phrase: Phrase, span: Range, ends: list[Resolved], context: Context, ranges: bool
) -> list[Meaning]:
    if not ranges and len(ends) == len(phrase.ends):
        return sorted((*offsets, end) for offsets, end in zip(phrase.ends, ends, strict=True))
    whole = resolve(span, context)
    if not ranges:
        # 今明两天 has no words for its ends, and so stays whole.
        whole = ends[0] if len(ends) == 1 else whole._replace(label=ends[0].label)
    return [(phrase.start, phrase.end, whole)]


def _reread(
    expression: Expression,
    phrase: Phrase,
    earlier: _Earlier | None,
    anchors: dict[str, datetime],
    grammar: Grammar,
) -> Expression:
    """The few phrases whose very kind depends on what came before."""
    if not isinstance(expression, Point):
        return expression
    if "year" not in anchors and expression == _THAT_YEAR:
        return Vague(-1)
    if "quarter" in anchors and expression in _A_YEAR_BEFORE:
        # In a report on a quarter, a year earlier is the same quarter of that year.
        return compose.relative("quarter", -4, anchored=True)
    head = expression.steps[0]
    if isinstance(head, Shift) and head.sign > 0 and earlier and _is_narrative(earlier, grammar):
        # 三年后 is both "in three years" and "three years later". Soon after a dated event, it is the second.
        is_close = phrase.start - earlier.phrase.end < REACH / 2
        if is_close and _names_year(earlier.point) and SIZE[earlier.point.grain] <= SIZE[head.grain]:
            return replace(expression, steps=(replace(head, anchored=True), *expression.steps[1:]))
    return expression


def _vague(
    word: Vague,
    text: str,
    folded: str,
    phrase: Phrase,
    earlier: _Earlier | None,
    grammar: Grammar,
    context: Context,
) -> Resolved:
    if word.unless == "tense":
        return resolve(Vague(tense_of(text, folded, phrase, grammar) or word.sign), context)
    if earlier and _names_year(earlier.point) and phrase.start - earlier.phrase.end < REACH / 2:
        return earlier.meaning
    return resolve(word, context)


def _same_day(point: Point, anchors: dict[str, datetime]) -> datetime | None:
    """After 7月17日, a bare 17日 is that day again, and not the 17th nearest to the reference."""
    known = anchors.get("origin")
    return known if known and point.steps[0] == Field("day", known.day) else None


def _names_year(point: Point) -> bool:
    return isinstance(head := point.steps[0], Field) and head.name == "year"


def _is_narrative(earlier: _Earlier, grammar: Grammar) -> bool:
    """Chinese narrative names the year once, and then only months, days and lengths of time."""
    return not grammar.language.spaced and isinstance(earlier.phrase.expression, Point)


def _frame(
    text: str, phrase: Phrase, point: Point, earlier: _Earlier, in_list: bool, grammar: Grammar
) -> datetime | None:
    """The earlier date in whose day, week, month or year a floating point falls, if there is one."""
    cycle, known = point.cycle, earlier.point
    if cycle is None or SIZE[known.grain] > SIZE[cycle]:
        return None
    says_more = earlier.framed or known.cycle is None or SIZE[known.cycle] > SIZE[cycle]
    if in_list:
        return earlier.begin if says_more or cycle == "day" else None
    left, right = earlier.phrase.end, phrase.start
    if not says_more or right - left > REACH or SENTENCE_END.search(text, left, right):
        return None
    is_dated = earlier.framed or isinstance(known.steps[0], Field)
    return (
        earlier.begin
        if cycle == "day" or (cycle != "week" and is_dated and _is_narrative(earlier, grammar))
        else None
    )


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
