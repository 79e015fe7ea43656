"""Columns, as in CoNLL: a token and its tag on each row, and a blank line after each sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from statistics import median_low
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
_PREFIXED_TAG = re.compile(r"[BIMELSU][-_]\S")
_HEADINGS = frozenset({"token", "tokens", "word", "words", "char", "form", "text"})


@dataclass(frozen=True)
class _Layout:
    """The token's column and the tag's, where a negative one counts from the right; and most rows' width."""

    token: int
    tag: int
    width: int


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
    line = line.rstrip("\t ")
    if "\t" in line:
        fields = line.split("\t")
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
    rows = [(line, _fields(line)) for line in lines if not COMMENT.fullmatch(line)]
    outside = [len(row) for _, row in rows if row[-1] == "O"]
    width = median_low(outside) if outside else 0
    return [_with_whole_label(line, row, width) for line, row in rows]


def _with_whole_label(line: str, row: list[str], width: int) -> list[str]:
    """Mend a row of too many fields whose last tag has spaces in its label, as `Oslo B-Place name`."""
    if "\t" in line or not 1 < width < len(row) or row[-1] == "O" or _PREFIXED_TAG.match(row[-1]):
        return row
    return [*row[: width - 1], " ".join(row[width - 1 :])] if _PREFIXED_TAG.match(row[width - 1]) else row


def _has_inner_tags(row: list[str], width: int) -> bool:
    """Tell a row that goes on with the tags of nested spans, as `Kenya B-ORG B-LOC`."""
    return 1 < width < len(row) and all(map(_PREFIXED_TAG.match, row[width - 1 :]))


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
            return _Layout(int(indexed), column, width)
    return None


def detect(source: Source) -> bool:
    return _layout(_sample(source)) is not None


def read(source: Source) -> Iterator[Record]:
    reader = _Reader(source)
    yield from source.convert(blocks(source.lines()), reader.doc)
    reader.sentences.tags.finish()


class _Reader:
    def __init__(self, source: Source) -> None:
        sample = _sample(source)
        self._source = source
        self._layout = layout = _layout(sample) or _Layout(0, -1, 2)
        self._needed = abs(layout.tag) + 1
        rows = [row for row in sample if len(row) >= self._needed]
        tokens = [row[layout.token] for row in rows]
        self._positioned = _has_positions(tokens)
        self.sentences = TaggedSentences(source, self._bare(tokens), [row[layout.tag] for row in rows])
        self._started = False
        forms = (rf"(?:[^\s#]\S*(?:{between}\S+){{{layout.width - 1}}}\n)+" for between in " \t")
        self._regular = re.compile("|".join(forms))

    def doc(self, block: Block) -> Doc | None:
        layout = self._layout
        numbers, lines = zip(*block, strict=True)
        # Most sentences have nothing unusual in any row, and can be split all at once.
        if self._started and self._regular.fullmatch(whole := "\n".join(lines) + "\n"):
            fields = whole.split()
            tokens, tags = (fields[at % layout.width :: layout.width] for at in (layout.token, layout.tag))
            return self.sentences.doc(self._bare(tokens), tags, numbers)
        comments: dict[str, str] = {}
        if not (rows := self._rows(block, comments)):
            return None
        return self.sentences.doc(
            self._bare([row[layout.token] for row in rows.values()]),
            [row[layout.tag] for row in rows.values()],
            list(rows),
            text=text_of(comments),
            meta=meta_of(comments),
        )

    def _rows(self, block: Block, comments: dict[str, str]) -> dict[int, list[str]]:
        """The fields of each row that is a token, by line. Comments with a key are put in `comments`."""
        layout, rows = self._layout, dict[int, list[str]]()
        for number, line in block:
            row = _fields(line)
            if layout.tag in (-1, layout.width - 1):
                row = _with_whole_label(line, row, layout.width)
            if line[0] == "#":
                if comment := COMMENT.fullmatch(line):
                    comments[comment["key"]] = comment["value"] or ""
                    continue
                # A comment has words before any tab, as in MultiCoNER's "# id 7\tdomain=en".
                has_token = "\t" in line and not line.startswith("# ")
                if layout.token or not (rows or has_token or self._fits(row)):
                    continue
            first, self._started = not self._started, True
            if len(row) < self._needed:
                raise RowError(f"{quote(line)} is not a token with its tag. Fix the line.", number)
            if first and row[layout.token].lower() in _HEADINGS and not tag_share([row[layout.tag]]):
                continue
            if layout.tag == -1 and _has_inner_tags(row, layout.width):
                what = "a row has further tags, of spans inside another, and those were left out"
                self._source.note(what, quote(line), line=number)
                del row[layout.width :]
            if (extra := len(row) - layout.width) > 0 and not layout.token and "\t" not in line:
                row[0] = " ".join(row[: extra + 1])
                what = "a row with extra fields was read as a token with spaces"
                self._source.note(what, quote(row[0]), line=number)
            rows[number] = row
        return rows

    def _fits(self, row: list[str]) -> bool:
        return len(row) == self._layout.width and self.sentences.tags.accepts(row[self._layout.tag])

    def _bare(self, tokens: list[str]) -> list[str]:
        if not self._positioned:
            return tokens
        return [match[1] if (match := _POSITIONED.fullmatch(token)) else token for token in tokens]


def _has_positions(tokens: list[str]) -> bool:
    """Whether each character has its position in the word glued to it, as in Weibo NER."""
    glued = sum(token[1:].isdecimal() for token in tokens)
    return glued > 0.95 * len(tokens) and language_of("".join(tokens)) == "zh"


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
