"""Texts with both languages: each sentence is read in that of most of its words."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spanwise
from spanwise import SpanwiseError
from spanwise.text import sentences
from spanwise.text.stretches import stretches_of
from spanwise.times.explain import explain

NOW = "2025-03-12T10:00"
CHINESE = "记者张伟昨天在上海采访了联合国的官员。"
ENGLISH = (
    "The council, which met late on Monday, has approved Peter Holmes's plan for a new bridge in Dublin."
)
PIECES = [
    CHINESE,
    ENGLISH,
    "张伟",
    " met ",
    "明天",
    "Friday",
    "3月5日",
    "12",
    ". ",
    "。",
    "\n",
    "\t",
    " ",
    "\ud83d",
]


def found(layer, shift=0):
    return [(span.start + shift, span.text, span.label) for span in layer]


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("我买了iPad Air 13 和 Galaxy Tab S9 Ultra。", "zh"),
        ("Visual Studio Code、GitHub Actions、Docker Desktop 全面升级", "zh"),
        ("先跑 make test 再 git push 就行", "zh"),
        ("见 https://example.com/this/is/the/page/for/you 谢谢", "zh"),
        ("She works at 中国石油天然气集团有限公司 in Oslo.", "en"),
        ("Baidu (百度) reported strong results.", "en"),
        ("上海 is a port.", "en"),
    ],
)
def test_names_count_for_less_than_grammar(text, lang):
    assert [stretch.lang for stretch in stretches_of(text)] == [lang]


@pytest.mark.parametrize("text", [CHINESE * 3, ENGLISH, "Café… “naïve”.", "新款iPhone很贵。他在 IBM 工作。"])
def test_text_in_one_language_is_not_even_split(text, monkeypatch):
    monkeypatch.delattr(sentences, "split_sentences")
    assert len(stretches_of(text)) == 1


@pytest.mark.parametrize("layer", ["words", "entities", "times"])
def test_each_language_gets_what_it_gets_alone(layer):
    zh, en, both = (
        getattr(spanwise.analyze(text, reference=NOW), layer)
        for text in (CHINESE, ENGLISH, f"{CHINESE}\n{ENGLISH}")
    )
    assert zh
    assert en
    assert found(both) == found(zh) + found(en, len(CHINESE) + 1)


def test_han_names_and_times_in_an_english_sentence_are_found():
    doc = spanwise.analyze("Peter Holmes flies from Dublin to meet 张伟 in 上海 on 下周三.", reference=NOW)
    assert [span.text for span in doc.entities] == ["Peter Holmes", "Dublin", "张伟", "上海"]
    assert [(span.text, span.value) for span in doc.times] == [("下周三", "2025-03-19")]
    assert {"张伟", "上海"} <= {word.text for word in doc.words}


def test_a_date_leans_on_one_in_the_other_language():
    times = spanwise.find_times("会议于2019年5月6日召开。 They signed it the next day.", reference=NOW)
    assert [time.value for time in times] == ["2019-05-06", "2019-05-07"]


def test_lang_overrules():
    assert spanwise.analyze(ENGLISH + CHINESE, lang="en") == spanwise.load("en")(ENGLISH + CHINESE)
    with pytest.raises(SpanwiseError, match="This model is for zh, not en"):
        spanwise.load("zh")(ENGLISH, lang="en")


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_mixture_is_covered_and_gives_true_spans(text):
    assert "".join(text[each.start : each.end] for each in stretches_of(text)) == text
    nlp = spanwise.load()
    doc = nlp(text, reference=NOW)
    assert spanwise.Doc.from_dict(doc.to_dict()) == doc
    assert [piece for piece in nlp.cut(text) if not piece.isspace()] == [word.text for word in doc.words]
    assert spanwise.find_times(text, reference=NOW) == doc.times
    assert list(explain(text, doc.times))


def test_a_han_name_does_not_stop_a_summary():
    text = ENGLISH.replace("Dublin", "上海")
    assert 0 < len(spanwise.summarize(text).text) < len(text)


def test_each_sentence_is_shortened_in_its_own_language():
    text = f"{CHINESE}\n{ENGLISH}"
    summary = spanwise.summarize(text)
    assert summary.text == spanwise.summarize(CHINESE).text + spanwise.summarize(ENGLISH).text
    assert all(text[span.start : span.end] == span.text for span in summary.spans)


def test_an_email_with_a_table_and_a_signature(run):
    path = Path(__file__).parent.parent / "examples" / "email.txt"
    row = json.loads(run("analyze", "--from", "file", "--reference", NOW, path).out)
    names = {"Siemens", "李明", "Peter\nHolmes", "浙江大学", "Anna Schmidt", "陈建国", "Daniel Brooks"}
    assert names <= {span["text"] for span in row["entities"]}
    assert {"2025-03-19T10:00", "2025-03-18", "2025-03-19"} <= {span["value"] for span in row["times"]}
    lines = spanwise.summarize(row["text"]).text.splitlines()
    assert lines[-3:] == ["Daniel Brooks", "Microsoft", "Seattle"]
