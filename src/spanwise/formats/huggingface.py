"""Hugging Face rows: `tokens` with `ner_tags`, `tags` or `labels`. `parquet` holds the same rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import jsonrows
from spanwise.formats.joining import TaggedSentences
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.tagging import tagged_tokens
from spanwise.formats.target import Target

TAG_KEYS = ("ner_tags", "tags", "labels", "ner")


def tag_key(row: object) -> str | None:
    if not isinstance(row, dict) or not isinstance(row.get("tokens"), list):
        return None
    return next((key for key in TAG_KEYS if isinstance(row.get(key), list)), None)


def detect(source: Source) -> bool:
    return any(map(tag_key, jsonrows.sample(source)))


def read(source: Source) -> Iterator[Record]:
    return read_rows(source, jsonrows.rows(source), jsonrows.sample(source), source.options.tag_names)


def read_rows(
    source: Source, rows: Iterable[tuple[int, Any]], sample: list[Any], names: Sequence[str] | None
) -> Iterator[Record]:
    """`sample` is the first of the `rows`, and `names` are those of the integer tags."""
    first = [(row["tokens"], row[key]) for row in sample if (key := tag_key(row))]
    first_tags = [tag for _, tags in first for tag in tags]
    if not names and any(isinstance(tag, int) for tag in first_tags):
        raise source.error(
            "the tags are numbers, and the file does not name them. Give their names in order, from the "
            "data set's card, such as --tag-names O,B-PER,I-PER."
        )
    sentences = TaggedSentences(
        source,
        [token for tokens, _ in first for token in tokens if isinstance(token, str)],
        [tag for tag in first_tags if isinstance(tag, str)] or names or [],
    )

    def name(tag: object) -> str:
        if not isinstance(tag, int):
            return expect(tag, str, "a tag")
        if not names or not 0 <= tag < len(names):
            raise RowError(
                f"the tag {quote(tag)} has no name among the {len(names or ())} given. Check --tag-names."
            )
        return names[tag]

    def make(row: Any) -> Doc:
        tokens = [expect(token, str, "a token") for token in get(row, "tokens", list)]
        key = tag_key(row) or TAG_KEYS[0]
        tags = [name(tag) for tag in get(row, key, list)]
        if len(tokens) != len(tags):
            raise RowError(f"there are {len(tokens)} tokens but {len(tags)} tags. Give each token one tag.")
        text = None if row.get("text") is None else get(row, "text", str)
        meta = jsonrows.others(row, "text", "tokens", key)
        return sentences.doc(tokens, tags, [source.line] * len(tags), text=text, meta=meta)

    yield from source.convert(rows, make)
    sentences.tags.finish()


def row_of(record: Record, target: Target) -> dict[str, Any]:
    text = record.doc.text
    edges, tags = tagged_tokens(record, target)
    row = {"text": text, "tokens": [text[start:end] for start, end in edges], "ner_tags": tags}
    return target.fields(record, *row) | row


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    return (jsonrows.dumps(row_of(record, target)) + "\n" for record in records)
