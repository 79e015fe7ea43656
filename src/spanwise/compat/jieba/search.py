"""The modes whose words overlap: search mode and full mode.

A query is short, and the model may cut it otherwise than the same words in a sentence. So the terms of a word
depend on that word alone, and include all that it gives as a query: any term of a text finds that text, even
in an engine that requires every term of the query.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from spanwise.compat.jieba.lexicon import LONGEST, lexicon
from spanwise.compat.jieba.vocabulary import Vocabulary
from spanwise.text.boundaries import allowed_cuts
from spanwise.text.language import has_han

Range = tuple[int, int]

# A character is a term too if it, or the word that holds it, has a lower frequency than this.
_RARE_CHARACTER = 2000  # all but the commonest 600
_RARE_WORD = 1000
_MOST_PARTS = 5  # a compound with more, such as a URL, gives its parts but not each run of them


class SearchMode:
    def __init__(self, vocabulary: Vocabulary) -> None:
        import regex

        self._vocabulary = vocabulary
        self._ranges = lru_cache(1 << 16)(self._find_ranges)
        self._part = regex.compile(r"[\p{Han}\p{M}]+|(?:[^\W\p{Han}_]|(?<=\d)[.,．，:：](?=\d))+")
        self._letters_or_number = regex.compile(r"\p{L}[\p{L}\p{M}]+|\d[\d.]*\d")

    def terms(self, text: str) -> list[tuple[str, int, int]]:
        """Give (word, start, end) for each term, by its end, and the shorter first."""
        knows, ranges = self._vocabulary.knows, self._ranges
        found: set[Range] = set()  # (end, length), which sorts in that order
        starts: list[int] = []
        end = 0
        for piece in self._vocabulary.cut(text):
            start, end = end, end + len(piece)
            found.add((end, len(piece)))
            if len(piece) > 1:
                for first, last in ranges(piece):
                    found.add((start + last, last - first))
            # Whole pieces that together are a known word: 有限, 公司.
            for before in reversed(starts):
                if end - before > LONGEST:
                    break
                if knows(word := text[before:end]):
                    found.update([(before + last, last - first) for first, last in ranges(word)])
            starts.append(start)
        return [(text[end - length : end], end - length, end) for end, length in sorted(found)]

    def _find_ranges(self, word: str) -> tuple[Range, ...]:
        """Find the terms in a word: itself, its parts, and their terms in turn."""
        found = {(0, len(word))}
        for start, end in set(self._parts(word)) - found:
            if not self._vocabulary.rejects(part := word[start:end]):
                found.update((start + first, start + last) for first, last in self._ranges(part))
        return tuple(found)

    def _parts(self, word: str) -> Iterator[Range]:
        if len(word) < 2:
            return
        vocabulary = self._vocabulary
        yield from ((start, end) for _, start, end in with_offsets(vocabulary.cut(word)))
        if has_han(word):
            offsets = allowed_cuts(word).nonzero()[0].tolist()
            is_added, is_rare = vocabulary.is_added(word), lexicon().frequency(word) < _RARE_WORD
            for index, start in enumerate(offsets[:-1]):
                near = offsets[index + 1 : index + 1 + vocabulary.longest]
                yield from (
                    (start, end) for end in near if end > start + 1 and vocabulary.knows(word[start:end])
                )
                character = word[start : near[0]]
                stands_out = is_rare or lexicon().frequency(character) < _RARE_CHARACTER
                if stands_out and not is_added and has_han(character):
                    yield start, near[0]
        yield from self._written_parts(word)

    def _written_parts(self, word: str) -> Iterable[Range]:
        """Find the parts that punctuation or a change of script sets off, but no lone Latin letter."""
        parts = [match.span() for match in self._part.finditer(word)]
        if parts == [(0, len(word))]:
            mixed = not has_han(word) and any(map(str.isalpha, word))
            return [match.span() for match in self._letters_or_number.finditer(word)] if mixed else []
        if 2 < len(parts) <= _MOST_PARTS:
            parts += [(parts[0][0], parts[-2][1]), (parts[1][0], parts[-1][1])]
        return [(a, b) for a, b in parts if b - a > 1 or word[a].isdigit() or has_han(word[a])]


def all_words(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    """Yield, by start and then length, the known words, the words of `cut`, and what none of them covers."""
    offsets = allowed_cuts(text).nonzero()[0].tolist()
    piece_ends = {start: end for _, start, end in with_offsets(vocabulary.cut(text))}
    covered = 0
    for index, start in enumerate(offsets[:-1]):
        near = offsets[index + 1 : index + 1 + vocabulary.longest]
        ends = {end for end in near if end > start + 1 and vocabulary.knows(text[start:end])}
        if piece_ends.get(start, 0) > start + 1:
            ends.add(piece_ends[start])
        if not ends and start >= covered:
            ends.add(near[0])
        for end in sorted(ends):
            yield text[start:end]
            covered = max(covered, end)


def with_offsets(pieces: Iterable[str]) -> Iterator[tuple[str, int, int]]:
    start = 0
    for piece in pieces:
        yield piece, start, start + len(piece)
        start += len(piece)
