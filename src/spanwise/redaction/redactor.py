"""`redact`: choosing what to hide, and writing the text without it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from spanwise import identifiers
from spanwise.component import moved
from spanwise.doc import Span
from spanwise.errors import SpanwiseError
from spanwise.identifiers.folding import lowered
from spanwise.options import ALL, Options
from spanwise.pipeline import Pipeline, load
from spanwise.pipeline.running import entity_labels, rule_labels
from spanwise.redaction import people
from spanwise.redaction.people import PERSON
from spanwise.redaction.placeholders import Placeholders, tag_of
from spanwise.redaction.repeats import Repeats
from spanwise.redaction.result import Redaction
from spanwise.spans import PLACE
from spanwise.text.chunks import checked
from spanwise.text.files import PathLike

STYLES = ("placeholder", "mask")
THRESHOLD = 0.15  # far below a model's own, as a name that is missed costs more than a word that is lost
_SURE = 0.5  # the score from which a span's text is hidden wherever else it stands
_IN_HEADING = 0.9  # the score that an entity needs in a table's header, which is seldom about a person
_PUNCTUATION = re.compile(r"[\s()-]")


class Passage(NamedTuple):
    """A text to redact. The `name` of its column or key is read before it, as a form's label would be."""

    text: str
    name: str = ""
    heading: bool = False


def redact(
    text: str,
    *,
    labels: Iterable[str] | None = None,
    style: str = "placeholder",
    threshold: float | None = None,
    lang: str | None = None,
    model: Pipeline | PathLike | None = None,
) -> Redaction:
    """Hide the people and the identifiers of a text, or else what `labels` names.

    The "placeholder" style writes [PER_1], which `restore` can undo. "mask" writes [PER], and keeps no
    mapping. `threshold` is the least score of an entity, by default 0.15. `model` is a pipeline, or what
    `load` takes; the labels that its patterns and dictionary add are hidden by default too.

    Some names are missed, so the result is not sure to be anonymous.
    """
    nlp = _bundled() if model is None else model if isinstance(model, Pipeline) else load(model)
    return Redactor.of(nlp, labels, style, threshold, lang).each([text])[0]


@cache
def _bundled() -> Pipeline:
    return load()


