"""HTML that is safe by construction: any string is escaped, unless `tag` or `join` made it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from importlib.resources import files

from spanwise.text.controls import harmless

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
# Phones put these invisible marks around numbers. They are left out, as they could reorder text and labels.
_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LINE_BREAK = re.compile("\r\n|[\u2028\u2029]")


class Html(str):
    __slots__ = ()


def join(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else _escaped(part) for part in parts))


def tag(name: str, /, *children: str, **attributes: object) -> Html:
    """`tag("p.note.wide", "a < b", aria_label="…")`. The name and the classes must be ours, not a user's."""
    element, *classes = name.split(".")
    given = {"class": " ".join(classes) or None} | attributes
    pairs = (
        f' {key.replace("_", "-")}="{_escaped(str(value))}"'
        for key, value in given.items()
        if value is not None
    )
    return Html(f"<{element}{''.join(pairs)}>{join(children)}</{element}>")


def scrolling_table(name: str, title: str, header: Iterable[Html], rows: Iterable[Html]) -> Html:
    """Make a table that scrolls by itself where it is too wide, for the keyboard too."""
    head, body = tag("thead", tag("tr", *header)), tag("tbody", *(tag("tr", row) for row in rows))
    return tag("div.scrolls", tag(f"table.{name}", head, body), role="region", aria_label=title, tabindex=0)


@cache
def stylesheet(name: str) -> Html:
    return Html(files(__package__).joinpath(f"{name}.css").read_text("utf-8"))


def page(title: str, body: Iterable[Html], *sheets: Html) -> Iterator[Html]:
    """Give a whole page, in pieces. It needs no other file, and its policy lets it load or run nothing."""
    style = tag("style", stylesheet("page"), stylesheet("spans"), *sheets)
    yield Html(
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"{tag('title', title)}\n{style}\n<main>\n"
    )
    yield from (Html(f"{piece}\n") for piece in body)
    yield Html("</main>\n</html>\n")


def _escaped(text: str) -> str:
    return escape(harmless(_LINE_BREAK.sub("\n", _DIRECTION.sub("", text)), keep="\n\t"))
