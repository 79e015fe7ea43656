import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise import SpanwiseError
from spanwise.text.boundaries import allowed_cuts, apply_rules
from spanwise.text.folding import to_codes
from spanwise.words.dictionary import Dictionary
from spanwise.words.english import english_cuts
from spanwise.words.entries import Entry, read_entries


def cut(dictionary, text, model=True):
    """Pieces apart by bars, had the model said `model` at every gap."""
    cuts = np.full(len(text) + 1, model)
    cuts[[0, -1]] = True
    apply_rules(text, to_codes(text), cuts)
    dictionary.apply(text, cuts)
    return "|".join(text[start:end] for start, end in pairwise(np.flatnonzero(cuts)))


@pytest.fixture
def write(tmp_path):
    def write(content, encoding="utf-8"):
        (tmp_path / "words.txt").write_bytes(content.encode(encoding))
        return tmp_path / "words.txt"

    return write


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (["Luma Tab"], "新|Luma Tab|好"),
        (["A|B -> (c)", "😀笑"], "新|A|B -> (c)|😀笑"),
        (["洗", "衣", "机", "洗衣机"], "买|洗衣机"),
        (["研究", "究生命学"], "研|究生命学"),
        (["甲乙", "乙丙"], "甲乙|丙"),
        (["art"], "art| |party"),
        (["3", "50"], "3.50|和|350|和|3%"),
        (["example"], "见|www.example.org"),
        (["👍", "e"], "👍🏽|e\u0301"),
        (["新款Tab", "新款"], "新款|Tablet"),
        (["Fi"], "Wi-|Fi"),
        (["とう"], "ありが|とう"),
        ([("和尚未", ["和", "尚未"])], "的|和|尚未|来"),
        ([("和尚未", ["和", "尚未"]), "和尚未来寺"], "和尚未来寺"),
    ],
)
@pytest.mark.parametrize("repeats", [1, 200])
def test_entries_force_words(entries, expected, repeats):
    text = expected.replace("A|B", "A\0B").replace("|", "").replace("\0", "|")
    assert cut(Dictionary(entries), "\n".join([text] * repeats)) == "|\n|".join([expected] * repeats)


def test_an_entry_is_cut_from_its_neighbours_and_the_rest_is_left():
    assert cut(Dictionary(["丙丁"]), "甲乙丙丁戊己", model=False) == "甲乙|丙丁|戊己"


def test_english_text():
    text = "Luma Tab's ram isn't programming"
    dictionary = Dictionary({"Luma Tab": "PRODUCT", "ram": "PART", "isn": "X"})
    cuts = english_cuts(text)
    dictionary.apply(text, cuts)
    words = [text[start:end] for start, end in pairwise(np.flatnonzero(cuts)) if text[start] != " "]
    assert words == ["Luma Tab", "'s", "ram", "is", "n't", "programming"]
    assert dictionary.entities(text) == [(0, 8, "PRODUCT"), (11, 14, "PART")]


def test_only_a_winning_entry_is_an_entity():
    dictionary = Dictionary([("北京", "LOC"), "北京烤鸭", "北京"])
    assert dictionary.has_labels
    assert dictionary.entities("在北京吃北京烤鸭") == [(1, 3, "LOC")]
    assert not Dictionary(["北京"]).has_labels


def test_crosses_lines():
    assert Dictionary(["a\nb"]).crosses_lines
    assert not Dictionary(["a b\n"]).crosses_lines


def test_an_empty_dictionary_changes_nothing():
    assert cut(Dictionary([]), "甲乙" * 500, model=False) == "甲乙" * 500


def reference(words, text):
    allowed, taken, found = allowed_cuts(text), set(), []
    spans = [(at, at + len(word)) for word in words for at in range(len(text)) if text.startswith(word, at)]
    for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
        if allowed[start] and allowed[end] and taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            found.append((start, end, "X"))
    return sorted(found)


ALPHABET = ["甲", "甲", "乙", "a", "1", ".", "\0", "\ud800", "\u0301", "𠀀"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sets(st.lists(st.sampled_from(ALPHABET), min_size=1, max_size=4).map("".join), max_size=12),
    st.lists(st.sampled_from(ALPHABET), max_size=30).map("".join),
    st.sampled_from([1, 40]),
)
def test_matches_agree_with_brute_force(words, text, repeats):
    text *= repeats
    assert Dictionary(dict.fromkeys(words, "X")).entities(text) == reference(words, text)


