"""Every further mention of what was found once."""

from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, MatchKind

from spanwise.doc import Span
from spanwise.identifiers.folding import folded

_LONGEST = 200  # characters


class Repeats:
    """Finds the texts of some spans again, in any width or script, and in capitals."""

    def __init__(self, spans: Iterable[Span]) -> None:
        known = {
            spelling: span
            for span in spans
            if 1 < len(span.text) <= _LONGEST
            for spelling in (folded(span.text), folded(span.text).upper())
        }
        self._spans = list(known.values())
        self._matcher = AhoCorasick(list(known), matchkind=MatchKind.LeftmostLongest) if known else None

    def __call__(self, text: str) -> Iterator[Span]:
        if self._matcher is None:
            return
        plain = folded(text)
        for number, start, end in self._matcher.find_matches_as_indexes(plain):
            if not _splits_word(plain, start) and not _splits_word(plain, end):
                first = self._spans[number]
                yield Span(start, end, text[start:end], first.label, first.score)


def _splits_word(text: str, at: int) -> bool:
    """Tell whether a place is inside a word of a script that puts spaces between its words."""
    pair = text[at - 1 : at + 1] if at else ""
    return len(pair) == 2 and pair.isalnum() and max(pair) < "\u2e80"
