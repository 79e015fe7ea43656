import pytest

import spanwise
from spanwise.compat import jieba

TEXTS = [
    "美联储宣布降息后，特斯拉盘后大涨8.25%。",
    "小明硕士毕业于中国科学院计算所，后在日本京都大学深造",
    "这款MagSafe磁吸充电器支持iPhone15和Wi-Fi，见https://example.org/a?b=1",
    "約翰·史密斯在臺北市立圖書館發表DeepSeek-R1-Distill的評測",
]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("DeepSeek-R1发布了", {"DeepSeek", "R1", "DeepSeek-R1"}),
        ("试试Qwen2.5-Coder-32B吧", {"Qwen", "Qwen2.5", "Coder", "32B"}),
        ("用Node.js写get_user_name", {"Node", "js", "user"}),
        ("GPT-4和iPhone15", {"GPT", "4", "iPhone", "15"}),
        ("MagSafe磁吸", {"MagSafe"}),
        ("约翰·史密斯说", {"约翰", "史密斯"}),
        ("中国科学院的有限公司", {"中国", "科学", "学院", "科学院", "有限", "公司", "有限公司"}),
    ],
)
def test_parts_of_compounds(text, parts):
    assert parts <= set(jieba.lcut_for_search(text))


@pytest.mark.parametrize("word", ["3.25", "52,300", "Python", "C++", "👨‍👩‍👧", "1️⃣", "cafe\u0301", "我们"])
def test_these_have_no_parts(word):
    assert jieba.lcut_for_search(word) == [word]


def test_no_term_runs_into_the_middle_of_a_neighbour():
    assert "成都" not in jieba.lcut_for_search("他完成都市规划的论文")


@pytest.mark.parametrize("text", TEXTS)
def test_any_term_as_a_query_needs_only_terms_of_the_text(text):
    terms = set(jieba.lcut_for_search(text))
    assert set(spanwise.cut(text)) <= terms
    assert [term for term in terms if not set(jieba.lcut_for_search(term)) <= terms] == []


def test_no_term_is_given_twice_for_one_place():
    tokens = list(jieba.tokenize("".join(TEXTS), "search"))
    assert len(tokens) == len(set(tokens))


def test_a_word_that_is_added_later_is_a_term():
    assert "招聘工程师" not in jieba.lcut_for_search("招聘工程师")
    jieba.add_word("招聘工程师")
    assert {"招聘", "工程", "工程师", "招聘工程师"} <= set(jieba.lcut_for_search("招聘工程师"))
