"""The errors that `evaluate` lists, and the report's count of them."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import spanwise
from spanwise import Doc, SpanwiseWarning
from spanwise.evaluation.excerpts import MARGIN
from spanwise.evaluation.mistakes import mistakes_in
from spanwise.evaluation.scoring import score_spans

TEXT = "Peter Holmes met Helen Marsh in Dublin and in Toronto at the fair."
GOLD = Doc(TEXT, entities=[(0, 12, "PER"), (23, 28, "PER"), (32, 38, "ORG"), (61, 65, "LOC")])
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


def kinds(text, gold, found, **options):
    layers = (Doc(text, entities=each).entities for each in (gold, found))
    return [
        (each.kind, *("+".join(sorted(span.text for span in side.spans)) for side in (each.gold, each.found)))
        for each in mistakes_in(0, text, *layers, **options)
    ]


def matrix(path):
    table = re.search('<table class="matrix">.*?</table>', Path(path).read_text())[0]
    return [re.findall(">([^<]*)(?:</span>)?</t[hd]>", row) for row in table.split("</tr>")[:-1]]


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
    scores = spanwise.evaluate("zh", [words], errors=True)
    assert brief(scores) == [("merged", "招", "招聘")]
    assert [span["text"] for span in scores["errors"][0]["more_gold"]] == ["聘"]
    time = {"start": 0, "end": 2, "label": "DATE", "value": "2025-03-13"}
    docs = [Doc("明天", times=[time], reference=day) for day in ("2025-03-12", "2025-03-01")]
    assert [(e["kind"], e["doc"]) for e in spanwise.evaluate("zh", docs, errors=True)["errors"]] == [
        ("value", 1)
    ]


@pytest.mark.parametrize(
    ("gold", "found", "expected"),
    [
        ([(0, 2, "A")], [(0, 3, "A"), (0, 2, "B")], [("label", "ab", "ab"), ("spurious", "", "abc")]),
        ([(0, 1, "A"), (1, 3, "B"), (4, 5, "A")], [(0, 5, "A")], [("merged", "a+bc+e", "abcde")]),
        ([(0, 5, "A")], [(0, 1, "A"), (2, 5, "B")], [("split", "abcde", "a+cde")]),
        ([(0, 4, "A"), (4, 5, "A")], [(0, 1, "A"), (1, 5, "A")], [("boundary", "abcd+e", "a+bcde")]),
        # A span inside another is no part of a merge.
        ([(0, 4, "A"), (1, 2, "B")], [(0, 5, "A")], [("boundary", "abcd", "abcde"), ("missed", "b", "")]),
    ],
)
def test_how_spans_are_grouped(gold, found, expected):
    assert kinds("abcde", gold, found) == expected


def test_an_answer_from_another_place_is_one_error():
    assert kinds("abcde", [(0, 1)], [(3, 5)], answers=True) == [("elsewhere", "a", "de")]


@settings(derandomize=True, deadline=None, database=None)
@given(SPANS, SPANS)
def test_the_errors_are_exactly_what_the_scorer_counts_as_wrong(gold, found):
    layers = [Doc("x" * 13, entities=each).entities for each in (gold, found)]
    mistakes = mistakes_in(0, "x" * 13, *layers)
    right = round(score_spans([layers])["recall"] * len(set(gold)))
    assert sum(len(each.gold.spans) for each in mistakes) == len(set(gold)) - right
    assert sum(len(each.found.spans) for each in mistakes) == len(set(found)) - right


@settings(derandomize=True, deadline=None, database=None)
@given(st.sets(st.integers(0, 12)), st.sets(st.integers(0, 12)))
def test_without_nesting_a_missed_or_spurious_span_touches_nothing_on_the_other_side(gold, found):
    layers = [Doc("x" * 12, entities=pairwise(sorted(edges))).entities for edges in (gold, found)]
    for each in mistakes_in(0, "x" * 12, *layers):
        if each.kind in ("missed", "spurious"):
            [span], others = each.gold.spans or each.found.spans, layers[each.kind == "missed"]
            assert all(other.end <= span.start or span.end <= other.start for other in others)


@pytest.mark.parametrize(
    "word", ["international ", "👨‍👩‍👧‍👦", "🇳🇴", "e\u0301te\u0301 ", "图书馆，", "👍🏽好"]
)
def test_an_excerpt_cuts_through_no_word_or_emoji(word):
    pieces = regex.findall(r"[\w\p{M}]+|\X", word)
    for shift in range(len(word)):
        side = word * 40
        text = f"{side}{'.' * shift} X {'.' * shift}{side}"
        [mistake] = mistakes_in(
            0, text, Doc(text, entities=[(text.index("X"), text.index("X") + 1)]).entities, ()
        )
        shown = mistake.to_dict()["context"]
        assert MARGIN <= len(shown) <= 4 * MARGIN
        assert {*regex.findall(r"[\w\p{M}]+|\X", shown)} <= {*pieces, ".", " ", "X"}


def test_an_excerpt_keeps_a_span_whole_unless_it_is_long():
    text = "word " * 200
    for length, end in ((59, 69), (800, 40)):
        right = (10, 10 + length, "A")
        layers = (Doc(text, entities=each).entities for each in ([(0, 4, "A"), right], [right]))
        assert mistakes_in(0, text, *layers)[0].gold.end == end


def test_the_command_lists_them_and_draws_them(run):
    Path("gold.jsonl").write_text("\n" + json.dumps(GOLD.to_dict()))
    result = run("evaluate", "en", "gold.jsonl", "--errors", "--report", "report.html")
    assert (
        "  text 1 (gold.jsonl, line 2): gold [Marsh] PER 23-28; found [Helen Marsh] PER 17-28\n" in result.out
    )
    listed = json.loads(run("evaluate", "en", "gold.jsonl", "--errors", "--json").out)
    assert {(error.pop("file"), error.pop("line")) for error in listed["errors"]} == {("gold.jsonl", 2)}
    assert listed == spanwise.evaluate("en", [GOLD], errors=True)
    assert matrix("report.html") == [
        ["gold", "missed", "boundary", "LOC", "PER"],
        ["LOC", "1", "", "", ""],
        ["ORG", "", "", "1", ""],
        ["PER", "", "1", "", "1"],
        ["spurious", "", "", "1", ""],
    ]
    assert "is also an input" in run("evaluate", "en", "gold.jsonl", "--report", "gold.jsonl").err


def test_a_wrong_value_is_not_right_in_the_matrix(run):
    time = {"start": 0, "end": 2, "label": "DATE", "value": "2025-03-13"}
    spanwise.write(
        [Doc("明天", times=[time], reference=day) for day in ("2025-03-12", "2025-03-01")], "t.jsonl"
    )
    assert run("evaluate", "zh", "t.jsonl", "--report", "report.html").code == 0
    assert matrix("report.html")[:2] == [["gold", "missed", "value", "DATE"], ["DATE", "", "1", "1"]]
    page = Path("report.html").read_text()
    assert re.findall("<small>(DATE.*?)</small>", page) == ["DATE 2025-03-13", "DATE 2025-03-02"]
    assert "written Saturday 2025-03-01 00:00" in page


def test_an_amount_with_another_value_is_an_error():
    docs = [Doc("$5", amounts=[{"start": 0, "end": 2, "label": "MONEY", "value": n}]) for n in (5, 6, None)]
    errors = spanwise.evaluate("en", docs, only="amounts", errors=True)["errors"]
    assert [(error["kind"], error["doc"]) for error in errors] == [("value", 1)]
