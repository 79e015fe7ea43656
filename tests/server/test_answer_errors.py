"""Beside the service's tests, which train the model."""

import json
from pathlib import Path

from spanwise import Doc


def test_any_gold_answer_is_right_and_a_wrong_one_is_listed(run, answers_model):
    golds = [(0, 3), (12, 16)], [(9, 16)]
    docs = [Doc("Ivy flew to Lima.", entities=spans, meta={"question": "Where?"}) for spans in golds]
    Path("gold.jsonl").write_text("\n".join(json.dumps(doc.to_dict()) for doc in docs))
    result = run("evaluate", answers_model, "gold.jsonl", "--errors", "--json", "--report", "report.html")
    [error] = json.loads(result.out)["errors"]
    assert (error["kind"], error["doc"], error["gold"]["text"]) == ("boundary", 1, "to Lima")
    assert "1 boundary" in Path("report.html").read_text()
