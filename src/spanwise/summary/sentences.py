"""A text as sentences of words: the pieces that a summary keeps or drops."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

import regex

from spanwise.text.blocks import trimmed
from spanwise.text.language import Lang
from spanwise.text.sentences import split_sentences
from spanwise.text.stretches import Stretch
from spanwise.words.bundled import cut
from spanwise.words.english import english_cuts

MOST_WORDS = 120  # a longer sentence is shortened in parts, so that time stays linear
SHORT = 5  # a sentence of no more words than this is left whole, if it fits

_LETTER = regex.compile(r"[\p{L}\p{N}]")
_JOINTS = frozenset("-‐‑/'’`&_@")
_NUMBER_JOINTS = frozenset("–:,.^×")
_CLITIC = regex.compile(r"(?i)['’](?:s|re|ve|ll|d|m)|n['’]t")
_PREFIX = regex.compile(r"(?:(?<=^|[\s(])[-+−±~#@]|[-+−]?\p{Sc} ?)\Z")
_SUFFIX = regex.compile(r" ?[%‰]|\p{Sc}(?!\d)|°|\+(?!\w)")
# The stops of scripts that `split_sentences` does not know: the danda, and Arabic, Armenian or Ethiopic ones.
_OTHER_STOP = regex.compile(r"[\p{Sentence_Terminal}--[.!?。！？．｡]]+[\p{Pe}\p{Pf}]*", regex.VERSION1)
_FINAL_STOP = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}\"' ]*(?:\[\d+\])*\Z")


class Word(NamedTuple):
    """What is never cut: six-year-old, don't, US$2. `size` is how many words of `Doc.words` it holds."""

    start: int
    end: int
    text: str
    size: int


@dataclass(frozen=True, slots=True)
class Sentence:
    """`source[start:end]`, and its words. Punctuation lies between them."""

    source: str
    start: int
    end: int
    words: Sequence[Word]
    lang: Lang

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def size(self) -> int:
        return sum(word.size for word in self.words)

    def gaps(self) -> list[str]:
        """What stands before each word, and after the last."""
        edges = [self.start, *(edge for word in self.words for edge in word[:2]), self.end]
        return [self.source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


Kept = dict[int, Word]  # by place in the sentence, in order: the word itself, or one that stands for it
Shortener = Callable[[int | None], Kept]  # one sentence, to at most this many words


class Scored(dict[int, Word]):
    """Kept words, with a worth that can be compared among the sentences of a text."""

    worth = 0.0


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def has_stop(text: str) -> bool:
    """Tell whether a text ends as a sentence does, in any script."""
    return bool(_FINAL_STOP.search(text[-20:]))


def words_of(text: str, lang: Lang) -> list[Word]:
    found: list[tuple[int, int, int]] = []
    last = 0
    for start, end in _pieces(text, lang):
        piece = text[start:end]
        if piece == " " or not (piece.isalnum() or _LETTER.search(piece)):
            continue
        size = 1
        if found and _goes_on(text, last, start, piece, lang):
            start, _, size = found.pop()
            size += 1
        elif text[start - 1 : start] != " " or piece[0].isdigit():
            prefix = _PREFIX.search(text, max(found[-1][1] if found else 0, start - 3), start)
            start = prefix.start() if prefix else start
        last = end
        if piece[-1].isdigit() and (suffix := _SUFFIX.match(text, end)):
            end = suffix.end()
        found.append((start, end, size))
    return [Word(start, end, text[start:end], size) for start, end, size in found]


def _pieces(text: str, lang: Lang) -> Iterable[tuple[int, int]]:
    if lang == "zh":
        return pairwise(accumulate(map(len, cut(text)), initial=0))
    return pairwise(english_cuts(text).nonzero()[0].tolist())


def _goes_on(text: str, last: int, start: int, piece: str, lang: Lang) -> bool:
    """Whether the piece at `start` belongs to the word that ended at `last`."""
    gap = text[last:start]
    if gap == " ":  # tokenised text has "do n't"
        return not piece.isalnum() and bool(_CLITIC.fullmatch(piece))
    if text[last - 1].isdigit() and piece[0].isdigit() and gap in _NUMBER_JOINTS:
        return True
    if lang == "zh" and not (text[last - 1] + piece[0]).isascii():
        return gap == "·"
    return gap in _JOINTS or not gap.strip("$£€¥")


def _bounds(text: str) -> Iterator[tuple[int, int]]:
    for start, end in split_sentences(text):
        sentence = text[start:end]
        stops = [] if sentence.isascii() else [stop.end() for stop in _OTHER_STOP.finditer(sentence)]
        yield from ((start + first, start + last) for first, last in trimmed(sentence, stops))


def sentences_of(text: str, lang: Lang, *, whole: bool = False) -> list[Sentence]:
    """Give the sentences that have a word. A very long one comes in parts, unless it is wanted `whole`."""
    words, sentences, taken = words_of(text, lang), [], 0
    for start, end in _bounds(text):
        stop = bisect_left(words, end, taken, key=attrgetter("start"))
        if stop == taken:
            continue
        start, end = min(start, words[taken].start), max(end, words[stop - 1].end)
        start = max(start, words[taken - 1].end if taken else 0)
        while not whole and stop - taken > MOST_WORDS:
            part = _part(text, words[taken : taken + MOST_WORDS + 1])
            taken += len(part)
            sentences.append(Sentence(text, start, words[taken].start, part, lang))
            start = words[taken].start
        sentences.append(Sentence(text, start, end, words[taken:stop], lang))
        taken = stop
    return sentences


def sentences_by_language(text: str, stretches: Sequence[Stretch], *, whole: bool = False) -> list[Sentence]:
    """Give the sentences of a text, each with the words of its own language."""
    if len(stretches) == 1:
        return sentences_of(text, stretches[0].lang, whole=whole)
    return [
        Sentence(text, at + each.start, at + each.end, [_moved(word, at) for word in each.words], lang)
        for at, end, lang, _ in stretches
        for each in sentences_of(text[at:end], lang, whole=whole)
    ]


def _moved(word: Word, by: int) -> Word:
    return word._replace(start=word.start + by, end=word.end + by)


def _part(text: str, words: list[Word]) -> list[Word]:
    """The first words, up to a late mark of punctuation, or else up to two plain words."""

    def fitness(place: int) -> tuple[bool, bool, int]:
        before, after = words[place - 1], words[place]
        plain = before.text.islower() and after.text.islower()
        return text[before.end : after.start] not in ("", " "), plain, place

    return words[: max(range(len(words) // 2, len(words)), key=fitness)]
