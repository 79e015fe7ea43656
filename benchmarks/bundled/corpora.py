"""Public corpora, brought to the labels and boundaries of docs/guideline.md."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import spanwise
from benchmarks.wordlists import place_names
from spanwise import Doc, Span

LABELS = ("LOC", "ORG", "PER", "PRODUCT")
Mark = tuple[int, int, str]


def _labels(**theirs: str) -> dict[str, str]:
    """Turn our label, with a corpus's labels for it, into a table from theirs to ours."""
    return {name: ours for ours, names in theirs.items() for name in names.split()}


class Source(NamedTuple):
    file: str
    labels: dict[str, str] = _labels(PER="PER", ORG="ORG", LOC="LOC")
    # Labels that the corpus marks nowhere, or only in part. An unmarked span may still have one of them.
    unknown: tuple[str, ...] = ("PRODUCT",)


_MULTICONER = _labels(
    PER="Artist Athlete Cleric OtherPER Politician Scientist SportsManager",
    ORG="AerospaceManufacturer CarManufacturer MusicalGRP ORG PrivateCorp PublicCorp SportsGRP",
    LOC="HumanSettlement OtherLOC Station",
    PRODUCT="Software",  # its other products are mostly kinds of goods
)
_FEW_NERD = _labels(
    PER="person-actor person-athlete",
    ORG="organization-politicalparty organization-government/governmentagency",
    LOC="location-bodiesofwater",
    PRODUCT="product-car",
)
SOURCES = {
    "msra": Source("msra-ner/train.txt"),
    "gsd": Source("uner-zh-gsdsimp/train.iob2"),
    "weibo": Source("weibo-ner/train.conll", _labels(PER="PER.NAM", ORG="ORG.NAM", LOC="LOC.NAM GPE.NAM")),
    "resume": Source("resume/train.bmes", _labels(PER="NAME", ORG="ORG", LOC="LOC"), ("LOC", "PRODUCT")),
    # Its `organization` holds tournaments too, its `address` has house numbers, and it leaves names out.
    "cluener": Source("cluener/train.json", _labels(PER="name", ORG="company government"), LABELS),
    "ewt": Source("uner-ewt/train.iob2"),
    "wnut": Source(
        "wnut17/train.conll",
        _labels(PER="person", ORG="corporation group", LOC="location", PRODUCT="product"),
        (),
    ),
    "btc": Source("btc/train.conll"),
    "wikigold": Source("wikigold/all.conll"),
    "sec-fin": Source("sec-fin/FIN5.txt"),
    "multiconer": Source("multiconer2023/en_train.conll", _MULTICONER, ("LOC", "ORG", "PRODUCT")),
    "few-nerd": Source("few-nerd/inter-test.txt", _FEW_NERD, LABELS),
}

# A party to a contract, named by its role, is no entity.
_ROLE = re.compile(r"(?i)(?:the )?(?:lender|borrower|bank|company|agent|guarantor)s?")
_ARTICLE = re.compile(r"the ")
_POSSESSIVE = re.compile(r" ?['’]s$")
_TITLE = re.compile(r"(?:Mr|Mrs|Ms|Dr|Prof|President|Sir) ?\.? ")
_SUFFIXED = re.compile(r"[^省市区县镇乡]{2,7}(?:省|市|(?<![军分览牧工业])区|县|镇|乡|村|州|郡|邦|街道|路)")
_UNDIVIDED = re.compile(r"..[省市县].{2,}[区县镇乡村里]$|\d[号楼]")
_AUTONOMOUS = re.compile(r"[^省市区县]{2,12}(?:自治[区州县旗]|特别行政区)")


def converted(data: Path, name: str, file: str | None = None) -> list[Doc]:
    """Read a source's training set, or another `file` of it, under the guideline."""
    source, places = SOURCES[name], _places(data)
    docs = []
    for doc in spanwise.read(data / (file or source.file)):
        marks = [(e.start, e.end, source.labels[e.label]) for e in doc.entities if e.label in source.labels]
        doc = Doc(doc.text, entities=[each for mark in marks for each in _ruled(doc.text, mark, places)])
        if not any(map(_breaks_guideline, doc.entities)):
            docs.append(doc)
    return docs


def _breaks_guideline(entity: Span) -> bool:
    """Tell an @handle, which the tweets mark as a name, or a chain of places that could not be divided."""
    return "@" in entity.text or (entity.label == "LOC" and bool(_UNDIVIDED.search(entity.text)))


@cache
def _places(data: Path) -> Callable[[str], bool]:
    return frozenset(place_names(data)).__contains__


def _ruled(text: str, mark: Mark, is_place: Callable[[str], bool]) -> Iterator[Mark]:
    """Yield what the guideline makes of one marked span: nothing, a shorter span, or several places."""
    start, end, label = mark
    if _ROLE.fullmatch(text, start, end):
        return
    if lead := (_TITLE if label == "PER" else _ARTICLE).match(text, start, end - 1):
        start = lead.end()
    if label != "ORG" and (tail := _POSSESSIVE.search(text, start + 1, end)):
        end = tail.start()
    if label != "LOC":
        yield start, end, label
    elif text[start:end].isascii():
        for part in re.finditer(r"[^, ](?:[^,]*[^, ])?", text[start:end]):
            yield start + part.start(), start + part.end(), label
    else:
        for unit in chain_units(text[start:end], is_place):
            yield start, start + len(unit), label
            start += len(unit)


def chain_units(chain: str, is_place: Callable[[str], bool]) -> list[str]:
    """Divide a Chinese chain of places into its units: 江苏南京市鼓楼区 has three."""
    if is_place(chain) or _SUFFIXED.fullmatch(chain):
        # Only a country or a province that is known can show where a unit with no suffix ends.
        heads = [cut for cut in range(2, len(chain) - 2) if is_place(chain[:cut]) and is_place(chain[cut:])]
    else:
        heads = [cut for cut in range(len(chain) - 2, 1, -1) if _is_unit(chain[:cut], is_place)]
    for cut in heads:
        rest = chain_units(chain[cut:], is_place)
        is_ethnic = re.match(r".{0,4}(?:族|自治)", chain[cut:]) and chain[cut - 1] not in "省市区州"
        if all(_is_unit(unit, is_place) for unit in rest) and (
            chain[:cut] in ("中国", "中华人民共和国") or not is_ethnic
        ):
            return [*chain_units(chain[:cut], is_place), *rest]
    return [chain]


def _is_unit(name: str, is_place: Callable[[str], bool]) -> bool:
    return is_place(name) or bool(_SUFFIXED.fullmatch(name) or _AUTONOMOUS.fullmatch(name))
