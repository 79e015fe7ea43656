import json
from pathlib import Path

import pytest

from spanwise import Doc
from spanwise.checks import short_report


def row(text, *spans, **more):
    entities = [[text.index(phrase), text.index(phrase) + len(phrase), label] for phrase, label in spans]
    return {"text": text, "entities": entities, **more}


def save(name, rows):
    Path(name).write_text("".join(json.dumps(one) + "\n" for one in rows))
    return name


CLEAN = [row(f"Train {number} goes to Oslo", ("Oslo", "LOC")) for number in range(1, 21)]


def findings(listed):
    return {one["code"]: [case["line"] for case in one["cases"]] for one in listed}


def test_clean_data(run):
    report = json.loads(run("check", save("a.jsonl", CLEAN), "--json").out)
    [file] = report["files"]
    assert (file["findings"], file["texts"], file["language"], file["formats"]) == ([], 20, "en", ["jsonl"])
    assert file["labels"] == {"LOC": {"spans": 20, "length": {"median": 4, "p95": 4, "max": 4}}}
    assert report["suggestion"]["recipe"] == "fast"


@pytest.mark.parametrize(
    ("bad", "codes"),
    [
        (row("to Bergen", ("Berge", "LOC")), "token-edge"),
        (row("a Rome-bound train", ("Rome", "LOC")), "word-part"),
        (row("去苏州市", ("苏州", "LOC"), words=[[0, 1], [1, 4]]), "word-edge"),
        (row("to Rome now", ("Rome ", "LOC")), "reading"),
        (row("to @ now", ("@", "LOC")), "punctuation"),
        (row("to (Rome)", ("(Rome", "LOC")), "bracket"),
        (row("New Rome Bay", ("New Rome Bay", "LOC"), ("Rome", "LOC")), "nested"),
        (row("New Rome Bay", ("New Rome", "LOC"), ("Rome Bay", "LOC")), "crossing"),
        (row("Lena left", ("Lena", "PER")), "rare-label"),
        (row("Rome waits", ("Rome", "loc")), "label-spelling rare-label"),
        (row("Oslo won", ("Oslo", "ORG")), "conflict rare-label"),
        (row("Oslo waits"), "missed"),
        (CLEAN[0], "duplicate"),
        (row(CLEAN[0]["text"], ("Train 1 goes to Oslo", "LOC")), "duplicate-conflict"),
        (row(" "), "empty"),
        ({"text": "Oslo waits"}, "unlabelled"),
        ({"text": "Rome", "entities": [[0, 4]]}, "no-label"),
    ],
)
def test_each_defect_is_found_on_its_line_and_nothing_else(run, bad, codes):
    result = run("check", save("a.jsonl", [*CLEAN, bad]), "--json")
    assert result.code == 0
    assert findings(json.loads(result.out)["files"][0]["findings"]) == {code: [21] for code in codes.split()}


def test_overlap_between_files(run):
    long = "The night train to the coast leaves from the old station at nine"
    train = [*CLEAN, row("我们去兰州"), row(f"{long}. It is slow.")]
    dev = [row("Lena left", ("Lena", "PER")), CLEAN[4], row("我們去蘭州"), row(long)]
    report = json.loads(run("check", save("train.jsonl", train), save("dev.jsonl", dev), "--json").out)
    assert findings(report["between"]) == {
        "overlap": [2], "overlap-folded": [3], "overlap-part": [4], "label-sets": [1],
    }  # fmt: skip
    assert "as in train.jsonl, line 5" in report["between"][0]["cases"][0]["detail"]


def test_numbers_that_were_masked_or_differ_in_width(run):
    Path("train.txt").write_text("第  ０  天  下雨\n" * 60, "utf-8")
    Path("test.txt").write_text("第  12  天  下雨\n" * 60, "utf-8")
    report = json.loads(run("check", "train.txt", "test.txt", "--json").out)
    assert ["masked-numbers" in findings(file["findings"]) for file in report["files"]] == [True, False]
    assert list(findings(report["between"])) == ["digit-width"]
    assert "pcnn" in report["suggestion"]["reason"]


def test_all_bad_rows_are_listed_and_fail_the_check(run):
    result = run("check", save("a.jsonl", [*CLEAN, {"text": 1}, row("ok"), {"text": 2}]))
    assert result.code == 1
    assert "Bad rows, which could not be read: 2\n    a.jsonl, line 21: " in result.out
    assert "    a.jsonl, line 23: " in result.out


def test_the_report_is_harmless_and_ends_with_a_command(run):
    rows = [row("New Rome\x1b[2J", ("New Rome", "\x1b[31m[bold]"), ("Rome", "LOC"))]
    out = run("check", save("my data.jsonl", rows), save("dev.jsonl", CLEAN)).out
    assert "\x1b" not in out
    assert "\\x1b[31m[bold]" in out
    assert "bilstm-crf cannot learn" in out
    assert out.endswith("spanwise train 'my data.jsonl' --dev dev.jsonl --recipe fast -o my.spanwise\n")


def test_the_short_form():
    train = [Doc.from_dict(one) for one in CLEAN]
    assert short_report(train) == ["train: 20 texts, 411 characters, 20 entities", "labels: LOC 20"]
    lines = short_report([*train, Doc("to Rome ", entities=[(3, 8, "LOC")])], train[:2])
    assert "check: spans that start or end in white space: 1" in lines
    assert "check: overlap: texts of dev that are also in train: 2" in lines
    assert short_report([]) == ["train: 0 texts, 0 characters, 0 spans"]


@pytest.mark.parametrize(
    ("files", "train", "dev"),
    [
        ("labelled.jsonl test.jsonl", "labelled.jsonl", None),
        ("a.jsonl b.jsonl", "a.jsonl", None),
        ("a.jsonl b.jsonl c.jsonl", "a.jsonl", "b.jsonl"),
        ("a.jsonl myTestSet.jsonl c.jsonl", "a.jsonl", None),
        ("dev.jsonl test.jsonl train.jsonl", "train.jsonl", "dev.jsonl"),
        ("latest.jsonl dev-test.jsonl valid_2.jsonl", "latest.jsonl", "valid_2.jsonl"),
        ("测试集.jsonl 训练集.jsonl 验证集.jsonl", "训练集.jsonl", "验证集.jsonl"),
    ],
)
def test_a_test_file_is_never_suggested_as_dev(run, files, train, dev):
    report = json.loads(run("check", *(save(name, CLEAN) for name in files.split()), "--json").out)
    assert (report["suggestion"]["train"], report["suggestion"]["dev"]) == (train, dev)


@pytest.mark.parametrize(
    ("rows", "start"),
    [
        (CLEAN, "--from en"),
        ([row("去苏州", ("苏州", "LOC"))], "--from zh"),
        ([row("New Rome Bay", ("New Rome Bay", "LOC"), ("Rome", "LOC"))], "--recipe fast"),
        ([row("Oslo", ("Oslo", "LOC"))] * 5000, "--recipe fast"),
    ],
)
def test_small_flat_data_starts_from_a_bundled_model(run, rows, start):
    assert run("check", save("a.jsonl", rows)).out.endswith(f"train a.jsonl {start} -o my.spanwise\n")
