import csv
import io
import json
from pathlib import Path

import pytest

COLUMNS = "Lena\tB-PER\nVoss\tI-PER\nleft\tO\nOslo\tB-LOC\n\n"


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def predicted(text, *scores):
    spans = [{"start": at, "end": at + 1, "label": "X", "score": score} for at, score in enumerate(scores)]
    return {"text": text, "entities": spans}


@pytest.mark.parametrize(
    ("scheme", "tags"),
    [("bioes", "B-PER E-PER O S-LOC"), ("BILUO", "B-PER L-PER O U-LOC"), ("iob1", "I-PER I-PER O I-LOC")],
)
def test_between_tag_schemes(run, scheme, tags):
    rows = [f"{token}\t{tag}\n" for token, tag in zip(COLUMNS.split()[::2], tags.split(), strict=True)]
    assert run("convert", "-", "--scheme", scheme, stdin=COLUMNS) == (0, "".join(rows) + "\n", "")


def test_the_suffix_names_the_format_and_the_scheme(run):
    result = run(
        "convert", "-", "-o", "out.bmes", stdin=lines({"text": "苏州市", "entities": [[0, 3, "LOC"]]})
    )
    assert result.err == "Read 1 text as jsonl, and wrote out.bmes as columns.\n"
    assert Path("out.bmes").read_text("utf-8") == "苏\tB-LOC\n州\tM-LOC\n市\tE-LOC\n\n"


def test_it_says_what_the_target_cannot_hold(run):
    row = {"text": "Oslo Bank Rome Bank", "entities": [[0, 4, "LOC"], [0, 9, "ORG"], [10, 19, "ORG"]]}
    result = run("convert", "-", "--scheme", "io", stdin=lines({"text": "Hi"}, row | {"times": [[0, 1]]}))
    assert result.out.split()[3::2] == ["I-ORG"] * 4
    for said in (
        "line 1: columns cannot hold an unlabelled",
        "hold times",
        "nested or overlapping",
        "neighbours",
    ):
        assert said in result.err


def test_predictions_go_least_certain_first(run):
    rows = lines(
        predicted("sure", 0.9), predicted("none"), predicted("🚀doubt", 0.99, 0.55), predicted("so", 0.7)
    )
    order = ["🚀doubt", "so", "sure", "none"]
    doccano = [
        json.loads(line) for line in run("convert", "-", "--to", "doccano", stdin=rows).out.splitlines()
    ]
    assert [row["text"] for row in doccano] == order
    assert doccano[0]["label"] == [[0, 2, "X"], [2, 3, "X"]]
    tasks = json.loads(run("convert", "-", "--to", "label-studio", stdin=rows).out)
    assert [task["data"]["text"] for task in tasks] == order
    assert [task["predictions"][0].get("score") for task in tasks] == [0.55, 0.7, 0.9, None]


def test_predictions_come_back_as_gold_only_once_they_are_corrected(run):
    tasks = run("convert", "-", "--to", "label-studio", stdin=lines(predicted("ab", 0.6))).out
    assert "predictions are not gold" in run("convert", "-", stdin=tasks).err
    back = run("convert", "-", stdin=tasks.replace("predictions", "annotations")).out
    assert json.loads(back)["entities"] == [{"start": 0, "end": 1, "text": "a", "label": "X"}]


@pytest.mark.parametrize("to", ["csv", "tsv", "csv-spans"])
def test_no_cell_is_a_formula(run, to):
    texts = ["=1+1", "+a", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1", "a;=1"]
    rows = [{"text": text, "=key": text, "entities": [[len(text) - 2, len(text), "=L"]]} for text in texts]
    out = run("convert", "-", "--to", to, stdin=lines(*rows)).out
    table = list(csv.reader(io.StringIO(out, newline=""), delimiter="\t" if to == "tsv" else ","))
    assert [row[1].removeprefix("'") for row in table[1:]] == texts
    assert not [cell for row in table for cell in row if cell.lstrip(" ").startswith(tuple("=+-@\t＝"))]


def test_a_failure_leaves_the_old_output_whole(run):
    Path("out.jsonl").write_text("old")
    result = run("convert", "-", "-o", "out.jsonl", stdin=COLUMNS * 3 + "broken\n")
    assert (result.code, Path("out.jsonl").read_text()) == (1, "old")
    assert run("convert", "-", "--to", "brat", "-o", "new", stdin=COLUMNS * 3 + "broken\n").code == 1
    assert [path.name for path in Path().iterdir()] == ["out.jsonl"]


def test_an_id_never_leads_out_of_the_brat_folder(run):
    rows = lines(*({"text": "a", "entities": [], "id": id} for id in ("../escaped", "same", "same")))
    assert run("convert", "-", "--to", "brat", "-o", "out", stdin=rows).code == 0
    assert sorted(path.as_posix() for path in Path().rglob("*.txt")) == [
        "out/000001.txt", "out/000003.txt", "out/same.txt",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("data/a.conll -o data/../data/a.conll", "also an input"),
        ("data -o data/b.jsonl", "inside the input"),
        ("data/a.conll --to brat -o data", "name a new or an empty one"),
        ("data/a.conll -o data", "is a folder"),
        ("data/a.conll -o missing/b.jsonl", "no folder missing"),
        ("data/a.conll --to brat", "--output"),
        ("data/a.conll --to word", "Choose one of brat"),
        ("data/a.conll --scheme xyz", "not a tag scheme"),
        ("data/a.conll --to doccano --scheme bio", "has no tags"),
    ],
)
def test_refusals(run, arguments, message):
    Path("data").mkdir()
    Path("data/a.conll").write_text(COLUMNS)
    result = run("convert", *arguments.split())
    assert (result.code, result.err.count("\n"), Path("data/a.conll").read_text()) == (1, 1, COLUMNS)
    assert message in result.err
