"""Reading the phrases of a text in order, with earlier dates as the anchors of later ones."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import repeat
from typing import NamedTuple

from spanwise.pacing import paced
from spanwise.times import compose
from spanwise.times.discourse.events import from_event
from spanwise.times.discourse.lists import links, shared
from spanwise.times.discourse.periods import reported, same_period
from spanwise.times.discourse.sentences import Sentences
from spanwise.times.discourse.tense import REACH, Tense, tense_of
from spanwise.times.discourse.timetables import with_limits, with_weekly_hours
from spanwise.times.phrases import Grammar, Phrase
from spanwise.times.resolver import Context, Resolved, resolve, resolve_ends, whole_range
from spanwise.times.tree import (
    SIZE,
    Adjacent,
    Clock,
    Duration,
    Every,
    Expression,
    Field,
    Nth,
    Point,
    Range,
    Relative,
    Same,
    Shift,
    Vague,
    first_point,
)

_THAT_YEAR = compose.relative("year", 0, anchored=True)
_A_YEAR_BEFORE = [compose.shift(compose.duration(1, "year"), -1, anchored=each) for each in (True, False)]
_A_YEAR_BEFORE.append(compose.same_period(compose.relative("year", -1, anchored=True), "quarter"))
_A_QUARTER = (compose.duration(1, "quarter"), compose.duration(3, "month"))
_CLAUSE_BREAK = re.compile(r"[,.;!?。\n]| and | but ")
_OPENING = re.compile(r"(?:^|[.。!！?？;；\n])\s*(?:[在于於到]|(?:In|On|By) )?$")

Meaning = tuple[int, int, Resolved]
Groups = list[tuple[Grammar, list[Phrase]]]  # the phrases of each stretch in one language


class _Earlier(NamedTuple):
    """The last date or time of the text. It is `framed` if it took its own place from a date before it.

    It is `dated` if the text gave its year, be it in a date that it leans on.
    """

    phrase: Phrase
    point: Point
    meaning: Resolved
    begin: datetime
    framed: bool
    dated: bool


def interpret(
    sentences: Sentences, folded: str, groups: Groups, context: Context, *, ranges: bool
) -> Iterator[Meaning]:
    """Give the offsets and the meaning of each phrase, or, without `ranges`, of each end of a range."""
    anchors: dict[str, datetime] = {}
    context = context._replace(anchors=anchors)
    phrases = (phrase for _, group in groups for phrase in group)
    # A text that never says "today" or "last week" may be a story, whose dates follow from each other.
    is_story = context.prefer != "future" and not any(_is_deictic(each.expression) for each in phrases)
    # A table repeats its months and weekdays, and choosing among their occurrences is the slow part.
    chosen: dict[tuple[Expression, datetime | None, int, int], Resolved] = {}
    earlier: _Earlier | None = None
    period: Resolved | None = None
    for grammar, phrase, listed, in_list in paced(_with_lists(folded, groups)):
        written = from_event(listed, sentences.text, folded, phrase, grammar)
        expression = _reread(written, sentences, phrase, earlier, anchors, grammar)
        if earlier and phrase.start - earlier.phrase.end < REACH / 4:
            expression = _in_same_half(expression, earlier, context.now)
        expression = _in_evening(expression, folded, phrase, grammar)
        if isinstance(expression, Vague) and expression.unless:
            yield (
                phrase.start,
                phrase.end,
                _vague(expression, sentences, folded, phrase, earlier, grammar, context),
            )
            continue
        point = first_point(expression.during if isinstance(expression, Every) else expression)
        here = context
        if point and (point.cycle or isinstance(point.steps[0], Adjacent)):
            here = _placed(sentences, folded, phrase, point, earlier, in_list, is_story, grammar, context)
        if isinstance(expression, Range):
            ends = resolve_ends(expression, here)
            whole = whole_range(expression, ends, here)
            yield from _range(phrase, whole, ends, ranges)
            meaning, period = (
                ends[-1 if isinstance(expression.start, Duration) else 0],
                reported(period, whole),
            )
            if meaning.begin and expression.start in _A_QUARTER:
                anchors["quarter"] = meaning.begin
        elif point and isinstance(point.steps[-1], Same):
            meaning = same_period(point, resolve(point, here), period)
            yield from _range(
                phrase, meaning, [meaning._replace(label="DATE")], ranges or meaning.label != "RANGE"
            )
            continue
        else:
            if expression is point and point.cycle and not _leans(point):
                key = (point, here.within, here.tense, here.lean)
                meaning = chosen.get(key) or chosen.setdefault(key, resolve(point, here))
            else:
                meaning = resolve(expression, here)
            yield phrase.start, phrase.end, meaning
            period = period if point is None or _leans(point) else reported(period, meaning)
        if point and meaning.begin and _sets_scene(folded[phrase.start : phrase.end], meaning.begin, grammar):
            framed = here.within is not None
            dated = _names_year(point) or bool(earlier and earlier.dated and (framed or _leans(point)))
            earlier = _Earlier(phrase, point, meaning, meaning.begin, framed, dated)
            _remember(anchors, point, meaning.begin)


def _placed(
    sentences: Sentences,
    folded: str,
    phrase: Phrase,
    point: Point,
    earlier: _Earlier | None,
    in_list: bool,
    is_story: bool,
    grammar: Grammar,
    context: Context,
) -> Context:
    """Give the context of a floating point: its tense, and the earlier date in whose cycle it falls."""
    within = _frame(sentences, phrase, point, earlier, in_list, grammar) if earlier else None
    needs_tense = context.prefer == "nearest" and point.cycle != "day"
    tense, lean = tense_of(sentences, folded, phrase, grammar, point) if needs_tense else Tense()
    if earlier and not within:
        within = _sequel(sentences.text, phrase, point, earlier, tense, is_story, grammar)
    if point.cycle == "month" and context.prefer == "nearest" and not within:
        within = _same_day(point, context.anchors)
    if tense > 0 and point.cycle == "year" and not in_list:
        within = None
    return context._replace(within=within, tense=tense, lean=lean)


def _sets_scene(words: str, begin: datetime, grammar: Grammar) -> bool:
    """A placeholder such as 9999-12-31 does not, nor a year that is a mere label in Chinese: 战地1943."""
    return 1 < begin.year < 2_200 and (grammar.language.spaced or len(words) != 4 or not words.isdigit())


def _with_lists(folded: str, groups: Groups) -> Iterator[tuple[Grammar, Phrase, Expression, bool]]:
    """Give each phrase with its grammar, what its neighbours make of it, and whether it is in a list."""
    for grammar, found in groups:
        if len(found) == 1 and not isinstance(found[0].expression, Range):  # the usual case
            yield grammar, found[0], found[0].expression, False
            continue
        listed = links(folded, found, grammar)
        phrases = with_weekly_hours(folded, found, listed, grammar)
        expressions = shared(folded, phrases, listed, grammar)
        with_limits(folded, phrases, expressions)
        yield from zip(repeat(grammar), phrases, expressions, listed)


def _range(phrase: Phrase, whole: Resolved, ends: list[Resolved], ranges: bool) -> list[Meaning]:
    if not ranges and len(ends) == len(phrase.ends):
        return sorted((*offsets, end) for offsets, end in zip(phrase.ends, ends, strict=True))
    if not ranges:
        # 暑假 has no words for its ends, and so stays whole.
        whole = ends[0] if len(ends) == 1 else whole._replace(label=ends[0].label)
    return [(phrase.start, phrase.end, whole)]


def _reread(
    expression: Expression,
    sentences: Sentences,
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
    if not isinstance(head, Shift | Relative) or not earlier or not _is_narrative(earlier, grammar):
        return expression
    left, size = earlier.phrase.end, SIZE[earlier.point.grain]
    if not earlier.dated or phrase.start - left >= REACH / 2:
        return expression
    if isinstance(head, Shift):
        # 三年后 is both "in three years" and "three years later". Soon after a dated event, it is the second.
        leans = head.sign > 0 and size <= max(SIZE[head.grain], SIZE["month"])
    else:
        is_inside = size < SIZE[head.grain] or size == SIZE[head.grain] == SIZE["month"]
        leans = head.implied and is_inside and not sentences.are_apart(left, phrase.start)
    return (
        replace(expression, steps=(replace(head, anchored=True), *expression.steps[1:]))
        if leans
        else expression
    )


def _in_same_half(expression: Expression, earlier: _Earlier, now: datetime) -> Expression:
    """After 今晚 or "7 pm", a bare 9 o'clock is in the evening: it is the one a few hours on."""
    point = first_point(expression)
    if point is None or SIZE[earlier.point.grain] >= SIZE["day"] or earlier.point.zone or point.zone:
        return expression
    time = point.steps[0]
    if not isinstance(time, Clock) or time.half != "either" or earlier.point.steps[-1].cycle != "day":
        return expression
    if (
        isinstance(last := earlier.point.steps[-1], Clock)
        and last.half == "either"
        and earlier.begin.hour < 12
    ):
        return expression
    # A plan for the morning may start at five, but what came at five after a morning's wait came late.
    for half in ("am", "pm") if earlier.begin > now else ("pm",):
        hour = time.hour % 12 + 12 * (half == "pm")
        if -2 <= hour - earlier.begin.hour <= 5 and (settled := compose.with_half(point, half)):
            if not isinstance(expression, Range):
                return settled
            return (
                replace(expression, start=settled) if expression.start else replace(expression, end=settled)
            )
    return expression


