"""`jieba.posseg`: the words of `cut`, each with a tag of jieba's tag set, which its context decides."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from spanwise.compat import jieba
from spanwise.compat.jieba.tokenizer import Tokenizer
from spanwise.text.files import PathLike
from spanwise.text.language import has_han

__all__ = ["POSTokenizer", "cut", "dt", "initialize", "lcut", "pair"]

# Where jieba's tags differ from Peking University's, apart from being in lower case.
_PARTICLES = {
    **dict.fromkeys("的", "uj"),
    **dict.fromkeys("了", "ul"),
    **dict.fromkeys("着著", "uz"),
    **dict.fromkeys("过過", "ug"),
    **dict.fromkeys("得", "ud"),
    **dict.fromkeys("地", "uv"),
}
_RENAMED = {"nx": "nz", "Bg": "b", "Yg": "y"}
_NUMBER = re.compile(r"[-+.]?\d[\d.,:/．，：%％‰]*")
_LATIN = re.compile(r"[A-Za-zＡ-Ｚａ-ｚÀ-ÖØ-öø-ɏ]")


class pair:  # in lower case, as jieba has it
    """A word and its tag. It unpacks as `word, flag`."""

    def __init__(self, word: str, flag: str) -> None:
        self.word, self.flag = word, flag

    def __repr__(self) -> str:
        return f"pair({self.word!r}, {self.flag!r})"

    def __str__(self) -> str:
        return f"{self.word}/{self.flag}"

    def __iter__(self) -> Iterator[str]:
        return iter((self.word, self.flag))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, pair) and (self.word, self.flag) == (other.word, other.flag)

    def __lt__(self, other: "pair") -> bool:
        return self.word < other.word

    def __hash__(self) -> int:
        return hash(self.word)

    def encode(self, encoding: str) -> bytes:
        return str(self).encode(encoding)


class POSTokenizer:
    """Tags the words of a tokenizer, by default a new one. Its other attributes are the tokenizer's."""

    def __init__(self, tokenizer: Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or Tokenizer()

    def __repr__(self) -> str:
        return f"<POSTokenizer tokenizer={self.tokenizer!r}>"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "tokenizer":
            raise AttributeError(name)
        return getattr(self.tokenizer, name)

    def cut(self, sentence: str | bytes, HMM: bool = True) -> Iterator[pair]:
        yield from self.lcut(sentence)

    def lcut(self, sentence: str | bytes, HMM: bool = True) -> list[pair]:
        from spanwise.tags import tag_words

        words = self.tokenizer.lcut(sentence)
        flags: Iterator[str] = map(_flag, words, [tag for _, tag in tag_words(words)])
        if own := self.tokenizer.user_word_tag_tab:
            flags = map(own.get, words, flags)
        return list(map(pair, words, flags))


@lru_cache(1 << 16)
def _flag(word: str, tag: str | None) -> str:
    """Give jieba's tag for a word with this tag of Peking University's."""
    if not has_han(word):
        return "m" if _NUMBER.fullmatch(word) else "eng" if _LATIN.search(word) else "x"
    if tag in ("u", "y") and word in _PARTICLES:
        return _PARTICLES[word]
    return "x" if tag in (None, "w") else _RENAMED.get(tag, tag.lower())


dt = POSTokenizer(jieba.dt)


def cut(sentence: str | bytes, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
    """Yield a `pair` for each piece of `sentence`. A word that was added with a tag always has that tag."""
    return dt.cut(sentence)


def lcut(sentence: str | bytes, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
    """Give `cut` as a list."""
    return dt.lcut(sentence)


def initialize(dictionary: PathLike | None = None) -> None:
    """Load the models now, and not at the first cut."""
    dt.initialize(dictionary)
    dt.lcut("词")
