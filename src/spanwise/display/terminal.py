"""The view that `analyze` shows on a terminal: the text in colour, then a table of what was found."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style

from spanwise.display.details import PLAIN_LAYERS, TABLED_LAYERS, has_only_sentences, meaning_of, spans_in
from spanwise.doc import MARKED_LAYERS, Doc, Span, Time
from spanwise.text.controls import harmless

_PALETTE = ("blue", "red", "bright_cyan", "bright_green", "bright_magenta", "bright_blue", "bright_red")
_USUAL = {"PER": "cyan", "LOC": "green", "ORG": "magenta"}
_TIME = Style(color="yellow", bold=True)
_DIM = Style(dim=True)
_PLAIN = Style()
_MARGIN = 12
_WIDEST_COLUMN = 40

Cell = tuple[str, Style]


class View:
    """Users' text is never parsed as markup here, and its control characters are spelled out."""

    def __init__(self, *, colour: bool, width: int) -> None:
        self._colours = ColorSystem.STANDARD if colour else None
        self._width = max(width, 2 * _MARGIN)

    def render(self, doc: Doc) -> str:
        """Give the lines for one document, and a blank one after them."""
        lines = [self._text(doc)]
        fields = [
            [(harmless(str(key)), _DIM), (harmless(str(value)), _PLAIN)] for key, value in doc.meta.items()
        ]
        lines += self._section("fields", self._table(fields))
        if doc.sentences and (len(doc.sentences) > 1 or has_only_sentences(doc)):
            lines += self._section("sentences", [_unwrapped(sentence) for sentence in doc.sentences])
        for name in PLAIN_LAYERS:
            lines += self._section(name, self._wrapped([_word(span) for span in spans_in(doc, name)]))
        lines += self._section("entities", self._table(list(_entity_rows(doc.entities or ()))))
        for name in TABLED_LAYERS:
            lines += self._section(name, self._table([_meaning_row(span) for span in spans_in(doc, name)]))
        return "\n".join(lines) + "\n\n"

    def _paint(self, text: str, style: Style) -> str:
        return style.render(text, color_system=self._colours)

    def _text(self, doc: Doc) -> str:
        """Paint each stretch of the text in the colour of its innermost span, underlined where spans nest."""
        spans = spans_in(doc, *MARKED_LAYERS)
        waiting = sorted(spans, key=lambda span: (-span.start, span.end))
        covering: list[Span] = []
        pieces = []
        edges = {0, len(doc.text), *(span.start for span in spans), *(span.end for span in spans)}
        for start, end in pairwise(sorted(edges)):
            covering = [span for span in covering if span.end > start]
            while waiting and waiting[-1].start == start:
                covering.append(waiting.pop())
            style = _style(covering[-1]) + Style(underline=len(covering) > 1 or None) if covering else _PLAIN
            piece = harmless(doc.text[start:end].replace("\r\n", "\n"), keep="\n\t")
            pieces.append(self._paint(piece, style))
        return "".join(pieces).rstrip("\n") if doc.text.strip() else self._paint("(empty)", _DIM)

    def _section(self, title: str, lines: Iterable[str]) -> Iterator[str]:
        heading = self._paint(f"  {title}".ljust(_MARGIN), _DIM)
        if len(title) + 2 >= _MARGIN:  # a long title stands above its lines
            heading += "\n" + " " * _MARGIN
        for number, line in enumerate(lines):
            yield (" " * _MARGIN if number else heading) + line

    def _wrapped(self, words: Sequence[str]) -> Iterator[str]:
        line: list[str] = []
        used, between = _MARGIN, self._paint(" | ", _DIM)
        for word in words:
            if line and used + cell_len(word) > self._width:
                yield between.join(line)
                line, used = [], _MARGIN
            line.append(word)
            used += cell_len(word) + len(" | ")
        if line:
            yield between.join(line)

    def _table(self, rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
        columns = zip(*rows, strict=True)
        widths = [min(_WIDEST_COLUMN, max(cell_len(text) for text, _ in column)) for column in columns]
        for row in rows:
            cells = (
                self._paint(text, style) + " " * (width - cell_len(text))
                for (text, style), width in zip(row, widths, strict=True)
                if width
            )
            yield "  ".join(cells).rstrip()


def _unwrapped(span: Span) -> str:
    """Put a span's text on one line, though the source may be wrapped inside it."""
    return harmless(span.text.replace("\r\n", " ").replace("\n", " "))


def _style(span: Span) -> Style:
    if isinstance(span, Time):
        return _TIME
    label = span.label or ""
    colour = _USUAL.get(label) or _PALETTE[zlib.crc32(label.encode(errors="replace")) % len(_PALETTE)]
    return Style(color=colour, bold=True)


def _entity_rows(entities: Sequence[Span]) -> Iterator[list[Cell]]:
    """Give a row for each entity, with those inside another set in under it."""
    ends: list[int] = []
    for span in sorted(entities, key=lambda span: (span.start, -span.end)):
        while ends and ends[-1] < span.end:
            ends.pop()
        branch = "  " * (len(ends) - 1) + "└ " if ends else ""
        ends.append(span.end)
        yield [
            (branch + _unwrapped(span), _PLAIN),
            (harmless(" ".join(filter(None, (span.label, span.id)))), _style(span)),
            (f"{span.start}-{span.end}", _DIM),
            ("" if span.score is None else f"{span.score:.2f}", _DIM),
        ]


def _word(span: Span) -> str:
    meaning, _ = meaning_of(span)
    return harmless(f"{span.text}/{meaning}" if meaning else span.text)


def _meaning_row(span: Span) -> list[Cell]:
    value, extent = meaning_of(span)
    return [
        (_unwrapped(span), _PLAIN),
        (harmless(span.label or ""), _style(span)),
        (harmless(value), _PLAIN),
        (harmless(extent), _DIM),
    ]
