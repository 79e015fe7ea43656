"""English words, much as Universal Dependencies has them."""

import re
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from spanwise.kernel import chosen_path
from spanwise.text import abbreviations, shapes
from spanwise.text.boundaries import Rules
from spanwise.text.folding import to_codes
from spanwise.text.patterns import (
    ALNUM,
    APOSTROPHE,
    CLITIC,
    DIGIT,
    END,
    INITIALS,
    JOINT,
    LANGUAGE_NAME,
    LETTER,
    START,
)
from spanwise.text.shapes import Cuts, shape_of
from spanwise.words.compiled import compiled_rules


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, reverse=True)))})"


_ABBREVIATION = (
    rf"{START}(?=[A-Za-z]{{1,6}}+\.(?!\.))"
    rf"(?:{_any_of(abbreviations.LEADING | abbreviations.OTHERS)}\."
    rf"|{_any_of(abbreviations.BEFORE_NUMBER)}\.(?= ?{DIGIT})"
    rf"|[A-HJ-Z]\.(?= ?[A-Z]))"
)
# A hyphen is a word of its own, except after a prefix that cannot stand alone.
_PREFIX = (
    f"{START}(?i:anti|bi|co|counter|de|e|ex|inter|intra|mid|mini|mis|multi|neo|non|post|pre|pro|re|semi|sub"
    f"|tri|un|vice|x)-{ALNUM}"
)
_CONTRACTION = f"(?<={LETTER})(?i:n't){END}|'{CLITIC}(?!')"
_PHONE = f"{START}(?:{DIGIT}{{3}}-){{1,2}}{DIGIT}{{4}}{END}"
_SHORT_NUMBER = rf"(?<![^ \n($])(?:'{DIGIT}{{2}}s?{END}(?!')|\.{DIGIT}++%?)"  # '90s, .5
_SLASHED = f"{START}(?i:w/o|b/c|n/a|c/o){END}"
_EMOTICON = f"(?<![^ \\n])[:;]-?[()DPp]{END}"

_RULES = Rules(
    runs=(shapes.KANA, shapes.DASH, shapes.ELLIPSIS, b".!?", b"-", b"*", b"=", b"_", b"$", b"<", b">"),
    looks=((shapes.LETTERS, b"./"), (b":;", b"-()DPp")),
    apart=f"{_CONTRACTION}|{_EMOTICON}",
    whole=f"{INITIALS}|{_ABBREVIATION}|{LANGUAGE_NAME}|{_PHONE}|{_SHORT_NUMBER}|{_SLASHED}|{_PREFIX}",
    joints=f"{JOINT}|{APOSTROPHE}",
)
# Two words written as one: the group that matches is the first of them.
_FUSED = re.compile(
    rb"(?<![^ \n\"(])(?=[acdghisw])(?:(can)not|(gon|wan)na|(got)ta"
    rb"|(do|does|did|is|are|was|were|has|have|had|could|would|should)nt)(?=[.,!?]?(?:\s|\Z))"
)


_IS_CUT = bytes([0] + [1] * 255)  # by action: a gap that the rules do not join is a cut


@cache
def _actions() -> Callable[[str], bytearray]:
    if chosen_path():
        return compiled_rules(_RULES).actions
    return lambda text: bytearray(_RULES.actions(to_codes(text)).data)


def _is_own_shape(text: str) -> bool:
    return text.isascii() and text.isprintable()


def english_cuts(text: str) -> Cuts:
    """Where pieces meet: `cuts[i]` says that one ends at offset `i`. White space makes pieces of its own."""
    cuts = np.frombuffer(_actions()(text).translate(_IS_CUT), np.bool_)
    shape = text.encode() if _is_own_shape(text) else shape_of(to_codes(text))[0]
    for fused in _FUSED.finditer(shape.lower()):
        # A combining mark has the shape of its base letter.
        cuts[fused.end(fused.lastindex or 0)] = text[fused.start() : fused.end()].isascii()
    return cuts
