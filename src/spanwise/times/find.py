"""The two ways in: let the grammar find the times of a text, or give values to spans that a tagger found."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from datetime import tzinfo
from itertools import groupby
from operator import attrgetter

from spanwise.doc import Doc, Span, Time
from spanwise.grammar.folding import fold_text
from spanwise.spans import PLACE
from spanwise.text.language import has_han
from spanwise.text.stretches import Stretch
from spanwise.times.discourse import Sentences, interpret
from spanwise.times.doubts import NOTHING
from spanwise.times.options import Reference, checked_options, checked_stretches, make_context
from spanwise.times.pasted import mended
from spanwise.times.phrases import Phrase, grammar_of
from spanwise.times.resolver import Context, Resolved
from spanwise.times.tree import Duration, Every, Expression, Point, Range, Window

_START = attrgetter("start")
_LATIN_WORD = re.compile("[a-z]{3}")
_LATIN_RUN = re.compile(r"[ -~]{3,}")
_KINDS: dict[str | None, tuple[type, ...]] = {
    "DATE": (Point,),
    "TIME": (Point,),
    "DURATION": (Duration, Window),
    "SET": (Every,),
    "RANGE": (Range,),
}


def find_times(
    text: str,
    *,
    reference: Reference = None,
    prefer: str = "nearest",
    ranges: bool = True,
    lang: str | None = None,
    zone: str | tzinfo | None = None,
    week_start: str = "monday",
    day_first: bool = False,
) -> tuple[Time, ...]:
    """Find the time expressions of a text, in order, with their values.

    `reference` is when the text was written: now, by default. `zone` is given to a naive reference, and an
    aware one is converted to it. `prefer` places a date such as "Friday": the "nearest" one, unless the
    sentence's tense says otherwise, or always the "past" or the "future" one. With `ranges=False`, a range
    comes as its two ends. `day_first` reads 3/4 as 3 April.
    """
    stretches = checked_stretches(text, lang)
    context = make_context(checked_options(prefer, ranges, week_start, day_first), reference, zone)
    return found_times(Sentences(text), stretches, context, ranges)


def resolve_spans(
    text: str,
    spans: Iterable[Span],
    *,
    reference: Reference = None,
    prefer: str = "nearest",
    ranges: bool = True,
    lang: str | None = None,
    zone: str | tzinfo | None = None,
    week_start: str = "monday",
    day_first: bool = False,
) -> tuple[Time, ...]:
    """Give values to spans that are known to be times. The options are those of `find_times`.

    A span keeps its offsets, label and score, and has no value if the grammar finds no time in it. Two spans
    that are the ends of a range inherit from each other, and with `ranges` they become one.
    """
    stretches = checked_stretches(text, lang)
    context = make_context(checked_options(prefer, ranges, week_start, day_first), reference, zone)
    checked = Doc(text, entities=spans).entities or ()
    return resolved_times(Sentences(text), checked, stretches, context, ranges)


def found_times(
    sentences: Sentences, stretches: Sequence[Stretch], context: Context, ranges: bool
) -> tuple[Time, ...]:
    """Do the work of `find_times`, on arguments that have been checked."""
    source = sentences.text
    if (repaired := mended(source)) is None:
        return tuple(_time(source, *each) for each in _meanings(sentences, stretches, context, ranges))
    at = repaired.offset_of
    stretches = [each._replace(start=at(each.start), end=at(each.end)) for each in stretches]
    times: list[Time] = []
    for start, end, meaning in _meanings(Sentences(repaired.text), stretches, context, ranges):
        start, end = repaired.source_span(start, end)
        if not times or times[-1].end <= start:  # two times cannot share a ligature
            times.append(_time(source, start, end, meaning))
    return tuple(times)


def _meanings(
    sentences: Sentences, stretches: Sequence[Stretch], context: Context, ranges: bool
) -> Iterable[tuple[int, int, Resolved]]:
    text = sentences.text
    folded = fold_text(text)
    groups = [
        (grammar_of(stretch.lang), phrases)
        for stretch in stretches
        if (phrases := find_phrases(text, folded, stretch))
    ]
    return interpret(sentences, folded, groups, context, ranges=ranges) if groups else ()


def resolved_times(
    sentences: Sentences, spans: Iterable[Span], stretches: Sequence[Stretch], context: Context, ranges: bool
) -> tuple[Time, ...]:
    """Do the work of `resolve_spans`, on arguments that have been checked."""
    text = sentences.text
    folded = fold_text(text)
    given = {(span.start, span.end): span for span in sorted(spans, key=PLACE)}
    groups, unparsed = [], []
    for at, inside in groupby(given.values(), lambda span: bisect(stretches, span.start, key=_START) - 1):
        lang = stretches[at].lang
        phrases, others = _parse_spans(folded, list(inside), "zh" if stretches[at].mixed else lang)
        groups.append((grammar_of(lang), phrases))
        unparsed += others
    times = [Time(span.start, span.end, span.text, span.label, span.score) for span in unparsed]
    for start, end, meaning in interpret(sentences, folded, groups, context, ranges=ranges):
        span = given.get((start, end))
        if span and span.label and meaning.label != "RANGE":
            meaning = meaning._replace(label=span.label)
        times.append(_time(text, start, end, meaning, span.score if span else None))
    return tuple(sorted(times, key=PLACE))


def find_phrases(text: str, folded: str, stretch: Stretch) -> list[Phrase]:
    """Find a stretch's phrases, with those in the other language that stand among its words."""
    start, end, lang, mixed = stretch
    text, folded = text[start:end], folded[start:end]
    phrases = grammar_of(lang).find(text, folded)
    if mixed:
        chinese = [
            each for each in grammar_of("zh").find(text, folded) if has_han(text[each.start : each.end])
        ]
        phrases = _longest(phrases + chinese)
    elif lang == "zh" and _LATIN_WORD.search(folded):
        phrases = _longest(phrases + _english_phrases(text, folded))
    return [phrase.moved(start) for phrase in phrases] if start else phrases


