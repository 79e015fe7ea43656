"""What the service counts, for Prometheus. Every label has a fixed set of values."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from spanwise.server.workers import METRICS_FOLDER


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.in_hand = Gauge(
            "spanwise_requests_in_hand",
            "Requests in the queue or being worked on.",
            registry=registry,
            multiprocess_mode="livesum",
        )
        self.requests = Counter("spanwise_requests", "Replies.", ["route", "status"], registry=registry)
        self.seconds = Histogram("spanwise_request_seconds", "Time to a reply.", ["route"], registry=registry)
        self.characters = Counter("spanwise_characters", "Characters given to the models.", registry=registry)
        self.batches = Histogram(
            "spanwise_batch_requests",
            "Requests that went through the models together.",
            buckets=[2**power for power in range(9)],
            registry=registry,
        )

    def text(self) -> bytes:
        """Write this process's counts, or in a worker the sums over all workers."""
        registry = self.registry
        if METRICS_FOLDER in os.environ:
            registry = CollectorRegistry()
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)
