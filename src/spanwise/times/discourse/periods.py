"""The period that a report is about, and the same period of another year: 上年同期."""

import re

from spanwise.times.resolver import Resolved
from spanwise.times.resolver.units import step
from spanwise.times.tree import Point, Relative, Same

_YEAR = re.compile("[0-9]{4}")


def reported(known: Resolved | None, meaning: Resolved) -> Resolved | None:
    """Give the period in question after this time: the last one of between a month and a year."""
    if not (meaning.begin and meaning.until and meaning.value) or meaning.label == "SET":
        return known
    days = (meaning.until - meaning.begin).days
    if not 28 <= days <= 366 or (meaning.mod and meaning.label == "DATE") or "W" in meaning.value:
        return known
    # A mention of its year does not widen the period.
    is_its_year = days >= 365 and known and known.begin and meaning.begin <= known.begin < meaning.until
    return known if is_its_year else meaning


def same_period(point: Point, year: Resolved, known: Resolved | None) -> Resolved:
    """Move the `known` period into the year that the point names. `year` is its meaning without one."""
    head, same = point.steps[0], point.steps[-1]
    if not (isinstance(same, Same) and known and known.begin and known.until and known.value and year.begin):
        return year
    if same.unit not in ("year", known.grain):
        return year
    # In a report on 2024, 去年同期 is in 2023 whenever it was written.
    years = head.count if isinstance(head, Relative) else year.begin.year - known.begin.year
    try:
        begin, until = (step(moment, "year", years) for moment in (known.begin, known.until))
    except (ValueError, OverflowError):
        return year
    value = _YEAR.sub(lambda digits: f"{int(digits[0]) + years:04}", known.value).replace("-02-29", "-02-28")
    return known._replace(value=known.value if known.value[0] == "P" else value, begin=begin, until=until)
