"""`nlp.add_pipe("spanwise")`. spaCy finds this module by its entry point."""

import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from inspect import signature
from itertools import islice
from typing import Any

from spacy import tokens, util
from spacy.language import Language

from spanwise.doc import MARKED_LAYERS, UNNAMED, Doc, Span
from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.pipeline import Pipeline, load
from spanwise.tags.tagsets import UPOS

_LOADING = tuple(signature(load).parameters)[1:]

# Plain data, so that spaCy can store it: a span's own JSON, and the time at which a text was written.
tokens.Span.set_extension("spanwise", getter=lambda span: _exact(span), force=True)
tokens.Doc.set_extension("spanwise_reference", default=None, force=True)


@dataclass(frozen=True)
class Component:
    nlp: Pipeline
    options: dict[str, Any]

    def __call__(self, doc: tokens.Doc) -> tokens.Doc:
        [done] = self.pipe([doc])
        return done

    def pipe(self, docs: Iterable[tokens.Doc], *, batch_size: int = 256) -> Iterator[tokens.Doc]:
        stream = iter(docs)
        while batch := list(islice(stream, batch_size)):
            given = [Doc(doc.text, reference=doc._.spanwise_reference) for doc in batch]
            for doc, found in zip(batch, self.nlp.pipe(given, **self.options), strict=True):
                _annotate(doc, found)
                yield doc


@Language.factory(
    "spanwise", default_config={"model": None, "options": {}}, assigns=["doc.ents", "doc.spans"]
)
def make_component(nlp: Language, name: str, model: str | None, options: dict[str, Any]) -> Component:
    """Make the component. `options` are those of `spanwise.load` and of `Pipeline.pipe`."""
    pipeline = load(model, **{key: value for key, value in options.items() if key in _LOADING})
    rest: dict[str, Any] = {"only": [layer for layer in pipeline.layers if layer in (*MARKED_LAYERS, "pos")]}
    rest |= {key: value for key, value in options.items() if key not in _LOADING}
    if not rest["only"] and not rest.get("also"):
        raise SpanwiseError("This component gives entities, times and tags. Give a model for one of them.")
    try:
        pipeline("", **rest)
    except TypeError as error:
        raise SpanwiseError(f"{error}. Give options of spanwise.load or of its pipe.") from None
    return Component(pipeline, rest)


def _annotate(doc: tokens.Doc, found: Doc) -> None:
    for layer in MARKED_LAYERS:
        if (spans := getattr(found, layer)) is not None:
            doc.spans[layer] = [each for span in spans if (each := _aligned(doc, span)) is not None]
    if found.words:
        _tag(doc, found.words)
    if found.entities is not None:
        # `ents` cannot overlap, so it takes the outermost, where an earlier component has left room.
        taken = {token.i for span in doc.ents for token in span}
        free = [span for span in doc.spans["entities"] if taken.isdisjoint(range(span.start, span.end))]
        doc.set_ents(util.filter_spans(free), default="unmodified")


def _tag(doc: tokens.Doc, words: Sequence[Span]) -> None:
    """Give each token the parts of speech of the word that shares the most characters with it."""
    starts, ends = [word.start for word in words], [word.end for word in words]
    for token in doc:
        start, end = token.idx, token.idx + len(token)
        if near := words[bisect_right(ends, start) : bisect_left(starts, end)]:
            word = max(near, key=lambda word: min(word.end, end) - max(word.start, start))
            if word.pos in UPOS:
                token.pos_ = str(word.pos)
            if word.tag:
                token.tag_ = word.tag


def _aligned(doc: tokens.Doc, span: Span) -> tokens.Span | None:
    """Find the whole tokens that cover the span."""
    covering = doc.char_span(
        span.start, span.end, span.label or UNNAMED, kb_id=span.id or 0, alignment_mode="expand"
    )
    if covering is None or not len(covering):
        warnings.warn(
            f"No spaCy token covers {span.text!r}, so it is left out.", SpanwiseWarning, stacklevel=2
        )
        return None
    doc.user_data.setdefault(_key(covering), span.to_dict())
    return covering


def _exact(span: tokens.Span) -> dict[str, Any] | None:
    exact: dict[str, Any] | None = span.doc.user_data.get(_key(span))
    return exact


def _key(span: tokens.Span) -> str:
    return f"spanwise {span.start_char} {span.end_char} {span.label_}"
