"""Periods that are counted from an event, which have a length and no place in the calendar."""

from spanwise.times.compose import duration
from spanwise.times.phrases import Grammar, Phrase
from spanwise.times.tree import Duration, Expression, Nth, Point, Relative, Shift, Window


def from_event(
    expression: Expression, text: str, folded: str, phrase: Phrase, grammar: Grammar
) -> Expression:
    """Give the bare length where a period is counted from an event: "within 30 days of receipt"."""
    length = _length(expression)
    return length if length and grammar.events.first(text, folded, phrase.start, phrase.end) else expression


def _length(expression: Expression) -> Duration | None:
    if isinstance(expression, Window):
        return expression.duration
    if not isinstance(expression, Point) or len(expression.steps) > 1:
        return None
    match expression.steps[0]:
        case Shift(length, _, None):
            return length
        case Relative(grain, 1 | -1, True):
            return duration(1, grain)
        case Nth(index, unit, None, 1) if index > 0:
            return duration(index, unit)
    return None
