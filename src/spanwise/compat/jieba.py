"""jieba's functions on Spanwise's segmenter: `from spanwise.compat import jieba`.

As in jieba, added and deleted words belong to the process. They affect this module alone. `HMM` and
`use_paddle` are accepted and change nothing: one model finds both known and new words.
"""

import threading
from collections.abc import Iterable, Iterator
from os import PathLike

from spanwise.errors import SpanwiseError
from spanwise.text.boundaries import allowed_cuts
from spanwise.words.bundled import segmenter
from spanwise.words.dictionary import Dictionary
from spanwise.words.entries import Entry, parse_lines, read_entries

__all__ = [
    "add_word",
    "cut",
    "cut_for_search",
    "del_word",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "tokenize",
]

_LONGEST_BUNDLED = 4  # characters in a word that the segmenter's lists can hold


class _UserWords:
    """The words that were added and deleted. A dictionary is made of them only when a text is cut."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._added: dict[str, Entry] = {}
        self._deleted: set[str] = set()
        self._dictionary: Dictionary | None = None
        self.longest = _LONGEST_BUNDLED

    def update(self, entries: list[Entry]) -> None:
        with self._lock:
            for entry in entries:
                if entry.banned:
                    self._added.pop(entry.word, None)
                    self._deleted.add(entry.word)
                else:
                    self._added[entry.word] = entry
                    self._deleted.discard(entry.word)
                    self.longest = max(self.longest, len(entry.word))
            self._dictionary = None

    def knows(self, word: str) -> bool:
        if word in self._added:
            return not self._added[word].splits
        return len(word) <= _LONGEST_BUNDLED and word not in self._deleted and segmenter().knows(word)

    def cut(self, text: str) -> list[str]:
        with self._lock:
            if self._dictionary is None and self._added:
                self._dictionary = Dictionary.of_entries(self._added.values())
            dictionary = self._dictionary
        pieces = segmenter().cut(text, dictionary=dictionary)
        if not self._deleted or self._deleted.isdisjoint(pieces):
            return pieces
        return [
            part for piece in pieces for part in (self._split(piece) if piece in self._deleted else [piece])
        ]

    def _split(self, word: str) -> Iterator[str]:
        """A deleted word as the longest known words in it, from the left."""
        offsets = allowed_cuts(word).nonzero()[0].tolist()
        start = 0
        while ends := [end for end in offsets if end > start]:
            end = next((end for end in reversed(ends) if self.knows(word[start:end])), ends[0])
            yield word[start:end]
            start = end


_words = _UserWords()


def cut(
    sentence: str | bytes, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
) -> Iterator[str]:
    """The pieces of `sentence`; with `cut_all`, every known word in it, though they overlap."""
    yield from lcut(sentence, cut_all)


def lcut(
    sentence: str | bytes, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
) -> list[str]:
    """`cut` as a list."""
    text = _as_text(sentence)
    return list(_all_words(text)) if cut_all else _words.cut(text)


def cut_for_search(sentence: str | bytes, HMM: bool = True) -> Iterator[str]:
    """The pieces of `sentence`, each after the known words of two and three characters inside it."""
    for word, _, _ in tokenize(_as_text(sentence), "search"):
        yield word


def lcut_for_search(sentence: str | bytes, HMM: bool = True) -> list[str]:
    """`cut_for_search` as a list."""
    return list(cut_for_search(sentence))


def tokenize(
    unicode_sentence: str, mode: str = "default", HMM: bool = True
) -> Iterator[tuple[str, int, int]]:
    """(word, start, end) for each word of `cut`, or with `mode="search"` of `cut_for_search`."""
    if not isinstance(unicode_sentence, str):
        raise SpanwiseError(
            f"A text must be a string, not {type(unicode_sentence).__name__}. Convert it first."
        )
    start = 0
    for piece in _words.cut(unicode_sentence):
        if mode != "default" and len(piece) > 2:
            allowed = allowed_cuts(piece).tolist()
            for length in range(2, min(len(piece), 4)):
                for at in range(len(piece) - length + 1):
                    if allowed[at] and allowed[at + length] and _words.knows(word := piece[at : at + length]):
                        yield word, start + at, start + at + length
        yield piece, start, start + len(piece)
        start += len(piece)


def load_userdict(f: str | PathLike[str] | Iterable[str] | Iterable[bytes]) -> None:
    """Add the words of a UTF-8 file, given by its path or open. A file with a bad line adds none."""
    if isinstance(f, str | PathLike):
        entries = read_entries(f)
    else:
        name = str(getattr(f, "name", "The dictionary"))
        lines = (
            (number, _as_text(line, f"{name}, line {number}").removeprefix("\ufeff"))
            for number, line in enumerate(f, 1)
        )
        entries = parse_lines(lines, name)
    _words.update(list(entries))


def add_word(word: str | bytes, freq: int | str | None = None, tag: str | None = None) -> None:
    """Keep `word` whole from now on. A `freq` of 0 deletes it; other frequencies and `tag` change nothing."""
    if text := _as_text(word, "A word").strip():
        _words.update([Entry(text, banned=freq is not None and int(freq) == 0)])


def del_word(word: str | bytes) -> None:
    """Split `word` from now on, wherever it would have been one piece."""
    add_word(word, 0)


def _all_words(text: str) -> Iterator[str]:
    """By start, then length: the known words, the words of `cut`, and whatever none of them covers."""
    offsets = allowed_cuts(text).nonzero()[0].tolist()
    piece_ends = {start: end for _, start, end in tokenize(text)}
    covered = 0
    for index, start in enumerate(offsets[:-1]):
        near = offsets[index + 1 : index + 1 + _words.longest]
        ends = {end for end in near if end > start + 1 and _words.knows(text[start:end])}
        if piece_ends.get(start, 0) > start + 1:
            ends.add(piece_ends[start])
        if not ends and start >= covered:
            ends.add(near[0])
        for end in sorted(ends):
            yield text[start:end]
            covered = max(covered, end)


def _as_text(value: object, what: str = "A text") -> str:
    if isinstance(value, str):
        return value
    if not isinstance(value, bytes):
        raise SpanwiseError(f"{what} must be a string, not {type(value).__name__}. Convert it first.")
    try:
        return value.decode()
    except UnicodeDecodeError:
        raise SpanwiseError(f"{what} is not in UTF-8. Decode it first.") from None
