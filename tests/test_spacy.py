import pickle
import subprocess
import sys
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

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


def test_a_date_or_a_datetime_goes_to_other_processes_and_back():
    nlp, new_york = blank(), ZoneInfo("America/New_York")
    references = [datetime(2025, 3, 8, 9, tzinfo=new_york), datetime(2020, 1, 1, 10), date(2021, 5, 6), None]
    docs = [nlp.make_doc("Call me tomorrow at 9am.") for _ in references]
    for doc, reference in zip(docs, references, strict=True):
        doc._.spanwise_reference = reference
    done = list(nlp.pipe(docs, n_process=2, batch_size=2))
    assert [doc._.spanwise_reference for doc in done] == references
    assert [doc.spans["times"][0]._.spanwise["begin"] for doc in done[:3]] == [
        "2025-03-09T09:00:00-04:00",  # the clocks have gone forward
        "2020-01-02T09:00:00",
        "2021-05-07T09:00:00",
    ]


def test_our_spans_follow_their_tokens_into_joined_and_divided_docs():
    nlp = blank(**NOW)
    first, second = nlp(TEXT), nlp("We left yesterday for Dublin.")
    joined = spacy.tokens.Doc.from_docs([first, second])
    exact = [span._.spanwise for span in (*joined.ents, *joined.spans["times"])]
    assert [joined.text[each["start"] : each["end"]] for each in exact] == [each["text"] for each in exact]
    assert [each["value"] for each in exact[-2:]] == ["2025-03-13", "2025-03-11"]
    part = joined[len(first) :].as_doc(copy_user_data=True)
    assert [span._.spanwise for span in part.ents] == [span._.spanwise for span in second.ents] != []


def test_a_doc_stored_by_the_first_release_keeps_our_spans():
    doc, row = blank().make_doc(TEXT), {"start": 22, "end": 28, "text": "Dublin", "label": "LOC"}
    doc.user_data["spanwise 22 28 LOC"] = row
    assert doc.char_span(22, 28, "LOC")._.spanwise == row
