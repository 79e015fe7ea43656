"""The units that a model reads: characters, or English tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from spanwise.text.graphemes import GRAPHEME
from spanwise.text.language import HAN

Ints = NDArray[np.int64]
Inputs = dict[str, Ints]  # of a network, by name

SEPARATOR = "\ufdd0"  # the unit between a question and its context: a code point that Unicode never assigns

# Finer than words: every mark of punctuation stands alone, so a span may end at a hyphen or an apostrophe,
# and "Oslo's" reads the same as a corpus's "Oslo 's". Stored models depend on this pattern.
_TOKEN = regex.compile(
    rf"(\d+(?:[.,]\d+)+|[[\p{{L}}\p{{N}}]--[{HAN}]][[\p{{L}}\p{{N}}\p{{M}}]--[{HAN}]]*|"
    rf"(?![\s\x1c-\x1f]){GRAPHEME})",
    regex.VERSION1,
)
_ASCII_TOKEN = re.compile(r"([0-9]+(?:[.,][0-9]+)+|[A-Za-z0-9]+|\S)")  # the same, three times as fast

# Coarser, for imported taggers: most learned from corpora in which "Jean-Luc", "O'Brien" and "U.S." are one
# word each, and only a word's first piece has a tag. Stored models depend on this pattern too.
_RUN = rf"[[\p{{L}}\p{{N}}]--[{HAN}]][[\p{{L}}\p{{N}}\p{{M}}]--[{HAN}]]*"
_SHORTENED = r"(?:[A-Za-z]\.){2,6}|(?:Inc|Corp|Co|Ltd|Bros|Jr|Sr)\."
_PART = rf"(?:{_SHORTENED}|\d+(?:[.,]\d+)+|(?:\p{{Lu}}['’](?=\p{{L}}{{3}}))?{_RUN})"
_WORD = rf"(?V1)({_PART}(?:-{_PART}){{0,3}}|(?![\s\x1c-\x1f]){GRAPHEME})"


@dataclass(frozen=True, slots=True)
class Units:
    """A text as a sequence of units. `edges` holds each token's start and end; characters need none."""

    items: Sequence[str]
    edges: Ints | None = None  # (units, 2)

    def offsets(self, first: int, stop: int) -> tuple[int, int]:
        """Where in the text the units from `first` up to `stop` lie."""
        if self.edges is None:
            return first, stop
        return self.edges.item(first, 0), self.edges.item(stop - 1, 1)

    def locate(self, start: int, end: int) -> tuple[int, int] | None:
        """The inverse of `offsets`, or `None` if the span begins or ends inside a unit."""
        if self.edges is None:
            return start, end
        first = int(self.edges[:, 0].searchsorted(start))
        stop = int(self.edges[:, 1].searchsorted(end, side="right"))
        return (first, stop) if first < stop and self.offsets(first, stop) == (start, end) else None


def tokenise(text: str) -> Units:
    return _units((_ASCII_TOKEN if text.isascii() else _TOKEN).split(text))


def whole_words(text: str) -> Units:
    """Split into tokens, but keep hyphenated words and abbreviations whole."""
    return _units(regex.split(_WORD, text))


def _units(pieces: list[str]) -> Units:
    """Place the tokens of a text that is split as space, token, ... token, space."""
    ends = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()
    return Units(pieces[1::2], ends[:-1].reshape(-1, 2))
