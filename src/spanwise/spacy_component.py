"""`nlp.add_pipe("spanwise")`. spaCy finds this module by its entry point."""

import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from inspect import signature
from itertools import islice
from typing import Any

from spacy import tokens, util
from spacy.language import Language

from spanwise.datetimes import zone_named
from spanwise.doc import MARKED_LAYERS, UNNAMED, Doc, Span
from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.pipeline import Pipeline, load
from spanwise.tags.tagsets import UPOS

_LOADING = tuple(signature(load).parameters)[1:]

# Plain data, so that spaCy can store it: a span's own JSON, and the time at which a text was written.
tokens.Span.set_extension("spanwise", getter=lambda span: _exact(span), force=True)
tokens.Doc.set_extension(
    "spanwise_reference",
    getter=lambda doc: _reference(doc),
    setter=lambda doc, value: _set_reference(doc, value),
    force=True,
)
_REFERENCE = ("._.", "spanwise_reference", None, None)  # in `user_data`, as spaCy names an extension's value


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
    by_label = _data(doc).setdefault(_key(covering), {})
    by_label.setdefault(covering.label_, _moved(span.to_dict(), -covering.start_char))
    return covering


def _exact(span: tokens.Span) -> dict[str, Any] | None:
    data = _data(span.doc)
    if row := data.get(_key(span), {}).get(span.label_):
        return _moved(row, span.start_char)
    # Docs stored by release 0.1.0 have it under this key.
    stored: dict[str, Any] | None = data.get(f"spanwise {span.start_char} {span.end_char} {span.label_}")
    return stored


def _data(doc: tokens.Doc) -> dict[Any, Any]:
    return doc.user_data  # whose annotation allows only strings as keys, though spaCy's own are tuples


def _key(span: tokens.Span) -> tuple[str, str, int, int]:
    """Make a key of the form that spaCy moves with its span, as it joins docs or makes one of a sentence.

    It cannot move the offsets in the value, so those count from the span's first token.
    """
    return "._.", "spanwise", span.start_char, span.end_char


def _moved(row: dict[str, Any], by: int) -> dict[str, Any]:
    return row | {"start": row["start"] + by, "end": row["end"] + by}


def _set_reference(doc: tokens.Doc, value: object) -> None:
    """Keep a date or a datetime as plain data, which alone spaCy can store or send to another process."""
    if isinstance(value, datetime):
        # A zone's name says when its offset changes. zoneinfo has it as `key`, and pytz as `zone`.
        zone = getattr(value.tzinfo, "key", None) or getattr(value.tzinfo, "zone", None)
        value = {"datetime": value.isoformat(), "zone": zone}
    elif isinstance(value, date):
        value = {"date": value.isoformat()}
    _data(doc)[_REFERENCE] = value


def _reference(doc: tokens.Doc) -> object:
    match _data(doc).get(_REFERENCE):
        case {"datetime": written, "zone": zone}:
            moment = datetime.fromisoformat(written)
            return moment.astimezone(zone_named(zone)) if zone else moment
        case {"date": written}:
            return date.fromisoformat(written)
        case other:
            return other