@dataclass(frozen=True)
class Redactor:
    """A pipeline with checked options. It keeps nothing of a call."""

    nlp: Pipeline
    entities: tuple[str, ...]
    identifiers: tuple[str, ...]
    style: str
    threshold: float
    lang: str | None

    @classmethod
    def of(
        cls,
        nlp: Pipeline,
        labels: Iterable[str] | None,
        style: str,
        threshold: float | None,
        lang: str | None,
    ) -> "Redactor":
        options = Options(labels=labels, threshold=threshold, lang=lang)
        if style not in STYLES:
            raise SpanwiseError(f"There is no style {style!r}. Choose placeholder or mask.")
        offered, own = (entity_labels(nlp), rule_labels(nlp)) if "entities" in nlp.layers else ({}, [])
        wanted = options.labels or (PERSON, *identifiers.LABELS, *own)
        for label in wanted:
            if label not in (ALL, *offered, *identifiers.LABELS):
                choices = ", ".join(dict.fromkeys([*offered, *identifiers.LABELS]))
                raise SpanwiseError(f"There is no label {label!r} to hide. Give labels from {choices}.")
        entities, by_rule = (
            tuple(label for label in each if label in wanted or ALL in wanted)
            for each in (offered, identifiers.LABELS)
        )
        return cls(nlp, entities, by_rule, style, THRESHOLD if threshold is None else threshold, lang)

    def each(self, texts: Sequence[str]) -> list[Redaction]:
        """Redact texts that have nothing to do with each other."""
        found = self._found([Passage(checked(text)) for text in texts])
        results = []
        for text, spans in zip(texts, found, strict=True):
            hidden = _hidden(text, spans, _repeats(spans, with_parts=True))
            [redacted], mapping = self._written([text], [hidden], "")
            results.append(Redaction(redacted, tuple(hidden), mapping))
        return results

    def together(self, passages: Sequence[Passage], beside: str) -> tuple[list[str], dict[str, str]]:
        """Redact the texts of one file under one mapping. `beside` is the rest of that file."""
        found = self._found(passages)
        everywhere = _repeats(chain.from_iterable(found), with_parts=False)
        hidden = [
            _hidden(text, [*spans, *(() if heading else everywhere(text))], _repeats(spans, with_parts=True))
            for (text, _, heading), spans in zip(passages, found, strict=True)
        ]
        return self._written([passage.text for passage in passages], hidden, beside)

    def _found(self, passages: Sequence[Passage]) -> list[list[Span]]:
        docs = self.nlp.pipe(
            (f"{name}: {text}" if name and text else text for text, name, _ in passages),
            only=["entities"] * bool(self.entities) + ["identifiers"] * bool(self.identifiers),
            labels=self.entities or None,
            threshold=self.threshold,
            lang=self.lang,
        )
        found = []
        for (text, _, heading), doc in zip(passages, docs, strict=True):
            spans = [span for span in doc.identifiers or () if span.label in self.identifiers]
            spans += (span for span in doc.entities or () if not heading or _score(span) >= _IN_HEADING)
            if PERSON in self.entities:
                spans += people.titled(doc.text)
            if lead := len(doc.text) - len(text):
                spans = [_cut(text, span) for span in moved(spans, -lead) if span.end > 0]
            found.append(spans)
        return found

    def _written(
        self, texts: Sequence[str], hidden: Sequence[list[Span]], beside: str
    ) -> tuple[list[str], dict[str, str]]:
        kept = [_between(text, spans) for text, spans in zip(texts, hidden, strict=True)]
        tags = {label: tag_of(label) for label in {span.label for spans in hidden for span in spans}}
        placeholders = Placeholders(tags.values(), "\n".join([beside, *chain.from_iterable(kept)]))
        written = []
        for pieces, spans in zip(kept, hidden, strict=True):
            if self.style == "mask":
                marks = [f"[{tags[span.label]}]" for span in spans]
            else:
                persons = people.identities(span.text for span in spans if span.label == PERSON)
                marks = [
                    placeholders.of(tags[span.label], persons.get(span.text) or _plain(span.text), span.text)
                    for span in spans
                ]
            written.append("".join(chain.from_iterable(zip(pieces, [*marks, ""], strict=True))))
        return written, placeholders.mapping


def _repeats(spans: Iterable[Span], *, with_parts: bool) -> Repeats:
    sure = {span.text: span for span in spans if _score(span) >= _SURE}
    names = (span for span in sure.values() if with_parts and span.label == PERSON)
    return Repeats(
        [*(replace(span, text=part) for span in names for part in people.parts(span.text)), *sure.values()]
    )


def _hidden(text: str, spans: list[Span], repeats: Repeats) -> list[Span]:
    """Join what overlaps, and the parts of a name, under the label and score of the longest."""
    groups: list[list[Span]] = []
    last = None  # the span that reaches furthest
    titled = (people.with_title(text, span) for span in [*spans, *repeats(text)])
    for span in sorted(titled, key=PLACE):
        if last is None or (span.start >= last.end and not people.are_one_name(text, last, span)):
            groups.append([])
        groups[-1].append(span)
        last = span if last is None or span.end > last.end else last
    return [_joined(text, group) for group in groups]


def _joined(text: str, group: list[Span]) -> Span:
    start, end = group[0].start, max(span.end for span in group)
    longest = max(group, key=lambda span: (len(span.text), _score(span)))
    return Span(start, end, text[start:end], longest.label, longest.score)


def _score(span: Span) -> float:
    return 1 if span.score is None else span.score


def _cut(text: str, span: Span) -> Span:
    """Leave out what a span has of the name before its passage."""
    return span if span.start >= 0 else replace(span, start=0, text=text[: span.end])


def _between(text: str, spans: list[Span]) -> list[str]:
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _plain(text: str) -> str:
    return _PUNCTUATION.sub("", lowered(text))