def _in_evening(expression: Expression, folded: str, phrase: Phrase, grammar: Grammar) -> Expression:
    """Dinner at 7 is in the evening, which its clause says without a word of time."""
    if not isinstance(expression, Point) or not isinstance(time := expression.steps[-1], Clock):
        return expression
    if (
        time.half != "either"
        or not 6 < time.hour < 12
        or any(each.grain == "daypart" for each in expression.steps)
    ):
        return expression
    before = _CLAUSE_BREAK.split(folded[max(0, phrase.start - 25) : phrase.start])[-1]
    after = _CLAUSE_BREAK.split(folded[phrase.end : phrase.end + 15])[0]
    return (grammar.evening.search(f"{before} {after}") and compose.with_half(expression, "pm")) or expression


def _vague(
    word: Vague,
    sentences: Sentences,
    folded: str,
    phrase: Phrase,
    earlier: _Earlier | None,
    grammar: Grammar,
    context: Context,
) -> Resolved:
    if word.unless == "tense":
        return resolve(Vague(tense_of(sentences, folded, phrase, grammar).firm or word.sign), context)
    if earlier and _names_year(earlier.point) and phrase.start - earlier.phrase.end < REACH / 2:
        return earlier.meaning
    return resolve(word, context)


def _same_day(point: Point, anchors: Mapping[str, datetime]) -> datetime | None:
    """After 7月17日, a bare 17日 is that day again, and not the 17th nearest to the reference."""
    known = anchors.get("origin")
    return known if known and point.steps[0] == Field("day", known.day) else None


