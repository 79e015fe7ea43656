"""The page that `spanwise analyze --format html` writes: a heading, a key, and a card for each text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from tempfile import SpooledTemporaryFile

from spanwise.display.colours import Palette, pos_colour
from spanwise.display.details import counted, spans_in, written_at
from spanwise.display.html import card
from spanwise.display.markup import Html, page, tag
from spanwise.doc import MARKED_LAYERS, Doc, Time
from spanwise.formats.source import Record
from spanwise.text.files import name_of

_IN_MEMORY = 2**23  # bytes of cards
_NAMED_FILES = 3
_MEANINGS = {"PER": "person", "ORG": "organisation", "LOC": "place"}


def analysis_page(records: Iterable[Record], paths: Sequence[str], reference: datetime) -> Iterator[Html]:
    """Draw the analysed texts of these files. `reference` stood for any text with no time of its own."""
    names = [Path(name_of(path)).name or path for path in paths]
    title = ", ".join(names) if len(names) <= _NAMED_FILES else counted(len(names), "file")
    title = f"Spans in {title}" if title else "Spans"
    return page(title, _body(records, title, reference))


def _body(records: Iterable[Record], title: str, reference: datetime) -> Iterator[Html]:
    # The key stands first and is known last, so the cards wait in a file.
    with SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8", newline="\n") as cards:
        key = _Key()
        for doc, file, line, *_ in records:
            key.add(doc)
            heading = f"{Path(file).name}, line {line}" if file else f"Text {line}"
            more = [("Written", tag("p", written_at(doc.reference)))] if doc.reference else []
            cards.write(f"{card(doc, more, palette=key.palette, heading=heading)}\n")
        yield tag("header", tag("h1", title), tag("p", key.about(reference)))
        yield key.drawn()
        cards.seek(0)
        yield from (Html(line.removesuffix("\n")) for line in cards)


class _Key:
    """What a page's texts hold, gathered as they pass."""

    def __init__(self) -> None:
        self.palette = Palette()
        self._labels = Counter[str]()
        self._tags = Counter[str]()
        self._texts = self._times = self._dated = self._undated = 0
        self._scored = False

    def add(self, doc: Doc) -> None:
        spans = spans_in(doc, *MARKED_LAYERS)
        self._labels.update(span.label for span in spans if span.label and not isinstance(span, Time))
        self._tags.update(word.pos for word in doc.words or () if word.pos)
        self._scored |= any(span.score is not None for span in spans)
        self._texts += 1
        if doc.times is not None:
            self._times += len(doc.times)
            self._dated += doc.reference is not None
            self._undated += doc.reference is None

    def about(self, reference: datetime) -> str:
        """Count the texts, and say from which date their times were read."""
        texts = f"{counted(self._texts, 'text')}."
        if not self._undated:
            return texts + " Times are read from the date under each text." * bool(self._dated)
        unless = ", where a text has no date of its own" * bool(self._dated)
        return f"{texts} Times are read as if written on {written_at(reference)}{unless}."

    def drawn(self) -> Html:
        labels = [_entry(self.palette[label], label, count) for label, count in self._labels.most_common()]
        labels += [_entry("time", "time", self._times)] if self._times else []
        tags = [_entry(pos_colour(name), name, count) for name, count in self._tags.most_common()]
        if not labels and not tags:
            return Html()
        notes = [
            "The number after a label is its score, from 0 to 1: how sure the model is." * self._scored,
            "A time is followed by the date or the length that it stands for." * bool(self._times),
        ]
        return tag(
            "section.spanwise.key",
            tag("h2", "Key"),
            tag("ul", *labels) if labels else "",
            tag("p.dim", " ".join(filter(None, notes))) if any(notes) else "",
            *(
                (tag("p.dim", "Words are coloured by their parts of speech."), tag("ul", *tags))
                if tags
                else ()
            ),
        )


def _entry(colour: str, name: str, count: int) -> Html:
    return tag(
        "li", tag(f"mark.{colour}", name), f" {_MEANINGS.get(name, '')} ", tag("span.dim", f"× {count:,}")
    )
