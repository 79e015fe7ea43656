"""The component that fills `times`: by the grammar, or by a user's tagger with the grammar's values."""

from collections.abc import Sequence
from functools import partial

from spanwise.component import Batch, Component, Spans
from spanwise.times.discourse import Sentences
from spanwise.times.find import found_times, resolved_times
from spanwise.times.options import make_context


class Times(Component):
    layer = "times"

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        options, models = batch.options, self.resources.models.get("times")
        tagged = models[0].tag(batch.texts, threshold=options.threshold) if models else None
        times = []
        for number, (text, stretches) in enumerate(zip(batch.texts, batch.stretches, strict=True)):
            context = make_context(options, batch.reference(number), options.zone)
            sentences = Sentences(text, partial(batch.sentences, number))
            if tagged is None:
                times.append(found_times(sentences, stretches, context, options.ranges))
            else:
                times.append(resolved_times(sentences, tagged[number], stretches, context, options.ranges))
        return times
