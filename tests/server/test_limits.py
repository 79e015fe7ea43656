"""A request whose body has not yet come holds its place, so these tests need no clock."""

import json
import signal
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import httpx
import psutil
import pytest

TOKEN = {"Authorization": "Bearer sesame"}
BODY = json.dumps({"texts": ["成都"], "only": ["words"]}).encode()


def begun(served, length=None):
    connection = HTTPConnection(served.url.removeprefix("http://"), timeout=120)
    connection.request("POST", "/analyze", headers=TOKEN | {"Content-Length": str(length or len(BODY))})
    return closing(connection)


def until_in_hand(served, count):
    for _ in range(6000):
        if f"spanwise_requests_in_hand {count}.0" in served.client.get("/metrics", headers=TOKEN).text:
            return
        time.sleep(0.02)
    pytest.fail(f"{count} requests were never in hand")


@pytest.mark.parametrize("header", ["", "Bearer sesam", "Basic sesame", "Bearer 芝麻"])
def test_the_token_guards_all_work(guarded, header):
    headers = {"Authorization": header.encode()}
    for path in ("/analyze", "/keywords", "/summarize", "/redact", "/restore", "/answer", "/"):
        assert guarded.client.post(path, content=BODY, headers=headers).status_code == 401
    assert guarded.client.get("/metrics", headers=headers).status_code == 401
    assert guarded.client.get("/health", headers=headers).status_code == 200


def test_what_the_service_lacks_is_explained(guarded):
    assert "--answers FILE" in guarded.client.post("/answer", headers=TOKEN).json()["detail"]
    reply = guarded.client.post("/analyze", json={"texts": ["a"], "lang": "en"}, headers=TOKEN)
    assert "This model is for zh" in reply.json()["detail"]


def test_a_large_body_is_refused_before_it_is_sent(guarded):
    with begun(guarded, 201) as connection:
        assert connection.getresponse().status == 413
    assert guarded.client.post("/analyze", content=BODY.ljust(200), headers=TOKEN).status_code == 200


def test_a_body_of_unstated_length_is_refused_at_the_limit(guarded):
    reply = guarded.client.post("/analyze", content=iter([BODY, b" " * 200]), headers=TOKEN)
    assert (reply.status_code, "200 bytes" in reply.json()["detail"]) == (413, True)


def test_a_full_queue_refuses_and_then_recovers(guarded):
    with begun(guarded) as first, begun(guarded):
        until_in_hand(guarded, 2)
        refused = guarded.client.post("/analyze", content=BODY, headers=TOKEN)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert guarded.client.get("/health").status_code == 200
        first.send(BODY)
        assert first.getresponse().status == 200
    until_in_hand(guarded, 0)  # the other hung up


def test_shutdown_finishes_the_requests_in_hand(serving):
    with serving("--model", "zh") as served, begun(served) as connection:
        until_in_hand(served, 1)
        served.process.send_signal(signal.SIGTERM)
        with pytest.raises(httpx.TransportError):
            until_in_hand(served, 2)
        connection.send(BODY)
        assert json.load(connection.getresponse())["docs"][0]["words"][0]["text"] == "成都"
        assert served.process.wait() == 0


def count(served, name):
    lines = served.client.get("/metrics").text.splitlines()
    return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(name))


def test_a_long_request_passes_a_longer_one_whose_work_ends_when_its_client_leaves(served):
    """The first would take half a minute."""
    clocks = " ".join(f"{number * 7 % 24}:{number % 60:02}:{number % 59:02}" for number in range(110_000))
    gone = 'spanwise_requests_total{route="/analyze",status="499"}'
    before, characters = count(served, gone), count(served, "spanwise_characters_total")
    with closing(HTTPConnection(served.url.removeprefix("http://"), timeout=120)) as connection:
        connection.request("POST", "/analyze", json.dumps({"texts": [clocks], "only": ["times"]}))
        while count(served, "spanwise_characters_total") == characters:
            time.sleep(0.01)
        reply = served.client.post("/analyze", json={"texts": ["Go on. " * 4000], "only": ["sentences"]})
        assert len(reply.json()["docs"][0]["sentences"]) == 4000
        assert count(served, "spanwise_requests_in_hand") == 1
    until_in_hand(served, 0)
    assert count(served, gone) == before + 1


def test_workers_share_their_counts_are_replaced_and_finish_what_is_in_hand(serving):
    def workers():
        children = psutil.Process(served.process.pid).children()
        return [each for each in children if "--multiprocessing-fork" in each.cmdline()]

    def ask():
        return served.client.post("/analyze", content=BODY, headers={"Connection": "close"}).status_code

    with serving("--model", Path(__file__).parents[1] / "stored/1/words.spanwise", "--workers", 2) as served:
        first, second = workers()
        for idle in (first, second):  # so that each answers one
            idle.suspend()
            assert ask() == 200
            idle.resume()
        first.kill()
        assert "Starting another" in served.process.stderr.readline()
        second.suspend()
        assert ask() == 200
        second.resume()
        assert count(served, "spanwise_characters_total") == 6
        with begun(served) as connection:
            until_in_hand(served, 1)
            running = workers()
            served.process.send_signal(signal.SIGTERM)
            with pytest.raises(httpx.TransportError):
                until_in_hand(served, 2)
            connection.send(BODY)
            assert connection.getresponse().status == 200
        assert served.process.wait() == 0
        assert not any(each.is_running() for each in running)
