"""A model's word boundaries, then the rules', then a dictionary's, as lists of words."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from spanwise.errors import SpanwiseError
from spanwise.kernel import chosen_path
from spanwise.runtime.decoding import DEFAULT_ONLY, PKU_ONLY
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.ngrams import REACH, words_of
from spanwise.runtime.tagger import Tagger
from spanwise.text.boundaries import apply_rules
from spanwise.text.chunks import checked, chunks
from spanwise.text.folding import Codes, fold, folding_table, to_codes, to_text
from spanwise.text.shapes import Cuts
from spanwise.text.tokens import Ints
from spanwise.words.compiled import compiled_segmenter
from spanwise.words.tables import TAIL, Folded, GapTables

if TYPE_CHECKING:
    from spanwise.words.dictionary import Dictionary

_EDGE = "\n" * REACH  # between texts, so that none sees another
_TAIL = "\n" * TAIL
_FEW = 64  # characters, below which slicing is quicker than marking
_ONE = np.array(1, np.int64)


class Segmenter:
    def __init__(self, model: ModelFile | Tagger, *, threads: int = 1) -> None:
        self._lexicon = model.vocabularies.get("lexicon", {}) if isinstance(model, ModelFile) else {}
        self._model: GapTables | Tagger
        self._kernel = None
        if isinstance(model, Tagger):
            self._model = model
        elif not model.manifest.recipe.tabular:
            self._model = Tagger.from_file(model, threads=threads)
        elif path := chosen_path():
            self._kernel = compiled_segmenter(Folded(model), path)
        else:
            self._model = GapTables(Folded(model))

    def cut(
        self, text: str, *, standard: str | None = None, dictionary: "Dictionary | None" = None
    ) -> list[str]:
        if self._kernel is not None:
            return self._kernel.cut(
                checked(text), is_pku(standard), dictionary.compiled if dictionary else None
            )
        codes, cuts = self._boundaries(checked(text), [text], is_pku(standard), dictionary)
        if len(text) < _FEW or "\0" in text:
            return _sliced(text, cuts)
        return to_text(_marked(codes, cuts)[0][2:]).split("\0")

    def cut_many(
        self, texts: Iterable[str], *, standard: str | None = None, dictionary: "Dictionary | None" = None
    ) -> list[list[str]]:
        pku = is_pku(standard)
        if self._kernel is not None:
            cut, listed = self._kernel.cut_many, dictionary.compiled if dictionary else None
            batches = chunks(texts, lambda text: len(checked(text)))
            return [words for batch in batches for words in cut(tuple(batch), pku, listed)]
        if dictionary is not None and dictionary.crosses_lines:
            return [self.cut(text, standard=standard, dictionary=dictionary) for text in texts]
        result = []
        for chunk in chunks(texts, lambda text: len(checked(text))):
            joined = _EDGE.join(chunk)
            codes, cuts = self._boundaries(joined, chunk, pku, dictionary)
            lengths = np.fromiter(map(len, chunk), np.int64, len(chunk))
            ends = (lengths + REACH).cumsum() - REACH
            starts = ends - lengths
            cuts[starts] = cuts[ends] = True
            if "\0" in joined or not joined:
                result += [
                    _sliced(text, cuts[at : at + len(text) + 1])
                    for text, at in zip(chunk, starts, strict=True)
                ]
                continue
            marked, places = _marked(codes, cuts)
            whole, edges = to_text(marked), np.append(places, len(marked) + 1)
            spans = zip(edges[starts].tolist(), (edges[ends] - 1).tolist(), strict=True)
            result += [whole[start:end].split("\0") if start < end else [] for start, end in spans]
        return result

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

    def knows(self, word: str) -> bool:
        """Whether the model's word lists, which hold words of 2 to 4 characters, have this one."""
        return fold(word, folding_table(case=True, digits=True, script=True)) in self._known

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(word for runs in self._lexicon.values() for word in words_of(runs))


def is_pku(standard: str | None) -> bool:
    if standard not in (None, "pku"):
        raise SpanwiseError(f'There is no standard {standard!r}. Give "pku", or leave it out.')
    return standard == "pku"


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
