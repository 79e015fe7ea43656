"""What the offsets of a labelling tool count, settled from the evidence in the whole file.

A browser counts UTF-16 units, and may count CRLF as one character; doccano can be set to count graphemes.
That matters only after an emoji, a CRLF or a combining mark. Each such row is read in every counting, and a
counting is blamed for what is unlikely in its reading. A row is held back until all the countings that are
still in the running read it alike.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.formats.joining import trim
from spanwise.formats.offsets import Counting, Mark, agrees, checked, cuts_word, note_recount
from spanwise.formats.source import Record, Source, quote

# Ours comes first: it is taken where a tie need not be put to the user.
_COUNTINGS = (Counting(), Counting(utf16=True), Counting(lf=True), Counting(utf16=True, lf=True))
_GRAPHEMES = Counting(graphemes=True)
_IMPOSSIBLE = 4  # the blame for a span outside the text or off its quoted surface; a cut word gets 1
_OUT_OF_THE_RUNNING = 12
_KNOWN_PHRASES = 50_000


class Marked(NamedTuple):
    """A row whose offsets are yet to be understood. `offsets` is what the row itself says that they count."""

    text: str
    marks: list[Mark]
    meta: dict[str, Any]
    offsets: str | None = None


class _Held(NamedTuple):
    line: int
    row: Marked
    readings: dict[Counting, list[Mark] | None]


def is_counted_alike(text: str) -> bool:
    """Tell whether every counting gives the same offsets in this text."""
    return not any(any(counting.within(text)) for counting in (*_COUNTINGS, _GRAPHEMES))


def settled(
    source: Source, rows: Iterable[tuple[int, Any]], parse: Callable[[Any], Marked | None], *, ask: bool
) -> Iterator[Record]:
    """Read the rows' documents. With `ask`, graphemes are in the running, and a tie stops with a question."""
    judge = _Judge(source, ask)
    held: deque[_Held] = deque()
    for line, item in rows:
        source.line = line
        try:
            row = parse(item)
        except SpanwiseError as error:
            source.reject(str(error))
            continue
        if row is not None:
            held.append(judge.hear(line, row))
        while held and judge.is_clear(held[0]):
            yield from judge.decide(held.popleft())
    for first in held:
        yield from judge.decide(first)


class _Judge:
    def __init__(self, source: Source, ask: bool) -> None:
        self._source = source
        self._ask = ask
        self._countings = (*_COUNTINGS, _GRAPHEMES) if ask or source.options.offsets else _COUNTINGS
        self._blame: Counter[Counting] = Counter()
        self._known: set[str] = set()  # phrases labelled in rows that leave no doubt

    def hear(self, line: int, row: Marked) -> _Held:
        """Read the row in each counting that may be, and add up the blame."""
        ways = {counting: counting.within(row.text) for counting in self._countings}
        distinct = {way: way.convert(row.text, row.marks) for way in set(ways.values())}
        if len(distinct) > 1:
            for counting, way in ways.items():
                self._blame[counting] += self._unlikely(row.text, distinct[way])
        elif len(self._known) < _KNOWN_PHRASES:
            self._known.update(row.text[mark.start : mark.end] for mark in row.marks)
        allowed = list(self._countings)
        if (stated := self._source.options.offsets or row.offsets) == "graphemes":
            allowed = [_GRAPHEMES]
        elif stated:
            utf16, lf = stated.startswith("utf-16"), stated.endswith("-lf")
            allowed = [counting for counting in _COUNTINGS if counting.utf16 == utf16 and counting.lf >= lf]
        return _Held(line, row, {counting: distinct[ways[counting]] for counting in allowed})

    def _unlikely(self, text: str, marks: list[Mark] | None) -> int:
        if marks is None or not all(agrees(text, mark) for mark in marks):
            return _IMPOSSIBLE
        cut = sum(cuts_word(text, mark.start) + cuts_word(text, mark.end) for mark in marks)
        return cut - sum(text[mark.start : mark.end] in self._known for mark in marks)

    def _running(self, held: _Held, margin: int) -> list[tuple[Counting, list[Mark]]]:
        """The possible readings of a row whose blame is within `margin` of the least, the likeliest first."""
        possible = [
            (counting, marks)
            for counting, marks in held.readings.items()
            if marks is not None and all(agrees(held.row.text, mark) for mark in marks)
        ]
        possible.sort(key=lambda reading: self._blame[reading[0]])
        return [one for one in possible if self._blame[one[0]] - self._blame[possible[0][0]] <= margin]

    def is_clear(self, held: _Held) -> bool:
        running = self._running(held, _OUT_OF_THE_RUNNING)
        return all(marks == running[0][1] for _, marks in running)

    def decide(self, held: _Held) -> Iterator[Record]:
        source, row = self._source, held.row
        source.line = held.line
        marks = row.marks  # If no reading is possible, `checked` says what is wrong with them.
        if running := self._running(held, 0):
            counting, marks = running[0]
            if rival := next((other for other in running if other[1] != marks), None):
                self._tie(row, counting, marks, *rival)
            if not row.offsets or counting.lf or counting.graphemes:
                note_recount(source, row.text, counting, row.marks, marks)
        return source.convert(
            [(held.line, marks)],
            lambda m: Doc(row.text, entities=checked(source, row.text, m), meta=row.meta),
        )

    def _tie(
        self, row: Marked, counting: Counting, marks: list[Mark], second: Counting, rival: list[Mark]
    ) -> None:
        one, other = next(pair for pair in zip(marks, rival, strict=True) if pair[0] != pair[1])
        doubt = f"{quote(row.text[one.start : one.end])} or {quote(row.text[other.start : other.end])}"
        # Few projects count graphemes, so a tie with them alone gets only a warning if the spans look whole.
        whole = all(trim(row.text, mark.start, mark.end) == mark[:2] for mark in marks)
        if self._ask and not ((second.graphemes and whole) or self._source.options.offsets or row.offsets):
            lf = " Add -lf if CRLF counts as one: utf-16-lf." if "\r\n" in row.text else ""
            raise self._source.error(
                f"a span is {doubt}, depending on what the offsets count, and the file does not settle it. "
                f"Say which with --offsets utf-16 (doccano's default), code-points or graphemes.{lf}"
            )
        option = "--offsets graphemes" if second.graphemes else "--offsets"
        self._source.note(f"offsets in doubt were taken to count {counting}; {option} changes that", doubt)
