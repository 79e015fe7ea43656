"""What the service counts, for Prometheus. Every label has a fixed set of values."""

import time
from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Metrics:
    def __init__(self, in_hand: Callable[[], float]) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Gauge(
            "spanwise_requests_in_hand", "Requests in the queue or being worked on.", registry=registry
        ).set_function(in_hand)
        self.requests = Counter("spanwise_requests", "Replies.", ["route", "status"], registry=registry)
        self.seconds = Histogram("spanwise_request_seconds", "Time to a reply.", ["route"], registry=registry)
        self.characters = Counter("spanwise_characters", "Characters given to the models.", registry=registry)
        self.batches = Histogram(
            "spanwise_batch_requests",
            "Requests that went through the models together.",
            buckets=[2**power for power in range(9)],
            registry=registry,
        )


class Counted:
    """Middleware that counts and times every reply."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, noting)
        finally:
            route = getattr(scope.get("route"), "path", "other")
            self._metrics.requests.labels(route, status).inc()
            self._metrics.seconds.labels(route).observe(time.perf_counter() - began)
