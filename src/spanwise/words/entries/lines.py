"""Entries from the lines of plain and jieba files."""

import re
from collections.abc import Iterable, Iterator

from spanwise.errors import SpanwiseError
from spanwise.words.entries.objects import Entry, split_entry

_NAME_TAGS = {"nr": "PER", "ns": "LOC", "nt": "ORG"}
# The parts of speech of jieba and ICTCLAS.
_PART_OF_SPEECH = re.compile(
    "[a-z]g?|a[dn]|df|eng|mq|n[lrstwxz]|nr(?:fg|[fjt])|nsf|q[tv]|r[rz]|u[djlvz]|un|v[dfilnqx]", re.IGNORECASE
)
COMMON_LABEL = re.compile("PER|PERSON|LOC|LOCATION|GPE|ORG|ORGANIZATION|MISC|PRODUCT|BRAND|EVENT")
FREQUENCY = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_TAG = re.compile("[a-z][a-z_-]*|[A-Z][A-Z_-]*|[A-Z]g")
_LABEL = re.compile(r"[^\W\d]\S*")
_AFTER_COMMA = re.compile(rf"(.+?)[,，] *({COMMON_LABEL.pattern})")
_ARROW = " -> "


def parse_lines(lines: Iterable[tuple[int, str]], name: str) -> Iterator[Entry]:
    """Give the entries on the numbered lines of the file called `name`."""
    for number, line in lines:
        if line.strip():
            try:
                yield _from_line(line)
            except SpanwiseError as error:
                raise SpanwiseError(f"{name}, line {number}: {error}") from None


def label_of(tag: str | None) -> str | None:
    """Give the label that a tag stands for. A part of speech has none, unless it is that of a name."""
    return _NAME_TAGS.get(tag.lower()) if tag and _PART_OF_SPEECH.fullmatch(tag) else tag


def _from_line(line: str) -> Entry:
    if "\t" in line:
        word, _, rest = line.partition("\t")
        if not word.strip():
            raise SpanwiseError("no word stands before the first tab. Begin the line with the word.")
        # jieba reads no tabs. Here a 0 is a corpus count, as in the THUOCL lists, and not its ban.
        return Entry(*_described(word.strip(), rest.split())[:2])
    if _ARROW in line:
        word, _, rest = line.partition(_ARROW)
        return split_entry(word.strip(), rest.split())
    if ("," in line or "，" in line) and (match := _AFTER_COMMA.fullmatch(line.strip())):
        return Entry(match[1].strip(), match[2])
    fields = line.split()
    if len(fields) == 1:
        return Entry(fields[0])
    count = _count_descriptions(fields)
    return _described(line.strip().rsplit(None, count)[0], fields[len(fields) - count :])


def _count_descriptions(fields: list[str]) -> int:
    """Count the fields at the end of a line without tabs that are a frequency or a tag."""
    before, last = fields[-2:]
    if FREQUENCY.fullmatch(last):
        if len(fields) > 2:
            return 2 if _is_lone_tag(before, fields[-3]) else 1
        # A Latin word is whole without an entry, so "Windows 10" can only be meant as a name.
        return 0 if before.isascii() and before.isalpha() else 1
    if len(fields) > 2 and FREQUENCY.fullmatch(before) and _TAG.fullmatch(last):
        return 2
    return int(_is_lone_tag(last, before))


def _is_lone_tag(field: str, before: str) -> bool:
    if not before[-1].isascii() and not before[-1].islower():
        return bool(_TAG.fullmatch(field))
    # After a Latin word, most fields are the next word of a name: "machine learning", "vitamin c".
    is_part_of_speech = (
        field.islower() and (len(field) > 1 or field == "n") and _PART_OF_SPEECH.fullmatch(field)
    )
    return bool(is_part_of_speech or COMMON_LABEL.fullmatch(field))


def _described(word: str, fields: list[str]) -> Entry:
    frequency = tag = None
    for field in fields:
        if frequency is None and FREQUENCY.fullmatch(field):
            frequency = float(field)
        elif tag is None and _LABEL.fullmatch(field):
            tag = field
        else:
            raise SpanwiseError(
                f"cannot read {field!r} after the word {word!r}. Give at most one frequency and one label, "
                "or begin the file with a header that names its columns: word, label, id."
            )
    return Entry(word, label_of(tag), (), frequency == 0)
