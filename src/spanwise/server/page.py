"""The front page: a form with a switch for each thing that the service can show."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from string import Template

from fastapi import Response

from spanwise.display.markup import Html, join, stylesheet, tag
from spanwise.pipeline import Pipeline
from spanwise.pipeline.running import entity_labels, fixed_language, offered_layers

_TITLES = {"pos": "Parts of speech", "labels": "All entity labels"}
_OFF_AT_FIRST = ("pos", "labels", "summary", "redacted")


def front(nlp: Pipeline, *, asks: bool, guarded: bool) -> Response:
    content, policy = _front(nlp, asks, guarded)
    return html(content, policy)


def html(content: str, policy: str = "default-src 'none'") -> Response:
    headers = {"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff"}
    return Response(content, headers=headers, media_type="text/html")


@cache
def _front(nlp: Pipeline, asks: bool, guarded: bool) -> tuple[str, str]:
    """Give the page in one piece, and a policy under which only its own script and style count."""
    template, script, own = (
        files(__package__).joinpath(f"page.{suffix}").read_text("utf-8") for suffix in ("html", "js", "css")
    )
    style = stylesheet("page") + stylesheet("spans") + own
    fields = {
        "question": asks,
        "token": guarded,
        "lang": fixed_language(nlp) is None,
        "threshold": asks or "entities" in nlp.layers,
        "reference": "times" in nlp.layers,
    }
    content = Template(template).substitute(
        {name: "" if shown else "hidden" for name, shown in fields.items()},
        style=style,
        script=script,
        switches=join(map(_switch, _switches(nlp))),
    )
    sources = f"script-src {_hash(script)}; style-src {_hash(style)}; connect-src 'self'; img-src data:"
    return content, f"default-src 'none'; {sources}; base-uri 'none'; form-action 'none'"


def _switches(nlp: Pipeline) -> list[str]:
    """Name the layers and the other views that this pipeline can fill."""
    if not nlp.layers:
        return ["summary"]
    has_more_labels = "entities" in nlp.layers and not all(entity_labels(nlp).values())
    return [*offered_layers(nlp), *["labels"] * has_more_labels, "keywords", "summary", "redacted"]


def _switch(name: str) -> Html:
    box = Html(
        f'<input type="checkbox" name="show" value="{name}"{" checked" * (name not in _OFF_AT_FIRST)}>'
    )
    return tag("label", box, _TITLES.get(name, name.capitalize()))


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
