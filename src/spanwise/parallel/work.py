"""The two halves of the work, as objects that can be sent to another process."""

import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from spanwise.formats import jsonl
from spanwise.formats.notes import Notes
from spanwise.formats.source import ReadOptions, Record
from spanwise.formats.target import Target
from spanwise.formats.texts import Texts
from spanwise.pipeline import Pipeline
from spanwise.text.chunks import checked, chunks


@dataclass(frozen=True)
class Reading:
    options: ReadOptions
    reference_field: str | None
    layers: Sequence[str]  # those that will be found
    day_first: bool = False

    def __call__(self, path: str, notes: Notes) -> Iterator[Record]:
        texts = Texts(self.options, notes, self.reference_field, self.layers, day_first=self.day_first)
        for record in texts.read(path):
            for layer in self.layers:
                if getattr(record.doc, layer):
                    notes.add(f"the input's own {layer} were replaced by those found", record.case())
            yield record


@dataclass(frozen=True)
class Analysis:
    """With `as_lines` it gives JSON Lines, as writing them is a good part of the work; else records."""

    nlp: Pipeline
    options: Mapping[str, Any]
    as_lines: bool = False

    def __call__(self, records: Sequence[Record]) -> list[Any]:
        docs = self.nlp.pipe([record.doc for record in records], **self.options)
        done = [record._replace(doc=doc) for record, doc in zip(records, docs, strict=True)]
        return ["".join(jsonl.write(done, Target(name="jsonl")))] if self.as_lines else done


class PickledAnalysis:
    """An analysis on its way to a worker. The models load at its first call, where an error can be told."""

    def __init__(self, analysis: Analysis) -> None:
        self._pickled = pickle.dumps(analysis)

    @cached_property
    def _analysis(self) -> Analysis:
        analysis: Analysis = pickle.loads(self._pickled)
        return analysis

    def __call__(self, records: Sequence[Record]) -> list[Any]:
        return self._analysis(records)


def batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """At a bad row, the records before it still come out first."""
    return chunks(records, lambda record: len(checked(record.doc.text)))
