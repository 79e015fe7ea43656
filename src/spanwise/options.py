"""The options of an analysis, declared once. Keywords, command flags and request fields derive from them.

To add one, give it a field in `Options`, and its type in `Keywords`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from datetime import date, datetime, tzinfo
from inspect import Parameter, signature
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack

from spanwise.datetimes import as_datetime, as_zone
from spanwise.errors import SpanwiseError
from spanwise.layers import LAYERS
from spanwise.text.language import LANGUAGES, Lang

ALL = "all"  # in place of a list of names
LAYER_NAMES = tuple(layer.name for layer in LAYERS)
PREFERENCES = ("nearest", "past", "future")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

Function = TypeVar("Function", bound=Callable[..., Any])


class Option(NamedTuple):
    """How an option is checked, and how a command or a request offers it."""

    check: Callable[[Any], Any]  # gives the value as `Options` holds it, or raises a SpanwiseError
    kind: type  # in JSON: str, float, bool or list (of strings)
    help: str
    group: str = "Models"
    metavar: str | None = None  # by default, the choices
    choices: tuple[str, ...] = ()  # of a string, or of each item of a list
    bounds: tuple[float, float] | None = None
    takes_all: bool = False  # whether "all" may stand for a list


def check_lang(lang: object) -> object:
    if lang is not None and lang not in LANGUAGES:
        raise SpanwiseError(f'There is no language {lang!r}. Give "zh" or "en", or leave it out.')
    return lang


def check_threshold(threshold: Any) -> Any:
    try:
        if threshold is None or 0 <= threshold <= 1:
            return threshold
    except TypeError:
        pass
    raise SpanwiseError(f"The threshold is {threshold!r}. Give a number from 0 to 1.")


def _check_standard(standard: object) -> object:
    if standard not in (None, "pku"):
        raise SpanwiseError(f'There is no standard {standard!r}. Give "pku", or leave it out.')
    return standard


def _check_layers(given: object) -> tuple[str, ...] | None:
    if given is None:
        return None
    names = (given,) if isinstance(given, str) or not hasattr(given, "__iter__") else tuple(given)
    for name in names:
        if name not in LAYER_NAMES and name != ALL:
            raise SpanwiseError(f"There is no layer {name!r}. Choose from {', '.join(LAYER_NAMES)}.")
    return names


def _check_labels(given: object) -> tuple[str, ...] | None:
    if given is None:
        return None
    labels = (given,) if isinstance(given, str) or not hasattr(given, "__iter__") else tuple(given)
    if not labels or not all(isinstance(label, str) for label in labels):
        raise SpanwiseError(f'labels cannot be {given!r}. Give a list such as ["PER", "PRODUCT"], or "all".')
    return labels


def _check_prefer(prefer: object) -> object:
    if prefer not in PREFERENCES:
        raise SpanwiseError(f"prefer cannot be {prefer!r}. Choose nearest, past or future.")
    return prefer


def _check_week_start(day: object) -> str:
    if not isinstance(day, str) or day.lower() not in WEEKDAYS:
        raise SpanwiseError(f"week_start cannot be {day!r}. Name a day, such as monday or sunday.")
    return day.lower()


def _flag(name: str) -> Callable[[object], bool]:
    def check(value: object) -> bool:
        if value not in (True, False):
            raise SpanwiseError(f"{name} cannot be {value!r}. Give True or False.")
        return bool(value)

    return check


def _option(default: object, *about: Any, **more: Any) -> Any:
    """Make a field of `Options` from its default and the arguments of `Option`."""
    return field(default=default, metadata={"option": Option(*about, **more)})


class Keywords(TypedDict, total=False):
    """The options as callers may give them, for type checkers and editors."""

    only: Iterable[str] | None
    also: Iterable[str] | None
    lang: str | None
    standard: str | None
    labels: Iterable[str] | None
    threshold: float | None
    reference: date | str | None
    prefer: str
    ranges: bool
    zone: str | tzinfo | None
    week_start: str
    day_first: bool


@dataclass(frozen=True, init=False)
class Options:
    """Checked options, each in one form. Those that were not given cost nothing: the class holds defaults."""

    only: tuple[str, ...] | None = _option(
        None, _check_layers, list, "The layers to find.", metavar="LAYERS", choices=LAYER_NAMES
    )
    also: tuple[str, ...] | None = _option(
        None,
        _check_layers,
        list,
        "Layers to find beside the default ones.",
        metavar="LAYERS",
        choices=LAYER_NAMES,
        takes_all=True,
    )
    lang: Lang | None = _option(
        None, check_lang, str, "The language. By default it is told from each sentence.", choices=LANGUAGES
    )
    standard: str | None = _option(
        None, _check_standard, str, "How Chinese is cut. pku: family and given name apart.", choices=("pku",)
    )
    labels: tuple[str, ...] | None = _option(
        None,
        _check_labels,
        list,
        "The entity labels to return, or all. By default the bundled models give PER, ORG and LOC.",
        metavar="LABELS",
        takes_all=True,
    )
    threshold: float | None = _option(
        None, check_threshold, float, "The least score that a span needs.", metavar="0..1", bounds=(0, 1)
    )
    reference: datetime | None = _option(
        None,
        as_datetime,
        str,
        "When the texts were written, as 2025-03-12T10:00. By default, now.",
        group="Times",
        metavar="ISO",
    )
    prefer: str = _option(
        "nearest", _check_prefer, str, 'Which Friday "Friday" is.', group="Times", choices=PREFERENCES
    )
    ranges: bool = _option(
        True, _flag("ranges"), bool, "Give a range as one span, and not as its two ends.", group="Times"
    )
    zone: tzinfo | None = _option(
        None, as_zone, str, "The time zone, as Asia/Shanghai or +08:00.", group="Times", metavar="ZONE"
    )
    week_start: str = _option(
        "monday",
        _check_week_start,
        str,
        "The day on which weeks start.",
        group="Times",
        metavar="DAY",
        choices=WEEKDAYS,
    )
    day_first: bool = _option(False, _flag("day_first"), bool, "Read 3/4 as 3 April.", group="Times")

    def __init__(self, **given: Unpack[Keywords]) -> None:
        for name, value in given.items():
            if name not in OPTIONS:
                raise TypeError(f"There is no option {name!r}. The options are {', '.join(OPTIONS)}")
            self.__dict__[name] = OPTIONS[name].check(value)


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Options)}
DEFAULTS = Options()


def lists_options(function: Function) -> Function:
    """Show each option in place of `**options`, in `help` and in a notebook's hints."""
    own = signature(function)
    options = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=getattr(DEFAULTS, name), annotation=annotation)
        for name, annotation in Keywords.__annotations__.items()
    ]
    parameters = [*list(own.parameters.values())[:-1], *options]
    function.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    return function
