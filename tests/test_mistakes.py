"""The errors that `evaluate` lists, and the report's count of them."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spanwise
from spanwise import Doc, SpanwiseWarning
from spanwise.evaluation.mistakes import mistakes_in
from spanwise.evaluation.scoring import score_spans

TEXT = "Peter Holmes met Helen Marsh in Dublin and in Toronto at the fair."
GOLD = Doc(TEXT, entities=[(0, 12, "PER"), (23, 28, "PER"), (32, 38, "ORG"), (61, 65, "EVENT")])
SPANS = st.lists(
    st.builds(
        lambda start, size, label: (start, start + size, label),
        st.integers(0, 9),
        st.integers(1, 4),
        st.sampled_from("AB"),
    )
)


def brief(scores):
    return [
        (e["kind"], *(e[side] and e[side]["text"] for side in ("gold", "found"))) for e in scores["errors"]
    ]


def test_each_kind():
    with pytest.warns(SpanwiseWarning, match="left out"):
        scores = spanwise.evaluate("en", [Doc("unlabelled"), GOLD], errors=True)
    assert brief(scores) == [
        ("boundary", "Marsh", "Helen Marsh"),
        ("label", "Dublin", "Dublin"),
        ("spurious", None, "Toronto"),
        ("missed", "fair", None),
    ]
    assert all(error["doc"] == 1 and error["context"] in TEXT for error in scores["errors"])
    assert "errors" not in spanwise.evaluate("en", [GOLD])


def test_words_and_times():
    words = Doc("我们招聘", words=[(0, 2, "r"), (2, 3, "v"), (3, 4, "v")])
    assert brief(spanwise.evaluate("zh", [words], errors=True)) == [
        ("boundary", "招", "招聘"),
        ("missed", "聘", None),
    ]
    time = {"start": 0, "end": 2, "label": "DATE", "value": "2025-03-13"}
    docs = [Doc("明天", times=[time], reference=day) for day in ("2025-03-12", "2025-03-01")]
    assert [(e["kind"], e["doc"]) for e in spanwise.evaluate("zh", docs, errors=True)["errors"]] == [
        ("value", 1)
    ]


def test_equal_ends_pair_before_overlaps():
    gold, found = (
        Doc("abcd", entities=each).entities for each in ([(0, 2, "A")], [(0, 3, "A"), (0, 2, "B")])
    )
    assert [(each.kind, each.found.text) for each in mistakes_in(0, "abcd", gold, found)] == [
        ("label", "ab"),
        ("spurious", "abc"),
    ]


@settings(derandomize=True, deadline=None, database=None)
@given(SPANS, SPANS)
def test_the_errors_are_exactly_what_the_scorer_counts_as_wrong(gold, found):
    layers = [Doc("x" * 13, entities=each).entities for each in (gold, found)]
    mistakes = mistakes_in(0, "x" * 13, *layers)
    right = round(score_spans([layers])["recall"] * len(set(gold)))
    assert sum(each.gold is not None for each in mistakes) == len(set(gold)) - right
    assert sum(each.found is not None for each in mistakes) == len(set(found)) - right


def test_the_command_lists_them_and_draws_them(run):
    Path("gold.jsonl").write_text(json.dumps(GOLD.to_dict()))
    result = run("evaluate", "en", "gold.jsonl", "--errors", "--report", "report.html")
    assert "  text 1: gold [Marsh] PER 23-28; found [Helen Marsh] PER 17-28\n" in result.out
    assert json.loads(run("evaluate", "en", "gold.jsonl", "--errors", "--json").out) == spanwise.evaluate(
        "en", [GOLD], errors=True
    )

    matrix = re.search('<table class="matrix">.*?</table>', Path("report.html").read_text())[0]
    assert [re.findall(">([^<]*)</t[hd]>", row) for row in matrix.split("</tr>")[:-1]] == [
        ["", "EVENT", "LOC", "ORG", "PER", "boundary", "missed"],
        ["EVENT", "", "", "", "", "", "1"],
        ["LOC", "", "", "", "", "", ""],
        ["ORG", "", "1", "", "", "", ""],
        ["PER", "", "", "", "1", "1", ""],
        ["spurious", "", "1", "", "", "", ""],
    ]
    assert "is also an input" in run("evaluate", "en", "gold.jsonl", "--report", "gold.jsonl").err
