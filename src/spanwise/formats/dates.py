"""The time at which a text was written, as spreadsheets, logs and mail give it."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone

from spanwise.datetimes import as_datetime
from spanwise.errors import SpanwiseError
from spanwise.formats.source import quote

MONTH_FIRST = "a date was read with its month first; --day-first changes that"
_LONGEST = 100
_UNIX = re.compile(r"(1[0-9]{9})(?:[0-9]{3}|\.[0-9]+)?(?:\.0)?")  # seconds or milliseconds, 2001 to 2033
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_SERIAL = re.compile(r"[2-5][0-9]{4}(?:[.,][0-9]+)?")
_COMPACT = re.compile(r"(?:19|20)[0-9]{6}(?:[0-9]{4}|[0-9]{6})?")
_YEAR_LAST = re.compile(r"(?<![0-9:/.-])([0-9]{1,2})([/.-]) ?([0-9]{1,2})\2 ?(?:[0-9]{4}|[0-9]{2})(?![0-9])")
_YEAR_FIRST = re.compile(r"(?<![0-9])([0-9]{4})([/.-]) ?([0-9]{1,2})\2 ?([0-9]{1,2})(?![0-9])\.?")
# From what dateutil cannot read, or reads otherwise, to what it can.
_RESPELLINGS = (
    (r"([0-9]{4}) ?年 ?([0-9]+) ?月 ?([0-9]+) ?[日号號]?", r"\1-\2-\3 "),
    (r"(?:星期|[周週])[一二三四五六日天]|\([^()]*\)", " "),
    (r"([0-9]+)[时時点點]([0-9]+)分(?:([0-9]+)秒)?", lambda m: f"{m[1]}:{m[2]}:{m[3] or 0}"),
    (r"([0-9]+)[时時点點]", r"\1:00"),
    (r"上午 ?([0-9:]+)", r" \1 AM"),
    (r"下午 ?([0-9:]+)", r" \1 PM"),
    (r"(?:GMT|UTC) ?(?=[+-])", ""),  # It takes GMT+8 for eight hours behind, as POSIX does.
)


def written_time(value: object, *, day_first: bool, doubt: Callable[[str], None]) -> datetime | None:
    """Read a date with its year, month and day, and perhaps a time. An empty value gives None.

    `day_first` decides a date such as 3/4/2025. Without it the month is first, and `doubt` is told so.
    """
    if value is None or isinstance(value, date):
        return as_datetime(value)
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split())
    if not text or value != value:  # Data frames write NaN for an empty cell.
        return None
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    if _SERIAL.fullmatch(text):
        raise SpanwiseError(
            f"{quote(value)} is a spreadsheet's number for a day. Format its column as dates."
        )
    if len(text) <= _LONGEST and (not _NUMBER.fullmatch(text) or _COMPACT.fullmatch(text)):
        if not text.isdecimal():
            with suppress(ValueError):
                return datetime.fromisoformat(text)
        for pattern, replacement in _RESPELLINGS:
            text = re.sub(pattern, replacement, text)
        if found := _parsed(text, day_first, doubt):
            return found
    raise SpanwiseError(f"{quote(value)} is not a time. Write it as 2025-03-12T10:00.")


def _parsed(text: str, day_first: bool, doubt: Callable[[str], None]) -> datetime | None:
    from dateutil.parser import parse

    numeric = _YEAR_LAST.search(text)
    stated = _YEAR_FIRST.search(text)
    if stated:
        text = text.replace(stated[0], "-".join(stated.group(1, 3, 4)))
    try:
        # What the text leaves out comes from the default, so two defaults show whether the date is whole.
        found, other = (
            parse(text, default=default, dayfirst=day_first and bool(numeric), tzinfos=_zone)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
    except (ValueError, ArithmeticError):
        return None
    if found != other or (stated and found.month != int(stated[3])):
        return None
    if numeric and not stated:
        first, second = int(numeric[1]), int(numeric[3])
        # dateutil would swap them here, and so read the rows of one file in two orders.
        if (found.month, found.day) != ((second, first) if day_first else (first, second)):
            order, remedy = ("day", "Leave out") if day_first else ("month", "If the day is first, add")
            raise SpanwiseError(
                f"{quote(numeric[0])} is no date with the {order} first. {remedy} --day-first."
            )
        if not day_first and first != second <= 12:
            doubt(f"{quote(numeric[0])} as {found:%Y-%m-%d}")
    return found


def _zone(name: str | None, offset: int | None) -> timezone | None:
    """Make a zone of an offset. A name such as CST stands for several zones, so its time stays local."""
    return None if offset is None else timezone(timedelta(seconds=offset))
