"""The bundled pipelines."""

import subprocess
import sys
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.doc import DEFAULT_LAYERS

NOW = "2025-03-12T10:00"
PIECES = [
    "王小明",
    "在",
    "北京大学",
    "。",
    "Helen Marsh",
    " in ",
    "Toronto",
    "明天",
    "\r\n",
    "\r",
    "\ud83d",
    "👩‍💻",
    "\0",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


def entities(doc):
    return [(each.text, each.label) for each in doc.entities]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("记者张伟昨天在上海采访了联合国的官员。", [("张伟", "PER"), ("上海", "LOC"), ("联合国", "ORG")]),
        ("記者張偉昨天在上海採訪了聯合國的官員。", [("張偉", "PER"), ("上海", "LOC"), ("聯合國", "ORG")]),
        ("The letter was written by Peter\nHolmes in Dublin.", [("Peter\nHolmes", "PER"), ("Dublin", "LOC")]),
    ],
)
def test_the_language_picks_the_models(text, expected):
    assert entities(spanwise.analyze(text)) == expected


def test_entities_far_into_a_text_have_its_offsets():
    text = "The meeting went on and nothing was decided. " * 200 + "Then Peter Holmes arrived from Dublin."
    assert [each.start for each in spanwise.analyze(text).entities] == [
        text.index("Peter"),
        text.index("Dublin"),
    ]


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(TEXTS, max_size=8))
def test_a_text_gets_the_same_doc_alone_and_in_any_batch(texts):
    nlp = spanwise.load()
    docs = list(nlp.pipe(texts, reference=NOW, threshold=0.1))
    assert docs == [nlp(text, reference=NOW, threshold=0.1) for text in texts]
    for text, doc in zip(texts, docs, strict=True):
        assert "".join("".join(word.text for word in doc.words).split()) == "".join(text.split())


def test_empty_text_gives_empty_layers():
    assert spanwise.analyze("") == Doc("", **{layer: [] for layer in DEFAULT_LAYERS})


def test_pipe_is_lazy():
    docs = spanwise.load("en").pipe(map(str, count()), only=["words"])
    assert [doc.text for doc in islice(docs, 3)] == ["0", "1", "2"]


def test_a_doc_keeps_its_meta_its_reference_and_its_other_layers():
    given = Doc("明天见", reference="2020-01-01", meta={"id": 7}, entities=[(2, 3, "A")])
    [own, other] = spanwise.load("zh").pipe([given, "明天见"], reference=NOW, only=["times"])
    assert (own.times[0].value, own.meta, own.entities, own.words) == (
        "2020-01-02",
        {"id": 7},
        given.entities,
        None,
    )
    assert (other.times[0].value, other.entities) == ("2025-03-13", None)


def test_the_threshold_is_the_least_score():
    nlp, text = spanwise.load("zh"), "记者张伟在上海采访了联合国的官员和长江边的小李。"
    found = nlp(text, threshold=0.05).entities
    middle = sorted(each.score for each in found)[1] + 1e-4
    assert nlp(text, threshold=middle).entities == tuple(each for each in found if each.score >= middle)


def test_a_dictionary_belongs_to_its_pipeline_and_its_labels_make_entities():
    text = "他在上海滩牌旗舰店见到了张伟"
    doc = spanwise.load("zh", dictionary=[("上海滩牌旗舰店", "BRAND")])(text)
    assert entities(doc) == [("上海滩牌旗舰店", "BRAND"), ("张伟", "PER")]
    assert "上海滩牌旗舰店" in [word.text for word in doc.words]
    assert "上海滩牌旗舰店" not in spanwise.load("zh").cut(text)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: spanwise.load("fr"), 'no such model. Give "zh", "en" or the path'),
        (lambda: spanwise.load("zh", threads=0), "1 or more"),
        (lambda: spanwise.analyze("a", lang="fr"), "no language 'fr'"),
        (lambda: spanwise.analyze(b"a"), "must be a string, not bytes"),
        (lambda: spanwise.analyze("a" * 10_000_001), "the limit is 10,000,000"),
        (lambda: spanwise.analyze("a", only=["names"]), "no layer 'names'"),
        (lambda: spanwise.analyze("a", threshold=50), "from 0 to 1"),
        (lambda: spanwise.analyze("a", standard="msr"), "no standard 'msr'"),
        (lambda: spanwise.analyze("a", reference="soon"), "is not a time"),
        (lambda: spanwise.cut_many("一句话"), "one string"),
    ],
)
def test_bad_arguments_name_the_cause(call, message):
    with pytest.raises(SpanwiseError, match=message):
        call()


def test_importing_does_no_work_and_analysing_needs_no_pytorch():
    code = "import sys, spanwise; assert 'numpy' not in sys.modules; spanwise.analyze('去成都')"
    code += "; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spanwise.runtime.tagger" in modules
    assert "torch" not in modules


def test_each_bundled_model_is_small_and_credits_its_sources():
    from spanwise.runtime.bundled import FOLDER

    cards = spanwise.info()
    assert list(cards) == [
        "en-compress",
        "en-entities",
        "en-pos",
        "zh-compress",
        "zh-entities",
        "zh-pos",
        "zh-words",
    ]
    for name, manifest in cards.items():
        assert (FOLDER / f"{name}.spanwise").stat().st_size < 15_000_000
        assert manifest["card"]["sources"]
