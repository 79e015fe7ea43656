import csv
import json

import pytest

import spanwise
from spanwise import Frequencies, SpanwiseError
from spanwise.keyphrases.frequencies import bundled_path, inverse_frequency
from spanwise.keyphrases.terms import term_of

TEXT = "The dishwasher has a leak."
CORPUS = [f"My dishwasher {number} is broken." for number in range(50)]


@pytest.mark.parametrize(
    "words",
    [
        "battery Batteries",
        "movie movies",
        "box boxes",
        "cache caches",
        "class classes",
        "ＧＰＵ gpu",
        "電池 电池",
    ],
)
def test_these_are_one_term(words):
    [term] = {term_of(word) for word in words.split()}
    assert term_of(term) == term


@pytest.mark.parametrize("words", ["new news", "us US", "los loss", "bu bus"])
def test_these_are_two(words):
    assert len({term_of(word) for word in words.split()}) == 2


def test_a_word_counts_once_for_a_text():
    counted = Frequencies.count(iter(["Pumps, pumps, 3 valves", " ", "A pump =SUM", "電池"]))
    assert (counted.documents, counted.counts) == (3, {"pump": 2, "valve": 1, "a": 1, "sum": 1, "电池": 1})


def test_a_word_that_is_common_in_the_corpus_counts_for_less():
    assert [span.text for span in spanwise.keywords(TEXT)] == ["dishwasher", "leak"]
    found = spanwise.keywords(TEXT, frequencies=Frequencies.count(CORPUS))
    assert [span.text for span in found] == ["leak", "dishwasher"]


def test_the_bundled_tables():
    assert inverse_frequency("the") < inverse_frequency("company") < inverse_frequency("boiler")
    assert inverse_frequency("的") < inverse_frequency("问题") < inverse_frequency("锅炉")
    assert sum(bundled_path(lang).stat().st_size for lang in ("zh", "en")) < 2_000_000


@pytest.mark.parametrize("name", ["own.tsv", "own.tsv.gz"])
def test_saving_and_loading(tmp_path, name):
    counted = Frequencies.count([*CORPUS, "WHO 电池 movies"])
    counted.save(tmp_path / name)
    assert vars(Frequencies.load(tmp_path / name)) == vars(counted)


def test_a_file_as_an_editor_saves_it(tmp_path):
    (path := tmp_path / "own.tsv").write_bytes("\ufeff# documents\t9\r\nPumps\t4 \r\n\r\n".encode())
    assert vars(Frequencies.load(path)) == {"counts": {"pump": 4}, "documents": 9}


@pytest.mark.parametrize(
    ("content", "line"),
    [("", 1), ("pump 3.5\n", 1), ("# documents\t2\npump\t3", 2), ("# documents\t2\n\npump", 3)],
)
def test_a_bad_file(tmp_path, content, line):
    (path := tmp_path / "own.tsv").write_text(content)
    with pytest.raises(SpanwiseError, match=f"own.tsv, line {line}: "):
        spanwise.keywords(TEXT, frequencies=path)


def test_the_commands(run, tmp_path):
    assert run("keywords", stdin=f"{TEXT}\n\n").out == "dishwasher; leak\n\n"
    assert (
        run("frequencies", "-o", "own.tsv", stdin="\n".join(CORPUS)).err == "Wrote own.tsv, from 50 texts.\n"
    )
    row = json.loads(run("keywords", "--text", TEXT, "--frequencies", "own.tsv", "--top", 1, "--json").out)
    assert row == {"text": TEXT, "keywords": [{"start": 21, "end": 25, "text": "leak", "score": 1.0}]}
    (tmp_path / "in.csv").write_text(f"id,body\n7,{TEXT}\n")
    run("keywords", "in.csv", "--field", "body", "-o", "out.csv")
    [row] = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["id"], row["keywords"]) == ("7", "dishwasher; leak")
    assert "also an input" in run("keywords", "in.csv", "--frequencies", "own.tsv", "-o", "own.tsv").err
    assert "no texts" in run("frequencies", "-o", "none.tsv").err
    assert not (tmp_path / "none.tsv").exists()


def test_the_route(serving, tmp_path):
    Frequencies.count(CORPUS).save(path := tmp_path / "own.tsv")
    texts = [TEXT, "固态电池的成本", ""]
    with serving("--frequencies", path) as served:
        reply = served.client.post("/keywords", json={"texts": texts, "top": 1})
        refused = served.client.post("/keywords", json={"texts": texts, "frequencies": str(path)})
    found = spanwise.keywords_many(texts, top=1, frequencies=path)
    assert reply.json() == {"keywords": [[span.to_dict() for span in spans] for spans in found]}
    assert refused.status_code == 422
