import json
from itertools import combinations

import pytest

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.evaluation.answers import score_answers
from spanwise.nn.heads import globalpointer

QUESTIONS = {"PER": "谁去了？", "LOC": "去了哪里？"}
LEARNS = {"text.window": 32, "training.min_steps": 500, "training.rate": 0.002}


@pytest.fixture(scope="module")
def questions(entity_docs):
    def make(seed):
        return [
            Doc(doc.text, entities=[e for e in doc.entities if e.label == label], meta={"question": question})
            for doc in entity_docs("zh", seed=seed)
            for label, question in QUESTIONS.items()
        ]

    return make


@pytest.fixture(scope="module")
def model(questions, tiny, tiny_bert, tmp_path_factory):
    path = tmp_path_factory.mktemp("answers") / "qa.spanwise"
    settings = tiny | tiny_bert | LEARNS
    spanwise.train(questions(0), dev=questions(1), recipe="bert-qa", settings=settings, output=path)
    return path


def test_the_question_picks_the_answer(model, questions):
    nlp = spanwise.load(model)
    assert [nlp.answer(question, "周宁飞往苏州。")[0].text for question in QUESTIONS.values()] == [
        "周宁",
        "苏州",
    ]
    assert nlp.answer("去了哪里？", "今天没有新闻。") == nlp.answer("去了哪里？", "") == []
    assert spanwise.evaluate(nlp, questions(2))["exact"] > 0.95


def test_the_f1_objective_takes_over_from_softmax_halfway(questions, tiny, tiny_bert, monkeypatch):
    used, answer_loss = [], globalpointer.answer_loss

    def watched(scores, valid, spans, objective, entropy):
        used.append(objective)
        return answer_loss(scores, valid, spans, objective, entropy)

    monkeypatch.setattr(globalpointer, "answer_loss", watched)
    settings = tiny | tiny_bert | LEARNS | {"head.objective": "f1", "training.checks": 1}
    nlp = spanwise.train(questions(0), dev=questions(1), recipe="bert-qa", settings=settings)
    assert used == ["softmax"] * 250 + ["f1"] * 250
    assert spanwise.evaluate(nlp, questions(2))["exact"] > 0.95


def test_answers_in_a_long_context_are_ranked_and_distinct(model):
    context = "马兰飞往成都。" * 30 + "周宁飞往苏州。"
    found = spanwise.load(model).answer("谁去了？", context, top=6, threshold=0)
    assert len(found) == 6
    assert [span.score for span in found] == sorted((span.score for span in found), reverse=True)
    assert all(context[span.start : span.end] == span.text for span in found)
    assert all(a.text != b.text and (a.end <= b.start or b.end <= a.start) for a, b in combinations(found, 2))


def test_the_commands_answer_and_evaluate(model, run, tmp_path):
    printed = json.loads(run("answer", "谁去了？", "-m", model, "--top", "1", stdin="马兰飞往成都。").out)
    assert [(each["start"], each["text"]) for each in printed["answers"]] == [(0, "马兰")]
    row = {
        "context": "马兰飞往成都。",
        "question": "谁去了？",
        "answers": [{"text": "马兰飞", "answer_start": 0}],
    }
    (tmp_path / "gold.jsonl").write_text(json.dumps(row))
    scores = json.loads(run("evaluate", model, tmp_path / "gold.jsonl", "--json").out)
    assert (scores["exact"], scores["f1"]) == (0, pytest.approx(0.8))


def test_misuse_names_the_cause(model):
    nlp = spanwise.load(model)
    with pytest.raises(SpanwiseError, match=r"has 11 units\. Give from 1 to 10"):
        nlp.answer("谁" * 11, "周宁")
    with pytest.raises(SpanwiseError, match="answers questions"):
        nlp("周宁")
    with pytest.raises(SpanwiseError, match="does not answer questions"):
        spanwise.load("zh").answer("谁", "周宁")


def test_english_answers_are_scored_by_words_without_articles_or_punctuation():
    pairs = [
        (["a red car", "The Red Bus!"], "red bus"),
        (["red bus"], "a big red tram"),
        ([], ""),
        (["bus"], ""),
    ]
    scores = score_answers(pairs, lang="en")
    assert (scores["exact"], scores["f1"]) == (0.5, pytest.approx((1 + 0.4 + 1 + 0) / 4))
