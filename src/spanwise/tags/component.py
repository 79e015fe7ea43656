"""The component that fills `pos`: it gives each word its part of speech."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from spanwise.component import Batch, Component, Resources, Spans
from spanwise.doc import Span
from spanwise.pacing import paced
from spanwise.tags.tagger import WordTagger, bundled
from spanwise.text.blocks import is_one_block, split_blocks
from spanwise.text.language import Lang
from spanwise.text.stretches import Stretch

_START = attrgetter("start")


class PartsOfSpeech(Component):
    layer = "pos"
    needs = ("words",)

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._own: dict[Lang, WordTagger] = {each.lang: each for each in resources.models.get("pos", ())}

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        return list(map(self._tagged, batch.texts, batch.stretches, batch.found["words"]))

    def _tagged(self, text: str, stretches: list[Stretch], words: Spans) -> list[Span]:
        """Tag each block of each stretch alone, so that a heading or a cell does not read as what follows."""
        if len(stretches) == 1 and is_one_block(text):
            return self._tagger(stretches[0].lang).tagged(words)
        tagged: list[Span] = []
        for start, end, lang, _ in stretches:
            for _, stop in paced(split_blocks(text[start:end])):
                passage = words[len(tagged) : bisect_left(words, start + stop, key=_START)]
                tagged += self._tagger(lang).tagged(passage)
        return tagged + self._tagger(stretches[-1].lang).tagged(words[len(tagged) :])

    def _tagger(self, lang: Lang) -> WordTagger:
        return self._own.get(lang) or bundled(lang)
