"""The one data type: a text, and layers of spans over it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from operator import attrgetter, index
from pkgutil import resolve_name
from typing import Any, Self, TypeVar

from spanwise.errors import SpanwiseError

LAYERS = ("sentences", "words", "entities", "times")
ANSWER = "ANSWER"  # the label of an answer to the question in a Doc's meta
UNNAMED = "ENTITY"  # the label of a gold span that has none
_PLACE = attrgetter("start", "end")
_OWN_KEYS = frozenset({"text", "reference", *LAYERS})


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a text. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    text: str
    label: str | None = None
    score: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """The span as JSON holds it. A label or score that is `None` is left out."""
        row: dict[str, Any] = {"start": self.start, "end": self.end, "text": self.text}
        if self.label is not None:
            row["label"] = self.label
        if self.score is not None:
            row["score"] = self.score
        return row


@dataclass(frozen=True, slots=True, kw_only=True)
class Time(Span):
    """A time expression: its TIMEX3 `value` and `mod`, and the half-open interval from `begin` to `until`."""

    value: str | None = None
    mod: str | None = None
    grain: str | None = None
    rrule: str | None = None
    begin: datetime | None = None
    until: datetime | None = None

    def to_dict(self) -> dict[str, Any]:
        """The time as JSON holds it, with ISO 8601 bounds and null for what it lacks."""
        return Span.to_dict(self) | {
            "value": self.value,
            "mod": self.mod,
            "grain": self.grain,
            "rrule": self.rrule,
            "begin": self.begin and self.begin.isoformat(),
            "until": self.until and self.until.isoformat(),
        }


SpanLike = Span | Sequence[Any] | Mapping[str, Any]
S = TypeVar("S", bound=Span)


@dataclass(frozen=True, slots=True, init=False)
class Doc:
    """An untouched text and its layers. A layer is `None` where it was not annotated or not asked for.

    A span may be given as a `Span`, as `(start, end)` or `(start, end, label)`, or as its JSON object.
    """

    text: str
    sentences: tuple[Span, ...] | None
    words: tuple[Span, ...] | None
    entities: tuple[Span, ...] | None
    times: tuple[Time, ...] | None
    reference: datetime | None
    meta: dict[str, Any]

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
    ) -> None:
        if not isinstance(text, str):
            raise SpanwiseError(f"A text must be a string, not {type(text).__name__}. Convert it first.")
        put = object.__setattr__
        put(self, "text", text)
        put(self, "sentences", _layer(text, "sentences", sentences, Span))
        put(self, "words", _layer(text, "words", words, Span))
        put(self, "entities", _layer(text, "entities", entities, Span))
        put(self, "times", _layer(text, "times", times, Time))
        put(self, "reference", as_datetime(reference))
        put(self, "meta", dict(meta or {}))

    def to_dict(self) -> dict[str, Any]:
        """The object that stands on one line of our JSON Lines."""
        row: dict[str, Any] = {"text": self.text}
        # A user's fields stand beside ours, unless one of them has a name of ours.
        row |= self.meta if _OWN_KEYS.isdisjoint(self.meta) else {"meta": self.meta}
        if self.reference is not None:
            row["reference"] = self.reference.isoformat()
        for name in LAYERS:
            if (layer := getattr(self, name)) is not None:
                row[name] = [span.to_dict() for span in layer]
        return row

    def _repr_html_(self) -> str:
        """Draw the document for Jupyter. The view is found by name, as it is built on this module."""
        html: str = resolve_name("spanwise.display.html:notebook_view")(self)
        return html

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`. Keys that are not ours become `meta`."""
        if "text" not in row:
            raise SpanwiseError('The object has no "text". Put the text under that key.')
        meta = {key: value for key, value in row.items() if key not in _OWN_KEYS}
        inner = meta.get("meta")
        if len(meta) == 1 and isinstance(inner, dict) and not _OWN_KEYS.isdisjoint(inner):
            meta = inner
        return cls(**{key: row[key] for key in _OWN_KEYS if key in row}, meta=meta)


def as_datetime(value: object) -> datetime | None:
    """A datetime from itself, from a date, or from ISO 8601."""
    if value is None or isinstance(value, datetime):
        return value
    try:
        return datetime.fromisoformat(str(value))
    except ValueError:
        raise SpanwiseError(f"{value!r} is not a time. Write it as 2025-03-12T10:00.") from None


def _layer(text: str, name: str, items: Iterable[SpanLike] | None, kind: type[S]) -> tuple[S, ...] | None:
    if items is None:
        return None
    if type(items) is not list and (isinstance(items, str | Mapping) or not isinstance(items, Iterable)):
        raise SpanwiseError(f"{name} must be a list of spans, not {type(items).__name__}.")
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
    return tuple(sorted(spans, key=_PLACE))


def _span(text: str, name: str, item: SpanLike, kind: type[S]) -> S:
    try:
        if isinstance(item, Span):
            given = Span.to_dict(item)
        elif isinstance(item, Mapping):
            given = {field.name: item[field.name] for field in fields(kind) if field.name in item}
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
    if isinstance(span, Time):
        return replace(span, begin=as_datetime(span.begin), until=as_datetime(span.until))
    return span