def _english_phrases(text: str, folded: str) -> list[Phrase]:
    return [
        phrase.moved(run.start())
        for run in _LATIN_RUN.finditer(folded)
        if _LATIN_WORD.search(run[0])
        for phrase in grammar_of("en").find(text[run.start() : run.end()], run[0], _never)
        if _LATIN_WORD.search(run[0], phrase.start, phrase.end)
    ]


def _never(*_: object) -> int:
    """Settle each doubt about English among Chinese words: the May of 阿May is a name."""
    return NOTHING


def _longest(phrases: list[Phrase]) -> list[Phrase]:
    """Sort phrases, and keep the longer of any two that overlap."""
    kept: list[Phrase] = []
    for phrase in sorted(phrases, key=_START):
        if not kept or kept[-1].end <= phrase.start:
            kept.append(phrase)
        elif phrase.end - phrase.start > kept[-1].end - kept[-1].start:
            kept[-1] = phrase
    return kept


def _time(text: str, start: int, end: int, meaning: Resolved, score: float | None = None) -> Time:
    label, value, mod, grain, rrule, begin, until = meaning
    return Time(
        start, end, text[start:end], label, score,
        value=value, mod=mod, grain=grain, rrule=rrule, begin=begin, until=until,
    )  # fmt: skip


def _parse_spans(folded: str, spans: list[Span], lang: str) -> tuple[list[Phrase], list[Span]]:
    phrases: list[Phrase] = []
    unparsed: list[Span] = []
    index = 0
    while index < len(spans):
        span = spans[index]
        pair = _as_range(folded, span, spans[index + 1], lang) if index + 1 < len(spans) else None
        index += 2 if pair else 1
        if phrase := pair or _best_reading(folded, span, lang):
            phrases.append(phrase)
        else:
            unparsed.append(span)
    return phrases, unparsed


def _readings(folded: str, start: int, end: int, lang: str) -> list[Phrase]:
    piece = folded[start:end]
    langs = ("zh", "en") if lang == "zh" and _LATIN_WORD.search(piece) else (lang,)
    return [each[0].moved(start) for name in langs for each in grammar_of(name).readings(piece, latent=True)]


def _as_range(folded: str, first: Span, second: Span, lang: str) -> Phrase | None:
    if not 0 < second.start - first.end <= 9:
        return None
    ends = ((first.start, first.end), (second.start, second.end))
    return next(
        (each for each in _readings(folded, first.start, second.end, lang) if each.ends == ends), None
    )


def _best_reading(folded: str, span: Span, lang: str) -> Phrase | None:
    """Find the longest time within the span, of the kind that its label names where there is a choice."""

    def suits(expression: Expression) -> bool:
        return isinstance(expression, _KINDS.get(span.label, ()))

    readings = _readings(folded, span.start, span.end, lang)
    best = max(readings, key=lambda each: (each.end - each.start, suits(each.expression)), default=None)
    if best is None:
        return None
    return Phrase(span.start, span.end, best.expression, best.ends if len(best.ends) > 1 else ())
