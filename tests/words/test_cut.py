"""The model, the rules and dictionaries together, as users call them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spanwise

FRAGMENTS = [
    *"的了王明年a1２.,:/@%-，。 \n\r\0\ud800\udc00\u0301\u200d👩🇨𠀀",
    *("我们", "北京大学", "http://", ".com", "\r\n"),
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=60).map("".join)
quick = settings(derandomize=True, deadline=None, max_examples=150)


@quick
@given(texts)
def test_pieces_join_to_the_text(text):
    pieces = spanwise.cut(text)
    assert "".join(pieces) == text
    assert "" not in pieces


@quick
@given(st.lists(texts, max_size=6), st.sampled_from([None, "pku"]))
def test_a_batch_equals_its_texts_cut_alone(batch, standard):
    assert spanwise.cut_many(batch, standard=standard) == [
        spanwise.cut(text, standard=standard) for text in batch
    ]


@quick
@given(st.lists(texts, max_size=4), st.lists(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=2)))
def test_a_batch_equals_its_texts_cut_alone_with_a_dictionary(batch, entries):
    nlp = spanwise.load("zh", dictionary=["".join(entry) for entry in entries])
    assert nlp.cut_many(batch * 5) == [nlp.cut(text) for text in batch] * 5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("这辆是星驰5 2.0运动版", ["5", " ", "2.0"]),
        ("访客共有63,180，环比上升4.2%", ["63,180", "，", "4.2%"]),
        ("报名请到https://example.com/f/9Xz?id=7，过期不候", ["https://example.com/f/9Xz?id=7", "，"]),
        ("招牌写着『서울집』三个字", ["『", "서울집", "』"]),
    ],
)
@pytest.mark.parametrize("standard", [None, "pku"])
def test_rules_hold_in_every_standard(text, words, standard):
    assert set(words) <= set(spanwise.cut(text, standard=standard))


@pytest.mark.parametrize(
    ("lang", "dictionary", "text", "words"),
    [
        ("zh", ["Luma Tab"], "这台Luma Tab明天到货", ["Luma Tab"]),
        ("zh", ["洗", "衣", "机", "洗衣机"], "宿舍的洗衣机修好了", ["洗衣机"]),
        ("zh", {"北京大学": ["北京", "大学"]}, "她在北京大学读书", ["北京", "大学"]),
        ("en", ["art"], "The art of starting over", ["art", "starting"]),
    ],
)
def test_dictionaries(lang, dictionary, text, words):
    assert set(words) <= set(spanwise.load(lang, dictionary=dictionary).cut(text))


def test_a_dictionary_belongs_to_its_pipeline():
    text = "今天下雨了"
    assert "天下雨" in spanwise.load("zh", dictionary=["天下雨"]).cut(text)
    assert "天下雨" not in spanwise.load("zh").cut(text) + spanwise.cut(text)


def test_an_empty_text_keeps_its_place():
    assert spanwise.cut_many(["好", "", "好"]) == [["好"], [], ["好"]]


def test_layers_leave_out_white_space():
    doc = spanwise.load("zh")("门票是45.50元。 好 贵！", only=["sentences", "words"])
    assert [sentence.text for sentence in doc.sentences] == ["门票是45.50元。", "好 贵！"]
    assert "".join(word.text for word in doc.words) == "门票是45.50元。好贵！"


@pytest.mark.parametrize("latin", ["MagSafe", "Bluetooth", "USB", "python", "Zq"])
@pytest.mark.parametrize("frame", ["这款手机壳{}磁吸", "用{}连接", "董事{}认为", "{}比它便宜"])
def test_a_latin_word_stands_apart_from_han_characters(latin, frame):
    assert latin in spanwise.cut(frame.format(latin))
