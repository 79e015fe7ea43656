"""Long requests take turns, and the work of a client that has gone is dropped."""

import asyncio
import threading
import time

import pytest

import spanwise
from spanwise.pacing import PACER, pause
from spanwise.server import turns
from spanwise.server.batching import BATCH_SIZE, Lane


class Endless:
    """Work that goes on until it is dropped. It counts its steps."""

    def __init__(self):
        self.steps, self.ended = 0, False

    def __call__(self, items):
        try:
            while True:
                self.steps += 1
                time.sleep(0.001)
                pause()
        finally:
            self.ended = True


async def cancelled(tasks):
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.002)


def test_only_so_many_of_a_size_begin_and_a_smaller_one_passes_them(monkeypatch):
    async def main():
        lane, works = turns.Turns(), [Endless() for _ in range(turns.AT_ONCE + 1)]
        tasks = [asyncio.create_task(lane.submit(work, [], 1_000_000)) for work in works]
        try:
            await until(lambda: all(work.steps > 20 for work in works[:-1]))
            assert await lane.submit(sorted, [2, 1], 2 * BATCH_SIZE) == [1, 2]
            assert works[-1].steps == 0
            await cancelled(tasks[:1])
            assert works[0].ended
            await until(lambda: works[-1].steps)
        finally:
            await cancelled(tasks)
        assert all(work.ended for work in works)

    monkeypatch.setattr(turns, "SLICE_SECONDS", 0.005)
    asyncio.run(main())


def test_work_that_never_pauses_holds_up_no_other():
    async def main():
        lane, release = turns.Turns(), threading.Event()
        stuck = asyncio.create_task(lane.submit(lambda items: [release.wait(120)], [0], 1))
        await asyncio.sleep(0)
        with pytest.raises(ZeroDivisionError):
            await lane.submit(lambda items: [1 / 0], [0], 1)
        release.set()
        assert await stuck == [True]

    asyncio.run(main())


def test_a_short_request_that_is_cancelled_while_it_waits_is_not_run():
    async def main():
        lane, release, seen = Lane(lambda count: None), threading.Event(), []
        first = asyncio.create_task(lane.submit(lambda items: [release.wait(120)], [0], 1))

        def work(items):
            seen.extend(items)
            return items

        gone, kept = (asyncio.create_task(lane.submit(work, [name], 1)) for name in ("gone", "kept"))
        await asyncio.sleep(0)
        await cancelled([gone])
        release.set()
        assert (await first, await kept, seen) == ([True], ["kept"], ["kept"])

    asyncio.run(main())


@pytest.mark.parametrize(
    ("layer", "piece"),
    [("times", "We met at 9:{:02}. "), ("amounts", "It cost ${}. "), ("identifiers", "a{}@b.org ")],
)
def test_slow_layers_pause_within_a_text_and_find_the_same(layer, piece):
    text, pauses = "".join(map(piece.format, range(50))), []
    expected = spanwise.analyze(text, only=[layer], reference="2025-03-12")
    token = PACER.set(lambda: pauses.append(1))
    try:
        assert spanwise.analyze(text, only=[layer], reference="2025-03-12") == expected
    finally:
        PACER.reset(token)
    assert len(pauses) >= len(getattr(expected, layer)) == 50
