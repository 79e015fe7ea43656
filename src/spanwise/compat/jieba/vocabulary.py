"""A tokenizer's words at one moment, and how they change the model's cut."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp

from spanwise.compat.jieba.hints import Hints, score_by_parts
from spanwise.compat.jieba.lexicon import LONGEST, TOTAL, lexicon
from spanwise.compat.jieba.userdict import Word
from spanwise.text.boundaries import allowed_cuts
from spanwise.text.language import has_han
from spanwise.words.bundled import segmenter
from spanwise.words.dictionary import Dictionary
from spanwise.words.entries import Entry


class Vocabulary:
    """The bundled words with the user's. `apart` gives the pieces of words that `suggest_freq` has split."""

    def __init__(self, words: Mapping[str, Word], apart: Mapping[str, Sequence[str]]) -> None:
        self._words, self._apart = dict(words), dict(apart)
        self._deleted = {word.text for word in words.values() if word.frequency == 0}
        self.longest = max([LONGEST, *map(len, words)])
        # jieba gives a word with no frequency just enough to stand alone. So a common word, such as 天下,
        # stays a hint. A new one always wins, which the kernel can do.
        self._hinted = {word.text: word.frequency for word in words.values() if word.frequency}
        forced = {}
        for text, frequency, splits, _ in words.values():
            if frequency is None:
                if not splits and 1 < len(text) <= LONGEST and has_han(text) and lexicon().frequency(text):
                    self._hinted[text] = 0  # worked out when first needed
                else:
                    forced[text] = Entry(text, splits=splits)
        self._dictionary = Dictionary.of_entries(forced.values()) if forced else None
        self._hints = Hints(self._hinted, self.frequency, forced) if self._hinted else None
        self._segmenter = segmenter()

    def frequency(self, word: str) -> float:
        """Give the user's frequency for a word, or else the bundled estimate. It is 0 for an unknown word."""
        if word in self._hinted:
            if not self._hinted[word]:
                self._hinted[word] = self.enough_for(word)
            return self._hinted[word]
        return 0 if word in self._deleted else lexicon().frequency(word)

    def enough_for(self, word: str) -> int:
        """Give a frequency at which `word`, standing alone, beats every cut of it."""
        least = int(exp(score_by_parts(word, self.frequency)) * TOTAL) + 1
        return max(least, int(self._hinted.get(word, 0)), lexicon().frequency(word))

    def knows(self, word: str) -> bool:
        """Say whether this is an added word, or a bundled one of several characters."""
        if (added := self._words.get(word)) is not None:
            return added.frequency != 0 and not added.splits
        return 1 < len(word) <= LONGEST and lexicon().frequency(word) > 0

    def is_added(self, word: str) -> bool:
        """Say whether this word is known from the user alone."""
        return word in self._words and not lexicon().frequency(word)

    def rejects(self, word: str) -> bool:
        """Say whether the user has deleted or split this word."""
        return word in self._words and not self.knows(word)

    def cut(self, text: str) -> list[str]:
        pieces = self._segmenter.cut(text, dictionary=self._dictionary)
        if self._hints is not None:
            pieces = self._hints.apply(text, pieces)
        if not self._deleted or self._deleted.isdisjoint(pieces):
            return pieces
        return [
            part for piece in pieces for part in (self._split(piece) if piece in self._deleted else [piece])
        ]

    def _split(self, word: str) -> Iterator[str]:
        """Cut a deleted word as the user said, or else into the longest known words, from the left."""
        if word in self._apart:
            yield from self._apart[word]
            return
        offsets = allowed_cuts(word).nonzero()[0].tolist()
        start = 0
        while ends := [end for end in offsets if end > start]:
            end = next((end for end in reversed(ends) if self.knows(word[start:end])), ends[0])
            yield word[start:end]
            start = end
