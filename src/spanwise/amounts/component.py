"""The component that fills `amounts`."""

from collections.abc import Sequence

from spanwise.amounts.find import finder
from spanwise.component import Batch, Component, Spans


class Amounts(Component):
    layer = "amounts"

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        find = finder().find
        return [find(text, batch.lang, batch.options.ranges) for text in batch.texts]
