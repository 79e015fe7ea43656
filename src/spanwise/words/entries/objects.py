"""An entry, and the Python objects that may stand for one."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from numbers import Integral
from typing import Any, NamedTuple

from spanwise.errors import SpanwiseError
from spanwise.spans import UNNAMED
from spanwise.text.boundaries import allowed_cuts
from spanwise.text.rows import chosen_names

# The columns of a table and the keys of an object, each with its other names.
COLUMNS = {
    "word": (
        *("words", "term", "name", "text", "phrase", "entity", "entityname", "entry", "keyword", "pattern"),
        *("词", "词语", "词条", "词汇", "关键词", "名称", "实体", "实体名称", "詞", "詞語", "詞條", "名稱"),
    ),
    "label": (
        *("type", "entitytype", "category", "class", "kind"),
        *("标签", "类型", "类别", "分类", "实体类型", "標籤", "類型", "類別", "分類"),
    ),
    "id": ("entityid", "kbid", "identifier", "code", "编号", "代码", "编码", "編號", "代碼", "編碼"),
}


class Entry(NamedTuple):
    """A word. `splits` are offsets at which it is always cut; a `banned` word is never one piece."""

    word: str
    label: str | None = None
    splits: tuple[int, ...] = ()
    banned: bool = False
    id: str | None = None


def entry_at(place: str, item: object) -> Entry:
    """Read an object as an entry. An error begins with its `place`."""
    try:
        return _from_object(item)
    except SpanwiseError as error:
        raise SpanwiseError(f"{place}: {error}") from None


def split_entry(word: str, pieces: Sequence[str]) -> Entry:
    if not word or "".join(pieces) != word:
        raise SpanwiseError(f"the pieces {list(pieces)} do not join to {word!r}. Correct one or the other.")
    splits = tuple(accumulate(map(len, pieces[:-1])))
    if not allowed_cuts(word)[list(splits)].all():
        raise SpanwiseError(
            f"the pieces {list(pieces)} cut into a Latin word, a number or a grapheme. Keep that part whole."
        )
    return Entry(word, splits=splits)


def _from_object(item: object) -> Entry:
    match item:
        case "" | ["", *_]:
            raise SpanwiseError("the word is empty. Give one, or leave out the entry.")
        case str(word) | [str(word), None] | [str(word), None, None]:
            return Entry(word.strip() or word)
        case [str(word), str(label)] | [str(word), str(label), None] if label and word.strip():
            return Entry(word.strip(), label)
        case [str(word), str() | None as label, str() | Integral() as id] if word.strip():
            # Only an entity can show an id.
            return Entry(word.strip(), label or UNNAMED, id=str(id).strip() or None)
        case [str(word), [*pieces]] if all(isinstance(piece, str) and piece for piece in pieces):
            return split_entry(word, list(map(str, pieces)))
        case [str(word), Mapping() as fields]:
            return _from_fields({**fields, "word": word})
        case Mapping():
            return _from_fields(item)
    raise SpanwiseError(
        f"{item!r} is not an entry. Give a word, (word, label), (word, label, id) or (word, [piece, piece])."
    )


def _from_fields(fields: Mapping[Any, Any]) -> Entry:
    names = chosen_names([key for key in fields if isinstance(key, str)], COLUMNS)
    if "word" not in names or len(names) == 1 < len(fields):
        missing = "label" if "word" in names else "word"
        raise SpanwiseError(f"none of the keys {list(fields)} is {missing!r}. Rename the one that holds it.")
    word, label, id = (fields[names[column]] if column in names else None for column in COLUMNS)
    return _from_object((word, None if label == "" else label, None if id == "" else id))
