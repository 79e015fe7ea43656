"""The component that fills `words`: Chinese by a segmenter, English by rules, and then the dictionary."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING

from spanwise.component import Batch, Component, Resources, Spans
from spanwise.doc import Span
from spanwise.kernel.spans import spans_of_pieces
from spanwise.text.chunks import checked, chunks
from spanwise.text.language import Lang, has_han
from spanwise.text.stretches import only_language, stretches_of
from spanwise.words import bundled
from spanwise.words.aligning import aligned
from spanwise.words.english import english_cuts
from spanwise.words.segmenter import Segmenter

if TYPE_CHECKING:
    from spanwise.words.folded import FoldedCutter


class Words(Component):
    layer = "words"
    after = ("entities",)

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._dictionary = resources.dictionary
        self._own: Segmenter | None = resources.models.get("words", (None,))[0]

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        find = partial(self._find, batch.options.standard)
        # A user's model reads every text, whatever its language.
        found = find(batch.texts, "zh", False) if self._own else batch.by_language(find)
        if "entities" not in batch.found:
            return found
        # The PKU standard writes family and given name apart, and a user's model has a standard of its own.
        joins = not (self._own or batch.options.standard)
        listed = () if self._dictionary is None else self._dictionary
        return [
            aligned(words, entities, listed, joins=joins) if entities and not text.isascii() else words
            for text, words, entities in zip(batch.texts, found, batch.found["entities"], strict=True)
        ]

    def cut(self, text: str, standard: str | None) -> list[str]:
        """Cut a text into pieces that, joined, give it back."""
        if self._own or self.resources.lang == "zh":
            return self._cut(text, "zh", False, standard)
        text = checked(text)
        if only := self.resources.lang or only_language(text):
            return self._cut(text, only, False, standard)
        return [
            piece
            for start, end, lang, mixed in stretches_of(text)
            for piece in self._cut(text[start:end], lang, mixed, standard)
        ]

    def cut_many(self, texts: Iterable[str], standard: str | None) -> list[list[str]]:
        if self._own or self.resources.lang == "zh":
            return self._segmenter.cut_many(texts, standard=standard, dictionary=self._dictionary)
        batches = chunks(texts, lambda text: len(checked(text)))
        return [self.cut(text, standard) for batch in batches for text in batch]

    @cached_property
    def _segmenter(self) -> "Segmenter | FoldedCutter":
        segmenter = self._own or bundled.segmenter()
        if self._dictionary is None or not self._dictionary.folds:
            return segmenter
        from spanwise.words.folded import FoldedCutter

        return FoldedCutter(segmenter)

    def _find(self, standard: str | None, texts: list[str], lang: Lang, mixed: bool) -> list[list[Span]]:
        if lang == "zh" and len(texts) > 1:
            cut = self._segmenter.cut_many(texts, standard=standard, dictionary=self._dictionary)
            return [spans_of_pieces(pieces) for pieces in cut]
        return [spans_of_pieces(self._cut(text, lang, mixed, standard)) for text in texts]

    def _cut(self, text: str, lang: Lang, mixed: bool, standard: str | None) -> list[str]:
        if lang == "zh":
            return self._segmenter.cut(text, standard=standard, dictionary=self._dictionary)
        cuts = english_cuts(text)
        if mixed:
            for word in spans_of_pieces(self._segmenter.cut(text, standard=standard)):
                if has_han(word.text):
                    cuts[word.start : word.end] = False
                    cuts[word.start] = cuts[word.end] = True
        if self._dictionary is not None:
            self._dictionary.apply(text, cuts)
        return [text[start:end] for start, end in pairwise(cuts.nonzero()[0].tolist())]
