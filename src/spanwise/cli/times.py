"""`spanwise times`: how the times of a text were parsed."""

from typing import Annotated

from typer import Argument

from spanwise.cli import options


def times(
    text: Annotated[str, Argument(metavar="TEXT", help="A phrase or a sentence.")],
    reference: options.Reference = None,
    prefer: options.Prefer = "nearest",
    ranges: options.Ranges = True,
    zone: options.Zone = None,
    week_start: options.WeekStart = "monday",
    day_first: options.DayFirst = False,
    lang: options.Lang = None,
) -> None:
    """Show how each time in a text was parsed, what it means, and why other phrases were passed over."""
    from spanwise.formats.writing import emit
    from spanwise.times import find_times
    from spanwise.times.explain import explain

    found = find_times(
        text,
        reference=reference,
        prefer=prefer,
        ranges=ranges,
        lang=lang,
        zone=zone,
        week_start=week_start,
        day_first=day_first,
    )
    emit((f"{line}\n" for line in explain(text, found, lang)), None)
