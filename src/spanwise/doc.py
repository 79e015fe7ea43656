"""The one data type: a text, and layers of spans over it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, make_dataclass
from datetime import datetime
from itertools import zip_longest
from operator import index
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Self

from spanwise.datetimes import as_datetime
from spanwise.errors import SpanwiseError
from spanwise.layers import LAYERS
from spanwise.spans import ANSWER, PLACE, UNNAMED, Amount, Entity, Span, Time, entry_id, own_fields

# Pickles name the types of span by this module too.
__all__ = [
    "ANSWER",
    "DEFAULT_LAYERS",
    "MARKED_LAYERS",
    "OPTIONAL_LAYERS",
    "SPAN_LAYERS",
    "UNNAMED",
    "Amount",
    "Doc",
    "Span",
    "Time",
    "filled",
    "holds_layer",
]

SpanLike = Span | Sequence[Any] | Mapping[str, Any]

# The layers that are attributes of a Doc, each with its type of span.
SPAN_LAYERS = {layer.name: layer.span for layer in LAYERS if not layer.annotates}
DEFAULT_LAYERS = tuple(layer.name for layer in LAYERS if layer.default)
OPTIONAL_LAYERS = tuple(name for name in SPAN_LAYERS if name not in DEFAULT_LAYERS)
MARKED_LAYERS = tuple(layer.name for layer in LAYERS if layer.marked and not layer.annotates)

_KEYS = {layer.span: [field.name for field in fields(layer.span)] for layer in LAYERS}
_ANNOTATED = {name: [layer.span for layer in LAYERS if layer.annotates == name] for name in SPAN_LAYERS}
_RESERVED_KEYS = frozenset({"text", "reference", *DEFAULT_LAYERS})
# Pickles hold the values in this order, so a new field goes at the end.
_FIELDS = ("text", *DEFAULT_LAYERS, "reference", "meta", *OPTIONAL_LAYERS)

if TYPE_CHECKING:

    @dataclass(frozen=True)
    class _Fields:
        """What the table gives, written out for type checkers."""

        text: str
        sentences: tuple[Span, ...] | None
        words: tuple[Span, ...] | None
        entities: tuple[Span, ...] | None
        times: tuple[Time, ...] | None
        reference: datetime | None
        meta: dict[str, Any]
        amounts: tuple[Amount, ...] | None
        identifiers: tuple[Span, ...] | None
else:
    _Fields = make_dataclass("_Fields", _FIELDS, frozen=True, slots=True)

_put = object.__setattr__


class Doc(_Fields):
    """An untouched text and its layers. A layer is `None` where it was not annotated or not asked for.

    A span may be given as a `Span`, as `(start, end)` or `(start, end, label)`, or as its JSON object.
    """

    __slots__ = ()

    def __init__(
        self,
        text: str,
        *,
        sentences: Iterable[SpanLike] | None = None,
        words: Iterable[SpanLike] | None = None,
        entities: Iterable[SpanLike] | None = None,
        times: Iterable[SpanLike] | None = None,
        reference: datetime | str | None = None,
        meta: Mapping[str, Any] | None = None,
        **layers: Iterable[SpanLike] | None,
    ) -> None:
        if not isinstance(text, str):
            raise SpanwiseError(f"A text must be a string, not {type(text).__name__}. Convert it first.")
        _put(self, "text", text)
        _put(self, "sentences", _layer(text, "sentences", sentences))
        _put(self, "words", _layer(text, "words", words))
        _put(self, "entities", _layer(text, "entities", entities))
        _put(self, "times", _layer(text, "times", times))
        for name in OPTIONAL_LAYERS:
            _put(self, name, _layer(text, name, layers.pop(name, None)))
        if layers:
            raise TypeError(f"Doc() got an unexpected keyword argument {next(iter(layers))!r}")
        _put(self, "reference", as_datetime(reference))
        _put(self, "meta", dict(meta or {}))

    def __setstate__(self, state: list[Any]) -> None:
        """Unpickle. A layer that is newer than the pickle is `None`."""
        for name, value in zip_longest(_FIELDS, state):
            _put(self, name, value)

    def to_dict(self) -> dict[str, Any]:
        """Give the object that stands on one line of our JSON Lines."""
        layers = {
            name: [span.to_dict() for span in spans]
            for name in SPAN_LAYERS
            if (spans := getattr(self, name)) is not None
        }
        row: dict[str, Any] = {"text": self.text}
        if self.meta:  # A user's fields stand beside ours, unless one of them has a name of ours.
            row |= {"meta": self.meta} if _clashes(self.meta, layers) else self.meta
        if self.reference is not None:
            row["reference"] = self.reference.isoformat()
        return row | layers

    def _repr_html_(self) -> str:
        """Draw the document for Jupyter. The view is found by name, as it is built on this module."""
        html: str = resolve_name("spanwise.display.html:notebook_view")(self)
        return html

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> Self:
        """Undo `to_dict`. Keys that are not ours become `meta`."""
        if "text" not in row:
            raise SpanwiseError('The object has no "text". Put the text under that key.')
        own = {key: row[key] for key in _RESERVED_KEYS if key in row}
        for name in OPTIONAL_LAYERS:
            if name in row and holds_layer(row["text"], name, row[name]):
                own[name] = row[name]
        meta = {key: value for key, value in row.items() if key not in own}
        inner = meta.get("meta")
        if len(meta) == 1 and isinstance(inner, dict) and _clashes(inner, own):
            meta = inner
        return cls(**own, meta=meta)


def filled(source: str | Doc, layers: Mapping[str, tuple[Span, ...]]) -> Doc:
    """Make a Doc of a text, or a copy of a Doc, with these layers. They are neither checked nor sorted."""
    doc = object.__new__(Doc)
    if isinstance(source, str):
        for name in _FIELDS:
            _put(doc, name, layers.get(name))
        _put(doc, "text", source)
        _put(doc, "meta", {})
    else:
        for name in _FIELDS:
            _put(doc, name, layers[name] if name in layers else getattr(source, name))
        _put(doc, "meta", dict(source.meta))
    return doc


def holds_layer(text: str, name: str, value: object) -> bool:
    """Tell whether a field with a layer's name holds that layer's spans, and not data of the user's own."""
    if not isinstance(value, list):
        return False
    if name in OPTIONAL_LAYERS:
        # A user's "amounts" may be pairs of numbers, or objects with keys that a span would lose.
        keys = set(_KEYS[SPAN_LAYERS[name]])
        if not all(isinstance(item, Mapping) and item.keys() <= keys for item in value):
            return False
    try:
        _layer(text, name, value)
    except (SpanwiseError, TypeError):
        return False
    return True


