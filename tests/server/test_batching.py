import asyncio
import threading
from dataclasses import dataclass, field

import httpx

import spanwise
from spanwise.server import gate
from spanwise.server.app import App
from spanwise.server.batching import BATCH_SIZE, Lane
from spanwise.server.service import Service


@dataclass(eq=False)
class Inverse:
    calls: list = field(default_factory=list)

    def __call__(self, items):
        self.calls.append(items)
        return [1 / item for item in items]


def submitted(*jobs):
    async def together():
        return await asyncio.gather(*(lane.submit(*job) for job in jobs), return_exceptions=True)

    lane = Lane(lambda count: None)
    return asyncio.run(together())


def with_client(talk):
    async def connect():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(App(service)), base_url="http://app"
        ) as client:
            return await talk(service, client)

    service = Service(spanwise.load(), None, gate.Gate(1_000_000, 100))
    return asyncio.run(connect())


def test_waiting_requests_share_a_call_if_their_work_is_the_same():
    one, other = Inverse(), Inverse()
    results = submitted((one, [1, 2], 2), (other, [4], 1), (one, [], 0), (one, [5], 1))
    assert results == [[1, 0.5], [0.25], [], [0.2]]
    assert (one.calls, other.calls) == ([[1, 2, 5]], [[4]])


def test_a_batch_has_a_size_and_then_other_work_has_its_turn():
    work = Inverse()
    submitted(*[(work, [number], BATCH_SIZE // 2) for number in (1, 2, 3)], (Inverse(work.calls), [4], 1))
    assert work.calls == [[1, 2], [4], [3]]


def test_only_the_request_at_fault_fails():
    work = Inverse()
    first, failure, last = submitted((work, [1], 1), (work, [2, 0], 2), (work, [4], 1))
    assert (first, type(failure), last) == ([1], ZeroDivisionError, [0.25])


def test_requests_with_different_references_share_a_batch():
    async def talk(service, client):
        await asyncio.gather(
            *(client.post("/analyze", json={"texts": ["a"], "reference": f"202{n}-01-01"}) for n in range(8))
        )
        return service.counts.registry.get_sample_value

    value = with_client(talk)
    assert value("spanwise_batch_requests_count") < value("spanwise_batch_requests_sum") == 8


def test_a_short_request_does_not_wait_behind_a_long_one():
    async def talk(service, client):
        release = threading.Event()
        held = asyncio.create_task(service.slow.submit(lambda items: [release.wait(120)], [0], 1))
        long = asyncio.create_task(client.post("/analyze", json={"texts": [" " * BATCH_SIZE]}))
        short = await client.post("/analyze", json={"texts": ["a"]})
        waited = not long.done()
        release.set()
        return short.status_code, waited, await held, (await long).status_code

    assert with_client(talk) == (200, True, [True], 200)


def test_a_body_that_never_comes_gives_up_its_place(monkeypatch):
    async def body():
        yield b"{"
        await asyncio.Event().wait()

    async def talk(service, client):
        return (await client.post("/analyze", content=body())).status_code, service.gate.in_hand

    monkeypatch.setattr(gate, "BODY_SECONDS", 0.01)
    assert with_client(talk) == (408, 0)
