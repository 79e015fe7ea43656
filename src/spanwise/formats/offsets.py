"""From the offsets that a file gives to spans that are known to be right."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, product
from typing import Any, NamedTuple

from spanwise.doc import Span
from spanwise.formats.joining import trim
from spanwise.formats.jsonrows import expect
from spanwise.formats.source import RowError, Source, quote
from spanwise.spans import Entity, entry_id
from spanwise.text.graphemes import GRAPHEME

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# Letters of the scripts that put spaces between words, digits, and accents.
_WORD_PAIR = re.compile("[0-9A-Za-zÀ-ÖØ-öø-\u052f]{2}")


class Mark(NamedTuple):
    """A span as a file gives it, with its end made exclusive. `surface` is the text that the file quotes."""

    start: int
    end: int
    label: str | None
    surface: str | None = None
    score: float | None = None
    id: str | None = None


class Counting(NamedTuple):
    """How the program that wrote a file counted. With nothing set, it counted code points, as we do."""

    utf16: bool = False
    lf: bool = False
    composed: bool = False
    graphemes: bool = False

    def __str__(self) -> str:
        names = (
            "UTF-16 units",
            "CRLF as one character",
            "a letter and its accent as one character",
            "graphemes",
        )
        return " and ".join(name for name, on in zip(names, self, strict=True) if on) or "code points"

    def within(self, text: str) -> "Counting":
        """Only the ways in which this counting differs from ours on this text."""
        if self.graphemes:
            joins = not text.isascii() and len(_graphemes(text)) < len(text) - text.count("\r\n")
            return self if joins else Counting(lf=True).within(text)
        return Counting(
            self.utf16 and bool(_ASTRAL.search(text)),
            self.lf and "\r\n" in text,
            self.composed and not unicodedata.is_normalized("NFC", text),
        )

    def convert(self, text: str, marks: Sequence[Mark]) -> list[Mark] | None:
        """The marks in code points, or None if one would lie outside the text or inside a character."""
        places: Sequence[int] = self._places(text) if any(self) else range(len(text) + 1)
        if not all(0 <= mark.start <= mark.end < len(places) for mark in marks):
            return None
        moved = [mark._replace(start=places[mark.start], end=places[mark.end]) for mark in marks]
        return None if any(-1 in (mark.start, mark.end) for mark in moved) else moved

    def _places(self, text: str) -> list[int]:
        if self.graphemes:
            return list(accumulate(map(len, _graphemes(text)), initial=0))
        places = []
        for at, char in enumerate(text):
            if self.lf and char == "\n" and text[at - 1 : at] == "\r":
                continue
            if self.composed and unicodedata.combining(char):
                continue
            places.append(at)
            if self.utf16 and char > "\uffff":
                places.append(-1)
        return [*places, len(text)]


def _graphemes(text: str) -> list[str]:
    """Split a text into what a reader sees as characters: a flag or a family of emoji is one."""
    import regex

    return regex.findall(GRAPHEME, text)


def mark_of(item: Any) -> Mark:
    """A mark from `[start, end, label]`, or from an object with those keys."""
    match item:
        case [start, end, *rest]:
            label, surface, score = rest[0] if rest else None, None, None
        case {"start": start, "end": end}:
            label, surface, score = item.get("label", item.get("type")), item.get("text"), item.get("score")
        case _:
            raise RowError(f"{quote(item, 60)} is not a span. Give a start, an end and a label.")
    return Mark(
        expect(start, int, "a span's start"),
        expect(end, int, "a span's end"),
        None if label is None else expect(label, str, "a label"),
        None if surface is None else expect(surface, str, "a span's text"),
        score if isinstance(score, int | float) else None,
        entry_id(item) if isinstance(item, dict) else None,
    )


def cuts_word(text: str, offset: int) -> bool:
    """Whether the offset lies inside a run of letters and digits. Han characters make no such runs."""
    return offset > 0 and bool(_WORD_PAIR.match(text, offset - 1))


def agrees(text: str, mark: Mark) -> bool:
    """Whether the mark lies on the surface that it quotes, but for white space and how accents are stored."""
    found = text[mark.start : mark.end]
    if mark.surface is None or mark.surface == found:
        return True
    # Label Studio quotes a line break as a backslash and an n.
    plain = [unicodedata.normalize("NFC", s).replace("\\n", " ").split() for s in (found, mark.surface)]
    return plain[0] == plain[1]


def checked(source: Source, text: str, marks: Iterable[Mark]) -> list[Span]:
    """The marks as spans. White space at an edge is trimmed, and empty and repeated spans are skipped."""
    spans: dict[tuple[int, int, str | None], Span] = {}
    for mark in _recounted(source, text, list(marks)):
        if not 0 <= mark.start <= mark.end <= len(text):
            raise RowError(
                f"{mark.start} to {mark.end} is not a span of a text of {len(text)} characters. "
                "Fix the offsets."
            )
        found = text[mark.start : mark.end]
        if not agrees(text, mark):
            raise RowError(
                f"the text at {mark.start} to {mark.end} is {quote(found)}, not {quote(mark.surface)}. "
                "Fix the offsets."
            )
        start, end = trim(text, mark.start, mark.end)
        if start == end:
            source.note("an empty span was skipped", f"{mark.start} to {mark.end}")
            continue
        if (start, end) != (mark.start, mark.end):
            source.note("white space was trimmed from a span's edge", quote(found))
        if (label := mark.label and mark.label.strip()) != mark.label:
            source.note("white space was trimmed from a label", quote(mark.label))
        if (start, end, label) in spans:
            source.note("a repeated span was skipped", quote(found))
        parts = start, end, text[start:end], label, mark.score
        spans[start, end, label] = Entity(*parts, id=mark.id) if mark.id else Span(*parts)
    return list(spans.values())


def note_recount(source: Source, text: str, counting: Counting, old: list[Mark], new: list[Mark]) -> None:
    """Report the marks that reading in this counting has moved."""
    if moved := [after for before, after in zip(old, new, strict=True) if before != after]:
        example = quote(text[moved[0].start : moved[0].end])
        source.note(f"offsets were read as counting {counting.within(text)}", example, count=len(moved))


def _recounted(source: Source, text: str, marks: list[Mark]) -> list[Mark]:
    """The marks in another counting, where ours is plainly wrong for them and that one is plainly right."""
    if any(mark.surface is not None for mark in marks):
        if all(agrees(text, mark) and mark.end <= len(text) for mark in marks):
            return marks
        countings = sorted({Counting(*ways).within(text) for ways in product((False, True), repeat=3)})
        for counting in countings[1:]:
            if (moved := counting.convert(text, marks)) and all(agrees(text, mark) for mark in moved):
                note_recount(source, text, counting, marks, moved)
                return moved
    elif any(counting := Counting(composed=True).within(text)) and (moved := counting.convert(text, marks)):
        # Some systems decompose accents when a file passes through, and leave its offsets as they were.
        before, after = (
            any(cuts_word(text, at) for mark in way for at in mark[:2]) for way in (marks, moved)
        )
        if before and not after:
            note_recount(source, text, counting, marks, moved)
            return moved
    return marks
