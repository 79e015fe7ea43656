"""`jieba.analyse`: the analyser for Whoosh."""

from typing import Any


def __getattr__(name: str) -> Any:
    if name != "ChineseAnalyzer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from spanwise.compat.jieba.analyse.analyzer import ChineseAnalyzer  # needs Whoosh

    return ChineseAnalyzer
