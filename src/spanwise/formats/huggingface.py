"""Hugging Face rows: `tokens` or `words`, with a list of tags. `parquet` holds the same rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spanwise.doc import Doc
from spanwise.formats import jsonrows
from spanwise.formats.joining import TaggedSentences
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.tagging import tagged_tokens
from spanwise.formats.target import Target

TAG_KEYS = ("ner_tags", "tags", "labels", "ner", "ner_labels", "word_labels")


def token_key(row: dict[str, Any]) -> str:
    """Give the key of a row's tokens. Our own rows have `words` too, but as spans."""
    match row:
        case {"words": [str(), *_] | []} if not isinstance(row.get("tokens"), list):
            return "words"
    return "tokens"


def tag_key(row: object) -> str | None:
    if not isinstance(row, dict) or not isinstance(row.get(token_key(row)), list):
        return None
    return next((key for key in TAG_KEYS if isinstance(row.get(key), list)), None)


def detect(source: Source) -> bool:
    # One of our own rows may have an empty text, and so no words, beside a user's list of tags.
    return any(tag_key(row) and row.get("words") != [] for row in jsonrows.sample(source))


def read(source: Source) -> Iterator[Record]:
    return read_rows(source, jsonrows.rows(source), jsonrows.sample(source), source.options.tag_names)


def read_rows(
    source: Source, rows: Iterable[tuple[int, Any]], sample: list[Any], names: Sequence[str] | None
) -> Iterator[Record]:
    """`sample` is the first of the `rows`, and `names` are those of the integer tags."""
    first = [(row[token_key(row)], row[key]) for row in sample if (key := tag_key(row))]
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
        tokens_at = token_key(expect(row, dict, "a row"))
        tokens = [expect(token, str, "a token") for token in get(row, tokens_at, list)]
        key = tag_key(row) or TAG_KEYS[0]
        tags = [name(tag) for tag in get(row, key, list)]
        if len(tokens) != len(tags):
            raise RowError(f"there are {len(tokens)} tokens but {len(tags)} tags. Give each token one tag.")
        text = None if row.get("text") is None else get(row, "text", str)
        meta = jsonrows.others(row, "text", tokens_at, key)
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