def test_many_words_in_a_long_text_agree_with_a_set():
    rng = random.Random(0)
    characters = [chr(0x4E00 + index) for index in range(50)]
    words = {"".join(rng.choices(characters, k=3)) for _ in range(40_000)}
    text = "".join(rng.choices(characters, k=70_000))
    expected, at = [], 0
    while at < len(text):
        if text[at : at + 3] in words:
            expected.append((at, at + 3, "X"))
            at += 2
        at += 1
    assert Dictionary(dict.fromkeys(words, "X")).entities(text) == expected


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("云计算", Entry("云计算")),
        ("  云计算  5 ", Entry("云计算")),
        ("云计算 5 n", Entry("云计算")),
        ("云计算 N 5", Entry("云计算")),
        ("云计算 vn", Entry("云计算")),
        ("云计算\tn\t5", Entry("云计算")),
        ("云计算 5 TECH", Entry("云计算", "TECH")),
        ("云计算 tech", Entry("云计算", "tech")),
        ("云计算\t技术", Entry("云计算", "技术")),
        ("杭州 3 ns", Entry("杭州", "LOC")),
        ("Luma Tab", Entry("Luma Tab")),
        ("Luma Tab 20 nz", Entry("Luma Tab")),
        ("Luma Tab nz", Entry("Luma Tab")),
        ("Luma Tab PRODUCT", Entry("Luma Tab", "PRODUCT")),
        ("Luma Tab 20\t", Entry("Luma Tab 20")),
        ("Luma 15", Entry("Luma 15")),
        ("Luma 15 Pro", Entry("Luma 15 Pro")),
        ("machine learning", Entry("machine learning")),
        ("vitamin c", Entry("vitamin c")),
        ("c++ 3", Entry("c++")),
        ("#话题#", Entry("#话题#")),
        ("12306", Entry("12306")),
        ("中将 0", Entry("中将", banned=True)),
        ("树懒\t0", Entry("树懒")),
        ("和尚未 -> 和 尚未", Entry("和尚未", splits=(1,))),
    ],
)
def test_lines(write, line, entry):
    assert list(read_entries(write(f"\ufeff{line}\r\n\r\n"))) == [entry]


def test_a_file_in_another_encoding_gets_a_remedy_that_works(write):
    with pytest.raises(SpanwiseError, match=r"line 1: this is not utf-8 text\. Save it as UTF-8"):
        Dictionary(write("甲乙\n", "gbk"))


def test_files_in_a_list(write):
    assert cut(Dictionary([write("甲乙\n"), "丙丁"]), "甲乙丙丁") == "甲乙|丙丁"


@pytest.mark.parametrize("repeats", [1, 200])
def test_frequency_zero_splits_only_the_word_itself(write, repeats):
    dictionary = Dictionary(str(write("中将 5\n中将 0\n")))
    assert cut(dictionary, "中将，其中将军，" * repeats, model=False) == "|".join(
        ["中|将|，|其中将军|，"] * repeats
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("甲\t1\t2", "cannot read '2' after the word '甲'"),
        ("甲\t-1", "cannot read '-1'"),
        ("\t5", "no word stands before the first tab"),
        ("甲乙 -> 甲 丙", "do not join to '甲乙'"),
        ("abc -> a bc", "cut into a Latin word"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(write, line, message):
    with pytest.raises(SpanwiseError, match=rf"words\.txt, line 3: .*{message}"):
        Dictionary(write(f"好\n\n{line}\n"))


@pytest.mark.parametrize("item", ["", 5, None, ("甲", 5), ("甲", ""), ("甲", "A", 1.5), ("甲乙", ["甲"])])
def test_a_bad_entry_is_reported_with_its_number(item):
    with pytest.raises(SpanwiseError, match="Dictionary entry 2: "):
        Dictionary(["好", item])


def test_a_bad_source_is_reported(tmp_path):
    with pytest.raises(SpanwiseError, match="cannot be made from int"):
        Dictionary(5)
    with pytest.raises(SpanwiseError, match="no such file"):
        Dictionary(tmp_path / "absent.txt")
