import io
import pickle
from collections.abc import Iterator

import pytest

from spanwise.compat import jieba
from spanwise.compat.jieba import posseg
from spanwise.compat.jieba.posseg import pair

TEXT = "我们在北京买了3台 iPhone，价格是普通的。\n"


def test_the_tags_are_jiebas():
    tagged = posseg.lcut(TEXT)
    assert [each.word for each in tagged] == jieba.lcut(TEXT)
    wanted = {"我们": "r", "在": "p", "北京": "ns", "买": "v", "了": "ul", "3": "m", "价格": "n", "的": "uj"}
    assert (wanted | {"iPhone": "eng", " ": "x", "，": "x", "\n": "x"}).items() <= dict(tagged).items()
    assert isinstance(posseg.cut(TEXT), Iterator)
    assert list(jieba.posseg.cut(TEXT.encode(), False, False)) == tagged
    assert posseg.lcut("") == []
    assert posseg.lcut(" ") == [pair(" ", "x")]


def test_the_context_decides():
    assert dict(posseg.cut("他们正在研究这个问题"))["研究"] == "v"
    assert dict(posseg.cut("这项研究很重要"))["研究"] == "vn"


def test_a_pair():
    word, flag = each = pair("北京", "ns")
    assert (word, flag, str(each), repr(each)) == ("北京", "ns", "北京/ns", "pair('北京', 'ns')")
    assert {each, pickle.loads(pickle.dumps(each))} == {each} != {pair("北京", "n")}
    assert sorted([pair("b", "n"), pair("a", "v")])[0].word == "a"


@pytest.mark.parametrize("line", ["云原生 tech", "云原生 30 tech", "云原生\ttech\t30"])
def test_an_added_word_has_its_tag_until_it_gets_another(line):
    jieba.load_userdict(io.StringIO(line))
    jieba.suggest_freq("云原生", True)
    assert pair("云原生", "tech") in posseg.lcut("我们用云原生")
    jieba.add_word("云原生", tag="nz")
    assert pair("云原生", "nz") in posseg.lcut("我们用云原生")


def test_a_tokenizer_keeps_its_own_tags_through_a_pickle():
    own = posseg.POSTokenizer()
    own.add_word("北京", tag="city")
    assert pickle.loads(pickle.dumps(own)).lcut("在北京")[1].flag == "city"
    assert posseg.lcut("在北京")[1].flag == "ns"
