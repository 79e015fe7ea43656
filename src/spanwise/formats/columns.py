"""Columns, as in CoNLL: a token and its tag on each row, and a blank line after each sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import jsonrows
from spanwise.formats.joining import SAMPLE_TOKENS, Joiner, TaggedSentences
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.tagging import tagged_tokens
from spanwise.formats.tags import tag_share
from spanwise.formats.target import Target
from spanwise.text.language import language_of

Block = list[tuple[int, str]]

COMMENT = re.compile(r"# ?(?P<key>\w[\w .:-]*?) =(?: (?P<value>.*))?|# new(?:doc|par)\b.*", re.DOTALL)
_POSITIONED = re.compile(r"(.+?)[0-9]+", re.DOTALL)
_HEADINGS = frozenset({"token", "tokens", "word", "words", "char", "form", "text"})


@dataclass(frozen=True)
class _Layout:
    """The token's column and the tag's; a negative one counts from the right."""

    token: int
    tag: int


def blocks(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Block]]:
    """Each sentence's first line number, and its numbered lines."""
    block: Block = []
    for row in lines:
        line = row[1]
        if line.strip() and not line.startswith("-DOCSTART-"):
            block.append(row)
        elif block:
            yield block[0][0], block
            block = []
    if block:
        yield block[0][0], block


def _fields(line: str) -> list[str]:
    """A row's fields. Only tabs and plain spaces part them, since other white space can be the token."""
    if "\t" in line:
        fields = line.rstrip("\t ").split("\t")
        if " " in line:
            fields = [field.strip(" ") or field for field in fields]
        return fields[:1] + [field for field in fields[1:] if field] if "\t\t" in line else fields
    fields = line.split(" ")
    if "" not in fields:
        return fields
    fields = [field for field in fields if field]
    return [" ", *fields] if len(fields) == 1 and line[0] == " " else fields


def _sample(source: Source) -> list[list[str]]:
    lines = (line for _, block in blocks(enumerate(source.head)) for _, line in block)
    return [_fields(line) for line in lines if not COMMENT.fullmatch(line)]


def _layout(rows: list[list[str]]) -> _Layout | None:
    rows = [row for row in rows if row[0][:1] != "#"] or rows
    numbers = [int(row[0]) if row[0].isdecimal() and len(row[0]) < 9 and len(row) > 2 else -9 for row in rows]
    counted = sum(b in (0, 1, a + 1) for a, b in pairwise([-9, *numbers]))
    indexed = counted > 0.8 * len(rows)
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    # Further tags, such as chunks, stand before the entities; but after them where rows are numbered.
    for column in range(2, min(width, 12)) if indexed else range(-1, -min(width, 12), -1):
        values = [row[column] for row in rows if len(row) > abs(column)]
        if len(values) > len(rows) / 2 and tag_share(values) > 0.6:
            return _Layout(int(indexed), column)
    return None


def detect(source: Source) -> bool:
    return _layout(_sample(source)) is not None


def read(source: Source) -> Iterator[Record]:
    sample = _sample(source)
    layout = _layout(sample) or _Layout(0, -1)
    token_at, tag_at, needed = layout.token, layout.tag, abs(layout.tag) + 1
    rows = [row for row in sample if len(row) >= needed]
    first_tokens = [row[token_at] for row in rows]
    positioned = _has_positions(first_tokens)
    if positioned:
        first_tokens = [_without_position(token) for token in first_tokens]
    sentences = TaggedSentences(source, first_tokens, [row[tag_at] for row in rows])
    started = False

    def make(block: Block) -> Doc | None:
        nonlocal started
        tokens, tags, lines = [], [], []
        comments: dict[str, str] = {}
        for number, line in block:
            row = _fields(line)
            if line[0] == "#":
                if comment := COMMENT.fullmatch(line):
                    comments[comment["key"]] = comment["value"] or ""
                    continue
                if token_at or len(row) < needed or not sentences.tags.accepts(row[tag_at]):
                    continue
            if not started:
                started = True
                if len(row) >= needed and row[token_at].lower() in _HEADINGS and not tag_share([row[tag_at]]):
                    continue
            if len(row) < needed:
                raise RowError(f"{quote(line)} is not a token with its tag. Fix the line.", number)
            tokens.append(row[token_at])
            tags.append(row[tag_at])
            lines.append(number)
        if not tokens:
            return None
        if positioned:
            tokens = [_without_position(token) for token in tokens]
        return sentences.doc(tokens, tags, lines, text=text_of(comments), meta=meta_of(comments))

    yield from source.convert(blocks(source.lines()), make)
    sentences.tags.finish()


def _has_positions(tokens: list[str]) -> bool:
    """Whether each character has its position in the word glued to it, as in Weibo NER."""
    glued = sum(token[1:].isdecimal() for token in tokens)
    return glued > 0.95 * len(tokens) and language_of("".join(tokens)) == "zh"


def _without_position(token: str) -> str:
    match = _POSITIONED.fullmatch(token)
    return match[1] if match else token


def text_of(comments: dict[str, str]) -> str | None:
    """A sentence's text, from its comments."""
    exact = _json(comments.get("exact_text"))
    return exact if isinstance(exact, str) else comments["text"].strip() if "text" in comments else None


def text_comments(text: str) -> Iterator[str]:
    """The inverse of `text_of`. A plain comment cannot hold line breaks, or white space at its ends."""
    plain = re.sub("[\r\n]+", " ", text).strip()
    yield f"# text = {plain}"
    if plain != text:
        yield f"# exact_text = {jsonrows.dumps(text)}"


def meta_of(comments: dict[str, str]) -> dict[str, Any]:
    """A sentence's id and fields, from its comments."""
    meta = {"id": comments["sent_id"].strip()} if "sent_id" in comments else {}
    return meta | fields if isinstance(fields := _json(comments.get("meta")), dict) else meta


def _json(comment: str | None) -> Any:
    # Another program may have put something else under the same key, and then it is only a comment.
    return None if comment is None else jsonrows.parsed(comment)


def meta_comments(meta: dict[str, Any]) -> Iterator[str]:
    """The inverse of `meta_of`."""
    if isinstance(name := meta.get("id"), str) and name.isprintable() and name == name.strip():
        yield f"# sent_id = {name}"
        meta = jsonrows.others(meta, "id")
    if meta:
        yield f"# meta = {jsonrows.dumps(meta)}"


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    """Token and tag with a tab between. A comment gives the text only where joining would not restore it."""

    def sentences() -> Iterator[tuple[Record, list[str], list[str]]]:
        for record in records:
            edges, tags = tagged_tokens(record, target)
            if edges:
                yield record, [record.doc.text[start:end] for start, end in edges], tags
            else:
                target.lose(record, "an empty text, so it was left out")

    rest, first, sample = sentences(), [], list[str]()
    while len(sample) < SAMPLE_TOKENS and (sentence := next(rest, None)):
        first.append(sentence)
        sample += sentence[1]
    joiner = Joiner(sample)
    for record, tokens, tags in chain(first, rest):
        lines = list(meta_comments(record.doc.meta))
        text = record.doc.text
        if joiner.join(tokens)[0] != text or text[0] == "\ufeff":
            lines += text_comments(text)
        lines += (f"{token}\t{tag}" for token, tag in zip(tokens, tags, strict=True))
        yield "\n".join(lines) + "\n\n"
