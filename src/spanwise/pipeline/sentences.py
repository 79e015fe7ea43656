"""The component that fills `sentences`."""

from collections.abc import Sequence

from spanwise.component import Batch, Component, Spans
from spanwise.doc import Span


class Sentences(Component):
    layer = "sentences"

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        return [
            [Span(start, end, text[start:end]) for start, end in batch.sentences(number)]
            for number, text in enumerate(batch.texts)
        ]
