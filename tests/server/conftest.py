"""Real services on loopback, each a process of its own."""

import pytest

import spanwise
from spanwise import Doc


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
def served(serving, answers_model):
    with serving("--answers", answers_model) as served:
        yield served


@pytest.fixture(scope="session")
def guarded(serving):
    with serving("--token", "sesame", "--max-bytes", 200, "--max-queue", 2, "--model", "zh") as served:
        yield served
