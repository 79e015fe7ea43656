"""Gold whose labels are not the model's."""

import json
import re
import shlex
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc, SpanwiseError, SpanwiseWarning

MODEL = Path(__file__).parent / "stored/2/blocks.spanwise"  # of PER and LOC
TEXT = "陈默下周去成都"


def gold(person, place, between=None):
    spans = [(0, 2, person), (5, 7, place), (2, 4, between)]
    return [Doc(TEXT, entities=[span for span in spans if span[2]])] * 10


def f1_by_label(docs, **options):
    return {label: row["f1"] for label, row in spanwise.evaluate(MODEL, docs, **options)["labels"].items()}


@pytest.mark.parametrize(
    ("docs", "said", "flags"),
    [
        (gold("PER", "LOC", "MISC"), "lacks: MISC. .* 10 of 30 .* F1 is 100.00", "--ignore-labels MISC"),
        (gold("PER", None), "gold lacks: LOC. So 10 of 20 .* F1 is 100.00", "--ignore-labels LOC"),
        (
            gold("人名", "a place", "when"),
            "30 of 30 gold spans",
            "--map-labels '人名=PER,a place=LOC' --ignore-labels when",
        ),
    ],
)
def test_the_warning_names_the_labels_and_its_flags_work(run, docs, said, flags):
    spanwise.write(docs, "gold.jsonl")
    [warning] = run("evaluate", MODEL, "gold.jsonl").err.splitlines()
    assert re.search(said, warning) and warning.endswith(flags)
    mended = run("evaluate", MODEL, "gold.jsonl", "--json", *shlex.split(flags))
    assert (json.loads(mended.out)["f1"], mended.err) == (1, "")


def test_the_function_warns_too_and_changes_nothing_unasked():
    with pytest.warns(SpanwiseWarning, match="--map-labels person=PER"):
        assert f1_by_label(gold("person", "LOC")) == {"LOC": 1, "PER": 0, "person": 0}


def test_both_sides_are_renamed_and_left_out():
    docs = gold("person", "GPE", "MISC")
    renamed = {"PER": "person", "GPE": "LOC"}
    assert f1_by_label(docs, map_labels=renamed, ignore_labels="MISC") == {"LOC": 1, "person": 1}
    assert f1_by_label(docs, map_labels=renamed, ignore_labels=["MISC", "LOC"]) == {"person": 1}
    for name in ("PER", "person"):
        assert f1_by_label(docs, map_labels=renamed, labels=[name]) == {"person": 1}
    assert f1_by_label(gold("LOC", "PER"), map_labels={"PER": "NAME", "LOC": "NAME"}) == {"NAME": 1}


def test_times_can_be_left_out():
    docs = [Doc("today for two hours", times=[(0, 5, "DATE")])]
    assert spanwise.evaluate("en", docs)["precision"] == 0.5
    assert spanwise.evaluate("en", docs, ignore_labels=["DURATION"])["precision"] == 1


def test_a_misspelt_label_is_pointed_out():
    with pytest.warns(SpanwiseWarning, match="has the label loc, .* They have LOC, PER"):
        f1_by_label(gold("PER", "LOC"), ignore_labels=["loc"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"map_labels": "a=b"}, "Give a dict"),
        ({"map_labels": {"PER": None}}, "Give a dict"),
        ({"ignore_labels": 3}, "Give a list"),
        ({"ignore_labels": ["PER", "LOC"]}, "No gold span is left"),
        ({"labels": ["person"]}, "There is no label 'person'"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(SpanwiseError, match=message):
        f1_by_label(gold("PER", "LOC"), **options)


def test_refusals_of_the_command(run):
    spanwise.write(Doc("成都", words=[(0, 2)]), "words.jsonl")
    for value, message in (("a", "Give pairs"), ("a=b,a=c", "two names"), ("a=b", "Words have no labels")):
        assert message in run("evaluate", "zh", "words.jsonl", "--map-labels", value).err
