"""What the service counts, for Prometheus. Every label has a fixed set of values."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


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
