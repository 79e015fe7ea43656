import random

import pytest

import spanwise
from spanwise import Span, SpanwiseError
from spanwise.keyphrases.candidates import candidates_of
from spanwise.keyphrases.ranking import best
from spanwise.keyphrases.units import runs_of
from spanwise.spans import Word

ENGLISH = (
    "The city is testing a heat pump in each school. The heat pumps replace the gas boilers, and the "
    "electricity comes from solar panels. A heat pump is also quieter than a gas boiler."
)
CHINESE = "固态电池的能量密度很高。这家工厂明年生产固态电池，工程师正在解决固态电池的成本问题。"


def texts(spans):
    return [span.text for span in spans]


def ranked(tagged, entities=()):
    """Rank the phrases of a text that is written as word/UPOS, with no model. A + joins two words."""
    text, words = "", []
    for item in tagged.replace("+", " +").split(" "):
        word, _, pos = item.lstrip("+").rpartition("/")
        text += "" if item[0] == "+" or not text else " "
        start = len(text) + len(word) - len(word.lstrip())
        text += word
        words.append(Word(start, len(text), word.lstrip(), pos=pos))
    names = [Span(at := text.index(name), at + len(name), name, label) for name, label in entities]
    return [text[start:end] for start, end, _ in best(candidates_of(runs_of(text, words, names)), 99, None)]


@pytest.mark.parametrize(
    ("text", "first", "other"), [(ENGLISH, "heat pump", "gas boilers"), (CHINESE, "固态电池", "能量密度")]
)
def test_phrases_come_best_first_at_their_first_mention(text, first, other):
    found = spanwise.keywords(text)
    assert found[0] == Span(text.index(first), text.index(first) + len(first), first, None, 1.0)
    assert other in texts(found)
    assert [span.score for span in found] == sorted((span.score for span in found), reverse=True)
    assert spanwise.keywords(text, top=2) == found[:2]


def test_each_sentence_is_read_in_its_language():
    assert {"heat pump", "固态电池"} <= set(texts(spanwise.keywords(f"{ENGLISH}\n{CHINESE}")))


def test_a_batch_changes_nothing():
    given = [ENGLISH, "", CHINESE, " \n", "?!"]
    found = spanwise.keywords_many(iter(given), top=3)
    assert found == [spanwise.keywords(text, top=3) for text in given]
    assert [len(each) for each in found] == [3, 0, 3, 0, 0]


def test_a_pipelines_dictionary_keeps_a_term_whole():
    nlp = spanwise.load(dictionary={"固态电池的能量密度": "PRODUCT"})
    assert "固态电池的能量密度" in texts(spanwise.keywords(CHINESE, model=nlp))


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("heat/NOUN pumps/NOUN and/CCONJ Heat/NOUN+-/PUNCT+pump/NOUN", ["heat pumps"]),
        ("電池/NOUN+，/PUNCT+电池/NOUN", ["電池"]),
        ("other/ADJ state/NOUN+-/PUNCT+owned/VERB firms/NOUN", ["state-owned firms"]),
        ("pattern/NOUN matching/VERB", ["pattern matching"]),
        ("tariffs/NOUN rising/VERB", ["tariffs"]),
        ("退款/NOUN+退款/NOUN+退款/NOUN", ["退款"]),
        ("sales/NOUN tax/NOUN", ["sales tax"]),
        ("I/PRON cracked/VERB eggs/NOUN by/ADP a/DET cracked/VERB door/NOUN", ["eggs", "cracked door"]),
        ("turbine/NOUN failed/VERB", ["turbine"]),
        ("turbine/NOUN \n\nboiler/NOUN", ["turbine", "boiler"]),
        ("turbine/NOUN \tboiler/NOUN", ["turbine", "boiler"]),
        ("Xbox/PROPN 360/NUM and/CCONJ 12/NUM", ["Xbox 360"]),
        ("a@b.org/X https://b.org/X SO/X+-/PUNCT+123456/NUM IBM.N/PROPN on/ADP Monday/PROPN", []),
    ],
)
def test_what_is_a_phrase(tagged, expected):
    assert sorted(ranked(tagged)) == sorted(expected)


def test_a_short_name_counts_for_the_full_one():
    tagged = "Voss/PROPN saw/AUX turbines/NOUN with/ADP engineer/NOUN Lena/PROPN Voss/PROPN"
    assert ranked(tagged, [("Lena Voss", "PER")]) == ["Lena Voss", "turbines", "engineer"]


def test_a_name_has_no_legal_form_and_takes_no_plain_word():
    tagged = "Bank/PROPN of/ADP Oslo/PROPN Ltd/PROPN is/AUX a/DET bank/NOUN"
    assert ranked(tagged, [("Bank of Oslo Ltd", "ORG")]) == ["Bank of Oslo", "bank"]


def test_any_text_gives_distinct_spans_of_itself():
    rng = random.Random(0)
    parts = [
        *"的，。-/ \n\t\ud800\u0301·5",
        "电池",
        "研究",
        "北京",
        "John Smith",
        "Inc.",
        "pumps",
        "GPT-4",
        "👍",
    ]
    given = ["".join(rng.choices(parts, k=rng.randrange(20))) for _ in range(300)]
    for text, found in zip(given, spanwise.keywords_many(given, top=50), strict=True):
        assert all(span.text == text[span.start : span.end] == span.text.strip() for span in found)
        assert all(0 < span.score <= 1 for span in found)
        assert len({(span.start, span.end) for span in found}) == len(found)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 0}, "top is 0"),
        ({"top": "5"}, "top is '5'"),
        ({"lang": "fr"}, "fr"),
        ({"frequencies": ["a text"]}, "Frequencies.count"),
    ],
)
def test_bad_options_are_refused_before_any_text(options, message):
    with pytest.raises(SpanwiseError, match=message):
        spanwise.keywords_many([], **options)


def test_bad_texts():
    with pytest.raises(SpanwiseError, match="must be a string"):
        spanwise.keywords(None)
    with pytest.raises(SpanwiseError, match="given one string"):
        spanwise.keywords_many("a text")


@pytest.mark.parametrize("total", ["壹佰贰拾万元整", "叁拾伍万陆仟元", "捌仟玖佰圓"])
def test_a_sum_in_words_is_no_keyword(total):
    found = texts(spanwise.keywords(f"合同总价为人民币{total}。"))
    assert "合同总价" in found
    assert set(total).isdisjoint("".join(found))
