"""Moments and time zones, from the ways in which users write them."""

from datetime import datetime, timedelta, timezone, tzinfo

from spanwise.errors import SpanwiseError


def as_datetime(value: object) -> datetime | None:
    """Make a datetime from itself, from a date, or from ISO 8601."""
    if value is None or isinstance(value, datetime):
        return value
    try:
        return datetime.fromisoformat(str(value))
    except ValueError:
        raise SpanwiseError(f"{value!r} is not a time. Write it as 2025-03-12T10:00.") from None


def zone_named(name: str) -> tzinfo:
    """Find a zone by its IANA name, or make one from an offset such as +05:30."""
    from zoneinfo import ZoneInfo

    if name[:1] in ("+", "-"):
        hours, _, minutes = name[1:].partition(":")
        offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
        return timezone(offset if name[0] == "+" else -offset)
    return ZoneInfo(name)


def as_zone(zone: object) -> tzinfo | None:
    """Make a zone from itself or from its name."""
    if zone is None or isinstance(zone, tzinfo):
        return zone
    try:
        return zone_named(str(zone))
    except (KeyError, ValueError, OverflowError, OSError):
        raise SpanwiseError(f"{zone!r} is not a time zone. Write it as Asia/Shanghai or +08:00.") from None
