"""The choice between int8 and fp32."""

import pytest

import spanwise
from spanwise.evaluation.scoring import score_spans
from spanwise.pipeline import pipeline_of
from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.modelfile import ModelFile
from spanwise.training import agreement, export
from spanwise.training.job import Job
from spanwise.training.settings import resolve


@pytest.fixture(scope="module")
def job(entity_docs, tiny):
    docs = entity_docs("en", 300)
    job = Job(docs, entity_docs("en", 20, seed=1), resolve("fast", tiny, docs), None)
    job.run(name="fast", deadline=None, output=None, resume=False)
    return job


def exported(job, *, torch_f1=1.0, deadline=None):
    return job._export(job._manifest("fast"), torch_f1, deadline).manifest


def test_two_spans_of_a_small_dev_set_do_not_cost_a_model_int8(job):
    manifest = exported(job, torch_f1=job._torch_f1() + 2 / job.dev_spans)
    assert manifest.precision == "int8"
    assert manifest.scores["int8_agreement_spans"] >= 100 > job.dev_spans


def test_a_loss_that_chance_does_not_explain_does(job):
    assert exported(job, torch_f1=job._torch_f1() + 0.3).precision == "fp32"


def test_disagreement_does_even_where_dev_shows_no_loss(job, monkeypatch):
    original = export.weights_of

    def ruined(network, *, int8):
        return {name: each * (each.dtype != "int8") for name, each in original(network, int8=int8).items()}

    monkeypatch.setattr(export, "weights_of", ruined)
    assert exported(job, torch_f1=0.0).precision == "fp32"


def test_more_is_read_only_while_agreement_is_in_doubt_and_time_is_left(job, monkeypatch):
    assert 100 <= exported(job).scores["int8_agreement_spans"] < 105
    monkeypatch.setattr(agreement, "LEAST_AGREEMENT", 0.9999)
    assert exported(job).scores["int8_agreement_spans"] > 300
    assert 100 <= exported(job, deadline=0.0).scores["int8_agreement_spans"] < 105


def test_agreement_is_one_models_f1_against_the_other(english_model, entity_docs):
    one, other = spanwise.load(english_model), pipeline_of(ModelFile.load(bundled_path("en", "entities")))
    docs = [*entity_docs("en", 20), spanwise.Doc("Microsoft and the United Nations met in Berlin.")]
    wanted = score_spans((one(doc.text).entities, other(doc.text).entities) for doc in docs)["f1"]
    assert agreement.agreement(one, other, docs, None)[0] == pytest.approx(wanted, abs=1e-4)