def _names_year(point: Point) -> bool:
    return isinstance(head := point.steps[0], Field) and head.name == "year"


def _leans(point: Point) -> bool:
    head = point.steps[0]
    return isinstance(head, Nth) or (isinstance(head, Relative | Shift | Adjacent) and head.anchored)


def _is_deictic(expression: Expression) -> bool:
    """Whether the phrase can only be understood from the day on which it was written."""
    point = first_point(expression)
    if point is None or _leans(point) or point == compose.NOW:
        return False
    head = point.steps[0]
    return (
        point.cycle == "week"
        or isinstance(head, Adjacent)
        or (isinstance(head, Relative) and not head.implied)
    )


def _is_narrative(earlier: _Earlier, grammar: Grammar) -> bool:
    """Chinese narrative names the year once, and then only months, days and lengths of time."""
    return not grammar.language.spaced and isinstance(earlier.phrase.expression, Point)


def _frame(
    sentences: Sentences, phrase: Phrase, point: Point, earlier: _Earlier, in_list: bool, grammar: Grammar
) -> datetime | None:
    """The earlier date in whose day, week, month or year a floating point falls, if there is one."""
    cycle, known = point.cycle, earlier.point
    if cycle is None or SIZE[known.grain] > SIZE[cycle]:
        return None
    says_more = earlier.framed or known.cycle is None or SIZE[known.cycle] > SIZE[cycle]
    if in_list:
        return earlier.begin if says_more or cycle == "day" else None
    left, right = earlier.phrase.end, phrase.start
    if not says_more or right - left > REACH or sentences.are_apart(left, right):
        return None
    is_dated = earlier.framed or isinstance(known.steps[0], Field) or known.steps[0] == Relative("year", -1)
    return (
        earlier.begin
        if cycle == "day" or (cycle != "week" and is_dated and _is_narrative(earlier, grammar))
        else None
    )


def _sequel(
    text: str, phrase: Phrase, point: Point, earlier: _Earlier, tense: int, is_story: bool, grammar: Grammar
) -> datetime | None:
    """As `_frame`, on weaker signs: the point goes on from the earlier date, as the next event would."""
    cycle, known, gap = point.cycle, earlier.point, phrase.start - earlier.phrase.end
    if cycle is None or SIZE[known.grain] > SIZE[cycle] or gap > REACH:
        return None
    if cycle == "day":
        return earlier.begin if gap < REACH / 8 and known.cycle != "day" else None
    if cycle == "week":
        # In 下周三去，周五回, the Friday is in that week too.
        week, day = known.steps[0], point.steps[0]
        is_later = isinstance(day, Field) and day.number > earlier.begin.isoweekday()
        follows = is_later and isinstance(week, Relative) and week.grain == "week" and week.count * tense >= 0
        is_plain = isinstance(phrase.expression, Point) and known.grain != "week" and gap < REACH / 4
        return earlier.begin if follows and is_plain else None
    if not is_story or not earlier.dated or not isinstance(earlier.phrase.expression, Point):
        return None
    # A year that only closes a clause, as in "founded in 2010", sets no scene.
    sets_scene = known.grain != "year" or _opens_sentence(text, earlier.phrase)
    is_told = tense < 0 if grammar.language.spaced else tense <= 0 and _opens_sentence(text, phrase)
    return earlier.begin if sets_scene and is_told else None


def _opens_sentence(text: str, phrase: Phrase) -> bool:
    return bool(_OPENING.search(text, max(0, phrase.start - 8), phrase.start))


def _remember(anchors: dict[str, datetime], point: Point, begin: datetime) -> None:
    size, head = SIZE[point.grain], point.steps[0]
    leans = _leans(point)
    looks_back = head.sign < 0 if isinstance(head, Shift) else isinstance(head, Relative) and head.count < 0
    if leans and looks_back:
        return
    for kind, coarsest in (("day", "week"), ("month", "half"), ("year", "year")):
        if size <= SIZE[coarsest]:
            anchors[kind] = begin
    if size <= SIZE["day"] and not leans:
        anchors["origin"] = begin
    if point.grain == "quarter" and isinstance(point.steps[-1], Field):
        anchors["quarter"] = begin
