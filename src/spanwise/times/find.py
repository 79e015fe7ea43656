"""The two ways in: let the grammar find the times of a text, or give values to spans that a tagger found."""

import re
from collections.abc import Iterable
from datetime import tzinfo
from operator import attrgetter

from spanwise.doc import Doc, Span, Time
from spanwise.times.discourse import interpret
from spanwise.times.options import Reference, check_flag, language_for, make_context
from spanwise.times.parser.grammar import Phrase, fold_text, grammar_of
from spanwise.times.resolver import Resolved
from spanwise.times.tree import Duration, Every, Expression, Point, Range, Window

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
    """The time expressions of a text, in order, with their values.

    `reference` is when the text was written: now, by default. `zone` is given to a naive reference, and an
    aware one is converted to it. `prefer` places a date such as "Friday": the "nearest" one, unless the
    sentence's tense says otherwise, or always the "past" or the "future" one. With `ranges=False`, a range
    comes as its two ends. `day_first` reads 3/4 as 3 April.
    """
    lang = language_for(text, lang)
    context = make_context(reference, zone, prefer, week_start, day_first)
    check_flag("ranges", ranges)
    folded = fold_text(text)
    phrases = find_phrases(text, folded, lang)
    if not phrases:
        return ()
    meanings = interpret(text, folded, phrases, grammar_of(lang), context, ranges=ranges)
    return tuple(_time(text, start, end, meaning) for start, end, meaning in meanings)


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
    """Values for spans that are known to be times. The options are those of `find_times`.

    A span keeps its offsets, label and score, and has no value if the grammar finds no time in it. Two spans
    that are the ends of a range inherit from each other, and with `ranges` they become one.
    """
    lang = language_for(text, lang)
    context = make_context(reference, zone, prefer, week_start, day_first)
    check_flag("ranges", ranges)
    given = {(span.start, span.end): span for span in Doc(text, entities=spans).entities or ()}
    folded = fold_text(text)
    phrases, unparsed = _parse_spans(folded, list(given.values()), lang)
    times = [Time(span.start, span.end, span.text, span.label, span.score) for span in unparsed]
    for start, end, meaning in interpret(text, folded, phrases, grammar_of(lang), context, ranges=ranges):
        span = given.get((start, end))
        if span and span.label and meaning.label != "RANGE":
            meaning = meaning._replace(label=span.label)
        times.append(_time(text, start, end, meaning, span.score if span else None))
    return tuple(sorted(times, key=attrgetter("start", "end")))


def find_phrases(text: str, folded: str, lang: str) -> list[Phrase]:
    phrases = grammar_of(lang).find(text, folded)
    if lang == "en" or not _LATIN_WORD.search(folded):
        return phrases
    english = [
        phrase.moved(run.start())
        for run in _LATIN_RUN.finditer(folded)
        if _LATIN_WORD.search(run[0])
        for phrase in grammar_of("en").find(text[run.start() : run.end()], run[0])
        if _LATIN_WORD.search(run[0], phrase.start, phrase.end)
    ]
    kept: list[Phrase] = []
    for phrase in sorted(phrases + english, key=attrgetter("start")):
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
    """The longest time within the span, of the kind that its label names where there is a choice."""

    def suits(expression: Expression) -> bool:
        return isinstance(expression, _KINDS.get(span.label, ()))

    readings = _readings(folded, span.start, span.end, lang)
    best = max(readings, key=lambda each: (each.end - each.start, suits(each.expression)), default=None)
    if best is None:
        return None
    return Phrase(span.start, span.end, best.expression, best.ends if len(best.ends) > 1 else ())
