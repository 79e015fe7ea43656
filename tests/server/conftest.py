"""Real services on loopback, each a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import httpx
import pytest

import spanwise
from spanwise import Doc


class Served(NamedTuple):
    process: subprocess.Popen
    url: str
    client: httpx.Client


@contextmanager
def _serving(*arguments):
    command = [sys.executable, "-m", "spanwise", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            url = re.search(r"http://127\.0\.0\.1:\d+", line)
            assert url, line
            with httpx.Client(base_url=url[0], timeout=120, trust_env=False) as client:
                yield Served(process, url[0], client)
        finally:
            process.terminate()
        assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="session")
def answers_model(tmp_path_factory):
    """It knows who, and where."""
    docs = [
        Doc(f"{who} flew to {where}.", entities=[(start, start + len(span))], meta={"question": question})
        for who in ("Omar", "Ivy", "Kofi")
        for where in ("Oslo", "Lima")
        for question, span, start in (("Who?", who, 0), ("Where?", where, len(who) + 9))
    ]
    path = tmp_path_factory.mktemp("answers") / "qa.spanwise"
    settings = {"task": "answers", "head.objective": "softmax", "encoder.size": 24}
    settings |= {"training.epochs": 1, "training.min_steps": 200, "training.checks": 2}
    spanwise.train(docs, dev=docs, settings=settings, output=path)
    return path


@pytest.fixture(scope="session")
def served(answers_model):
    with _serving("--answers", answers_model) as served:
        yield served


@pytest.fixture(scope="session")
def guarded():
    with _serving("--token", "sesame", "--max-bytes", 200, "--max-queue", 2, "--model", "zh") as served:
        yield served
