"""What other devices need of a run, acted out on the CPU."""

import pytest
import torch

import spanwise
from spanwise.nn import embeddings
from spanwise.training import loop, precision
from spanwise.training.job import Job
from spanwise.training.optimiser import has_sparse_gradients
from spanwise.training.progress import Reporter
from spanwise.training.settings import resolve


def test_a_model_trained_in_bfloat16_is_finished_on_a_cpu_without_it(entity_docs, tiny_bert, monkeypatch):
    run = loop.Loop.run

    def on_a_gpu(self, **given):
        assert any(each.dtype == torch.bfloat16 for each in self.network.parameters())
        ending = run(self, **given)
        monkeypatch.setattr(precision, "cpu_has_bfloat16", lambda: False)
        return ending

    monkeypatch.setattr(precision, "cpu_has_bfloat16", lambda: True)
    monkeypatch.setattr(loop.Loop, "run", on_a_gpu)
    frozen = {"embeddings.transformer.layers": 2, "embeddings.transformer.trained": 1}
    settings = tiny_bert | frozen | {"training.min_steps": 60}
    nlp = spanwise.train(entity_docs("zh"), recipe="bert-crf", settings=settings)
    assert spanwise.evaluate(nlp, entity_docs("zh", 20, seed=2))["f1"] > 0.8


def test_gradients_are_sparse_only_where_that_works():
    runs = [("cpu", 1), ("cpu", 2), ("cuda", 1), ("cuda", 2), ("mps", 1)]
    assert [run for run in runs if not has_sparse_gradients(*run)] == [("cuda", 2), ("mps", 1)]


@pytest.mark.parametrize("optimizer", ["adam", "sgd"])
def test_a_table_takes_the_same_step_with_dense_gradients(optimizer, entity_docs, tiny, monkeypatch):
    monkeypatch.setattr(embeddings, "SPARSE_ROWS", 0)
    docs = entity_docs("en")
    settings = {"training.optimizer": optimizer, "training.embedding_rate": 0.1, "training.warmup": 0}

    def step(sparse):
        monkeypatch.setattr(loop, "has_sparse_gradients", lambda *_: sparse)
        job = Job(docs, docs, resolve("fast", tiny | settings, docs), None)
        table = job.network.get_parameter("embeddings.tables.units.weight")
        before = table.detach().clone()
        loop.Loop(job.network, job.batcher, float, 0, Reporter())._step(job.batcher.plan(0)[0], 1)
        assert table.grad.is_sparse == sparse
        return table.detach() - before

    wanted = step(True)
    assert (step(False) - wanted).norm() < 0.05 * wanted.norm()
