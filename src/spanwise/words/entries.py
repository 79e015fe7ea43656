"""Dictionary entries, from Python objects and from the lines of plain and jieba files."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from spanwise.errors import SpanwiseError
from spanwise.text.boundaries import allowed_cuts
from spanwise.text.files import name_of, read_lines

Meaning = str | Sequence[str] | None
Source = str | PathLike[str] | Mapping[str, Meaning] | Iterable[str | PathLike[str] | Sequence[Meaning]]


class Entry(NamedTuple):
    """A word. `splits` are offsets at which it is always cut; a `banned` word is never one piece."""

    word: str
    label: str | None = None
    splits: tuple[int, ...] = ()
    banned: bool = False


_NAME_TAGS = {"nr": "PER", "ns": "LOC", "nt": "ORG"}
# The parts of speech of jieba and ICTCLAS.
_PART_OF_SPEECH = re.compile(
    "[a-z]g?|a[dn]|df|eng|mq|n[lrstwxz]|nr(?:fg|[fjt])|nsf|q[tv]|r[rz]|u[djlvz]|un|v[dfilnqx]", re.IGNORECASE
)
_COMMON_LABEL = re.compile("PER|PERSON|LOC|LOCATION|GPE|ORG|ORGANIZATION|MISC|PRODUCT|BRAND|EVENT")
_FREQUENCY = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_TAG = re.compile("[a-z][a-z_-]*|[A-Z][A-Z_-]*|[A-Z]g")
_LABEL = re.compile(r"[^\W\d]\S*")
_ARROW = " -> "


def read_entries(source: Source) -> Iterator[Entry]:
    """The entries of a file, a mapping or a list, in order."""
    if isinstance(source, str | PathLike):
        yield from _read_file(Path(source))
        return
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise SpanwiseError(
            f"A dictionary cannot be made from {type(source).__name__}. Give a path, a list or a mapping."
        )
    for number, item in enumerate(source.items() if isinstance(source, Mapping) else source, 1):
        if isinstance(item, PathLike):
            yield from _read_file(Path(item))
            continue
        try:
            yield _from_object(item)
        except SpanwiseError as error:
            raise SpanwiseError(f"Dictionary entry {number}: {error}") from None


def parse_lines(lines: Iterable[tuple[int, str]], name: str) -> Iterator[Entry]:
    """The entries on the numbered lines of the file called `name`."""
    for number, line in lines:
        if line.strip():
            try:
                yield _from_line(line)
            except SpanwiseError as error:
                raise SpanwiseError(f"{name}, line {number}: {error}") from None


def _read_file(path: Path) -> Iterator[Entry]:
    return parse_lines(read_lines(path, encoding=None), name_of(path))


def _from_object(item: object) -> Entry:
    match item:
        case "" | ["", _]:
            raise SpanwiseError("the word is empty. Leave it out.")
        case str(word) | [str(word), None]:
            return Entry(word.strip() or word)
        case [str(word), str(label)] if label and word.strip():
            return Entry(word.strip(), label)
        case [str(word), [*pieces]] if all(isinstance(piece, str) and piece for piece in pieces):
            return _split(word, list(map(str, pieces)))
    raise SpanwiseError(f"{item!r} is not an entry. Give a word, (word, label) or (word, [piece, piece]).")


def _from_line(line: str) -> Entry:
    if "\t" in line:
        word, _, rest = line.partition("\t")
        if not word.strip():
            raise SpanwiseError("no word stands before the first tab. Begin the line with the word.")
        # jieba reads no tabs. Here a 0 is a corpus count, as in the THUOCL lists, and not its ban.
        return Entry(*_described(word.strip(), rest.split())[:2])
    if _ARROW in line:
        word, _, rest = line.partition(_ARROW)
        return _split(word.strip(), rest.split())
    fields = line.split()
    if len(fields) == 1:
        return Entry(fields[0])
    count = _count_descriptions(fields)
    return _described(line.strip().rsplit(None, count)[0], fields[len(fields) - count :])


def _count_descriptions(fields: list[str]) -> int:
    """How many fields at the end of a line without tabs are a frequency or a tag, not part of the word."""
    before, last = fields[-2:]
    if _FREQUENCY.fullmatch(last):
        if len(fields) > 2:
            return 2 if _is_lone_tag(before, fields[-3]) else 1
        # A Latin word is whole without an entry, so "Windows 10" can only be meant as a name.
        return 0 if before.isascii() and before.isalpha() else 1
    if len(fields) > 2 and _FREQUENCY.fullmatch(before) and _TAG.fullmatch(last):
        return 2
    return int(_is_lone_tag(last, before))


def _is_lone_tag(field: str, before: str) -> bool:
    if not before[-1].isascii() and not before[-1].islower():
        return bool(_TAG.fullmatch(field))
    # After a Latin word, most fields are the next word of a name: "machine learning", "vitamin c".
    is_part_of_speech = (
        field.islower() and (len(field) > 1 or field == "n") and _PART_OF_SPEECH.fullmatch(field)
    )
    return bool(is_part_of_speech or _COMMON_LABEL.fullmatch(field))


def _described(word: str, fields: list[str]) -> Entry:
    frequency = tag = None
    for field in fields:
        if frequency is None and _FREQUENCY.fullmatch(field):
            frequency = float(field)
        elif tag is None and _LABEL.fullmatch(field):
            tag = field
        else:
            raise SpanwiseError(
                f"cannot read {field!r} after the word {word!r}. Give at most one frequency and one label."
            )
    if tag is not None and _PART_OF_SPEECH.fullmatch(tag):
        tag = _NAME_TAGS.get(tag.lower())
    return Entry(word, tag, (), frequency == 0)


def _split(word: str, pieces: Sequence[str]) -> Entry:
    if not word or "".join(pieces) != word:
        raise SpanwiseError(f"the pieces {list(pieces)} do not join to {word!r}. Correct one or the other.")
    splits = tuple(accumulate(map(len, pieces[:-1])))
    if not allowed_cuts(word)[list(splits)].all():
        raise SpanwiseError(
            f"the pieces {list(pieces)} cut into a Latin word, a number or a grapheme. Keep that part whole."
        )
    return Entry(word, splits=splits)
