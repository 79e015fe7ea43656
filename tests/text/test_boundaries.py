import sys
from itertools import pairwise

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise.text.boundaries import allowed_cuts, apply_rules, is_space
from spanwise.text.folding import to_codes

FRAGMENTS = [
    *"中文年aZé한1２.,:/@%-_'&+#，：。·(…— \n\r\t\0\ud800",
    *"\u0301\u200d\ufe0f\u20e3\u0600\u093e\u094dक\u1100\u1161\u11a8👩🏽❤🇨🇳\U000e0067",
    *("http://", "www.", ".com", "000", "\r\n"),
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=16).map("".join)
quick = settings(derandomize=True, deadline=None, max_examples=400)


def ruled(text, model):
    """The cuts after the rules, had the model said `model` at every gap."""
    cuts = np.full(len(text) + 1, model)
    cuts[[0, -1]] = True
    apply_rules(text, to_codes(text), cuts)
    return cuts


def pieces(text, model=True):
    return [text[start:end] for start, end in pairwise(np.flatnonzero(ruled(text, model)))]


@pytest.mark.parametrize(
    "word",
    [
        *("Python", "ＧＤＰ", "mp3", "Москва", "λόγος", "한글", "ひらがな", "cafe\u0301s", "m²"),
        *("Wi-Fi", "COVID-19", "don't", "AT&T", "snake_case", "C++", "C#", "U.S.", "v2.0.1", "Node.js"),
        *("52,300", "1,234,567.89", "12,34,567", "５２，３００", "3.5", "３．５", "３·５", "1.8T"),
        *("8%", "8.25%", "８．２５％", "3‰", "09:30", "9:30:15", "９：３０", "3∶2", "2/3", "2025-03-12"),
        *("……", "——", "..."),
    ],
)
def test_kept_whole(word):
    assert pieces(f"共{word}个") == ["共", word, "个"]


@pytest.mark.parametrize(
    "word",
    [
        "https://example.org/a/b?x=2&y=%E4#top",
        "http://user@example.org:8080/",
        "https://example.org/wiki/Go_(game)",
        "ftp://[::1]/a,b",
        "www.example.museum",
        "example.com.cn/news",
        "first.last+tag@mail.example.org",
        "12345@example.com",
        *("👨‍👩‍👧", "👍🏽", "❤️", "1️⃣", "🇨🇳", "🏴\U000e0067\U000e0062\U000e007f"),
    ],
)
@pytest.mark.parametrize("model", [True, False])
def test_whole_and_apart_from_neighbours(word, model):
    assert pieces(f"见{word}吧", model) == ["见", word, "吧"]
    assert pieces(f"({word}).", model) == ["(", word, ")", "."]
    assert pieces(f"{word}，a", model) == [word, "，", "a"]


@pytest.mark.parametrize(
    "expected",
    [
        "52,300|，|100",
        "1|,|2|,|3",
        "1234|,|567",
        "1|，|234",
        "8| |2.5",
        "3|-|5",
        "12|.",
        "done|.|It",
        "🇨🇳|🇫🇷|🇨",
        "😀|😀",
        "a|\r\n|\n| | |b",
        "http://a.cn/x|,|http://b.cn",
    ],
)
@pytest.mark.parametrize("model", [True, False])
def test_always_cut(expected, model):
    assert pieces(expected.replace("|", ""), model) == expected.split("|")


@pytest.mark.parametrize("text", ["2001年", "3.5万", "T恤", "卡拉OK", "-5", "二○○一", "卡尔·马克思"])
def test_left_to_the_model(text):
    assert pieces(text, False) == [text]
    assert len(pieces(text, True)) > 1


def assert_graphemes_whole(text, cuts):
    for grapheme in regex.finditer(r"\X", text):
        for at in range(grapheme.start() + 1, grapheme.end()):
            beside_space = text[at - 1].isspace() != text[at].isspace()
            assert cuts[at] == beside_space, ascii(grapheme[0])


@quick
@given(texts)
def test_only_white_space_cuts_a_grapheme(text):
    assert_graphemes_whole(text, ruled(text, True))
    assert_graphemes_whole(text, allowed_cuts(text))


def test_every_joining_character_holds_its_grapheme_together():
    everything = "".join(map(chr, range(0xE1000)))
    kinds = ("Extend", "SpacingMark", "Prepend", "ZWJ", "L", "V", "T")
    joining = regex.findall("[" + "".join(rf"\p{{GCB={kind}}}" for kind in kinds) + "]", everything)
    text = "".join(f"中{c}{c}中\nक{c}क\n!{c}क\n😀{c}😀\n" for c in joining)
    assert_graphemes_whole(text, ruled(text, True))


@quick
@given(texts)
def test_white_space_is_a_piece_of_its_own(text):
    spaced = [piece for piece in pieces(text, False) if any(map(str.isspace, piece))]
    assert spaced == [piece for piece in regex.findall(r"(?s)\r\n|.", text) if piece.isspace()]


@quick
@given(st.lists(texts.map(lambda text: text.rstrip("\r")), min_size=2, max_size=4), st.booleans())
def test_no_rule_reaches_across_a_line_feed(batch, model):
    alone = np.concatenate([ruled(text, model) for text in batch])
    assert ruled("\n".join(batch), model).tolist() == alone.tolist()


@pytest.mark.parametrize("unit", ["1", ".", "a@", "\u0301", "a.", "12,", "🇨", "http://a(", "_"])
def test_long_runs_finish(unit):
    text = "a.b" + unit * (100_000 // len(unit))
    assert "".join(pieces(text)) == text


def test_is_space_agrees_with_python():
    codes = np.arange(sys.maxunicode + 1, dtype=np.uint32)
    assert np.flatnonzero(is_space(codes)).tolist() == [
        code for code in range(len(codes)) if chr(code).isspace()
    ]
