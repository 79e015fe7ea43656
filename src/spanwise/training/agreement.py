"""Whether int8 is good enough for a model.

Rounding turns a few doubtful spans, some for the better and some for the worse. On a small dev set their sum
is luck, so the test is how many turn. That needs no labels, and training text can make up the number.
"""

import math
import random
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain

from spanwise.answers import QuestionError, question_of
from spanwise.doc import Doc, Span
from spanwise.pipeline import Pipeline
from spanwise.training.examples import Example

TOLERANCE = 0.003  # of dev F1
LEAST_AGREEMENT = 0.95
ENOUGH_SPANS = 1000  # measure agreement to about half a point
SPARE_CHARACTERS, LONGEST = 100_000, 2000  # of training text: in all, and from one text


def spare_texts(training: Sequence[Doc] | Sequence[Example], *, questions: bool) -> list[Doc]:
    """Draw training texts at random, to be read after dev's."""
    spare, size = [], 0
    for number in random.Random(0).sample(range(len(training)), min(len(training), 5 * ENOUGH_SPANS)):
        each = training[number]
        spare.append(each if questions and isinstance(each, Doc) else Doc(each.text[:LONGEST]))
        size += len(spare[-1].text)
        if size >= SPARE_CHARACTERS:
            break
    return spare


def luck(dev_spans: int) -> float:
    """Give the dev F1 that a model which agrees enough may lose by chance: two standard errors."""
    return max(TOLERANCE, 2 * math.sqrt((1 - LEAST_AGREEMENT) / max(dev_spans, 1)))


def agreement(
    one: Pipeline, other: Pipeline, docs: Iterable[Doc], deadline: float | None
) -> tuple[float, int]:
    """Give one model's F1 against the other's spans, and the number of spans that it rests on.

    Texts are read until the spans are enough. A tenth as many will do if the deadline has passed, or if the
    models agree too well for it to be chance.
    """
    shared = total = 0
    for doc in docs:
        ours, theirs = ({(s.start, s.end, s.label) for s in _found(nlp, doc)} for nlp in (one, other))
        shared, total = shared + len(ours & theirs), total + len(ours) + len(theirs)
        is_late = deadline is not None and time.monotonic() > deadline
        is_clear = 2 * shared / max(total, 1) >= LEAST_AGREEMENT + luck(total // 2)
        if total / 2 >= (ENOUGH_SPANS / 10 if is_late or is_clear else ENOUGH_SPANS):
            break
    return (2 * shared / total if total else 1.0), total // 2


def _found(nlp: Pipeline, doc: Doc) -> Iterable[Span]:
    if nlp.layers:
        found = nlp(doc.text)
        return chain(found.words or (), found.entities or (), found.times or ())
    with suppress(QuestionError):
        return nlp.answer(question_of(doc), doc.text, top=1)
    return ()
