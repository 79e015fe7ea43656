from dataclasses import replace
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.runtime.modelfile import ModelFile

TEXT = "陈默下周去成都"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A model of PER and LOC, with LOC made optional."""
    stored, path = (
        ModelFile.load(Path(__file__).parent / "stored/2/blocks.spanwise"),
        tmp_path_factory.mktemp("m"),
    )
    replace(stored, manifest=stored.manifest.model_copy(update={"optional_labels": ["LOC"]})).save(
        path / "m.spanwise"
    )
    return path / "m.spanwise"


@pytest.mark.parametrize(
    ("labels", "expected"),
    [(None, ["陈默"]), ("all", ["陈默", "成都"]), (["LOC"], ["成都"]), ("PER", ["陈默"])],
)
def test_an_optional_label_is_returned_when_asked_for(model, labels, expected):
    assert [span.text for span in spanwise.load(model)(TEXT, labels=labels).entities] == expected


def test_labels_choose_among_a_dictionarys_entities_too(model):
    nlp = spanwise.load(model, dictionary=[("下周", "WHEN")])
    assert [span.text for span in nlp(TEXT).entities] == ["陈默", "下周"]
    assert [span.text for span in nlp(TEXT, labels=["WHEN", "LOC"]).entities] == ["下周", "成都"]


def test_an_unknown_label_is_refused_before_any_text_is_read(model):
    with pytest.raises(SpanwiseError, match=r"no label 'person'\. Choose from LOC, PER"):
        spanwise.load(model).pipe([], labels=["person"])


def test_an_optional_label_is_scored_only_where_gold_marks_it(model):
    both, people = Doc(TEXT, entities=[(0, 2, "PER"), (5, 7, "LOC")]), Doc(TEXT, entities=[(0, 2, "PER")])
    for gold, options, labels in (
        (both, {}, {"LOC", "PER"}),
        (people, {}, {"PER"}),
        (both, {"labels": "LOC"}, {"LOC"}),
    ):
        scores = spanwise.evaluate(model, [gold], **options)
        assert (scores["f1"], set(scores["labels"])) == (1, labels)


def test_the_services_page_has_a_switch_for_optional_labels(model):
    from spanwise.server.drawing import Draw
    from spanwise.server.page import front
    from spanwise.server.schemas import PageRequest

    nlp = spanwise.load(model)
    assert b"All entity labels" in front(nlp, asks=False, guarded=False).body
    asked = [PageRequest(text=TEXT, show=show) for show in (["entities"], ["entities", "labels"])]
    assert ["LOC" in card for card in Draw(nlp, None, None)(asked)] == [False, True]
