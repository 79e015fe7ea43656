"""The segmenter in NumPy: the kernel's reference, which also runs models that do not fold into tables."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from spanwise.runtime.decoding import DEFAULT_ONLY, PKU_ONLY
from spanwise.runtime.ngrams import REACH
from spanwise.runtime.tagger import Tagger
from spanwise.text.boundaries import apply_rules
from spanwise.text.folding import Codes, to_codes, to_text
from spanwise.text.shapes import Cuts
from spanwise.text.tokens import Ints
from spanwise.words.tables import TAIL, GapTables

if TYPE_CHECKING:
    from spanwise.words.dictionary import Dictionary

_EDGE = "\n" * REACH  # between texts, so that none sees another
_TAIL = "\n" * TAIL
_FEW = 64  # characters, below which slicing is quicker than marking
_ONE = np.array(1, np.int64)


class ReferenceSegmenter:
    def __init__(self, model: GapTables | Tagger) -> None:
        self._model = model

    def cut(self, text: str, pku: bool, dictionary: "Dictionary | None", /) -> list[str]:
        codes, cuts = self._boundaries(text, [text], pku, dictionary)
        if len(text) < _FEW or "\0" in text:
            return _sliced(text, cuts)
        return to_text(_marked(codes, cuts)[0][2:]).split("\0")

    def cut_many(
        self, texts: tuple[str, ...], pku: bool, dictionary: "Dictionary | None", /
    ) -> list[list[str]]:
        if dictionary is not None and dictionary.crosses_lines:
            return [self.cut(text, pku, dictionary) for text in texts]
        joined = _EDGE.join(texts)
        codes, cuts = self._boundaries(joined, texts, pku, dictionary)
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        ends = (lengths + REACH).cumsum() - REACH
        starts = ends - lengths
        cuts[starts] = cuts[ends] = True
        if "\0" in joined or not joined:
            return [
                _sliced(text, cuts[at : at + len(text) + 1]) for text, at in zip(texts, starts, strict=True)
            ]
        marked, places = _marked(codes, cuts)
        whole, edges = to_text(marked), np.append(places, len(marked) + 1)
        spans = zip(edges[starts].tolist(), (edges[ends] - 1).tolist(), strict=True)
        return [whole[start:end].split("\0") if start < end else [] for start, end in spans]

    def _boundaries(
        self, text: str, texts: Sequence[str], pku: bool, dictionary: "Dictionary | None"
    ) -> tuple[Codes, Cuts]:
        """The code points of `text`, which is `texts` joined by `_EDGE`, and where its pieces end."""
        padded = to_codes(f"{_EDGE}{text}{_TAIL}")
        codes, cuts = padded[REACH:-TAIL], np.zeros(len(text) + 1, np.bool_)
        if isinstance(self._model, GapTables):
            self._model.decide(padded, cuts, pku=pku)
        else:
            shift, ignored = 0, DEFAULT_ONLY if pku else PKU_ONLY
            for each, words in zip(texts, self._model.find(texts, None), strict=True):
                cuts[[shift + edge for word in words for edge in word[:2]]] = True
                cuts[[shift + word.start for word in words if word.label == ignored]] = False
                shift += len(each) + REACH
        cuts[0] = cuts[-1] = True
        apply_rules(text, codes, cuts)
        if dictionary is not None:
            dictionary.apply(text, cuts)
        return codes, cuts


def _sliced(text: str, cuts: Cuts) -> list[str]:
    return [text[start:end] for start, end in pairwise(cuts.nonzero()[0].tolist())]


def _marked(codes: Codes, cuts: Cuts) -> tuple[Codes, Ints]:
    """The code points with a NUL before each piece, and where each of them went.

    `str.split` makes strings several times faster than slicing does.
    """
    places = np.add(cuts[:-1], _ONE).cumsum()
    marked = np.zeros(places.item(-1) + 1, np.uint32)
    marked[places] = codes
    return marked, places
