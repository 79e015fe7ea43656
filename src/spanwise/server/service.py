"""What each route does."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from fastapi import HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from spanwise.keyphrases.frequencies import Frequencies
from spanwise.options import OPTIONS, Options
from spanwise.pipeline import Pipeline
from spanwise.server import page, schemas, work
from spanwise.server.batching import BATCH_SIZE, TEXT_SIZE, Lane, Work
from spanwise.server.drawing import Draw
from spanwise.server.gate import Gate, while_connected
from spanwise.server.metrics import Metrics
from spanwise.server.turns import Turns
from spanwise.text.language import language_of

_JSON = "application/json"


class Service:
    """`answerer` is a pipeline that answers questions, and may be `nlp` itself."""

    def __init__(
        self, nlp: Pipeline, answerer: Pipeline | None, gate: Gate, frequencies: Frequencies | None = None
    ) -> None:
        self.nlp, self.answerer, self.gate, self.frequencies = nlp, answerer, gate, frequencies
        self.counts = Metrics()
        # Long requests and questions have threads of their own, so that short ones do not wait behind them.
        self.quick, self.slow = Lane(self.counts.batches.observe), Turns()

    def __reduce__(self) -> tuple[object, ...]:
        """Give a worker the models and the limits. It makes its own threads and counts."""
        return Service, (self.nlp, self.answerer, self.gate, self.frequencies)

    async def analyze(self, request: Request) -> Response:
        """The sentences, words, entities and times of each text."""
        with self._admitted(request):
            asked = await self.gate.read(request, schemas.AnalyzeRequest)
            given = {name: getattr(asked, name) for name in asked.model_fields_set - {"texts"}}
            options = Options(**given)
            # The options in their checked form, so that requests that mean the same share a batch.
            shared = tuple((name, getattr(options, name)) for name in OPTIONS if name != "reference")
            texts = [each if isinstance(each, str) else each.text for each in asked.texts]
            leading = language_of(texts[0][:100] if texts else "")
            task = work.Analyze(self.nlp, shared, leading)
            items = [(each, options.reference) for each in asked.texts]
            return _listed(b"docs", await self._run(request, task, items, texts))

    async def keywords(self, request: Request) -> Response:
        """The words and phrases that say what each text is about."""
        with self._admitted(request):
            asked = await self.gate.read(request, schemas.KeywordsRequest)
            task = work.Keywords(self.nlp, asked.top, asked.lang, self.frequencies)
            return _listed(b"keywords", await self._run(request, task, asked.texts, asked.texts))

    async def summarize(self, request: Request) -> Response:
        """A shorter form of each text, and the spans of the text that it rests on."""
        with self._admitted(request):
            asked = await self.gate.read(request, schemas.SummarizeRequest)
            task = work.Summarize(asked.max_words, asked.lang, asked.method, asked.faithful)
            return _listed(b"summaries", await self._run(request, task, asked.texts, asked.texts))

    async def answer(self, request: Request) -> Response:
        """The answers to a question in each text."""
        with self._admitted(request):
            if self.answerer is None:
                raise HTTPException(
                    404, "This service has no model for answers. Start it with --answers FILE."
                )
            asked = await self.gate.read(request, schemas.AnswerRequest)
            task = work.Answer(self.answerer, asked.question, asked.top, asked.threshold)
            return _listed(b"answers", await self._run(request, task, asked.texts, asked.texts, slow=True))

    async def redact(self, request: Request) -> Response:
        """Each text without its people and identifiers. The service keeps nothing of them."""
        with self._admitted(request):
            asked = await self.gate.read(request, schemas.RedactRequest)
            labels = tuple(asked.labels) if isinstance(asked.labels, list) else asked.labels
            task = work.Redact(self.nlp, labels, asked.style, asked.threshold, asked.lang)
            return _listed(b"redactions", await self._run(request, task, asked.texts, asked.texts))

    async def restore(self, request: Request) -> Response:
        """Each text with the originals in the place of its placeholders."""
        with self._admitted(request):
            asked = await self.gate.read(request, schemas.RestoreRequest)
            [reply] = await self._run(request, work.restore, [asked], asked.texts)
            return Response(reply, media_type=_JSON)

    async def health(self, request: Request) -> Response:
        """Answers as soon as the models are loaded, however full the queue is."""
        return Response(work.as_json({"status": "ok", "layers": self.nlp.layers}), media_type=_JSON)

    async def metrics(self, request: Request) -> Response:
        """Counts and times, in Prometheus's format."""
        self.gate.check_token(request)
        return Response(self.counts.text(), media_type=CONTENT_TYPE_LATEST)

    async def front(self, request: Request) -> Response:
        return page.front(self.nlp, asks=self.answerer is not None, guarded=self.gate.token is not None)

    async def drawn(self, request: Request) -> Response:
        with self._admitted(request):
            asked = await self.gate.read(request, schemas.PageRequest)
            task = Draw(self.nlp, self.answerer, self.frequencies)
            [drawing] = await self._run(request, task, [asked], [asked.text], slow=bool(asked.question))
            return page.html(drawing)

    def _admitted(self, request: Request) -> AbstractContextManager[None]:
        return self.gate.admitted(request, self.counts.in_hand.set)

    async def _run(
        self, request: Request, task: Work, items: Sequence[Any], texts: Iterable[str], *, slow: bool = False
    ) -> Sequence[Any]:
        characters = sum(map(len, texts))
        self.counts.characters.inc(characters)
        size = characters + TEXT_SIZE * len(items)
        lane = self.slow if slow or size > BATCH_SIZE else self.quick
        return await while_connected(request, lane.submit(task, items, size))


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(work.as_json({"detail": detail}), status, headers, _JSON)


def _listed(key: bytes, rows: Iterable[bytes]) -> Response:
    return Response(b'{"%b":[%b]}' % (key, b",".join(rows)), media_type=_JSON)
