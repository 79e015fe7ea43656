"""`spanwise times`: how the times of a text were parsed."""

from typing import Annotated, Any

from typer import Argument

from spanwise.cli import options
from spanwise.options import OPTIONS


@options.with_flags(*(name for name, option in OPTIONS.items() if option.group == "Times"), "lang")
def times(
    text: Annotated[str, Argument(metavar="TEXT", help="A phrase or a sentence.")], **chosen: Any
) -> None:
    """Show how each time in a text was parsed, what it means, and why other phrases were passed over."""
    from spanwise.formats.output import emit
    from spanwise.times import find_times
    from spanwise.times.explain import explain

    emit((f"{line}\n" for line in explain(text, find_times(text, **chosen), chosen["lang"])), None)
