import pytest

import spanwise
from spanwise import SpanwiseError, SpanwiseWarning

HEADLINE = "Flood destroys valley bridge"
BODY = [
    "A flood destroyed the old bridge in the valley on Monday.",
    "The weather had been mild for weeks.",
    "Mayor Ann Lee visited the site at noon.",
    "She promised that the valley would get a new bridge before the next flood.",
    '"We were lucky. Nobody was on the bridge," a farmer said.',
    "Two roads in the valley remain closed.",
]
ARTICLE = f"{HEADLINE}\nBy Tom Reed\n\n{' '.join(BODY[:3])}\n\n{' '.join(BODY[3:])}"


def extract(text, max_words=None):
    return spanwise.summarize(text, method="extract", max_words=max_words).text


@pytest.mark.parametrize("limit", [None, *range(11, 70, 4)])
def test_an_article_gives_whole_sentences_in_order(limit):
    summary = extract(ARTICLE, limit)
    assert summary == " ".join(sentence for sentence in BODY if sentence in summary)
    assert summary.startswith(BODY[0])
    assert len(summary.split()) <= (limit or 40)
    assert BODY[2] in summary or BODY[3] not in summary


def test_a_heading_is_taken_only_if_nothing_else_fits():
    assert extract(f"{HEADLINE}\n\n{BODY[0]}", 5) == HEADLINE
    with pytest.warns(SpanwiseWarning, match="summary is empty"):
        assert extract(BODY[0], 5) == ""


@pytest.mark.parametrize("heading", ["Mayor calls the flood 'a disaster'", "Mayor calls it “a disaster”"])
def test_a_heading_does_not_run_into_its_paragraph(heading):
    assert spanwise.summarize(f"{heading}\n\n{BODY[0]}").text.count("\n") == 1


@pytest.mark.parametrize(
    ("first", "rest"),
    [
        ("洪水冲毁了山谷里的大桥。", "天气很好。工人将重建大桥。山谷的道路已经封闭。"),
        ("Наводнение разрушило мост в долине.", " Было тепло. Новый мост построят весной."),
        ("बाढ़ ने घाटी का पुल तोड़ दिया।", " मौसम अच्छा था। नया पुल जल्द बनेगा।"),
        ("هل دمر الفيضان الجسر؟", " كان الطقس جميلا. سيعاد بناء الجسر."),
    ],
)
def test_any_script_is_read(first, rest):
    assert extract(first + rest) == first


def test_a_very_long_sentence_stays_whole_and_a_repeat_is_said_once():
    endless = "the mayor opened the bridge and " * 50 + "left."
    assert extract(endless) == endless
    assert extract(" ".join([BODY[0]] * 50), 40) == BODY[0]


def test_it_takes_no_model():
    with pytest.raises(SpanwiseError, match="uses no model"):
        spanwise.summarize("a", method="extract", model="my.spanwise")
