"""A user's dictionary: words to keep whole or to split, and entities by name."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from spanwise.kernel import chosen_path
from spanwise.text.boundaries import UNBREAKABLE, allowed_cuts
from spanwise.text.shapes import Cuts
from spanwise.words.compiled import compiled_rules
from spanwise.words.entries import Entry, Source, read_entries
from spanwise.words.matching import EDGE, INSIDE, Matcher, Sieve

if TYPE_CHECKING:
    from spanwise.kernel import _native

# Added to a cut (0 or 1), each state's weight gives 2 or more exactly where there is a cut afterwards.
_WEIGHTS = np.ones(4, dtype=np.uint8)
_WEIGHTS[[INSIDE, EDGE]] = 0, 2
_ONE = np.array(1, dtype=np.uint8)


class Dictionary:
    """An immutable set of entries, from a file, from a list of entries and files, or from a mapping.

    An entry is a word, `(word, label)`, `(word, label, id)` or `(word, pieces)`. The longest match wins, and
    among equals the leftmost. None begins or ends inside a Latin word, a number, an address or a grapheme.
    """

    folds = False
    _ids: Mapping[str, str] = MappingProxyType({})  # pickles of release 0.1.0 have none

    def __init__(self, source: Source) -> None:
        self._fill(read_entries(source))

    @classmethod
    def of_entries(cls, entries: Iterable[Entry]) -> Self:
        dictionary = cls.__new__(cls)
        dictionary._fill(entries)
        return dictionary

    def _fill(self, entries: Iterable[Entry]) -> None:
        words: set[str] = set()
        self._labels: dict[str, str] = {}
        ids: dict[str, str] = {}
        self._splits: dict[str, tuple[int, ...]] = {}
        self._banned: set[str] = set()
        # A later entry overrules an earlier one, except that a bare word does not erase a label.
        for word, label, splits, banned, id in entries:
            (self._banned if banned else words).add(word)
            (words if banned else self._banned).discard(word)
            if splits:
                self._splits[word] = splits
            else:
                self._splits.pop(word, None)
            if banned or splits:
                self._labels.pop(word, None)
            elif label is not None:
                self._labels[word] = label
            if id is not None:
                ids[word] = id
            elif ids and (banned or splits or label is not None):
                ids.pop(word, None)
        self._ids = ids
        self._matcher = Matcher(words)
        self._labelled = Sieve(self._labels)
        self._to_split = Sieve(self._splits)
        self._to_break = Sieve(self._banned)
        self._crosses_lines = "\n" in "".join(words)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("compiled", "_on_kernel")}

    @cached_property
    def compiled(self) -> "_native.Dictionary":
        """The same entries in the kernel."""
        from spanwise.kernel import _native

        return _native.Dictionary(
            rules=compiled_rules(UNBREAKABLE),
            words=self._matcher.words,
            labelled=self._labels,
            banned=self._banned,
            splits=self._splits,
        )

    @cached_property
    def _on_kernel(self) -> bool:
        return chosen_path() is not None

    def __contains__(self, word: object) -> bool:
        """Say whether an entry keeps this word whole, or splits it."""
        return word in self._matcher.words or word in self._banned

    @property
    def labels(self) -> set[str]:
        return set(self._labels.values())

    @property
    def has_labels(self) -> bool:
        return bool(self._labels)

    @property
    def crosses_lines(self) -> bool:
        """Whether an entry holds a line feed, and so could match across texts that are joined by one."""
        return self._crosses_lines

    def id_of(self, word: str) -> str | None:
        return self._ids.get(word)

    def apply(self, text: str, cuts: Cuts) -> None:
        """Overwrite `cuts`, in which `cuts[i]` says that a piece ends at offset `i`."""
        if self._on_kernel:
            self.compiled.apply(text, cuts)
        else:
            self._apply(text, text, cuts)

    def _apply(self, text: str, written: str, cuts: Cuts) -> None:
        """Do so in NumPy. `written` is the text before any folding."""
        states = self._matcher.match(text, written)
        if states is not None:
            np.greater(_WEIGHTS.take(states) + cuts, _ONE, cuts)
            if self._splits:
                pieces = self._to_split.pieces(text, states == EDGE)
                _cut_at([start + at for start, word in pieces for at in self._splits[word]], written, cuts)
        if self._banned:
            pieces = self._to_break.pieces(text, cuts)
            _cut_at([start + at for start, word in pieces for at in range(1, len(word))], written, cuts)

    def entities(self, text: str) -> list[tuple[int, int, str]]:
        """Give the start, end and label of each winning entry that has a label, in text order."""
        if self._labels and self._on_kernel:
            return [
                (start, end, self._labels[text[start:end]]) for start, end in self.compiled.labelled(text)
            ]
        return self._entities(text, text)

    def _entities(self, text: str, written: str) -> list[tuple[int, int, str]]:
        states = self._matcher.match(text, written) if self._labels else None
        if states is None:
            return []
        pieces = self._labelled.pieces(text, states == EDGE)
        return [(start, start + len(word), self._labels[word]) for start, word in pieces]


def _cut_at(offsets: list[int], text: str, cuts: Cuts) -> None:
    if offsets:
        cuts[offsets] |= allowed_cuts(text)[offsets]
