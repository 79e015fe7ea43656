"""Dev checks under a time limit, on a clock that only steps and scoring move."""

from types import SimpleNamespace

import pytest

import spanwise
from spanwise.training import agreement, dev, job, loop, run


@pytest.fixture
def clock(monkeypatch):
    """A step takes a second, and scoring a text takes `per_text`."""
    clock = SimpleNamespace(steps=0, scoring=0.0, per_text=0.0, interrupt_at=None)
    step, scores = loop.Loop._step, job.Job.scores

    def timed_step(self, *given):
        clock.steps += 1
        if clock.steps == clock.interrupt_at:
            raise KeyboardInterrupt
        return step(self, *given)

    def timed_scores(self, model, docs=None):
        clock.scoring += clock.per_text * len(docs or self.dev)
        return scores(self, model, docs)

    monkeypatch.setattr(loop.Loop, "_step", timed_step)
    monkeypatch.setattr(job.Job, "scores", timed_scores)
    for module in (agreement, dev, job, loop, run):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.steps + clock.scoring))
    return clock


@pytest.fixture
def train(entity_docs, tiny, tmp_path):
    def train(**given):
        path = tmp_path / "my.spanwise"
        settings = tiny | {"training.epochs": 10**6, "training.checks": 12, "training.patience": 12}
        docs, held = entity_docs("en", 30), entity_docs("en", 400, seed=1)
        spanwise.train(docs, dev=held, settings=settings, max_minutes=1, output=path, **given)
        return spanwise.info(path)

    return train


@pytest.mark.parametrize(
    ("per_text", "checks", "texts"),
    [
        (1e-5, [12], [400]),
        (3e-3, range(4, 8), [400]),
        (0.01, [3], range(150, 200)),
        (0.05, [1], range(60, 110)),
    ],
    ids=["quick", "fewer checks", "part of dev", "least of dev"],
)
def test_dev_takes_a_small_share_of_the_time(per_text, checks, texts, clock, train):
    clock.per_text = per_text
    manifest = train()
    assert len(manifest["run"]["curve"]) in checks
    assert manifest["run"]["dev_documents"] in texts
    assert manifest["scores"]["dev"]["support"] >= 100
    assert clock.scoring < 13
    assert clock.steps + clock.scoring <= 60


def test_a_resumed_run_scores_the_same_part(clock, train, capsys):
    clock.per_text, clock.interrupt_at = 0.01, 25
    kept = train()["run"]["dev_documents"]
    assert f"only {kept} of 400 dev texts" in capsys.readouterr().err
    clock.per_text = 1e-5
    assert train(resume=True)["run"]["dev_documents"] == kept
