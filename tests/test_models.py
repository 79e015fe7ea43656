"""Several entity models in a pipeline, `Pipeline.save`, `spanwise.write` and `--version`."""

import json
import pickle
from importlib.metadata import version
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc, SpanwiseError, SpanwiseWarning
from spanwise.pipeline import pipeline_of
from spanwise.runtime.modelfile import ModelFile

STORED = Path(__file__).with_name("stored") / "1"
EN, ZH = STORED / "en.spanwise", STORED / "zh.spanwise"
ENGLISH, CHINESE = (spanwise.read(path.with_suffix(".jsonl"))[0].text for path in (EN, ZH))


def found(nlp, text, shift=0):
    return {(span.start + shift, span.end + shift, span.label) for span in nlp(text).entities}


def test_several_entity_models_give_all_their_spans_once(run):
    text = f"{ENGLISH} The United Nations met in Geneva.\n\n{CHINESE}"
    own, bundled = found(spanwise.load(ZH), text), found(spanwise.load("en"), text)
    assert own - bundled
    assert bundled - own
    nlp = pickle.loads(pickle.dumps(spanwise.load("en", entities=["en", ZH, ZH])))
    assert found(nlp, text) == own | bundled
    assert len(nlp(text).entities) == len(own | bundled)
    row = json.loads(run("analyze", "--text", text, "--lang", "en", "--entities", "en", "--entities", ZH).out)
    assert Doc.from_dict(row).entities == nlp(text).entities


def test_models_of_two_languages_each_read_their_own_sentences():
    chinese = f"{CHINESE}\n\n"
    expected = found(spanwise.load(ZH), chinese) | found(spanwise.load(EN), ENGLISH, len(chinese))
    assert found(spanwise.load(entities=[EN, ZH]), chinese + ENGLISH) == expected


def test_one_model_reads_every_sentence():
    text = f"{CHINESE}\n\n{ENGLISH}"
    assert found(spanwise.load(entities=ZH), text) == found(spanwise.load(ZH), text)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"entities": []}, "list of entity models is empty"),
        ({"entities": [EN, 3]}, "entities must be a model's name or path, not int"),
        ({"entities": [EN, STORED / "words.spanwise"]}, "finds words, not entities"),
        ({"model": [EN, ZH]}, "Only `entities` takes a list"),
        ({"words": [ZH]}, "Only `entities` takes a list"),
        ({"times": "zh"}, "no bundled model for times"),
    ],
)
def test_bad_models_name_the_cause(given, message):
    with pytest.raises(SpanwiseError, match=message):
        spanwise.load(**given)


@pytest.mark.parametrize("make", [spanwise.load, lambda path: pipeline_of(ModelFile.load(path))])
def test_a_saved_model_loads_as_it_was(tmp_path, make):
    make(EN).save(str(tmp_path / "my.spanwise"))
    assert spanwise.load(tmp_path / "my.spanwise")(ENGLISH) == spanwise.load(EN)(ENGLISH)
    assert spanwise.info(tmp_path / "my.spanwise") == spanwise.info(EN)


@pytest.mark.parametrize("given", [{}, {"entities": EN}, {"model": EN, "dictionary": ["Omar"]}])
def test_a_pipeline_that_one_file_cannot_hold_is_not_saved(tmp_path, given):
    with pytest.raises(SpanwiseError, match="holds one model"):
        spanwise.load(**given).save(tmp_path / "my.spanwise")
    assert not list(tmp_path.iterdir())


def test_write_chooses_the_format_by_suffix_and_reports_what_it_loses(tmp_path):
    doc = Doc("Oslo is cold", entities=[(0, 4, "LOC")])
    spanwise.write([doc], tmp_path / "out.conll")
    assert (tmp_path / "out.conll").read_text().split() == ["Oslo", "B-LOC", "is", "O", "cold", "O"]
    spanwise.write(doc, str(tmp_path / "out.jsonl.gz"))
    assert spanwise.read(tmp_path / "out.jsonl.gz") == [doc]
    with pytest.warns(SpanwiseWarning, match="cannot hold times"):
        spanwise.write(Doc("today", entities=[], times=[(0, 5)]), tmp_path / "out.conll")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.jsonl"
    path.write_text("old")
    with pytest.raises(SpanwiseError, match="Item 2 is a str, not a Doc"):
        spanwise.write([Doc("a"), "b"], path)
    assert path.read_text() == "old"


def test_version(run):
    result = run("--version")
    assert (result.code, result.out.split()[:2]) == (0, ["spanwise", version("spanwise")])
