"""TimeML: XML with inline `TIMEX3` elements, and the time of writing in `DCT`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from xml.parsers import expat

from spanwise.doc import Doc, Time
from spanwise.formats.source import Record, RowError, Source, quote

_ROOT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<TimeML[\s>]")
_CREATION_ROLES = ("CREATION_TIME", "PUBLICATION_TIME")


def detect(source: Source) -> bool:
    return source.suffix == ".tml" or bool(_ROOT.match("\n".join(source.head[:50])))


def read(source: Source) -> Iterator[Record]:
    return source.convert([(1, source.text())], lambda xml: _document(source, xml))


def creation_time(source: Source, value: str | None) -> datetime | None:
    """The reference time that a TIMEX3 value gives. One that names no day is reported and left out."""
    try:
        return datetime.fromisoformat(value or "")
    except ValueError:
        detail = "" if value is None else quote(value)
        source.note("a document has no full date of writing, so it has no reference time", detail)
        return None


@dataclass
class _Mention:
    start: int
    end: int
    line: int
    in_body: bool
    attributes: dict[str, str]


@dataclass
class _Walk:
    """What a pass over the XML gathers. Offsets count in all of the character data."""

    pieces: list[str] = field(default_factory=list)
    length: int = 0
    mentions: list[_Mention] = field(default_factory=list)
    parts: dict[str, tuple[int, int]] = field(default_factory=dict)
    open: list[tuple[str, int, dict[str, str]]] = field(default_factory=list)
    creation: str | None = None

    def data(self, text: str) -> None:
        self.pieces.append(text)
        self.length += len(text)

    def enter(self, name: str, attributes: dict[str, str]) -> None:
        self.open.append((name, self.length, attributes))

    def leave(self, line: int) -> None:
        name, start, attributes = self.open.pop()
        if name in ("TEXT", "DOCID"):
            self.parts[name] = (self.parts.get(name, (start,))[0], self.length)
        elif name == "TIMEX3":
            around = {outer for outer, _, _ in self.open}
            if "DCT" in around or attributes.get("functionInDocument") in _CREATION_ROLES:
                self.creation = self.creation or attributes.get("value")
            if "DCT" not in around:
                self.mentions.append(_Mention(start, self.length, line, "TEXT" in around, attributes))


def _walk(xml: str) -> _Walk:
    walk, parser = _Walk(), expat.ParserCreate()
    parser.StartElementHandler = walk.enter
    parser.EndElementHandler = lambda _: walk.leave(parser.CurrentLineNumber)
    parser.CharacterDataHandler = walk.data
    try:
        parser.Parse(xml.lstrip(), True)
    except expat.ExpatError as error:
        line = error.lineno + xml[: len(xml) - len(xml.lstrip())].count("\n")
        reason = expat.ErrorString(error.code)
        raise RowError(f"this is not XML ({reason}). Close each tag, and write & as &amp;.", line) from None
    return walk


def _document(source: Source, xml: str) -> Doc:
    walk = _walk(xml)
    whole = "".join(walk.pieces)
    left, right = walk.parts.get("TEXT", (0, len(whole)))
    times = []
    for mention in walk.mentions:
        surface, line = whole[mention.start : mention.end], mention.line
        if "TEXT" in walk.parts and not mention.in_body:
            source.note("a TIMEX3 outside TEXT was left out", quote(surface), line=line)
        elif not surface.strip():
            source.note("a TIMEX3 with no text was left out", line=line)
        else:
            if surface != (trimmed := surface.strip()):
                source.note("white space was trimmed from the edge of a span", quote(surface), line=line)
            start = mention.start - left + len(surface) - len(surface.lstrip())
            get = mention.attributes.get
            times.append(
                Time(start, start + len(trimmed), trimmed, get("type"), value=get("value"), mod=get("mod"))
            )
    name = whole[slice(*walk.parts.get("DOCID", (0, 0)))].strip() or source.path.stem
    return Doc(
        whole[left:right], times=times, reference=creation_time(source, walk.creation), meta={"id": name}
    )
