"""The types of span that layers hold."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from decimal import Decimal, InvalidOperation
from operator import attrgetter
from typing import Any, Self

from spanwise.datetimes import as_datetime
from spanwise.errors import SpanwiseError

ANSWER = "ANSWER"  # the label of an answer to the question in a Doc's meta
UNNAMED = "ENTITY"  # the label of a gold span that has none
PLACE = attrgetter("start", "end")  # the order of a layer


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a text. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    text: str
    label: str | None = None
    score: float | None = None

    @property
    def id(self) -> str | None:
        """Give the id of the dictionary entry that found this span, if it has one."""
        return None

    @property
    def pos(self) -> str | None:
        """Give a word's universal part of speech (UPOS), if the layer `pos` was asked for."""
        return None

    @property
    def tag(self) -> str | None:
        """Give a word's part of speech in its language's own tag set, if the model has one."""
        return None

    def to_dict(self) -> dict[str, Any]:
        """Give the span as JSON holds it. A label or score that is `None` is left out."""
        row: dict[str, Any] = {"start": self.start, "end": self.end, "text": self.text}
        if self.label is not None:
            row["label"] = self.label
        if self.score is not None:
            row["score"] = self.score
        return row

    def _typed(self) -> Self:
        """Turn the fields that a file holds as strings or floats into their own types."""
        return self


@dataclass(frozen=True, slots=True, kw_only=True)
class Entity(Span):
    """An entity from a dictionary entry with an `id`. Every other entity is a plain `Span`."""

    id: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Give the entity as JSON holds it."""
        return Span.to_dict(self) | {"id": self.id}


@dataclass(frozen=True, slots=True, kw_only=True)
class Word(Span):
    """A word with its parts of speech. Every other word is a plain `Span`."""

    pos: str | None = None
    tag: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Give the word as JSON holds it. A tag that is `None` is left out."""
        row = Span.to_dict(self)
        if self.pos is not None:
            row["pos"] = self.pos
        if self.tag is not None:
            row["tag"] = self.tag
        return row

    def _typed(self) -> Self:
        """Leave out a `pos` or `tag` that is not a string: in a user's file it means something else."""
        pos, tag = (each if isinstance(each, str) else None for each in (self.pos, self.tag))
        return replace(self, pos=pos, tag=tag)


@dataclass(frozen=True, slots=True, kw_only=True)
class Time(Span):
    """A time expression: its TIMEX3 `value` and `mod`, and the half-open interval from `begin` to `until`."""

    value: str | None = None
    mod: str | None = None
    grain: str | None = None
    rrule: str | None = None
    begin: datetime | None = None
    until: datetime | None = None

    def describe(self, lang: str = "en") -> str:
        """Say the value in words, in "en" or "zh": "every Friday afternoon", "1 March to 31 May 2025"."""
        from spanwise.describing import describe

        return describe(self, lang)

    def to_dict(self) -> dict[str, Any]:
        """Give the time as JSON holds it, with ISO 8601 bounds and null for what it lacks."""
        return Span.to_dict(self) | {
            "value": self.value,
            "mod": self.mod,
            "grain": self.grain,
            "rrule": self.rrule,
            "begin": self.begin and self.begin.isoformat(),
            "until": self.until and self.until.isoformat(),
        }

    def _typed(self) -> Self:
        return replace(self, begin=as_datetime(self.begin), until=as_datetime(self.until))


@dataclass(frozen=True, slots=True, kw_only=True)
class Amount(Span):
    """A number, ordinal, percentage, sum of money or quantity. A range runs from `value` to `high`."""

    value: Decimal | None = None
    unit: str | None = None
    high: Decimal | None = None
    mod: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Give the amount as JSON holds it, with null for what it lacks."""
        return Span.to_dict(self) | {
            "value": _json_number(self.value),
            "unit": self.unit,
            "high": _json_number(self.high),
            "mod": self.mod,
        }

    def _typed(self) -> Self:
        return replace(self, value=_decimal(self.value), high=_decimal(self.high))


def _json_number(value: Decimal | None) -> int | float | str | None:
    """Give the int or float whose JSON has exactly this value. If 64 bits cannot hold it, give its digits."""
    if value is None:
        return None
    if -(2**63) <= value < 2**63 and value == int(value):
        return int(value)
    return float(value) if Decimal(repr(float(value))) == value else str(value)


def _decimal(given: object) -> Decimal | None:
    if given is None:
        return None
    try:
        if (value := Decimal(str(given))).is_finite() and abs(value.adjusted()) < 300:
            return value
    except InvalidOperation:
        pass
    raise SpanwiseError(f"amounts: {given!r} is not a number. Give a value such as 12.5.")


def entry_id(row: Mapping[str, Any]) -> str | None:
    """Give the id in an entity's JSON. With no score beside it, it is a labelling tool's, and unread."""
    given = row.get("id")
    return given if isinstance(given, str) and row.get("score") is not None else None


def own_fields(kind: type[Span]) -> tuple[str, ...]:
    """Name the fields that a type of span has beyond those of `Span`."""
    return () if kind is Span else tuple(field.name for field in fields(kind)[len(fields(Span)) :])
