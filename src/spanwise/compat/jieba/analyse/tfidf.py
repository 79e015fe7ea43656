"""`extract_tags`: a text's words, by their count times their inverse document frequency."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import median_high
from typing import Any

from spanwise.compat import jieba
from spanwise.compat.jieba import posseg
from spanwise.errors import SpanwiseError
from spanwise.keyphrases.frequencies import inverse_frequency
from spanwise.keyphrases.terms import term_of
from spanwise.text.files import PathLike, name_of, read_lines
from spanwise.text.language import HAN

_NUMBER = re.compile(f"[\\d\\W]+[{HAN}]{{0,2}}")  # with its unit: 3.5%, 2024年, 30万亿


class KeywordExtractor:
    """What `TFIDF` and `TextRank` share: the stop words."""

    STOP_WORDS = set(  # noqa: RUF012 - programs add to it
        "all an and are as at be by can for from has have if in is it not of on one or that the then this to "  # noqa: SIM905
        "we which with you".split()
    )

    def __init__(self) -> None:
        self.stop_words = set(self.STOP_WORDS)

    def set_stop_words(self, stop_words_path: PathLike) -> None:
        """Add the words of a UTF-8 file with one on each line. Their case does not matter."""
        self.stop_words |= {line.strip().lower() for _, line in read_lines(stop_words_path, encoding=None)}

    def _counts(self, word: str) -> bool:
        return len(word) > 1 and word.lower() not in self.stop_words and any(map(str.isalnum, word))


class TFIDF(KeywordExtractor):
    def __init__(self, idf_path: PathLike | None = None) -> None:
        super().__init__()
        self.tokenizer, self.postokenizer = jieba.dt, posseg.dt
        self.idf_freq: dict[str, float] = {}  # the user's own
        self.median_idf: float | None = None  # None: other words have their bundled value
        if idf_path:
            self.set_idf_path(idf_path)

    def set_idf_path(self, idf_path: PathLike) -> None:
        """Use a file of `word idf` lines. A word that is not in it gets the file's median."""
        self.idf_freq = _read_idf(idf_path)
        self.median_idf = median_high(self.idf_freq.values())

    def extract_tags(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """Give the `topK` best words, or all. With `allowPOS`, `withFlag` makes each a `pair`."""
        counts: Counter[Any]
        if allowed := frozenset(allowPOS or ()):
            pairs = (each for each in self.postokenizer.cut(sentence) if each.flag in allowed)
            counts = Counter(each if withFlag else each.word for each in pairs if self._counts(each.word))
        else:  # No number is known to the bundled frequencies, so each would pass for a rare word.
            counts = Counter(self.tokenizer.cut(sentence))
            for word in [word for word in counts if not self._counts(word) or _NUMBER.fullmatch(word)]:
                del counts[word]
        total = counts.total()
        weights = {key: n * self._idf(getattr(key, "word", key)) / total for key, n in counts.items()}
        return ranked(weights, topK, withWeight)

    def _idf(self, word: str) -> float:
        if word in self.idf_freq:
            return self.idf_freq[word]
        return inverse_frequency(term_of(word)) if self.median_idf is None else self.median_idf


def ranked(weights: Mapping[Any, float], top: int | None, with_weights: bool) -> list[Any]:
    best = sorted(weights, key=weights.__getitem__, reverse=True)[: top or None]
    return [(key, weights[key]) for key in best] if with_weights else best


def _read_idf(path: PathLike) -> dict[str, float]:
    values = {}
    for number, line in read_lines(path, encoding=None):
        if line.strip():
            try:
                word, value = line.strip().rsplit(maxsplit=1)
                values[word] = float(value)
                if not math.isfinite(values[word]):
                    raise ValueError
            except ValueError:
                raise SpanwiseError(
                    f"{name_of(path)}, line {number}: {line[:40]!r} is not a word and a number. "
                    "Mend the line, or remove it."
                ) from None
    if not values:
        raise SpanwiseError(f"{name_of(path)} has no words. Check that it is the right file.")
    return values
