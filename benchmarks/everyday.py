"""The model-labelled everyday text in data/everyday. Its card, README.md, describes the files."""

import re
import zlib
from typing import Literal

from benchmarks.common import ROOT
from spanwise import Doc

FOLDER = ROOT / "data" / "everyday"
_MARK = re.compile(r"\{(PER|ORG|LOC|PRODUCT):([^{}]+)\}")


def parsed(line: str, kind: str) -> Doc:
    """Turn a line such as `Ask {PER:Ines}` into a Doc."""
    text, entities = "", []
    pieces = _MARK.split(line.replace("\\n", "\n").replace("\\t", "\t"))  # plain, label, name, ... plain
    for plain, label, name in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        text += plain + name
        entities.append((len(text) - len(name), len(text), label))
    return Doc(text + pieces[-1], entities=entities, meta={"kind": kind})


def everyday(lang: str, part: Literal["train", "dev", "test"]) -> list[Doc]:
    """Read one part. A checksum of the text puts a tenth in dev, so adding lines moves no other."""
    paths = [FOLDER / "test" / f"{lang}.txt"] if part == "test" else sorted((FOLDER / lang).glob("*.txt"))
    docs = [parsed(line, path.stem) for path in paths for line in path.read_text("utf-8").split("\n") if line]
    if part == "test":
        return docs
    return [doc for doc in docs if (zlib.crc32(doc.text.encode()) % 10 == 0) == (part == "dev")]


def names(lang: str, kind: str) -> list[str]:
    """Read a list of names, such as `companies`."""
    return re.findall(r"[^|\n]+", (FOLDER / "names" / f"{lang}-{kind}.txt").read_text("utf-8"))
