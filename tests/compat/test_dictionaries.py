import io
import pickle
import random

import pytest

import spanwise
from spanwise import SpanwiseError
from spanwise.compat import jieba
from spanwise.compat.jieba.userdict import read_words


def load(*lines):
    jieba.load_userdict(io.StringIO("\n".join(lines)))


# Each word stands in the first text by chance, and in the second as a word.
@pytest.mark.parametrize(
    ("line", "by_chance", "meant"),
    [
        ("天下 1 n", "今天下午开会", "他想走遍天下"),
        ("天下", "今天下午开会", "他想走遍天下"),
        ("和服 100 n", "产品和服务", "她穿着和服"),
        ("会员 3", "工会员工", "办一张会员"),
        ("学生会 100 n", "大学生会计", "他是学生会的"),
        ("人工 3", "工人工资", "这是人工做的"),
        ("国人\t12", "中国人民银行", "国人都知道"),
    ],
)
def test_a_frequency_is_a_hint(line, by_chance, meant):
    load(line)
    assert jieba.lcut(by_chance) == spanwise.cut(by_chance)
    assert line.split()[0] in jieba.lcut(meant)


def test_a_frequency_that_is_high_enough_wins():
    jieba.add_word("品和", 5)
    assert jieba.lcut("产品和服务") == ["产品", "和", "服务"]
    jieba.add_word("品和", 10_000_000)
    assert jieba.lcut("产品和服务") == ["产", "品和", "服务"]


@pytest.mark.parametrize(("first", "second", "cut"), [(900, 2, ["魑魃", "魈"]), (2, 900, ["魑", "魃魈"])])
def test_the_commoner_of_two_overlapping_words_wins(first, second, cut):
    load(f"魑魃 {first}", f"魃魈 {second}")
    assert jieba.lcut("魑魃魈") == cut


def test_a_hint_may_hold_a_word_without_a_frequency_but_not_cut_it():
    load("云原生", "云原生平台 3", "生产 90000")
    assert jieba.lcut("云原生平台") == ["云原生平台"]
    assert jieba.lcut("云原生产") == ["云原生", "产"]


def test_an_entry_of_a_pipeline_still_wins(tmp_path):
    (path := tmp_path / "words.txt").write_text("天下 1 n\n", "utf-8")
    assert "天下" in spanwise.load("zh", dictionary=path).cut("今天下午")


@pytest.mark.parametrize(
    ("line", "word", "frequency"),
    [
        ("iPhone 100", "iPhone", 100),
        ("G20 m", "G20", None),
        ("C++ 3 nz", "C++", 3),
        ("凱特琳 nz", "凱特琳", None),
        ("easy_install 3 eng", "easy_install", 3),
        ("Edu Trust认证 2000", "Edu Trust认证", 2000),
        ("iPhone 15 100 nz", "iPhone 15", 100),
        ("Luma Tab", "Luma Tab", None),
        ("  云计算   n  5 ", "云计算", 5),
        ("云计算\t0", "云计算", 1),
        ("云计算 0", "云计算", 0),
    ],
)
def test_lines(line, word, frequency):
    assert [each[:2] for each in read_words([line])] == [(word, frequency)]


def test_hints_never_lose_text_or_cut_a_latin_word():
    rng = random.Random(0)
    parts = [*"天下午和服务的，魑 \n\ud800", "今天", "Python", "3.25", "👨‍👩‍👧"]
    for _ in range(150):
        tokenizer, text = jieba.Tokenizer(), " ".join("".join(rng.choices(parts, k=6)) for _ in range(2))
        for start in rng.sample(range(len(text)), 8):
            tokenizer.add_word(text[start : start + rng.randint(1, 5)], rng.choice([None, 0, 1, 50, 10**7]))
        pieces = tokenizer.lcut(text)
        assert "".join(pieces) == text
        assert all(pieces)
        assert sum(piece.count("Python") for piece in pieces) == text.count("Python")
        assert all(text[start:end] == word for word, start, end in tokenizer.tokenize(text, "search"))


@pytest.mark.parametrize("frequency", [-1, "many", float("nan")])
def test_a_bad_frequency(frequency):
    with pytest.raises(SpanwiseError, match="Give a whole number"):
        jieba.add_word("天下", frequency)


def test_get_freq():
    load("魑魃 7", "魃魈", "今天 0")
    assert [jieba.get_FREQ(word) for word in ("魑魃", "今天", "魑魈")] == [7, 0, None]
    assert 0 < jieba.get_FREQ("魃魈") < jieba.get_FREQ("我们")


def test_suggest_freq_joins():
    text = "这家店的杨枝甘露奶茶"
    frequency = jieba.suggest_freq("甘露奶茶")
    assert jieba.lcut(text) == spanwise.cut(text)
    jieba.add_word("甘露奶茶", frequency)
    assert jieba.lcut("甘露奶茶") == ["甘露奶茶"]
    jieba.suggest_freq("这家店", tune=True)
    assert "这家店" in jieba.lcut(text)


def test_suggest_freq_splits_only_where_the_word_was_one_piece():
    assert jieba.suggest_freq(("中", "将"), True) > 0
    assert jieba.lcut("他是中将") == ["他", "是", "中", "将"]
    assert jieba.lcut("其中将领很多")[:2] == ["其中", "将领"]
    jieba.suggest_freq(["大", "学生"], True)
    assert jieba.lcut("大学生") == ["大", "学生"]
    with pytest.raises(SpanwiseError, match="cut into a Latin word"):
        jieba.suggest_freq(("Py", "thon"), True)


def test_a_main_dictionary_replaces_added_words_and_has_its_own_scale(tmp_path):
    (path := tmp_path / "dict.txt").write_text("品和 5 n\n服务 5 n\n", "utf-8")
    jieba.add_word("魑的")
    jieba.set_dictionary(path)
    assert jieba.lcut("魑的") == spanwise.cut("魑的")
    assert jieba.lcut("产品和服务") == jieba.Tokenizer(path).lcut("产品和服务") == ["产", "品和", "服务"]
    jieba.add_word("魑的")
    jieba.initialize(path)
    with pytest.raises(SpanwiseError, match="no such file"):
        jieba.set_dictionary(tmp_path / "absent.txt")
    assert jieba.lcut("魑的") == ["魑的"]


def test_tokenizers_keep_their_own_words_through_a_pickle():
    own = jieba.Tokenizer()
    own.add_word("招聘工程师", 5)
    own.suggest_freq(("我", "们"), True)
    text = "我们招聘工程师"
    assert own.lcut(text) == pickle.loads(pickle.dumps(own.lcut))(text) == ["我", "们", "招聘工程师"]
    assert jieba.lcut(text) == jieba.dt.lcut(text) == spanwise.cut(text)
