"""TempEval-2: tokens, extents and attributes in three tables, and the dates of writing in `dct.txt`.

The tables' names may share a prefix, as in `train.timex-extents.tab`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spanwise.doc import Doc, Time
from spanwise.formats.source import Record, Source, quote
from spanwise.formats.timeml import creation_time
from spanwise.text.files import read_lines
from spanwise.text.language import language_of

_TOKENS, _EXTENTS, _ATTRIBUTES = "base-segmentation.tab", "timex-extents.tab", "timex-attributes.tab"
_DATE_ROW = re.compile(r"([^\s:.]+(?:\.[0-9]+)*)\S*?[\s:]+(?:<DATE>)?\s*([0-9]{4}-?[0-9]{2}-?[0-9]{2})")

_Place = tuple[int, int]  # sentence, token


def leader(path: Path) -> Path | None:
    if path.name == "dct.txt":
        return min(path.parent.glob(f"*{_TOKENS}"), default=None)
    for ending in (_TOKENS, _EXTENTS, _ATTRIBUTES):
        if path.name.endswith(ending):
            return path.with_name(path.name.removesuffix(ending) + _TOKENS)
    return None


def detect(source: Source) -> bool:
    return source.path.name.endswith(_TOKENS)


def read(source: Source) -> Iterator[Record]:
    if not detect(source):
        raise source.error(f"TempEval-2 is three tables. Name the one that ends in {_TOKENS}, or its folder.")
    tokens: dict[str, dict[_Place, str]] = defaultdict(dict)
    first_lines: dict[str, int] = {}
    for line, name, place, rest in _rows(source, 4):
        tokens[name][place] = rest[0]
        first_lines.setdefault(name, line)

    extents: dict[str, dict[str, list[_Place]]] = defaultdict(lambda: defaultdict(list))
    table = _beside(source, _EXTENTS)
    for line, name, place, rest in _rows(table, 5):
        if place in tokens.get(name, ()):
            extents[name][rest[1]].append(place)
        else:
            table.reject(f"{source.path.name} has no such token. Use tables of one release.", line=line)

    attributes: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    table = _beside(source, _ATTRIBUTES)
    for line, name, _, rest in _rows(table, 7):
        if rest[1] not in extents[name]:
            table.note("an attribute of a time with no extent was left out", quote(rest[1]), line=line)
        elif len(rest) > 4 and rest[4]:
            attributes[name, rest[1]][rest[3]] = rest[4]

    dates = _dates(source)
    for name, source.line in first_lines.items():
        text, offsets = _joined(tokens[name], source.options.join)
        times = []
        for key, places in extents[name].items():
            start, end, get = offsets[min(places)][0], offsets[max(places)][1], attributes[name, key].get
            value = get("value") or get("val")
            value = None if value == "undef" else value
            times.append(Time(start, end, text[start:end], get("type"), value=value, mod=get("mod")))
        doc = Doc(text, times=times, reference=creation_time(source, dates.get(name)), meta={"id": name})
        yield Record(doc, source.name, source.line)


def _beside(source: Source, ending: str) -> Source:
    path = source.path.with_name(source.path.name.removesuffix(_TOKENS) + ending)
    if not path.is_file():
        raise source.error(f"TempEval-2 is three tables. Put {path.name} beside this one.")
    return Source(path, source.options, source.notes)


def _rows(table: Source, width: int) -> Iterator[tuple[int, str, _Place, list[str]]]:
    for line, row in table.lines():
        cells = row.split("\t")
        if len(cells) >= width and cells[3] and all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells[1:3]):
            yield line, cells[0], (int(cells[1]), int(cells[2])), cells[3:]
        elif row.strip():
            table.reject(
                f"{quote(row)} is not {width} or more cells, with tabs between, that start with a document, "
                "a sentence number and a token number. Fix the line.",
                line=line,
            )


def _dates(source: Source) -> dict[str, str]:
    path = source.path.with_name("dct.txt")
    lines = read_lines(path, encoding=source.options.encoding) if path.is_file() else ()
    dates = {}
    for _, row in lines:
        if match := _DATE_ROW.match(row):
            dates[match[1]] = dates[row.split()[0]] = match[2]
    return dates


def _joined(tokens: dict[_Place, str], join: str | None) -> tuple[str, dict[_Place, tuple[int, int]]]:
    """The text, with a sentence on each line, and each token's offsets."""
    is_spaced = join == "space" if join else language_of("".join(tokens.values())) == "en"
    pieces: list[str] = []
    offsets, length, sentence = {}, 0, None
    for place in sorted(tokens):
        gap = "" if sentence is None else "\n" if place[0] != sentence else " " * is_spaced
        pieces += (gap, tokens[place])
        start, sentence = length + len(gap), place[0]
        length = start + len(tokens[place])
        offsets[place] = (start, length)
    return "".join(pieces), offsets
