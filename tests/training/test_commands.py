"""`evaluate`, `info` and model files, as a user meets them."""

import json
import zipfile

import pytest

import spanwise
from spanwise import SpanwiseError


def rewritten(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))


def test_evaluate_gives_fractions_as_json_and_a_table_otherwise(run, english_model, tmp_path):
    gold = tmp_path / "gold.conll"
    gold.write_text("Omar B-PER\nflew B-ACT\nto O\nLima B-LOC\n. O\n")
    scores = json.loads(run("evaluate", english_model, gold, "--json").out)
    assert (scores["precision"], scores["recall"], scores["f1"]) == pytest.approx((1, 2 / 3, 0.8))
    assert {label: each["f1"] for label, each in scores["labels"].items()} == {"ACT": 0, "LOC": 1, "PER": 1}
    assert run("evaluate", english_model, gold).out.splitlines()[-1].split() == [
        "all",
        "100.00",
        "66.67",
        "80.00",
        "3",
    ]


def test_evaluate_scores_seen_and_unseen_words(run, tmp_path):
    (tmp_path / "gold.txt").write_text("我们  在  成都招聘\n", "utf-8")
    (tmp_path / "known.txt").write_text("我们\n在\n", "utf-8")
    ran = run("evaluate", "zh", tmp_path / "gold.txt", "--known-words", tmp_path / "known.txt", "--json")
    scores = json.loads(ran.out)
    assert (scores["precision"], scores["seen_recall"], scores["unseen_recall"]) == (0.5, 1, 0)


def test_info_shows_a_model_and_the_bundled_cards(run, english_model):
    assert "labels   LOC, PER" in run("info", english_model).out
    assert json.loads(run("info", english_model, "--json").out) == spanwise.info(english_model)
    assert run("info").out.count("python -m benchmarks.bundled") == 3


def test_an_error_is_one_line_and_a_failing_exit(run, tmp_path):
    (tmp_path / "train.conll").write_text("Oslo B-LOC\n")
    ran = run("train", tmp_path / "train.conll", "--set", "rate=1", "-o", tmp_path / "my.spanwise")
    assert (ran.code, ran.err) == (
        1,
        'error: There is no setting "rate". Did you mean training.rate?\n',
    )


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        (
            "manifest.json",
            lambda data: data.replace(b'"format_version": 2', b'"format_version": 99'),
            "newer Spanwise",
        ),
        ("manifest.json", lambda data: b'{"name": "other"}', "not a Spanwise model"),
        ("manifest.json", lambda data: data[:-9], "damaged"),
        ("vocabularies.json", lambda data: b"{}", "damaged"),
        ("weights.safetensors", lambda data: data[:-9], "damaged"),
        ("graph.onnx", lambda data: data[: len(data) // 2], "damaged"),
    ],
)
def test_a_bad_model_says_what_is_wrong(name, change, message, english_model, tmp_path):
    rewritten(english_model, tmp_path / "bad.spanwise", name, change)
    with pytest.raises(SpanwiseError, match=message):
        spanwise.load(tmp_path / "bad.spanwise")


def test_a_cut_or_corrupted_model_is_damaged(english_model, tmp_path):
    data, path = english_model.read_bytes(), tmp_path / "bad.spanwise"
    for place in range(200, len(data) - 400, len(data) // 12):
        for content in (data[:place], data[:place] + bytes(64) + data[place + 64 :]):
            path.write_bytes(content)
            with pytest.raises(SpanwiseError, match="damaged"):
                spanwise.load(path)
    path.write_text("Oslo B-LOC\n")
    with pytest.raises(SpanwiseError, match="not a Spanwise model"):
        spanwise.load(path)


def test_a_model_takes_over_one_layer(english_model):
    doc = spanwise.load("en", entities=english_model)("Ask Ivy!")
    assert [(each.text, each.label) for each in doc.entities] == [("Ivy", "PER")]
    assert [word.text for word in doc.words] == ["Ask", "Ivy", "!"]
    assert spanwise.load(english_model)("Ask Ivy!").to_dict().keys() == {"text", "entities"}
    with pytest.raises(SpanwiseError, match="finds entities, not words"):
        spanwise.load("en", words=english_model)
