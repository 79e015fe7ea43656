"""Beside the service's tests, which train the model."""

import json
from pathlib import Path

import spanwise
from spanwise import Doc


def test_any_gold_answer_is_right_and_a_wrong_one_is_listed(run, answers_model):
    golds = [(0, 3), (12, 16)], [(9, 16)]
    docs = [Doc("Ivy flew to Lima.", entities=spans, meta={"question": "Where?"}) for spans in golds]
    Path("gold.jsonl").write_text("\n".join(json.dumps(doc.to_dict()) for doc in docs))
    result = run("evaluate", answers_model, "gold.jsonl", "--errors", "--json", "--report", "report.html")
    [error] = json.loads(result.out)["errors"]
    assert (error["kind"], error["doc"], error["gold"]["text"]) == ("boundary", 1, "to Lima")
    assert "1 boundary" in Path("report.html").read_text()


def test_the_report_shows_the_question_and_both_answers(run, answers_model, page, accessibility_faults):
    spanwise.write(Doc("Ivy flew to Lima.", entities=[(0, 3)], meta={"question": "Where?"}), "gold.jsonl")
    assert run("evaluate", answers_model, "gold.jsonl", "--report", "report.html").code == 0
    page.goto(Path("report.html").absolute().as_uri())
    assert page.locator("summary").inner_text().startswith("1 elsewhere")
    assert page.locator(".mistake > div").first.inner_text() == "Where?"
    gold, found = page.locator("mark.wrong").all_text_contents()
    assert (gold, found[:10]) == ("IvyANSWER", "LimaANSWER")
    assert accessibility_faults(page) == []
    assert "no labels to map" in run("evaluate", answers_model, "gold.jsonl", "--ignore-labels", "A").err
