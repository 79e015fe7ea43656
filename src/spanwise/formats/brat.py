"""brat standoff: the text in `x.txt`, and its spans as the `T` lines of `x.ann`."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from spanwise.atomic import copy_rights, unfinished
from spanwise.doc import Doc, Span
from spanwise.errors import SpanwiseError
from spanwise.formats.offsets import Mark, checked
from spanwise.formats.source import Record, Source, quote
from spanwise.formats.target import Target
from spanwise.text.files import read_raw_lines

_PAIR = r"[0-9]{1,9} +[0-9]{1,9}"
_TEXT_BOUND = re.compile(
    rf"T\S*\s+(?P<label>\S+)\s+(?P<places>{_PAIR}(?: *; *{_PAIR})*)(?:\s(?P<surface>.*))?"
)
_OTHER = re.compile(r"(?:[REAMN#][0-9]\S*|[*#])\s")
_FRAGMENT = re.compile(r"[^\r\n]+")
_FILE_NAME = re.compile(r"\w[\w.-]{0,60}")


def leader(path: Path) -> Path | None:
    if path.suffix in (".txt", ".ann") and path.with_suffix(".ann").is_file():
        return path.with_suffix(".ann")
    return None


def detect(source: Source) -> bool:
    return source.path.suffix == ".ann"


def read(source: Source) -> Iterator[Record]:
    text_file = source.path.parent / f"{source.path.stem}.txt"
    if source.path.suffix != ".ann" or (source.path.exists() and not text_file.is_file()):
        missing = text_file.name if source.path.suffix == ".ann" else f"{source.path.stem}.ann"
        source.reject(f"a brat document is a .txt file and an .ann file. Put {missing} beside this one.")
        return
    lines = list(source.lines())
    text = "".join(read_raw_lines(text_file, encoding=source.options.encoding))
    shift = _bom_shift(text_file, text, [line for _, line in lines])
    spans: dict[Span, None] = {}
    for source.line, line in lines:
        if match := _TEXT_BOUND.fullmatch(line.lstrip()):
            try:
                spans.update(dict.fromkeys(_spans(source, text, match, shift)))
            except SpanwiseError as error:
                source.reject(str(error))
        elif _OTHER.match(line):
            source.note("relations, events, attributes and notes are not spans, and were left out")
        elif line.strip():
            source.reject(f"{quote(line)} is not an annotation like 'T1 PER 0 4 Lena'. Fix the line.")
    yield Record(Doc(text, entities=list(spans), meta={"id": source.path.stem}), source.name, 1)


def _bom_shift(text_file: Path, text: str, lines: list[str]) -> int:
    """Give 1 if the offsets count a BOM, as brat's do. An editor may have added it after the labelling."""
    with text_file.open("rb") as file:
        if file.read(3) != codecs.BOM_UTF8:
            return 0
    matches = [match for line in lines if (match := _TEXT_BOUND.fullmatch(line.lstrip()))]
    readings = (text, text.replace("\r\n", "\n"))

    def fitting(shift: int) -> int:
        quoted = [(_fragments(match, shift), _surface(match)) for match in matches]
        return sum(each[at[0][0] : at[-1][1]] == surface for at, surface in quoted for each in readings)

    return max((1, 0), key=fitting)


def _fragments(match: re.Match[str], shift: int) -> list[tuple[int, int]]:
    numbers = [max(0, int(number) - shift) for number in re.findall("[0-9]+", match["places"])]
    return sorted(zip(numbers[::2], numbers[1::2], strict=True))


def _surface(match: re.Match[str]) -> str | None:
    return (match["surface"] or "").removeprefix("\ufeff") or None


def _spans(source: Source, text: str, match: re.Match[str], shift: int) -> list[Span]:
    fragments, surface = _fragments(match, shift), _surface(match)
    if any(text[end:start].strip() for (_, end), (start, _) in pairwise(fragments)):
        source.note("a discontinuous span was skipped", quote(surface))
        return []
    if len(fragments) > 1 and surface:
        # brat quotes fragments with a space between them, even where they touch.
        whole = text[fragments[0][0] : fragments[-1][1]]
        surface = whole if "".join(whole.split()) == "".join(surface.split()) else surface
    return checked(source, text, [Mark(fragments[0][0], fragments[-1][1], match["label"], surface)])


def save(records: Iterable[Record], target: Target, path: Path) -> None:
    """A pair of files for each document, in a new folder that appears only when it is whole."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise SpanwiseError(f"{path} exists. brat is written as a folder: name a new or an empty one.")
    path = path.resolve()
    with unfinished(path) as folder:
        folder.mkdir()
        if path.exists():
            copy_rights(path, folder)
        labels: dict[str, None] = {}
        for number, record in enumerate(records, 1):
            name = str(record.doc.meta.get("id", ""))
            if not _FILE_NAME.fullmatch(name) or (folder / f"{name}.txt").exists():
                name = f"{number:06}"
                while (folder / f"{name}.txt").exists():
                    name += "_"
            if record.doc.meta not in ({}, {"id": name}):
                target.lose(record, "other fields than an id that can name a file, so they were left out")
            text = re.sub("[\ud800-\udfff]|^\ufeff", "\ufffd", record.doc.text)
            if text != record.doc.text:
                target.lose(record, "a lone surrogate or a leading BOM, so it became U+FFFD")
            (folder / f"{name}.txt").write_bytes(text.encode())
            lines = "".join(_annotations(record, text, target, labels))
            (folder / f"{name}.ann").write_bytes(lines.encode(errors="replace"))
        # brat marks as errors all the types that this file does not list.
        settings = "\n".join(["[entities]", *labels, "[relations]", "[events]", "[attributes]", ""])
        (folder / "annotation.conf").write_bytes(settings.encode(errors="replace"))
        folder.replace(path)


def _annotations(record: Record, text: str, target: Target, labels: dict[str, None]) -> Iterator[str]:
    for number, (span, label) in enumerate(target.labelled(record), 1):
        label = target.one_word(record, label)
        labels[label] = None
        # An annotation is one line, so a span is cut into fragments at its line breaks.
        if fragments := list(_FRAGMENT.finditer(text, span.start, span.end)):
            places = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
            yield f"T{number}\t{label} {places}\t{' '.join(fragment[0] for fragment in fragments)}\n"
        else:
            target.lose(record, "a span of line breaks alone, so it was left out")
