"""A time's meaning, in the words that the terminal and the page share."""

from datetime import datetime, time

from spanwise.doc import Time


def meaning_of(span: Time) -> tuple[str, str]:
    """Its value with any modifier; and its recurrence, or else its bounds."""
    value = " ".join(str(part) for part in (span.value, span.mod) if part)
    bounds = f"{_moment(span.begin)} to {_moment(span.until)}" if span.begin or span.until else ""
    return value, str(span.rrule or bounds)


def _moment(moment: datetime | None) -> str:
    if moment is None:
        return "…"
    if moment.tzinfo is None and moment.time() == time():
        return moment.date().isoformat()
    return moment.isoformat(" ", "seconds" if moment.second else "minutes")
