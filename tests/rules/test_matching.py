"""Folding, ids, and how the rules' entities meet a model's."""

import pickle
from itertools import combinations

import pytest

import spanwise
from spanwise import Doc, Span, SpanwiseError, SpanwiseWarning
from spanwise.component import Resources
from spanwise.entities.rules import Rules
from spanwise.words.dictionary import Dictionary
from spanwise.words.folded import FOLDS, FoldedDictionary

# Each spelling of one entry, with the folds that it needs.
SPELLINGS = {
    "Luma电脑(2)": set(),
    "LUMA电脑(2)": {"case"},
    "Ｌｕｍａ电脑（２）": {"width"},
    "Luma電腦(2)": {"script"},
    "ＬＵＭＡ電腦(2)": set(FOLDS),
}


def listed(nlp, text):
    return [(each.text, each.label, each.id) for each in nlp(text).entities if each.score == 1]


@pytest.mark.parametrize(
    "folds",
    [set(each) for n in (1, 2, 3) for each in combinations(FOLDS, n)],
    ids=lambda names: "+".join(sorted(names)),
)
@pytest.mark.parametrize("repeats", [1, 20])
def test_each_fold_ignores_its_own_difference_alone(folds, repeats):
    text = "，".join([*SPELLINGS] * repeats)
    for entry, own in SPELLINGS.items():
        if own <= folds:
            found = FoldedDictionary({entry: "X"}, frozenset(folds)).entities(text)
            expected = [word for word, needs in SPELLINGS.items() if needs <= folds]
            assert [text[start:end] for start, end, _ in found] == expected * repeats


@pytest.mark.parametrize("lang", ["zh", "en", None])
def test_a_folded_entry_is_one_word_as_it_was_written(lang):
    nlp = spanwise.load(lang, dictionary=["luma tab 电脑"], fold="all")
    for text in ("新款ＬＵＭＡ　Tab 電腦下周在全国各地开卖", "We all like the new ＬＵＭＡ　Tab 電腦 a lot"):
        pieces = nlp.cut(text)
        assert "ＬＵＭＡ　Tab 電腦" in pieces
        assert nlp.cut_many([text, ""]) == [pieces, []]
        assert "ＬＵＭＡ　Tab 電腦" in [word.text for word in nlp(text).words]


def test_folding_moves_no_boundary():
    dictionary = FoldedDictionary({"Luma 15": "X", "art": "X"}, frozenset(FOLDS))
    assert dictionary.entities("luma 15，200元 ＰＡＲＴＹ Luma\n15 İ ART") == [(0, 7, "X"), (29, 32, "X")]


def test_an_exact_spelling_keeps_its_own_entry():
    entries = [("Zorp", "MAKER", "1"), ("zorp", "FRUIT", "2"), ("US", "LAND"), "us"]
    nlp = pickle.loads(pickle.dumps(spanwise.load("en", dictionary=entries, fold=["case"])))
    assert listed(nlp, "Zorp, zorp, ZORP, US and us") == [
        ("Zorp", "MAKER", "1"),
        ("zorp", "FRUIT", "2"),
        ("ZORP", "FRUIT", "2"),
        ("US", "LAND", None),
    ]


def test_an_unknown_fold_is_refused():
    with pytest.raises(SpanwiseError, match="fold cannot be 'accents'"):
        spanwise.load(dictionary=["a"], fold=["case", "accents"])


def test_an_id_goes_with_its_label():
    dictionary = Dictionary([("甲", "A", "1"), "甲", ("乙", "A", "2"), ("乙", "B")])
    assert (dictionary.id_of("甲"), dictionary.id_of("乙")) == ("1", None)


@pytest.fixture(scope="module")
def doc():
    nlp = spanwise.load("zh", dictionary=[("星河科技", "MAKER", "C1"), ("云帆", "MAKER")])
    return nlp(Doc("星河科技收购云帆", meta={"id": "mine"}), only=["entities"], labels=["MAKER"])


def test_an_id_is_in_the_json_only_where_there_is_one(doc):
    assert doc.to_dict()["entities"] == [
        {"start": 0, "end": 4, "text": "星河科技", "label": "MAKER", "score": 1.0, "id": "C1"},
        {"start": 6, "end": 8, "text": "云帆", "label": "MAKER", "score": 1.0},
    ]
    assert doc.entities[1] == Span(6, 8, "云帆", "MAKER", 1.0)
    assert Doc.from_dict(doc.to_dict()) == pickle.loads(pickle.dumps(doc)) == doc


@pytest.mark.parametrize("format", ["jsonl", "csv", "csv-spans"])
def test_ids_survive_a_file(doc, tmp_path, format):
    spanwise.write([doc], path := tmp_path / f"out.{format.removesuffix('-spans')}", format=format)
    assert spanwise.read(path) == [doc]


def test_a_format_without_ids_says_so(doc, tmp_path):
    with pytest.warns(SpanwiseWarning, match="entry ids"):
        spanwise.write([doc], tmp_path / "out.jsonl", format="doccano")


def test_a_labelling_tools_id_is_no_entry_id():
    row = {"text": "云帆", "entities": [{"start": 0, "end": 2, "label": "ORG", "id": "T1"}]}
    assert Doc.from_dict(row).entities == (Span(0, 2, "云帆", "ORG"),)


@pytest.mark.parametrize("keep_longer", [False, True])
def test_a_match_gives_way_only_to_an_entity_around_it(keep_longer):
    text, match = "甲乙丙丁戊己", Span(2, 4, "丙丁", "MINE", 1.0)
    rules = Rules(Resources(dictionary=Dictionary({"丙丁": "MINE"}), keep_longer=keep_longer))
    for start, end in combinations(range(len(text) + 1), 2):
        model = Span(start, end, text[start:end], "ORG", 0.9)
        if keep_longer and "丙丁" in model.text and model.text != "丙丁":
            expected = [model]
        else:
            expected = [match] if {"丙", "丁"} & set(model.text) else [match, model]
        assert rules.applied(text, [model]) == expected


def test_keep_longer_through_a_pipeline_and_its_pickle(request):
    model = request.config.rootpath / "tests/stored/1/zh.spanwise"
    text = spanwise.read(model.with_suffix(".jsonl"))[0].text
    before = spanwise.load(model)(text).entities
    name = max(before, key=lambda span: len(span.text))
    patterns = {"PART": f"(?s)(?<=^.{{{name.start}}})."}
    assert name not in spanwise.load(model, patterns=patterns)(text).entities
    nlp = pickle.loads(pickle.dumps(spanwise.load(model, patterns=patterns, keep_longer=True)))
    assert nlp(text).entities == before
    assert nlp(text, labels=["PART"]).entities == ()
