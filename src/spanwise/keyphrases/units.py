"""A text as runs of the units that phrases are made of: names, hyphenated compounds and content words."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from spanwise.doc import Span
from spanwise.keyphrases.stopwords import LEGAL_FORMS, LIGHT_VERBS, STOPWORDS
from spanwise.keyphrases.terms import term_of
from spanwise.tags.tagsets import PEKING
from spanwise.text.blocks import is_one_block, split_blocks
from spanwise.text.language import has_han


class Role(Enum):
    NAME = "name"
    NOUN = "noun"
    VERB = "verb"  # in English, only a participle
    ADJECTIVE = "adjective"
    PART = "part"  # one Han character that is no noun
    NUMBER = "number"  # it counts only after a name: PlayStation 5


class Unit(NamedTuple):
    start: int
    end: int
    terms: tuple[str, ...]
    role: Role
    entity: str | None = None  # its label


_BY_PEKING_TAG = {
    **dict.fromkeys(("nr", "ns", "nt", "nz"), Role.NAME),
    **dict.fromkeys(("n", "Ng", "j", "an", "vn", "nx", "k"), Role.NOUN),
    **dict.fromkeys(("v", "Vg", "vd", "l"), Role.VERB),
    **dict.fromkeys(("a", "Ag", "b", "Bg", "h", "s"), Role.ADJECTIVE),
}
_BY_UPOS = {"PROPN": Role.NAME, "NOUN": Role.NOUN, "X": Role.NOUN, "ADJ": Role.ADJECTIVE, "VERB": Role.VERB}
# By its last two letters, what a verb follows where it is part of a noun phrase: "a cracked door".
_BEFORE_PARTICIPLE = {"ed": ("DET", "ADJ", "ADP", "VERB", None), "ng": ("DET", "ADJ", "NOUN")}
_HYPHENS = frozenset("-‐‑")
_TICKER = re.compile(r"^\w{2,}\.[A-Z]{1,2}$")  # IBM.N
# An address, a path, a serial number, or something too long to be a word.
_NO_WORD = re.compile(r"[@\\]|://|^www\.|/.*/|\d{5}|^[\d\W_]*$|^(?!\.NET)\W|.{41}", re.DOTALL)
# A piece of a sum as contracts write it, which the tagger often takes for a name.
_WRITTEN_SUM = re.compile(r"(?=.*[壹贰叁肆柒捌玖拾佰仟])[零壹贰叁肆伍陆柒捌玖拾佰仟万亿元圆角分整]+")
_MODEL_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,2})?")


def runs_of(text: str, words: Sequence[Span], entities: Sequence[Span]) -> Iterator[list[Unit]]:
    """Yield each longest run of units that stand side by side, in one block of the text."""
    ends = iter(() if is_one_block(text) else [end for _, end in split_blocks(text)])
    block_end = next(ends, len(text))
    run: list[Unit] = []
    for unit in _units(text, words, entities):
        if run and (unit.start >= block_end or not _follows(text, run[-1], unit)):
            yield run
            run = []
        while unit.start >= block_end:
            block_end = next(ends, len(text))
        if run or unit.role is not Role.NUMBER:
            run.append(unit)
    if run:
        yield run


def _follows(text: str, before: Unit, unit: Unit) -> bool:
    """Tell whether a unit may be in one phrase with that before it."""
    gap = text[before.end : unit.start]
    if gap.strip() or "\t" in gap or (len(gap) > 1 and "\n" not in gap):
        return False
    if unit.terms == before.terms:  # said twice, for emphasis
        return False
    if unit.role is Role.NUMBER:
        return (
            before.role is Role.NAME and before.entity in (None, "PRODUCT") and not has_han(before.terms[-1])
        )
    if before.role is Role.NUMBER and has_han(unit.terms[0]):  # its unit, as in iPhone 3台
        return False
    if unit.entity in ("PER", "ORG"):  # what stands before it is a title or a description
        return False
    if has_han(before.terms[-1]) or has_han(unit.terms[0]):
        is_clause = before.role is Role.NAME and unit.role is Role.VERB
        return not (is_clause or (gap and has_han(before.terms[-1]) and has_han(unit.terms[0])))
    # An English phrase has its modifiers first: "rates rising" and "drugmaker Pfizer" are not phrases.
    if before.role is Role.NOUN and text[before.start].islower():
        if unit.role is Role.VERB:
            return unit.terms[-1].endswith("ing") and text[before.end - 1] != "s"
        return unit.entity is None
    return unit.role is not Role.VERB or before.role is Role.ADJECTIVE


def _units(text: str, words: Sequence[Span], entities: Sequence[Span]) -> Iterator[Unit]:
    longest = {entity.start: entity for entity in entities}  # they are sorted by start, and then by end
    index = 0
    while index < len(words):
        word, stop = words[index], index + 1
        if entity := longest.get(word.start):
            while stop < len(words) and words[stop].start < entity.end:
                stop += 1
        if entity and words[stop - 1].end == entity.end:
            unit = _name(words[index:stop], entity.label)
        else:
            stop = index + 1
            while _is_hyphenated(words, stop):
                stop += 2
            previous = words[index - 1].pos if index else None
            unit = _word(word, previous) if stop == index + 1 else _compound(text, words[index:stop])
        if unit:
            yield unit
        index = stop


def _is_hyphenated(words: Sequence[Span], at: int) -> bool:
    if at + 1 >= len(words) or words[at].text not in _HYPHENS:
        return False
    before, hyphen, after = words[at - 1 : at + 2]
    is_tight = before.end == hyphen.start and hyphen.end == after.start
    return is_tight and before.text[-1].isalnum() and after.text[0].isalnum()


def _name(words: Sequence[Span], label: str | None) -> Unit | None:
    terms = [term_of(word.text) for word in words]
    while len(terms) > 1 and terms[-1] in LEGAL_FORMS:
        terms.pop()
    end, kept = words[len(terms) - 1].end, tuple(term for term in terms if term not in _HYPHENS)
    if STOPWORDS.issuperset(kept) or all(map(_NO_WORD.search, (word.text for word in words))):
        return None
    if _TICKER.search("".join(word.text for word in words)):
        return None
    return Unit(words[0].start, end, kept, Role.NAME, label)


def _compound(text: str, words: Sequence[Span]) -> Unit | None:
    first, last = words[0], words[-1]
    if _NO_WORD.search(text[first.start : last.end]) or first.text.isdigit():
        return None
    role = _role(last.text, last.pos, last.tag)
    if last.text[0].isdigit():  # GPT-4
        role = Role.NAME
    elif role not in (Role.NAME, Role.NOUN):  # "state-owned", but also "start-up"
        role = Role.NOUN if last.pos == "ADP" or last.text.endswith("ing") else Role.ADJECTIVE
    return Unit(first.start, last.end, tuple(term_of(word.text) for word in words[::2]), role)


def _word(word: Span, previous: str | None) -> Unit | None:
    role = _role(word.text, word.pos, word.tag)
    if (
        role is Role.VERB
        and not has_han(word.text)
        and previous not in _BEFORE_PARTICIPLE.get(word.text[-2:], ())
    ):
        return None
    return role and Unit(word.start, word.end, (term_of(word.text),), role)


@lru_cache(1 << 16)
def _role(word: str, pos: str | None, tag: str | None) -> Role | None:
    if term_of(word) in STOPWORDS or _NO_WORD.search(word) or _TICKER.search(word):
        return Role.NUMBER if _MODEL_NUMBER.fullmatch(word) else None
    if _WRITTEN_SUM.fullmatch(term_of(word)):
        return None
    role = _BY_PEKING_TAG.get(tag or "") if has_han(word) and tag in PEKING else _BY_UPOS.get(pos or "")
    if role is Role.VERB and term_of(word) in LIGHT_VERBS:
        return None
    return Role.PART if len(word) == 1 and role in (Role.VERB, Role.ADJECTIVE) else role
