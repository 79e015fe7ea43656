"""Programs and libraries that were written for jieba."""

import logging
import pickle
import subprocess
import sys

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from whoosh import fields, index, qparser

from spanwise.compat import jieba

TEXTS = ["我们在成都招聘工程师", "他完成都市规划的论文", "美联储正在测试DeepSeek-R1的 running costs"]


def python(*arguments, given=""):
    command = [sys.executable, "-X", "utf8", *map(str, arguments)]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8")


def test_whoosh_finds_and_highlights_in_a_stored_index(tmp_path):
    schema = fields.Schema(text=fields.TEXT(stored=True, analyzer=jieba.analyse.ChineseAnalyzer()))
    with index.create_in(tmp_path, schema).writer() as writer:
        for text in TEXTS:
            writer.add_document(text=text)
    stored = index.open_dir(tmp_path)
    parse = qparser.QueryParser("text", stored.schema).parse
    queries = {
        "成都": 0,
        "工程": 0,
        "成都招聘": 0,
        "论文 的": 1,
        "美联储": 2,
        "deepseek": 2,
        "cost": 2,
        "Deep*": 2,
    }
    with stored.searcher() as searcher:
        for query, wanted in queries.items():
            assert [hit["text"] for hit in searcher.search(parse(query))] == [TEXTS[wanted]], query
        assert ">成都</b>招聘" in searcher.search(parse("成都"))[0].highlights("text")


def test_a_scikit_learn_vectorizer_pickles():
    vectorizer = TfidfVectorizer(tokenizer=jieba.lcut, token_pattern=None).fit(TEXTS)
    loaded = pickle.loads(pickle.dumps(vectorizer))
    assert list(loaded.inverse_transform(loaded.transform(["成都的天气"]))[0]) == ["成都", "的"]


def test_calls_that_set_jieba_up(capsys):
    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    jieba.enable_paddle()
    jieba.enable_parallel(4)
    assert list(jieba.cut("成都\n招聘")) == ["成都", "\n", "招聘"]
    jieba.disable_parallel()
    assert jieba.default_logger.level == logging.ERROR
    assert capsys.readouterr() == ("", "")


def test_install():
    program = """
import sys, types
from spanwise.compat import jieba as ours
sys.modules["jieba.finalseg"] = types.ModuleType("left by the real jieba")
ours.install()
ours.install()
import jieba, jieba.analyse
from jieba.analyse import ChineseAnalyzer
from jieba.analyse.analyzer import ChineseAnalyzer as Same
assert jieba is ours and "jieba.finalseg" not in sys.modules
jieba.add_word("都招")
print(*(token.text for make in (ChineseAnalyzer, Same) for token in make()("都招")))
"""
    result = python("-c", program)
    assert (result.stdout, result.stderr) == ("都招 都招\n", "")


def test_textrank4zh():
    program = """
import networkx
networkx.from_numpy_matrix = networkx.from_numpy_array  # the name that it had before networkx 3
from spanwise.compat import jieba
jieba.install()
from textrank4zh import TextRank4Keyword, TextRank4Sentence
jieba.add_word("固态电池", tag="n")
text = "工厂生产固态电池。天气很好。固态电池改变汽车。工程师测试固态电池。"
words, sentences = TextRank4Keyword(), TextRank4Sentence()
words.analyze(text)
sentences.analyze(text)
print(words.get_keywords(1)[0].word, len(sentences.get_key_sentences(4, 1)))
"""
    assert python("-c", program).stdout == "固态电池 4\n"


@pytest.mark.parametrize(
    ("flags", "line"), [([], "我们 / 在 / 成都招聘"), (["-q", "-n", "-p", "-d"], "我们_r 在_p 成都招聘_nz")]
)
def test_the_command(tmp_path, flags, line):
    (path := tmp_path / "words.txt").write_text("成都招聘 5 nz\n", "utf-8")
    result = python("-m", "spanwise.compat.jieba", "-u", path, *flags, given="我们在成都招聘\r\n\n")
    assert result.stdout == f"{line}\n\n"


def test_the_command_names_a_missing_file(tmp_path):
    result = python("-m", "spanwise.compat.jieba", tmp_path / "absent.txt")
    assert result.returncode == 1
    assert result.stderr.endswith("absent.txt: there is no such file. Check the path.\n")
