"""Entries from CSV and TSV. Without a header, the columns are read only where they can mean one thing."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.text.rows import Header, columns_in, find_header, named_rows, plain_name, split_rows
from spanwise.words.entries.lines import COMMON_LABEL, FREQUENCY, label_of, parse_lines
from spanwise.words.entries.objects import COLUMNS, Entry, entry_at

Rows = list[tuple[int, list[str]]]

_COLUMNS = COLUMNS | {
    "tag": ("pos", "词性", "詞性"),  # jieba's, of which only the tags of names are labels
    "frequency": ("freq", "count", "词频", "詞頻"),  # known, and not used
}
_SAMPLE = 200  # lines
_CAPITALS = re.compile("[A-Z][A-Z_-]+")
_LABEL = re.compile(r"[^\W\d][\w-]*")
# A line of a table in a file of another name. "Washington, DC" is none.
_LABELLED_LINE = re.compile(
    rf".+?(?P<delimiter>[,;|，])(?:{_CAPITALS.pattern}| *(?:{COMMON_LABEL.pattern}))(?:\1.*)?\s*"
)


def table_entries(lines: Sequence[str], name: str, suffix: str) -> Iterable[Entry] | None:
    """Give the entries of a table, or None if the file is a plain list."""
    header = find_header(lines, _COLUMNS, loose=suffix in (".csv", ".tsv"))
    if header and not any(map(_describes_word, header.names)):
        return _under_header(lines, name, header)
    sample = list(islice(filter(str.strip, lines), _SAMPLE))
    if any("\t" in line for line in sample):
        return _tabbed(lines, name) if suffix in (".csv", ".tsv") else None
    labelled = Counter(match["delimiter"] for line in sample if (match := _LABELLED_LINE.fullmatch(line)))
    if labelled and (suffix == ".csv" or 2 * labelled.total() > len(sample)):
        delimiter = labelled.most_common(1)[0][0]
    elif suffix == ".csv":
        delimiter = max(",;", key=lambda each: sum(each in line for line in sample))
    else:
        return None
    rows = list(split_rows(lines, name, delimiter))
    if not any(any(cells[1:]) for _, cells in rows):
        return parse_lines(((number, cells[0]) for number, cells in rows), name)
    return _without_header(rows, name)


def _describes_word(cell: str) -> bool:
    """Tell whether a cell is a label or a frequency, so that a row such as `name,ORG` is no header."""
    return bool(COMMON_LABEL.fullmatch(cell) or FREQUENCY.fullmatch(cell) or label_of(cell) != cell)


def _under_header(lines: Sequence[str], name: str, header: Header) -> Iterator[Entry]:
    known = columns_in(header.names, _COLUMNS)
    unknown = [each for each in header.names if each and not columns_in([each], _COLUMNS)]
    if unknown and known.keys().isdisjoint(("label", "tag")):
        warnings.warn(
            f"{name}, line {header.line}: the column {unknown[0]!r} is not read, and no column gives labels. "
            "If one holds them, name it 'label'.",
            SpanwiseWarning,
            stacklevel=2,
        )
    for place, row in named_rows(lines, name, header, _COLUMNS):
        yield _entry(place, row["word"], row.get("label") or label_of(row.get("tag")), row.get("id"))


def _tabbed(lines: Sequence[str], name: str) -> Iterable[Entry]:
    """Read a TSV file with no header. It has the fields of a plain list, unless its third holds ids."""
    rows = [(number, _tab_cells(line)) for number, line in enumerate(lines, 1) if line.strip()]
    if _is_reversed(rows) or _names_column(rows[0][1]) or any(_has_id(cells) for _, cells in rows):
        return _without_header(rows, name)
    return parse_lines(((number, "\t".join(cells)) for number, cells in rows), name)


def _tab_cells(line: str) -> list[str]:
    """Split at tabs. Many TSV files do not quote, so only a cell wholly in quotation marks loses them."""
    cells = (cell.strip() for cell in line.split("\t"))
    return [cell[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")*"', cell) else cell for cell in cells]


def _has_id(cells: list[str]) -> bool:
    return len(cells) > 2 and all(cell and not FREQUENCY.fullmatch(cell) for cell in cells[1:3])


def _names_column(cells: list[str]) -> bool:
    """Tell whether a row is a header, though it has no column that is known to hold the word."""
    return any(plain_name(cell) in ("label", "type", "类型", "标签") for cell in cells[1:])


def _is_reversed(rows: Rows) -> bool:
    return all(COMMON_LABEL.fullmatch(cells[0]) and any(cells[1:]) for _, cells in rows)


def _without_header(rows: Rows, name: str) -> Iterator[Entry]:
    """Read the columns as word, label and id."""
    padded = [(number, [*cells, "", ""]) for number, cells in rows]
    if doubt := next(_doubts(padded), None):
        raise SpanwiseError(
            f"{name}, line {doubt[0]}: {doubt[1]}. Begin the file with a header that names its columns, "
            "such as word,label,id, and put quotation marks around a word that holds a comma."
        )
    for number, (word, tag, id, *_) in padded:
        yield _entry(f"{name}, line {number}", word, label_of(tag), id)


def _doubts(rows: Rows) -> Iterator[tuple[int, str]]:
    """Give each reason, with its line, to think that the columns are not word, label and id."""
    if _is_reversed(rows):
        yield rows[0][0], f"{rows[0][1][0]!r} looks like a label, and stands where the word belongs"
    if _names_column(rows[0][1]):
        yield rows[0][0], "this looks like a header, but no column is named 'word'"
    for number, (word, label, id, *more) in rows:
        if any(more) or COMMON_LABEL.fullmatch(id):
            yield number, "the row has more cells than a word, a label and an id"
        if label and not _LABEL.fullmatch(label):
            yield number, f"cannot tell what {label!r} is, after the word {word!r}"
    ids = [(number, cells[2]) for number, cells in rows if cells[2]]
    if ids and all(FREQUENCY.fullmatch(id) for _, id in ids):
        yield ids[0][0], f"{ids[0][1]!r} could be an id or a frequency"
    # The first full row could be a header of unknown names, or a word with its synonym or its id.
    number, (word, label, *_) = next((row for row in rows if row[1][1]), rows[0])
    recurs = sum(cells[1] == label for _, cells in rows) > 1
    is_tag = label.isascii() and label.isalpha() and label.islower() and not word.isascii()
    if label and not (recurs or is_tag or _CAPITALS.fullmatch(label)):
        yield number, f"cannot tell whether {label!r} is the label of {word!r}"


def _entry(place: str, word: str, label: str | None, id: str | None) -> Entry:
    if "\n" in word:
        raise SpanwiseError(f"{place}: the word runs over a line break. Check its quotation marks.")
    return entry_at(place, (word, label or None, id or None))