def _clashes(meta: Mapping[str, Any], present: Mapping[str, Any]) -> bool:
    return not (_RESERVED_KEYS.isdisjoint(meta) and present.keys().isdisjoint(meta))


def _layer(text: str, name: str, items: Iterable[SpanLike] | None) -> tuple[Span, ...] | None:
    if items is None:
        return None
    if type(items) is not list and (isinstance(items, str | Mapping) or not isinstance(items, Iterable)):
        raise SpanwiseError(f"{name} must be a list of spans, not {type(items).__name__}.")
    kind = SPAN_LAYERS[name]
    spans = [item if isinstance(item, kind) else _span(text, name, item, kind) for item in items]
    for span in spans:
        if not 0 <= span.start < span.end <= len(text):
            raise SpanwiseError(
                f"{name}: {span.start} to {span.end} is not a span of a text of {len(text)} characters. "
                "Offsets count code points from 0, and the end is exclusive."
            )
        if text[span.start : span.end] != span.text:
            raise SpanwiseError(
                f"{name}: {span.start} to {span.end} is {text[span.start : span.end]!r}, not {span.text!r}. "
                "Offsets count code points from 0, and the end is exclusive."
            )
    return tuple(sorted(spans, key=PLACE))


def _span(text: str, name: str, item: SpanLike, kind: type[Span]) -> Span:
    try:
        if isinstance(item, Span):
            given = Span.to_dict(item)
        elif isinstance(item, Mapping):
            for richer in _ANNOTATED[name]:
                if not item.keys().isdisjoint(own_fields(richer)):
                    kind = richer
            given = {key: item[key] for key in _KEYS[kind] if key in item}
            if name == "entities" and (id := entry_id(item)):
                kind, given["id"] = Entity, id
        else:
            given = dict(zip(("start", "end", "label")[: max(2, len(item))], item, strict=True))
        start, end = index(given.pop("start")), index(given.pop("end"))
        span = kind(start, end, given.pop("text", text[start:end]), **given)
        if not isinstance(span.label, str | None) or not isinstance(span.score, int | float | None):
            raise TypeError
    except (KeyError, TypeError, ValueError):
        raise SpanwiseError(
            f"{name}: {item!r} is not a span. Give whole numbers for start and end, and a string label."
        ) from None
    return span._typed()
