"""What each route asks of the models. The replies' JSON is written here too, off the event loop."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic_core import to_json

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.formats.jsonrows import dumps
from spanwise.keyphrases.extractor import keywords_many
from spanwise.keyphrases.frequencies import Frequencies
from spanwise.pipeline import Pipeline
from spanwise.redaction.placeholders import check_mapping, restored_pieces
from spanwise.redaction.redactor import Redactor
from spanwise.server.schemas import RestoreRequest, Text
from spanwise.text.chunks import MAX_LENGTH


@dataclass(frozen=True)
class Analyze:
    """Each text comes with its request's reference, so requests that differ only in it share a batch."""

    nlp: Pipeline
    options: tuple[tuple[str, Any], ...]
    leading: str  # the first text's language: one model's requests gather while the other works

    def __call__(self, items: Sequence[tuple[str | Text, datetime | None]]) -> list[bytes]:
        docs = self.nlp.pipe((_doc(*item) for item in items), **dict(self.options))
        lines = []
        for doc, (given, _) in zip(docs, items, strict=True):
            row = doc.to_dict()
            if isinstance(given, str) or given.reference is None:
                row.pop("reference", None)
            lines.append(as_json(row))
        return lines


def as_json(value: object) -> bytes:
    try:
        return to_json(value)
    except ValueError:  # It is much the quicker, but refuses a lone surrogate, which JSON can escape.
        return dumps(value).encode(errors="backslashreplace")


def _doc(given: str | Text, reference: datetime | None) -> Doc:
    if isinstance(given, str):
        return Doc(given, reference=reference)
    own = reference if given.reference is None else given.reference
    return Doc(given.text, reference=own, meta=given.model_extra)


@dataclass(frozen=True)
class Keywords:
    nlp: Pipeline
    top: int
    lang: str | None
    frequencies: Frequencies | None

    def __call__(self, texts: Sequence[str]) -> list[bytes]:
        found = keywords_many(
            texts, top=self.top, lang=self.lang, frequencies=self.frequencies, model=self.nlp
        )
        return [as_json([span.to_dict() for span in spans]) for spans in found]


@dataclass(frozen=True)
class Summarize:
    max_words: int | None
    lang: str | None
    method: str
    faithful: bool

    def __call__(self, texts: Sequence[str]) -> list[bytes]:
        from spanwise.summary import summarize_many

        try:
            summaries = summarize_many(
                texts, max_words=self.max_words, lang=self.lang, method=self.method, faithful=self.faithful
            )
        except SpanwiseError as error:  # its own remedy is a model, which a request cannot name
            cause = str(error).partition(". ")[0].rstrip(".")
            raise SpanwiseError(f'{cause}. For whole sentences, give the method "extract".') from None
        return [as_json(summary.to_dict()) for summary in summaries]


@dataclass(frozen=True)
class Answer:
    nlp: Pipeline
    question: str
    top: int
    threshold: float | None

    def __call__(self, contexts: Sequence[str]) -> list[bytes]:
        found = (
            self.nlp.answer(self.question, each, top=self.top, threshold=self.threshold) for each in contexts
        )
        return [as_json([span.to_dict() for span in spans]) for spans in found]


@dataclass(frozen=True)
class Redact:
    nlp: Pipeline
    labels: tuple[str, ...] | None
    style: str
    threshold: float | None
    lang: str | None

    def __call__(self, texts: Sequence[str]) -> list[bytes]:
        redactor = Redactor.of(self.nlp, self.labels, self.style, self.threshold, self.lang)
        return [as_json(result.to_dict()) for result in redactor.each(texts)]


def restore(requests: Sequence[RestoreRequest]) -> list[bytes]:
    """Write each request's whole reply. A long original, asked for many times, is refused unbuilt."""
    replies = []
    for asked in requests:
        check_mapping(asked.mapping)
        texts = [restored_pieces(text, asked.mapping) for text in asked.texts]
        if sum(len(piece) for pieces in texts for piece in pieces) > MAX_LENGTH:
            raise SpanwiseError(f"The restored texts would have over {MAX_LENGTH:,} characters. Send fewer.")
        replies.append(as_json({"texts": [*map("".join, texts)]}))
    return replies
