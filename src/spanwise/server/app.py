"""The service as an ASGI application."""

import time
from collections.abc import Awaitable, Callable

from fastapi import HTTPException, Request, Response
from starlette.types import Message, Receive, Scope, Send

from spanwise.errors import SpanwiseError
from spanwise.server.openapi import described
from spanwise.server.service import Service, problem

Handler = Callable[[Request], Awaitable[Response]]


class App:
    """Calls a route's handler, and counts the reply.

    FastAPI describes the routes and answers all else. Its own way to a handler would cost a third as much as
    the analysis of a sentence, and handlers need none of it: they read their own bodies, within the limits.
    """

    def __init__(self, service: Service) -> None:
        self._counts = service.counts
        self._routes: dict[tuple[str, str], Handler] = {
            ("POST", "/analyze"): service.analyze,
            ("POST", "/keywords"): service.keywords,
            ("POST", "/summarize"): service.summarize,
            ("POST", "/answer"): service.answer,
            ("POST", "/redact"): service.redact,
            ("POST", "/restore"): service.restore,
            ("GET", "/health"): service.health,
            ("HEAD", "/health"): service.health,
            ("GET", "/metrics"): service.metrics,
            ("GET", "/"): service.front,
            ("POST", "/"): service.drawn,
        }
        self._rest = described(service)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status = time.perf_counter(), 500
        handler = self._routes.get((scope["method"], scope["path"]))

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            reply = await _reply(handler, Request(scope, receive)) if handler else self._rest
            await reply(scope, receive, noting)
        finally:
            route = scope["path"] if handler else "other"
            self._counts.requests.labels(route, status).inc()
            self._counts.seconds.labels(route).observe(time.perf_counter() - began)


async def _reply(handler: Handler, request: Request) -> Response:
    try:
        return await handler(request)
    except SpanwiseError as error:
        return problem(422, str(error))
    except HTTPException as refusal:
        return problem(refusal.status_code, refusal.detail, refusal.headers)
