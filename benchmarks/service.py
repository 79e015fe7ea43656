"""The service on loopback: many clients beside `pipe` in this process, long requests, and Schemathesis."""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path

import psutil

import spanwise
from benchmarks.common import parser, print_table

REFERENCE = "2025-03-12T10:00"
CORPORA = ("msra-ner/test.txt", "conll2003/test.conll")


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "spanwise", "serve", "--port", "0", *arguments]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, int(re.search(r"127\.0\.0\.1:(\d+)", process.stderr.readline())[1])
        finally:
            process.terminate()
            sys.stderr.write(process.stderr.read())


def piped(nlp, texts, seconds: float) -> tuple[float, float]:
    """Texts in a second of the clock, and in a second of CPU time."""
    began, used, count = time.perf_counter(), time.process_time(), 0
    while time.perf_counter() - began < seconds:
        count += sum(1 for _ in nlp.pipe(texts, reference=REFERENCE))
    return count / (time.perf_counter() - began), count / (time.process_time() - used)


async def ask(port: int, cases, deadline: float, latencies: list, faults: dict) -> None:
    """One client, on one connection. HTTP is written by hand, as a client library would be the bottleneck."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    while (began := time.perf_counter()) < deadline:
        body, expected = next(cases)
        writer.write(
            b"POST /analyze HTTP/1.1\r\nHost: local\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        head = await reader.readuntil(b"\r\n\r\n")  # a lost connection ends the trial
        reply = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        latencies.append(time.perf_counter() - began)
        if not head.startswith(b"HTTP/1.1 200"):
            faults["failed"] += 1
        elif reply != expected and json.loads(reply) != json.loads(expected):
            faults["crossed"] += 1
    writer.close()


def load(options) -> None:
    """Each request holds a sentence, or a few, and its reply must be exactly what `pipe` gives for them."""
    texts = [doc.text for corpus in CORPORA for doc in spanwise.read(options.data / corpus)]
    random.Random(0).shuffle(texts)
    nlp = spanwise.load()
    rows, size = [doc.to_dict() for doc in nlp.pipe(texts, reference=REFERENCE)], options.texts
    cases = [
        (
            json.dumps({"texts": texts[start : start + size], "reference": REFERENCE}).encode(),
            json.dumps(
                {"docs": rows[start : start + size]}, ensure_ascii=False, separators=(",", ":")
            ).encode(),
        )
        for start in range(0, len(texts) - size + 1, size)
    ]
    del rows  # or collections over them would slow `pipe`
    latencies, faults, stream = [], {"failed": 0, "crossed": 0}, cycle(cases)

    async def clients(port):
        deadline = time.perf_counter() + options.seconds
        await asyncio.gather(
            *(ask(port, stream, deadline, latencies, faults) for _ in range(options.clients))
        )

    before = piped(nlp, texts, options.seconds / 20)
    with serving() as (process, port):
        for start in range(0, len(texts), 1000):  # so that both sides have met these words
            body = json.dumps({"texts": texts[start : start + 1000]}).encode()
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("POST", "/analyze", body)
                connection.getresponse().read()
        began, used = time.perf_counter(), sum(process.cpu_times()[:2])
        asyncio.run(clients(port))
        seconds, used = time.perf_counter() - began, sum(process.cpu_times()[:2]) - used
    by_clock, by_cpu = map(max, before, piped(nlp, texts, options.seconds / 20))
    count, centiles = size * len(latencies), statistics.quantiles(latencies, n=100)
    row = {
        "Clients": f"{options.clients} for {seconds:.0f} s",
        "Texts a request": size,
        "Requests": f"{len(latencies):,}",
        "Failed": faults["failed"],
        "Crossed": faults["crossed"],
        "Texts/s": f"{count / seconds:,.0f}",
        "`pipe`": f"{by_clock:,.0f}",
        "Ratio": f"{count / seconds / by_clock:.2f}",
        "By CPU time": f"{count / used / by_cpu:.2f}",
        "p50": f"{1000 * centiles[49]:.0f} ms",
        "p99": f"{1000 * centiles[98]:.0f} ms",
    }
    print_table(list(row), [list(row.values())])


def turns(options) -> None:
    """A long request beside the slowest that fits in a body, whose client then leaves."""

    def sent(method, path, **fields):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request(method, path, json.dumps(fields) if fields else None)
        return closing(connection)

    def seconds() -> float:
        began = time.perf_counter()
        with sent("POST", "/analyze", texts=[prose]) as connection:
            assert connection.getresponse().read().startswith(b'{"docs"')
        return time.perf_counter() - began

    def is_idle() -> bool:
        with sent("GET", "/metrics") as connection:
            return b"spanwise_requests_in_hand 0.0" in connection.getresponse().read()

    prose = " ".join(doc.text for doc in spanwise.read(options.data / CORPORA[1]))[:30_000]
    chance = random.Random(0)
    clocks = " ".join(f"{chance.randrange(24):02}:{chance.randrange(60):02}" for _ in range(166_000))
    with serving() as (_, port):
        alone = min(seconds() for _ in range(5))
        with sent("POST", "/analyze", texts=[clocks]):
            time.sleep(2)
            beside = statistics.median(seconds() for _ in range(5))
            assert not is_idle()
        began = time.perf_counter()
        while not is_idle():
            time.sleep(0.01)
        row = [f"{each:.2f} s" for each in (alone, beside, time.perf_counter() - began)]
    print_table(["Alone", "Beside a megabyte", "Its work ends after"], [row])


def schema(options) -> None:
    """Requests made from the OpenAPI description, valid and not. Replies must keep to it too."""
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    with (
        serving(*(["--answers", options.answers] if options.answers else [])) as (_, port),
        tempfile.TemporaryDirectory() as folder,
    ):
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"http://127.0.0.1:{port}/openapi.json",
        ]
        command += ["--checks", checks, "--max-examples", str(options.examples), "--seed", "0"]
        sys.exit(subprocess.run(command, cwd=folder).returncode)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("trial", choices=["load", "turns", "schema"])
    arguments.add_argument("--clients", type=int, default=64)
    arguments.add_argument("--texts", type=int, default=1, help="in each request")
    arguments.add_argument("--seconds", type=float, default=300)
    arguments.add_argument("--examples", type=int, default=500, help="for each route")
    arguments.add_argument("--answers", help="a model for /answer")
    options = arguments.parse_args()
    {"load": load, "turns": turns, "schema": schema}[options.trial](options)
