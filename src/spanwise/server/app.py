"""The routes."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import cache, partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from spanwise.doc import as_datetime
from spanwise.errors import SpanwiseError
from spanwise.formats.jsonrows import dumps
from spanwise.pipeline import Pipeline, in_language
from spanwise.server import page, schemas, work
from spanwise.server.batching import BATCH_SIZE, TEXT_SIZE, Lane, Work
from spanwise.server.gate import Gate
from spanwise.server.metrics import Counted, Metrics
from spanwise.server.openapi import complete, described

_NOT_FOR_PIPE = ("texts", "lang", "reference")


class Service:
    """`answerer` is a pipeline that answers questions, and may be `nlp` itself."""

    def __init__(self, nlp: Pipeline, answerer: Pipeline | None, gate: Gate) -> None:
        self.nlp, self.answerer, self.gate = nlp, answerer, gate
        self.counts = Metrics(lambda: gate.in_hand)
        # Long requests and questions have a thread of their own, so that short ones do not wait behind them.
        self.quick, self.slow = (Lane(self.counts.batches.observe) for _ in range(2))
        self._in_language = cache(partial(in_language, nlp))

    async def analyze(self, request: Request) -> Response:
        """The sentences, words, entities and times of each text."""
        with self.gate.admitted(request):
            asked = await self.gate.read(request, schemas.AnalyzeRequest)
            options = {key: value for key, value in vars(asked).items() if key not in _NOT_FOR_PIPE}
            options["only"] = None if asked.only is None else tuple(sorted(asked.only))
            reference = as_datetime(asked.reference)
            task = work.Analyze(self._in_language(asked.lang), tuple(options.items()))
            texts = (each if isinstance(each, str) else each.text for each in asked.texts)
            return _listed("docs", await self._run(task, [(each, reference) for each in asked.texts], texts))

    async def summarize(self, request: Request) -> Response:
        """A shorter form of each text, and the spans of the text that it rests on."""
        with self.gate.admitted(request):
            asked = await self.gate.read(request, schemas.SummarizeRequest)
            task = work.Summarize(asked.max_words, asked.lang)
            return _listed("summaries", await self._run(task, asked.texts, asked.texts))

    async def answer(self, request: Request) -> Response:
        """The answers to a question in each text."""
        with self.gate.admitted(request):
            if self.answerer is None:
                raise HTTPException(
                    404, "This service has no model for answers. Start it with --answers FILE."
                )
            asked = await self.gate.read(request, schemas.AnswerRequest)
            task = work.Answer(self.answerer, asked.question, asked.top, asked.threshold)
            return _listed("answers", await self._run(task, asked.texts, asked.texts, slow=True))

    async def health(self) -> Response:
        """Answers as soon as the models are loaded, however full the queue is."""
        return _json(dumps({"status": "ok", "layers": self.nlp.layers}))

    async def metrics(self, request: Request) -> Response:
        """Counts and times, in Prometheus's format."""
        self.gate.check_token(request)
        return Response(generate_latest(self.counts.registry), media_type=CONTENT_TYPE_LATEST)

    async def front(self) -> Response:
        return page.front(asks=self.answerer is not None, guarded=self.gate.token is not None)

    async def drawn(self, request: Request) -> Response:
        with self.gate.admitted(request):
            asked = await self.gate.read(request, schemas.PageRequest)
            task = page.Draw(self.nlp, self.answerer)
            return page.html(*await self._run(task, [asked], [asked.text], slow=bool(asked.question)))

    async def _run(
        self, task: Work, items: Sequence[Any], texts: Iterable[str], *, slow: bool = False
    ) -> Sequence[str]:
        characters = sum(map(len, texts))
        self.counts.characters.inc(characters)
        size = characters + TEXT_SIZE * len(items)
        return await (self.slow if slow or size > BATCH_SIZE else self.quick).submit(task, items, size)


def make_app(service: Service) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        service.quick.close()
        service.slow.close()

    gate = service.gate
    limits = f"A body may have {gate.max_bytes:,} bytes, and {gate.max_queue:,} requests may be in hand."
    app = FastAPIOffline(
        title="Spanwise",
        version=version("spanwise"),
        description=f"Spans in Chinese and English text. {limits}",
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.post("/analyze", **described(schemas.AnalyzeRequest, schemas.Docs))(service.analyze)
    app.post("/summarize", **described(schemas.SummarizeRequest, schemas.Summaries))(service.summarize)
    app.post(
        "/answer",
        include_in_schema=service.answerer is not None,
        **described(schemas.AnswerRequest, schemas.Answers),
    )(service.answer)
    app.get("/health", responses={200: {"model": schemas.Health}})(service.health)
    app.get("/metrics", response_class=PlainTextResponse, responses={401: {"description": "No token."}})(
        service.metrics
    )
    app.get("/", include_in_schema=False)(service.front)
    app.post("/", include_in_schema=False)(service.drawn)
    app.add_exception_handler(SpanwiseError, _refused)
    app.add_middleware(Counted, metrics=service.counts)
    complete(app, guarded=gate.token is not None)
    return app


async def _refused(_: Request, error: Exception) -> Response:
    return _json(dumps({"detail": str(error)}), 422)


def _listed(key: str, rows: Iterable[str]) -> Response:
    return _json(f'{{"{key}": [{", ".join(rows)}]}}')


def _json(text: str, status: int = 200) -> Response:
    # A lone surrogate comes out as \udXXX, which is JSON's own escape for it.
    return Response(text.encode(errors="backslashreplace"), status, media_type="application/json")
