"""The zone, the first occurrence and the end of a recurrence, where the text names them."""

import re
from datetime import UTC, datetime, timedelta, tzinfo

from spanwise.datetimes import zone_named
from spanwise.times.resolver.context import Context
from spanwise.times.resolver.recurrences import MINUTES_A_DAY, clock_minutes, is_overnight, steps_of_ends
from spanwise.times.tree import Every, Point, Range, first_point, is_hours

# Every 12 months on the 31st never comes if it starts in April, and dateutil would search to the year 9999.
_MAY_NEVER_COME = re.compile("INTERVAL=(?:[48]|[0-9]{2,});.*BYMONTHDAY=(?:29|3[01])")


def with_limits(
    rule: str, every: Every, begin: datetime | None, until: datetime | None, context: Context
) -> tuple[str, datetime | None]:
    """Give a rule the zone and the dates that the text names. Also return the first occurrence."""
    zone = _zone(every)
    if not (zone or begin or until):
        return rule, None
    from dateutil.rrule import rrulestr

    there = zone_named(zone) if zone else context.now.tzinfo
    today = context.now.astimezone(there) if context.now.tzinfo else context.now
    start = (begin or today).replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
    if not begin and until and until.replace(tzinfo=None) <= start:
        return rule, None  # a series that is over, and whose start is not told
    first = None if _MAY_NEVER_COME.search(rule) else rrulestr(rule, dtstart=start).after(start, inc=True)
    if first is None:
        raise ValueError(rule)
    if until:
        last = until.replace(tzinfo=there) - timedelta(seconds=1)
        rule += f";UNTIL={_stamp(last.astimezone(UTC))}Z" if there else f";UNTIL={_stamp(last)}"
    name = f";TZID={_zone_id(there, first)}" if there else ""
    home = first.replace(tzinfo=there) if context.now.tzinfo else first
    return f"DTSTART{name}:{_stamp(first)}\nRRULE:{rule}", home


def last_hour(every: Every, until: datetime) -> datetime | None:
    """Give the moment at which daily hours close on the day before `until`."""
    if every.period.parts != (("day", 1),) or not is_hours(every.at) or _zone(every):
        return None
    start, end = steps_of_ends(every)
    return until + timedelta(days=is_overnight(start, end) - 1, minutes=clock_minutes(end) % MINUTES_A_DAY)


def _stamp(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(timespec="seconds").replace("-", "").replace(":", "")


def _zone(every: Every) -> str | None:
    ends = (first_point(every.at), every.at.end if isinstance(every.at, Range) else None)
    return next((end.zone for end in ends if isinstance(end, Point) and end.zone), None)


def _zone_id(zone: tzinfo, moment: datetime) -> str:
    """Name a zone as the IANA database does, where Etc/GMT+5 is five hours behind UTC."""
    if key := getattr(zone, "key", None):
        return str(key)
    offset = moment.replace(tzinfo=zone).strftime("%z")
    if offset[3:] != "00":
        return "Asia/Kolkata" if offset == "+0530" else f"UTC{offset}"
    return f"Etc/GMT{-int(offset[:3]):+}" if int(offset) else "UTC"
