"""From the options of a search to what the resolver needs."""

from datetime import date, datetime, tzinfo
from functools import lru_cache

from spanwise.datetimes import as_datetime, as_zone
from spanwise.errors import SpanwiseError
from spanwise.options import WEEKDAYS, Options
from spanwise.text.stretches import Stretch, stretches_of
from spanwise.times.resolver import Context

Reference = datetime | date | str | None


@lru_cache(maxsize=256)  # checking costs a tenth of the search of a short text
def checked_options(prefer: str, ranges: bool, week_start: str, day_first: bool) -> Options:
    return Options(prefer=prefer, ranges=ranges, week_start=week_start, day_first=day_first)


def make_context(options: Options, reference: Reference, zone: str | tzinfo | None) -> Context:
    now = _now(as_datetime(reference), as_zone(zone))
    return Context(now, options.prefer, WEEKDAYS.index(options.week_start), options.day_first)


def checked_stretches(text: str, lang: str | None) -> list[Stretch]:
    """Check a caller's text and language, and divide the text by language."""
    if not isinstance(text, str):
        raise SpanwiseError(f"A text must be a string, not {type(text).__name__}. Convert it first.")
    if lang not in (None, "zh", "en"):
        raise SpanwiseError(f"lang cannot be {lang!r}. Choose zh or en, or leave it out.")
    return stretches_of(text, lang)  # type: ignore[arg-type]


def _now(given: datetime | None, zone: tzinfo | None) -> datetime:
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
