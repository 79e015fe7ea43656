"""What each route asks of the models. The replies' JSON is written here too, off the event loop."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from spanwise.doc import Doc
from spanwise.formats.jsonrows import dumps
from spanwise.pipeline import Pipeline
from spanwise.server.schemas import Text


@dataclass(frozen=True)
class Analyze:
    """Each text comes with its request's reference, so requests that differ only in it share a batch."""

    nlp: Pipeline
    options: tuple[tuple[str, Any], ...]

    def __call__(self, items: Sequence[tuple[str | Text, datetime | None]]) -> list[str]:
        docs = self.nlp.pipe((_doc(*item) for item in items), **dict(self.options))
        lines = []
        for doc, (given, _) in zip(docs, items, strict=True):
            row = doc.to_dict()
            if isinstance(given, str) or given.reference is None:
                row.pop("reference", None)
            lines.append(dumps(row))
        return lines


def _doc(given: str | Text, reference: datetime | None) -> Doc:
    if isinstance(given, str):
        return Doc(given, reference=reference)
    own = reference if given.reference is None else given.reference
    return Doc(given.text, reference=own, meta=given.model_extra)


@dataclass(frozen=True)
class Summarize:
    max_words: int | None
    lang: str | None

    def __call__(self, texts: Sequence[str]) -> list[str]:
        from spanwise.summary import summarize_many

        summaries = summarize_many(texts, max_words=self.max_words, lang=self.lang)
        return [dumps(summary.to_dict()) for summary in summaries]


@dataclass(frozen=True)
class Answer:
    nlp: Pipeline
    question: str
    top: int
    threshold: float | None

    def __call__(self, contexts: Sequence[str]) -> list[str]:
        found = (
            self.nlp.answer(self.question, each, top=self.top, threshold=self.threshold) for each in contexts
        )
        return [dumps([span.to_dict() for span in spans]) for spans in found]
