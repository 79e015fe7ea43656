"""CoNLL-U: surface tokens with their parts of speech, and entities where the last column has `NER=`."""

import re
from collections.abc import Iterable, Iterator

from spanwise.doc import Doc, Span
from spanwise.formats.columns import COMMENT, Block, blocks, meta_comments, meta_of, text_comments, text_of
from spanwise.formats.joining import REBUILT, align
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.tagging import tagged_tokens
from spanwise.formats.tags import TagReader
from spanwise.formats.target import Target

_ID = re.compile(r"(?P<first>[0-9]{1,9})(?:-(?P<last>[0-9]{1,9})|(?P<empty>\.[0-9]+))?")
_ENTITY_TAG = re.compile(r"(?:^|[|\s])(?:NER|NE|ner|name)=([^|\s]+)")


def _fields(line: str) -> list[str] | None:
    """The ten fields of a word's line, if it is one."""
    fields = line.rstrip("\t ").split("\t") if "\t" in line else line.split()
    return fields if len(fields) == 10 and _ID.fullmatch(fields[0]) and fields[1].strip() else None


def detect(source: Source) -> bool:
    rows = [_fields(line) for line in source.head[:200] if line.strip() and line[0] != "#"]
    return sum(row is not None and (row[6] == "_" or row[6].isdecimal()) for row in rows) > len(rows) / 2


def read(source: Source) -> Iterator[Record]:
    sample = [match[1] for line in source.head if line[:1] != "#" and (match := _ENTITY_TAG.search(line))]
    tag_reader = TagReader(source, sample)
    has_entities = bool(sample)

    def make(block: Block) -> Doc | None:
        nonlocal has_entities
        comments = {m["key"]: m["value"] or "" for _, line in block if (m := COMMENT.fullmatch(line))}
        rows = list(_surface_rows(block))
        if not rows:
            return None
        forms = [row[1] for _, row in rows]
        text = text_of(comments)
        if text is None or (starts := align(forms, text)) is None:
            if text is not None:
                source.note(REBUILT)
            text, starts = _spelled([row for _, row in rows])
        words = [
            Span(start, start + len(row[1]), row[1], None if row[3] == "_" else row[3])
            for start, (_, row) in zip(starts, rows, strict=True)
        ]
        tags = [_ENTITY_TAG.search(row[9]) for _, row in rows]
        has_entities = has_entities or any(tags)
        chunks = tag_reader.chunks([tag[1] if tag else "O" for tag in tags], [line for line, _ in rows])
        entities = [(words[first].start, words[last - 1].end, label) for first, last, label in chunks]
        return Doc(text, words=words, entities=entities if has_entities else None, meta=meta_of(comments))

    yield from source.convert(blocks(source.lines()), make)
    tag_reader.finish()


def _surface_rows(block: Block) -> Iterator[tuple[int, list[str]]]:
    """The tokens as they stand in the text. One that is several words gets their tags, as in ADP+DET."""
    rows: list[tuple[int, list[str]]] = []
    covered = -1
    for number, line in block:
        if line[0] == "#":
            continue
        if (row := _fields(line)) is None or not (place := _ID.fullmatch(row[0])):
            raise RowError(f"{quote(line)} is not the ten columns of CoNLL-U. Fix the line.", number)
        if place["empty"]:
            continue
        if place["last"] or int(place["first"]) > covered:
            rows.append((number, row))
            covered = int(place["last"] or -1)
        else:
            token = rows[-1][1]
            token[3] = row[3] if token[3] == "_" else f"{token[3]}+{row[3]}"
            token[9] += f"|{row[9]}"
    return iter(rows)


def _spelled(rows: list[list[str]]) -> tuple[str, list[int]]:
    pieces, starts, at = [], [], 0
    for row in rows:
        last = row is rows[-1]
        pieces.append(row[1] if last or "SpaceAfter=No" in row[9].split("|") else f"{row[1]} ")
        starts.append(at)
        at += len(pieces[-1])
    return "".join(pieces), starts


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    for record in records:
        edges, tags = tagged_tokens(record, target)
        if not edges:
            target.lose(record, "an empty text, so it was left out")
            continue
        text = record.doc.text
        labels = {(w.start, w.end): (w.pos or w.label, w.tag) for w in record.doc.words or ()}
        lines = [*meta_comments(record.doc.meta), *text_comments(text)]
        for number, ((start, end), tag) in enumerate(zip(edges, tags, strict=True), 1):
            misc = [] if record.doc.entities is None else [f"NER={tag.replace('|', '/')}"]
            if "|" in tag:
                target.lose(record, "| in a label, so it became /")
            if text[end : end + 1].strip():
                misc.append("SpaceAfter=No")
            upos, xpos = (target.one_word(record, each or "_") for each in labels.get((start, end), "__"))
            lines.append(
                "\t".join([str(number), text[start:end], "_", upos, xpos, *"____", "|".join(misc) or "_"])
            )
        yield "\n".join(lines) + "\n\n"
