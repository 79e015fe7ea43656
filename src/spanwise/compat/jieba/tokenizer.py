"""`jieba.Tokenizer`: the bundled segmenter with a set of words of its own."""

import threading
from collections.abc import Iterator, Sequence
from math import prod
from pathlib import Path
from typing import Any

from spanwise.compat.jieba.lexicon import TOTAL, lexicon
from spanwise.compat.jieba.search import SearchMode, all_words, with_offsets
from spanwise.compat.jieba.userdict import Source, Word, as_text, read_words
from spanwise.compat.jieba.vocabulary import Vocabulary
from spanwise.errors import SpanwiseError
from spanwise.text.files import PathLike
from spanwise.words.entries.objects import split_entry


class Tokenizer:
    """Its methods are the module's functions of the same names. Threads may share one, and it pickles."""

    def __init__(self, dictionary: PathLike | None = None) -> None:
        self.dictionary: str | None = None
        self.user_word_tag_tab: dict[str, str] = {}
        self._lock = threading.RLock()
        self._words: dict[str, Word] = {}
        self._apart: dict[str, list[str]] = {}
        # These two are made only when a text is cut, so that adding words one by one is cheap.
        self._vocabulary: Vocabulary | None = None
        self._search: SearchMode | None = None
        if dictionary is not None:
            self.set_dictionary(dictionary)

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            words = [tuple(word) for word in self._words.values()]
            apart, tags = dict(self._apart), dict(self.user_word_tag_tab)
            return {"dictionary": self.dictionary, "words": words, "apart": apart, "tags": tags}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Tokenizer.__init__(self)
        self._update([Word(*fields) for fields in state["words"]])
        self.dictionary, self._apart = state["dictionary"], state["apart"]
        self.user_word_tag_tab = state["tags"]

    def cut(
        self, sentence: str | bytes, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all)

    def lcut(
        self, sentence: str | bytes, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        text, vocabulary = as_text(sentence), self._vocabulary or self._prepared()
        return list(all_words(text, vocabulary)) if cut_all else vocabulary.cut(text)

    def cut_for_search(self, sentence: str | bytes, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence)

    def lcut_for_search(self, sentence: str | bytes, HMM: bool = True) -> list[str]:
        return [word for word, _, _ in self.tokenize(as_text(sentence), "search")]

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        if not isinstance(unicode_sentence, str):
            raise SpanwiseError(
                f"A text must be a string, not {type(unicode_sentence).__name__}. Convert it first."
            )
        if mode == "default":
            yield from with_offsets(self.lcut(unicode_sentence))
            return
        with self._lock:
            search = self._search = self._search or SearchMode(self._prepared())
        yield from search.terms(unicode_sentence)

    def load_userdict(self, f: Source) -> None:
        self._update(read_words(f))

    def add_word(self, word: str | bytes, freq: int | str | None = None, tag: str | None = None) -> None:
        if text := as_text(word, "A word").strip():
            self._update([Word(text, None if freq is None else _checked_frequency(freq, text), tag=tag)])

    def del_word(self, word: str | bytes) -> None:
        self.add_word(word, 0)

    def suggest_freq(self, segment: str | bytes | Sequence[str | bytes], tune: bool = False) -> int:
        given = [segment] if isinstance(segment, str | bytes) else segment
        pieces = [text for piece in given if (text := as_text(piece, "A word"))]
        word = "".join(pieces)
        with self._lock:
            # Programs call this for each word of a long list, so it looks only at the words inside this one.
            ends = range(len(word) + 1)
            inside = (word[start:end] for end in ends for start in range(end))
            vocabulary = Vocabulary({each: self._words[each] for each in inside if each in self._words}, {})
            if len(pieces) < 2:
                if tune:
                    self.add_word(word)
                return vocabulary.enough_for(word) if word else 0
            if tune:
                split_entry(word, pieces)  # refuses a cut inside a Latin word or a number
                self.del_word(word)
                self._apart[word] = pieces
        chance = prod((vocabulary.frequency(piece) or 1) / TOTAL for piece in pieces)
        return int(min(chance * TOTAL, vocabulary.frequency(word)))

    def get_FREQ(self, k: str, d: Any = None) -> Any:
        if (word := self._words.get(k)) is None:
            return lexicon().frequency(k) or d
        return self.suggest_freq(k) if word.frequency is None else round(word.frequency)

    def set_dictionary(self, dictionary_path: PathLike) -> None:
        words = read_words(dictionary_path)
        # In a main dictionary, a frequency is a share of the file's own total.
        scale = TOTAL / (sum(word.frequency or 0 for word in words) or 1)
        with self._lock:
            self._words, self._apart, self.user_word_tag_tab = {}, {}, {}
            # Its tags are left out: one tag for each word would overrule the context for the whole language.
            self._update([Word(text, count and count * scale, splits) for text, count, splits, _ in words])
            self.dictionary = str(Path(dictionary_path).absolute())

    def initialize(self, dictionary: PathLike | None = None) -> None:
        if dictionary and str(Path(dictionary).absolute()) != self.dictionary:
            self.set_dictionary(dictionary)
        self._prepared()

    def check_initialized(self) -> None:
        self.initialize()

    def _update(self, words: list[Word]) -> None:
        with self._lock:
            for word in words:
                self._words[word.text] = word
                self._apart.pop(word.text, None)
                if word.tag:
                    self.user_word_tag_tab[word.text] = word.tag
            self._vocabulary = self._search = None

    def _prepared(self) -> Vocabulary:
        with self._lock:
            if self._vocabulary is None:
                self._vocabulary = Vocabulary(self._words, self._apart)
            return self._vocabulary


def _checked_frequency(value: int | str, word: str) -> int:
    try:
        if (frequency := int(value)) >= 0:
            return frequency
    except (TypeError, ValueError, OverflowError):
        pass
    raise SpanwiseError(
        f"The frequency of {word!r} is {value!r}. Give a whole number of 0 or more, or leave it out."
    )
