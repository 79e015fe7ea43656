"""Training a model further, and calibrating its scores."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.linear_model import LogisticRegression

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.pipeline import pipeline_of
from spanwise.runtime.calibration import CALIBRATION, logit, sigmoid
from spanwise.runtime.modelfile import ModelFile
from spanwise.training.calibration import Trial
from spanwise.training.job import Job
from spanwise.training.optimiser import make_optimisers
from spanwise.training.settings import amend

HEADS = [{}, {"head.efficient": False}, {"head.type": "crf"}, {"head.type": "softmax", "head.scheme": "bio"}]


def with_days(docs):
    """Only the days are marked, though people and places stand beside them."""
    days = ["Monday", "Friday", "Sunday"]
    texts = [(f"{doc.text} See you ", days[number % 3]) for number, doc in enumerate(docs)]
    return [Doc(text + day, entities=[(len(text), len(text + day), "DAY")]) for text, day in texts]


def test_a_new_label_is_learned_and_unmarked_ones_are_kept(english_model, entity_docs, capsys):
    nlp = spanwise.train(
        with_days(entity_docs("en", 60)), base=english_model, settings={"training.min_steps": 120}
    )
    found = [(each.text, each.label) for each in nlp("Omar flew to Lima. See you Friday").entities]
    assert found == [("Omar", "PER"), ("Lima", "LOC"), ("Friday", "DAY")]
    rows = {line.split()[0]: line for line in capsys.readouterr().err.splitlines()[-4:]}
    assert rows["DAY"].split()[1:3] == ["0.00", "100.00"]
    assert "agreement with the base model" in rows["PER"]


@pytest.mark.parametrize("head", HEADS, ids=["efficient", "full", "crf", "softmax"])
def test_a_grown_network_starts_with_the_old_scores(head, entity_docs, tiny, tmp_path):
    path, brief = tmp_path / "base.spanwise", {"training.min_steps": 5, "training.int8": False}
    spanwise.train(entity_docs("en"), settings=tiny | head | brief, output=path)
    base, docs = ModelFile.load(path), with_days(entity_docs("en"))
    old, new = (Job(each, each, base.manifest.recipe, base) for each in (entity_docs("en"), docs))
    assert len(new.vocabularies["units"]) > len(old.vocabularies["units"])
    tokens = [["Ask", "Omar", "on", "Friday"]]
    for job in (old, new):
        job.network.eval()
    before, after = (job.torch_tagger().network(job.features.inputs(tokens)) for job in (old, new))
    if "head.type" in head:
        after = after[:, :, [*range(before.shape[2] - 1), -1]]
    assert after[:, : before.shape[1]] == pytest.approx(before, abs=1e-5)
    if head.get("head.type") == "crf":
        kept = [*range(8), -2, -1]
        assert new.network.head.transitions[kept][:, kept].equal(old.network.head.transitions)


@pytest.mark.parametrize(("rate", "new_rate"), [(1e-4, 2e-3), (5e-3, 2e-2), (5e-2, 5e-2)])
def test_only_a_new_labels_own_weights_learn_faster(rate, new_rate, english_model, entity_docs):
    base, docs = ModelFile.load(english_model), with_days(entity_docs("en"))
    recipe = amend(base.manifest.recipe, {"training.rate": rate, "training.weight_decay": 0})
    job = Job(docs, docs, recipe, base)
    ends, [adam, _] = job.network.head.ends, make_optimisers(job.network, recipe.training, sparse=True)
    before = ends.bias.detach().clone()
    ends.bias.grad = torch.ones_like(before)  # under a steady gradient, Adam's step is its rate
    adam.step()
    adam.step()
    expected = [2 * (new_rate if label == "DAY" else rate) for label in job.corpus.labels] * 2
    assert (before - ends.bias).tolist() == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("setting", ["encoder.size", "encoder.layers"])
def test_a_base_that_overstates_its_size_is_refused(setting, english_model, entity_docs, tmp_path):
    model, path = ModelFile.load(english_model), tmp_path / "base.spanwise"
    huge = amend(model.manifest.recipe, {setting: 10**6})
    replace(model, manifest=model.manifest.model_copy(update={"recipe": huge})).save(path)
    with pytest.raises(SpanwiseError, match="base model is damaged"):
        spanwise.train(entity_docs("en"), base=path)


def test_calibration_is_a_logistic_regression():
    random = np.random.default_rng(0)
    raw = sigmoid(random.normal(2, 3, 5000))
    right = random.random(5000) < sigmoid(0.5 * logit(raw) - 0.4)
    reference = LogisticRegression(C=1e6).fit(logit(raw)[:, None], right)
    expected = reference.coef_.item(), reference.intercept_.item()
    assert Trial(raw, right, 5000).calibration() == pytest.approx(expected, abs=0.01)
    assert Trial(raw[:50], right[:50], 50).calibration() is None


def test_a_threshold_applies_to_the_calibrated_score(english_model):
    model, text = ModelFile.load(english_model), "Omar flew to Lima van Town. Ask Cape Brook Ivy!"
    doubting = replace(model, weights=model.weights | {CALIBRATION: np.array([0.5, -1], np.float32)})
    plain, nlp = pipeline_of(model)(text).entities, pipeline_of(doubting)
    assert [each.text for each in nlp(text).entities] == [each.text for each in plain]
    scores = sorted(each.score for each in nlp(text).entities)
    assert scores[-1] < max(each.score for each in plain)
    assert [each.score for each in nlp(text, threshold=scores[-1]).entities] == [scores[-1]]
    assert len(nlp(text, threshold=0).entities) >= len(plain)
