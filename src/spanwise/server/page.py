"""The front page: a form, and what is drawn under it."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template

from fastapi import Response

from spanwise.display.html import Row, card, chips
from spanwise.display.markup import Html, stylesheet, tag
from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.pipeline import Pipeline
from spanwise.server.schemas import PageRequest
from spanwise.server.work import cause_of


@dataclass(frozen=True)
class Draw:
    nlp: Pipeline
    answerer: Pipeline | None

    def __call__(self, items: Sequence[PageRequest]) -> list[str]:
        docs = [Doc(each.text, reference=each.reference) for each in items]
        done = self.nlp.pipe(docs) if self.nlp.layers else docs
        return [card(doc, self._rows(each)) for doc, each in zip(done, items, strict=True)]

    def _rows(self, asked: PageRequest) -> Iterator[Row]:
        from spanwise.summary import summarize

        if self.answerer and asked.question.strip():
            found = self.answerer.answer(asked.question, asked.text)
            yield "Answers", chips(found) or tag("p.dim", "The text holds none.")
        try:
            summary = summarize(asked.text).text
        except SpanwiseError as error:
            yield "Summary", tag("p.dim", cause_of(error))
        else:
            yield "Summary", tag("p", summary) if summary else Html()


def front(*, asks: bool, guarded: bool) -> Response:
    content, policy = _front(asks, guarded)
    return html(content, policy)


def html(content: str, policy: str = "default-src 'none'") -> Response:
    headers = {"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff"}
    return Response(content, headers=headers, media_type="text/html")


@cache
def _front(asks: bool, guarded: bool) -> tuple[str, str]:
    """The page in one piece, and a policy under which only its own script and style count."""
    template, script, own = (
        files(__package__).joinpath(f"page.{suffix}").read_text("utf-8") for suffix in ("html", "js", "css")
    )
    style = stylesheet("page") + stylesheet("spans") + own
    content = Template(template).substitute(
        style=style, script=script, question="" if asks else "hidden", token="" if guarded else "hidden"
    )
    sources = f"script-src {_hash(script)}; style-src {_hash(style)}; connect-src 'self'; img-src data:"
    return content, f"default-src 'none'; {sources}; base-uri 'none'; form-action 'none'"


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
