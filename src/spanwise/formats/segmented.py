"""Segmented text: a sentence a line, with white space between the words, each perhaps as `word/TAG`."""

import re
from collections.abc import Iterable, Iterator

from spanwise.doc import Doc, Span
from spanwise.formats.joining import Joiner
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.target import Target
from spanwise.text.language import language_of

# People's Daily brackets a name of several words: [中央/n 电视台/n]nt
_TAGGED = re.compile(r"(?:\[(?=[^/]))?(?P<word>.+)/(?P<tag>[A-Za-z][\w$-]*?|[.,:$#`'()]+)(?:\]/?[a-z]+)?")


def _sample(source: Source) -> tuple[list[str], bool]:
    """The first words, and whether they have tags."""
    items = " ".join(source.head).split()[:5000]
    words = [match["word"] for item in items if (match := _TAGGED.fullmatch(item))]
    return (words, True) if len(words) > 0.7 * len(items) else (items, False)


def detect(source: Source) -> bool:
    words, tagged = _sample(source)
    chinese = [word for word in words if language_of(word) == "zh"]
    if tagged or len(chinese) <= 0.4 * len(words):
        return tagged
    lines = [items for line in source.head[:500] if (items := line.split())]
    # Rows that all end in Latin letters are columns, of parts of speech perhaps, and not sentences.
    prose = len(lines) < 3 or sum(items[-1].isascii() and len(items) < 5 for items in lines) < 0.9 * len(
        lines
    )
    return prose and sum(map(len, lines)) > 1.2 * len(lines) and sum(map(len, chinese)) < 3.5 * len(chinese)


def read(source: Source) -> Iterator[Record]:
    sample, tagged = _sample(source)
    joiner = Joiner(sample, source.options.join, words=True)

    def make(line: str) -> Doc | None:
        if not (words := line.split()):
            return None
        labels: list[str | None] = [None] * len(words)
        if tagged:
            for at, item in enumerate(words):
                if not (match := _TAGGED.fullmatch(item)):
                    raise RowError(f"{quote(item)} has no /TAG, as this file's other words have. Add one.")
                words[at], labels[at] = match.groups()
        text, starts = joiner.join(words)
        rows = zip(starts, words, labels, strict=True)
        return Doc(text, words=[Span(start, start + len(word), word, label) for start, word, label in rows])

    return source.convert(source.lines(), make)


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    """Words with two spaces between them, as in the Bakeoff files, and with their tags if all have one."""
    for record in records:
        words = [word for word in record.doc.words or () if word.text.strip()]
        if not words:
            target.lose(record, "a text with no words marked, so it was left out")
            continue
        pieces = [
            (piece, word.tag or word.pos or word.label) for word in words for piece in word.text.split()
        ]
        tokens = [piece for piece, _ in pieces]
        if Joiner(tokens, words=True).join(tokens)[0] != record.doc.text:
            target.lose(record, "a text's own spacing, so it will read back with other spaces")
        tagged = [f"{piece}/{label}" for piece, label in pieces if label]
        if len(tagged) == len(tokens) and all(map(_TAGGED.fullmatch, tagged)):
            tokens = tagged
        elif tagged:
            target.lose(record, "these words' labels, so they were left out")
        yield "  ".join(tokens) + "\n"
