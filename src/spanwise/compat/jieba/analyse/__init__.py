"""`jieba.analyse`: keywords of one word by TF-IDF or TextRank, and the analyser for Whoosh."""

from typing import Any

from spanwise.compat.jieba.analyse.textrank import TextRank
from spanwise.compat.jieba.analyse.tfidf import TFIDF
from spanwise.text.files import PathLike

__all__ = ["TFIDF", "TextRank", "extract_tags", "set_idf_path", "set_stop_words", "textrank", "tfidf"]

default_tfidf, default_textrank = TFIDF(), TextRank()

# As in jieba, `tfidf` and `textrank` are functions that hide the modules of their names.
extract_tags = tfidf = default_tfidf.extract_tags
textrank = default_textrank.textrank
set_idf_path = default_tfidf.set_idf_path


def set_stop_words(stop_words_path: PathLike) -> None:
    """Add stop words for `extract_tags` and `textrank`, from a UTF-8 file with one on each line."""
    default_tfidf.set_stop_words(stop_words_path)
    default_textrank.set_stop_words(stop_words_path)


def __getattr__(name: str) -> Any:
    if name != "ChineseAnalyzer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from spanwise.compat.jieba.analyse.analyzer import ChineseAnalyzer  # needs Whoosh

    return ChineseAnalyzer
