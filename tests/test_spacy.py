import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import spanwise
from spanwise import SpanwiseError

spacy = pytest.importorskip("spacy")

TEXT = "Peter Holmes flies to Dublin tomorrow."
NOW = {"options": {"reference": "2025-03-12"}}


def blank(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("spanwise", config=config)
    return nlp


def test_spacy_finds_it_with_no_import():
    code = "import spacy; nlp = spacy.blank('zh'); nlp.add_pipe('spanwise')"
    code += "; print(ascii(nlp('记者张伟在上海').ents))"
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True)
        == "(\\u5f20\\u4f1f, \\u4e0a\\u6d77)\n"
    )


def test_our_spans_are_on_the_doc_and_survive_storage(tmp_path):
    nlp, ours = blank(**NOW), spanwise.analyze(TEXT, reference="2025-03-12")
    nlp.to_disk(tmp_path)
    stored = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(TEXT).to_bytes())
    for doc in (
        stored,
        *nlp.pipe([TEXT] * 3, batch_size=2),
        spacy.load(tmp_path)(TEXT),
        pickle.loads(pickle.dumps(nlp))(TEXT),
    ):
        assert [(each.text, each.label_) for each in doc.ents] == [("Peter Holmes", "PER"), ("Dublin", "LOC")]
        assert [each._.spanwise for each in doc.ents] == [each.to_dict() for each in ours.entities]
        assert [each._.spanwise["value"] for each in doc.spans["times"]] == ["2025-03-13"]


def test_a_text_may_have_its_own_time():
    nlp = blank(**NOW)
    doc = nlp.make_doc(TEXT)
    doc._.spanwise_reference = "2020-01-01"
    assert nlp(doc).spans["times"][0]._.spanwise["value"] == "2020-01-02"


def test_earlier_entities_stay():
    nlp = blank()
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "FAMILY", "pattern": "Holmes"}])
    doc = nlp(TEXT)
    assert [each.label_ for each in doc.ents] == ["FAMILY", "LOC"]
    assert [each.label_ for each in doc.spans["entities"]] == ["PER", "LOC"]


def test_nested_spans_are_grouped_and_the_outermost_are_ents():
    model = Path(__file__).with_name("stored") / "1" / "zh.spanwise"
    doc = blank("zh", model=str(model))("周宁飞往苏州大学。")
    assert [each.text for each in doc.spans["entities"]] == ["周宁", "苏州", "苏州大学"]
    assert [each.text for each in doc.ents] == ["周宁", "苏州大学"]


def test_a_span_inside_a_token_takes_the_token_and_keeps_its_offsets():
    [span] = blank()("记者张伟").ents
    assert (span.text, span._.spanwise["text"], span._.spanwise["start"]) == ("记者张伟", "张伟", 2)


def test_a_bad_option_is_refused_at_once():
    with pytest.raises(SpanwiseError, match="treshold"):
        blank(options={"treshold": 0.5})
