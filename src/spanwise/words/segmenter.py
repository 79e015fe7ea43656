"""A model's word boundaries, then the rules', then a dictionary's, as lists of words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol

from spanwise.errors import SpanwiseError
from spanwise.kernel import chosen_path
from spanwise.text.chunks import checked, chunks
from spanwise.words.compiled import compiled_segmenter
from spanwise.words.tables import Folded, GapTables

if TYPE_CHECKING:
    from spanwise.runtime.modelfile import ModelFile
    from spanwise.runtime.tagger import Tagger
    from spanwise.words.dictionary import Dictionary


class Engine(Protocol):
    """The kernel's segmenter, or its reference. Each has its own type of dictionary, and checks no text."""

    def cut(self, text: str, pku: bool, dictionary: Any, /) -> list[str]: ...

    def cut_many(self, texts: tuple[str, ...], pku: bool, dictionary: Any, /) -> list[list[str]]: ...


class Segmenter:
    def __init__(self, model: "Folded | ModelFile | Tagger", *, threads: int = 1) -> None:
        decider = model if isinstance(model, Folded) else _decider(model, threads)
        self.engine: Engine
        if isinstance(decider, Folded) and (path := chosen_path()):
            self.engine, self._is_compiled = compiled_segmenter(decider, path), True
        else:
            from spanwise.words.reference import ReferenceSegmenter

            self.engine = ReferenceSegmenter(GapTables(decider) if isinstance(decider, Folded) else decider)
            self._is_compiled = False

    def cut(
        self, text: str, *, standard: str | None = None, dictionary: "Dictionary | None" = None
    ) -> list[str]:
        return self.engine.cut(checked(text), is_pku(standard), self._for_engine(dictionary))

    def cut_many(
        self, texts: Iterable[str], *, standard: str | None = None, dictionary: "Dictionary | None" = None
    ) -> list[list[str]]:
        pku, listed = is_pku(standard), self._for_engine(dictionary)
        batches = chunks(texts, lambda text: len(checked(text)))
        return [words for batch in batches for words in self.engine.cut_many(tuple(batch), pku, listed)]

    def _for_engine(self, dictionary: "Dictionary | None") -> object:
        return dictionary.compiled if dictionary is not None and self._is_compiled else dictionary


def _decider(model: "ModelFile | Tagger", threads: int) -> "Folded | Tagger":
    from spanwise.runtime.tagger import Tagger

    if isinstance(model, Tagger):
        return model
    if model.manifest.recipe.tabular:
        return Folded(model.manifest.recipe, model.weights, model.vocabularies)
    return Tagger.from_file(model, threads=threads)


def is_pku(standard: str | None) -> bool:
    if standard not in (None, "pku"):
        raise SpanwiseError(f'There is no standard {standard!r}. Give "pku", or leave it out.')
    return standard == "pku"
