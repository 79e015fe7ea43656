"""The settings of a search, checked and turned into what the resolver needs."""

from datetime import date, datetime, tzinfo
from zoneinfo import ZoneInfoNotFoundError

from spanwise.doc import as_datetime
from spanwise.errors import SpanwiseError
from spanwise.text.language import language_of
from spanwise.times.resolver import Context
from spanwise.times.resolver.expressions import zone_named

Reference = datetime | date | str | None

_PREFERENCES = ("nearest", "past", "future")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def make_context(
    reference: Reference, zone: str | tzinfo | None, prefer: str, week_start: str, day_first: bool
) -> Context:
    if prefer not in _PREFERENCES:
        raise SpanwiseError(f"prefer cannot be {prefer!r}. Choose nearest, past or future.")
    if str(week_start).lower() not in _WEEKDAYS:
        raise SpanwiseError(f"week_start cannot be {week_start!r}. Name a day, such as monday or sunday.")
    check_flag("day_first", day_first)
    return Context(_now(reference, _zone(zone)), prefer, _WEEKDAYS.index(week_start.lower()), day_first)


def check_flag(name: str, value: object) -> None:
    if value not in (True, False):
        raise SpanwiseError(f"{name} cannot be {value!r}. Give True or False.")


def language_for(text: str, lang: str | None) -> str:
    if not isinstance(text, str):
        raise SpanwiseError(f"A text must be a string, not {type(text).__name__}. Convert it first.")
    if lang not in (None, "zh", "en"):
        raise SpanwiseError(f"lang cannot be {lang!r}. Choose zh or en, or leave it out.")
    return lang or language_of(text)


def _zone(zone: str | tzinfo | None) -> tzinfo | None:
    if zone is None or isinstance(zone, tzinfo):
        return zone
    try:
        return zone_named(str(zone))
    except (ZoneInfoNotFoundError, ValueError, OverflowError, OSError):
        raise SpanwiseError(f"{zone!r} is not a time zone. Write it as Asia/Shanghai or +08:00.") from None


def _now(reference: Reference, zone: tzinfo | None) -> datetime:
    given = as_datetime(reference)
    if given is None:
        return datetime.now(zone)
    if zone is None:
        return given
    try:
        return given.astimezone(zone) if given.tzinfo else given.replace(tzinfo=zone)
    except OverflowError:
        raise SpanwiseError(
            f"{given} has no date in {zone}. Give a reference in the years 2 to 9998."
        ) from None
