"""What every writer works with: the user's options, and a count of what the format cannot hold."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from spanwise.doc import Doc, Span
from spanwise.formats.notes import Notes
from spanwise.formats.source import Record, quote
from spanwise.formats.tags import UNTYPED


@dataclass(kw_only=True)
class Target:
    """A file being written. `predicted` says that the spans are a model's, even if none has a score."""

    name: str
    notes: Notes = field(default_factory=Notes)
    scheme: str = "bio"
    predicted: bool = False

    def lose(self, record: Record, what: str, detail: str = "", *, count: int = 1) -> None:
        """Count something that this format cannot hold, with what was done about it."""
        self.notes.add(f"{self.name} cannot hold {what}", record.case(detail), count=count)

    def labelled(self, record: Record) -> Iterator[tuple[Span, str]]:
        """The entities, each with a label, for a format that needs one."""
        for span in record.doc.entities or ():
            if not span.label:
                self.lose(record, f"a span with no label, so it got {UNTYPED}", quote(span.text))
            yield span, span.label or UNTYPED

    def one_word(self, record: Record, label: str) -> str:
        """The label, for a format in which white space would end it."""
        word = "_".join(label.split()) or UNTYPED
        if word != label:
            self.lose(record, "white space in a label, so it became _", quote(label))
        return word

    def fields(self, record: Record, *taken: str) -> dict[str, Any]:
        """The user's own fields, but for those whose names mean something else in this format."""
        for key in taken:
            if key in record.doc.meta:
                self.lose(record, f"a field named {key!r}, so it was left out")
        return {key: value for key, value in record.doc.meta.items() if key not in taken}

    def for_review(self, records: Iterable[Record]) -> tuple[list[Record], bool]:
        """The records, and whether they are predictions. If so, the least certain come first."""
        rows = list(records)
        predicted = self.predicted or any(certainty(record.doc) is not None for record in rows)
        if predicted:
            rows.sort(key=lambda record: math.inf if (score := certainty(record.doc)) is None else score)
        return rows, predicted


def certainty(doc: Doc) -> float | None:
    """The score of the least certain entity: one doubtful span is reason enough to look at a text."""
    return min((span.score for span in doc.entities or () if span.score is not None), default=None)
