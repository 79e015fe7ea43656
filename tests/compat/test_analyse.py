import networkx
import pytest

from spanwise import SpanwiseError
from spanwise.compat import jieba
from spanwise.compat.jieba import analyse, posseg

TEXT = "电池的寿命取决于温度。温度太高，电池就会老化……我们在2024年测试了300块电池，记录了温度和电压。"


@pytest.fixture(autouse=True)
def default_settings():
    yield
    analyse.default_tfidf.__init__()
    analyse.default_textrank.__init__()


@pytest.mark.parametrize("extract", [analyse.extract_tags, analyse.textrank])
def test_arguments_and_return_types(extract):
    words = extract(TEXT, topK=None)
    assert set(words[:2]) == {"电池", "温度"}
    assert not {"2024年", "300", "……", "的"} & set(words)
    assert extract(TEXT, 3) == words[:3]
    weighted = extract(TEXT, 0, True)
    assert [word for word, _ in weighted] == words
    assert sorted(weighted, key=lambda row: -row[1]) == weighted
    flagged = extract(TEXT, allowPOS=["n"], withFlag=True)
    assert [tuple(each) for each in flagged] == [(word, "n") for word in extract(TEXT, allowPOS=["n"])]
    assert extract("") == extract("。") == []


@pytest.mark.parametrize("extract", [analyse.extract_tags, analyse.textrank])
def test_stop_words_and_added_words(tmp_path, extract):
    (path := tmp_path / "stop.txt").write_bytes("\ufeff温度 \r\n\r\n".encode())
    analyse.set_stop_words(path)
    jieba.add_word("电池的寿命", tag="n")
    assert "电池的寿命" in extract(TEXT)
    assert "温度" not in extract(TEXT)


def test_the_weights_with_a_file_of_ones_own(tmp_path):
    (path := tmp_path / "idf.txt").write_bytes("\ufeff电池 1.5\r\n温度\t9\r\n\r\n天气 4\r\n".encode())
    analyse.set_idf_path(path)
    weights = analyse.extract_tags("电池，电池，温度，电压", withWeight=True)
    assert weights == [("温度", 9 / 4), ("电压", 4 / 4), ("电池", 3 / 4)]


@pytest.mark.parametrize(
    ("content", "message"), [("电池 1\n温度\n", "line 2"), ("电池 nan", "line 1"), ("", "no words")]
)
def test_a_bad_file_of_weights(tmp_path, content, message):
    (path := tmp_path / "idf.txt").write_text(content, "utf-8")
    with pytest.raises(SpanwiseError, match=message):
        analyse.TFIDF(path)


def test_textrank_is_pagerank():
    graph, pairs = networkx.MultiDiGraph(), posseg.lcut(TEXT)
    words = [word if flag in ("n", "v") and len(word) > 1 else None for word, flag in pairs]
    for at, word in enumerate(words):
        graph.add_edges_from((word, other) for other in words[at + 1 : at + 5] if word and other)
    graph.add_edges_from([(other, word) for word, other in graph.edges()])
    ranks = networkx.pagerank(graph, tol=1e-9, max_iter=500)
    floor, most = min(ranks.values()) / 10, max(ranks.values())
    expected = {word: (rank - floor) / (most - floor) for word, rank in ranks.items()}
    assert dict(analyse.textrank(TEXT, None, True, ("n", "v"))) == pytest.approx(expected, abs=1e-3)
