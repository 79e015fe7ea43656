"""`textrank`: a text's words, by their PageRank in the graph of words that stand near each other."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from spanwise.compat.jieba import posseg
from spanwise.compat.jieba.analyse.tfidf import KeywordExtractor, ranked

_DAMPING, _STEPS = 0.85, 50


class TextRank(KeywordExtractor):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = self.postokenizer = posseg.dt
        self.span = 5  # two words are linked if a window of so many pieces holds both

    def textrank(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = ("ns", "n", "vn", "v"),
        withFlag: bool = False,
    ) -> list[Any]:
        """Give the `topK` best words, or all. The best has the weight 1. `withFlag` makes each a `pair`."""
        allowed = frozenset(allowPOS)
        nodes: dict[Any, int] = {}
        row = np.array(
            [
                nodes.setdefault(each if withFlag else each.word, len(nodes))
                if each.flag in allowed and self._counts(each.word)
                else -1
                for each in self.tokenizer.cut(sentence)
            ],
            np.intp,
        )
        distances = range(1, min(self.span, len(row)))
        edges = np.hstack([np.empty((2, 0), np.intp), *([row[:-gap], row[gap:]] for gap in distances)])
        edges = edges[:, edges.min(axis=0) >= 0]
        sources, targets = np.hstack([edges, edges[::-1]])
        degrees = np.bincount(sources, minlength=len(nodes))
        if not degrees.any():
            return []
        ranks = np.ones(len(nodes))
        for _ in range(_STEPS):  # rank(w) = 1 - d + d * sum over neighbours v of rank(v) / degree(v)
            ranks = (
                1 - _DAMPING + _DAMPING * np.bincount(targets, (ranks / degrees.clip(1))[sources], len(nodes))
            )
        floor = ranks[degrees > 0].min() / 10  # jieba's scale
        weights = ((ranks - floor) / (ranks.max() - floor)).tolist()
        return ranked({key: weights[node] for key, node in nodes.items() if degrees[node]}, topK, withWeight)

    extract_tags = textrank
