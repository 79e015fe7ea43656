"""What the checks look at, and what they give back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from spanwise.doc import Span
from spanwise.formats.notes import Case, Notes
from spanwise.formats.source import Record
from spanwise.text.language import language_of


@dataclass(frozen=True)
class Finding:
    """One kind of doubt: a `code` that stays the same, what was seen, what to do about it, and where."""

    code: str
    what: str
    advice: str
    count: int
    cases: Sequence[Case]


def found(code: str, what: str, advice: str, cases: Iterable[Case]) -> Iterator[Finding]:
    """The finding, if there is any case of it."""
    if listed := list(cases):
        yield Finding(code, what, advice, len(listed), listed)


@dataclass
class Corpus:
    """The documents of one file or folder, and what was repaired or skipped in reading them."""

    name: str
    records: Sequence[Record]
    notes: Notes = field(default_factory=Notes)

    @cached_property
    def layer(self) -> str | None:
        """The layer that a model would learn from these documents."""
        docs = [record.doc for record in self.records]
        return next(
            (name for name in ("entities", "times", "words") if any(getattr(d, name) for d in docs)), None
        )

    @cached_property
    def is_questions(self) -> bool:
        return self.layer == "entities" and all("question" in record.doc.meta for record in self.records)

    def spans_of(self, record: Record) -> Sequence[Span]:
        return (getattr(record.doc, self.layer) if self.layer else None) or ()

    @cached_property
    def mentions(self) -> list[tuple[Record, Span]]:
        """Each entity or time with its document. Words are not among them."""
        return [] if self.layer == "words" else [(r, span) for r in self.records for span in self.spans_of(r)]

    @cached_property
    def labels(self) -> Counter[str]:
        return Counter(span.label for record in self.records for span in self.spans_of(record) if span.label)

    @cached_property
    def language(self) -> str:
        """zh or en; or both, if each has a tenth of the texts or more."""
        chinese = sum(language_of(record.doc.text) == "zh" for record in self.records) / max(
            1, len(self.records)
        )
        return "zh" if chinese > 0.9 else "en" if chinese < 0.1 else "both"

    @cached_property
    def overlaps(self) -> tuple[list[tuple[Record, Span, Span]], list[tuple[Record, Span, Span]]]:
        """The spans that lie within another, and those that cross another's edge; each with that other."""
        nested, crossing = [], []
        for record in self.records if self.layer != "words" and not self.is_questions else ():
            covering: list[Span] = []
            for span in sorted(self.spans_of(record), key=lambda span: (span.start, -span.end)):
                covering = [other for other in covering if other.end > span.start]
                if outer := next((other for other in covering if other.end >= span.end), None):
                    nested.append((record, span, outer))
                if crossed := next((other for other in covering if other.end < span.end), None):
                    crossing.append((record, span, crossed))
                covering.append(span)
        return nested, crossing
