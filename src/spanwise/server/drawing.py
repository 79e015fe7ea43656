"""What the front page shows under its form: a text's card, with a row for each view that was asked for."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spanwise import identifiers
from spanwise.display.details import written_at
from spanwise.display.html import Row, card, chips
from spanwise.display.markup import Html, join, tag
from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.keyphrases.extractor import keywords
from spanwise.keyphrases.frequencies import Frequencies
from spanwise.options import ALL, LAYER_NAMES
from spanwise.pipeline import Pipeline
from spanwise.pipeline.running import entity_labels, fixed_language, rule_labels
from spanwise.redaction.people import PERSON
from spanwise.redaction.redactor import THRESHOLD, redact
from spanwise.server.schemas import PageRequest
from spanwise.text.sentences import split_sentences

_FEW_SENTENCES = 3
_NONE = tag("p.dim", "None found.", lang="en")


@dataclass(frozen=True)
class Draw:
    nlp: Pipeline
    answerer: Pipeline | None
    frequencies: Frequencies | None

    def __call__(self, items: Sequence[PageRequest]) -> list[str]:
        return [self._card(each) for each in items]

    def _card(self, asked: PageRequest) -> str:
        doc = Doc(asked.text, reference=asked.reference)
        show = self.nlp.layers if asked.show is None else asked.show
        if layers := [name for name in show if name in LAYER_NAMES]:
            labels = ALL if "labels" in show else None
            doc = self.nlp(doc, only=layers, lang=asked.lang, labels=labels, threshold=asked.threshold)
        return card(doc, self._rows(asked, show, doc))

    def _rows(self, asked: PageRequest, show: Sequence[str], doc: Doc) -> Iterator[Row]:
        if doc.times and doc.reference:
            yield "Written", tag("p", written_at(doc.reference), lang="en")
        if self.answerer and asked.question.strip():
            found = self.answerer.answer(asked.question, asked.text, threshold=asked.threshold)
            yield "Answers", chips(found) or _NONE
        if "keywords" in show:
            found = keywords(asked.text, lang=asked.lang, frequencies=self.frequencies, model=self.nlp)
            yield "Keywords", chips(replace(each, score=None) for each in found) or _NONE
        if "summary" in show:
            yield from _summaries(asked.text, asked.lang or fixed_language(self.nlp))
        if "redacted" in show:
            yield "Redacted", self._redacted(asked)

    def _redacted(self, asked: PageRequest) -> Html:
        labels, caution = None, "Read it first: a name can be missed."
        has_entities = "entities" in self.nlp.layers
        if not (has_entities and PERSON in entity_labels(self.nlp)):
            labels = [*identifiers.LABELS, *(rule_labels(self.nlp) if has_entities else ())]
            caution = "This model finds no people, so their names stay."
        # A higher threshold is for a cleaner picture, and must not let names through.
        threshold = THRESHOLD if asked.threshold is None else min(THRESHOLD, asked.threshold)
        text = redact(asked.text, labels=labels, threshold=threshold, lang=asked.lang, model=self.nlp).text
        # The button holds the exact text, with the control characters that a page cannot show.
        button = tag("button", "Copy", type="button", data_copy=json.dumps(text))
        copying = tag("div.copying", button, tag("span.dim", caution, aria_live="polite"), lang="en")
        return join([tag("p.redacted", text, tabindex=0), copying])


def _summaries(text: str, lang: str | None) -> Iterator[Row]:
    """Shorten each sentence if there is a model for that, and pick the main ones if there are many."""
    from spanwise.summary import summarize

    main = summarize(text, lang=lang, method="extract").text
    try:
        shortened = summarize(text, lang=lang).text
    except SpanwiseError:
        note = tag("p.dim", "Whole sentences: only English ones can be shortened.", lang="en")
        yield "Summary", join([tag("p", main), note])
        return
    yield "Summary", tag("p", shortened) if shortened else _NONE
    if len(split_sentences(text)) > _FEW_SENTENCES:
        yield "Key sentences", tag("p", main)
