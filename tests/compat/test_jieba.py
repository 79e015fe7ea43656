import io
from collections.abc import Iterator

import pytest

import spanwise
from spanwise import SpanwiseError
from spanwise.compat import jieba

TEXT = "这家有限公司的 Python 工程师，今天很忙。"


def test_arguments_and_return_types():
    expected = spanwise.cut(TEXT)
    assert isinstance(jieba.cut(TEXT), Iterator)
    assert list(jieba.cut(TEXT, False, False, False)) == expected
    assert jieba.lcut(sentence=TEXT, cut_all=False, HMM=True, use_paddle=False) == expected
    assert jieba.lcut(TEXT.encode()) == expected
    assert list(jieba.cut_for_search(TEXT, False)) == jieba.lcut_for_search(TEXT, HMM=True)
    assert jieba.lcut("") == jieba.lcut("", True) == jieba.lcut_for_search("") == []


@pytest.mark.parametrize(("mode", "cut"), [("default", jieba.lcut), ("search", jieba.lcut_for_search)])
def test_tokenize_gives_offsets(mode, cut):
    tokens = list(jieba.tokenize(TEXT, mode))
    assert [word for word, _, _ in tokens] == [TEXT[start:end] for _, start, end in tokens] == cut(TEXT)


def test_search_mode_puts_short_words_before_the_long_one():
    for word in ("魑魃", "魃魈", "魑魃魈", "魑魃魈魍", "yth"):
        jieba.add_word(word)
    assert jieba.lcut_for_search("魑魃魈魍 Python") == ["魑魃", "魃魈", "魑魃魈", "魑魃魈魍", " ", "Python"]
    assert {"有限", "公司"} <= set(jieba.lcut_for_search("有限公司"))


def test_full_mode_gives_overlapping_words():
    for word in ("魑魃", "魃魈", "魑魃魈魍魆"):
        jieba.add_word(word)
    assert jieba.lcut("魑魃魈魍魆，a 3.25", cut_all=True) == [
        "魑魃",
        "魑魃魈魍魆",
        "魃魈",
        "，",
        "a",
        " ",
        "3.25",
    ]
    assert {"大学", "学生"} <= set(jieba.lcut("大学生", True))


def test_added_words_stay_in_this_module():
    before = spanwise.cut(TEXT)
    jieba.add_word("的 Python 工", 3, "n")
    assert "的 Python 工" in jieba.lcut(TEXT)
    assert spanwise.cut(TEXT) == before


def test_a_deleted_word_is_split_until_it_is_added_again():
    assert "今天" in jieba.lcut(TEXT)
    jieba.del_word("今天")
    for pieces in (jieba.lcut(TEXT), jieba.lcut(TEXT, True), jieba.lcut_for_search(TEXT)):
        assert "今天" not in pieces
    assert "".join(jieba.lcut(TEXT)) == TEXT
    jieba.add_word("今天")
    assert "今天" in jieba.lcut(TEXT)


def test_a_deleted_word_falls_into_known_words():
    jieba.add_word("有限公司", freq=0)
    assert jieba.lcut("有限公司") == ["有限", "公司"]


@pytest.mark.parametrize("kind", ["str", "path", "text file", "binary file"])
def test_load_userdict(tmp_path, kind):
    content = "\ufeff司的 n\r\n\r\n今天 0\r\n"
    path = tmp_path / "words.txt"
    path.write_bytes(content.encode())
    given = {"str": str(path), "path": path, "text file": io.StringIO(content)}
    jieba.load_userdict(given.get(kind) or io.BytesIO(content.encode()))
    assert {"司的", "今", "天"} <= set(jieba.lcut(TEXT))


def test_a_file_with_a_bad_line_adds_nothing():
    with pytest.raises(SpanwiseError, match="line 2: cannot read '2'"):
        jieba.load_userdict(io.StringIO("司的\n好\t1\t2\n"))
    assert jieba.lcut(TEXT) == spanwise.cut(TEXT)


def test_bad_text():
    with pytest.raises(SpanwiseError, match="not in UTF-8"):
        jieba.lcut("今天".encode("gbk"))
    with pytest.raises(SpanwiseError, match="must be a string, not float"):
        jieba.lcut(float("nan"))
    with pytest.raises(ValueError, match="must be a string, not bytes"):
        list(jieba.tokenize(b"a"))
