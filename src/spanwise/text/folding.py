"""Folding of width, case, digits and script, a code point for a code point, so that offsets hold.

Stored vocabularies are in folded form: a change to these tables needs a new model format version.
"""

from codecs import utf_32_le_decode, utf_32_le_encode  # by name, the look-up costs more than a short text
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

CODE_POINTS = 0x110000
_FOLDED = 0x32400  # the end of the Han characters
_SPACES = "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
_CASED = range(0x41, 0x530)  # Latin, Greek and Cyrillic


def to_codes(text: str) -> Codes:
    return np.frombuffer(utf_32_le_encode(text, "surrogatepass")[0], np.uint32)


def to_text(codes: Codes) -> str:
    return utf_32_le_decode(codes.data, "surrogatepass", True)[0]


@cache
def folding_table(*, case: bool, digits: bool, script: bool) -> Codes:
    """The folded form of every code point. Width and the kinds of white space are always folded."""
    table = np.arange(CODE_POINTS, dtype=np.uint32)
    table[:_FOLDED] = short_folding_table(case=case, digits=digits, script=script)
    return table


@cache
def short_folding_table(*, case: bool, digits: bool, script: bool) -> Codes:
    """The first planes of `folding_table`. A later code point stands for itself."""
    table = np.arange(_FOLDED, dtype=np.uint32)
    table[0xFF01:0xFF5F] -= 0xFEE0
    table[to_codes(_SPACES)] = table[0x2000:0x200B] = ord(" ")
    table[to_codes("〇・•‧")] = to_codes("○···")
    if script:
        lines = Path(__file__).with_name("simplified.txt").read_text("utf-8").split("\n")
        pairs = to_codes("".join(line for line in lines if not line.startswith("#")).replace(" ", ""))
        table[pairs[0::2]] = pairs[1::2]
    then = np.arange(_FOLDED, dtype=np.uint32)
    if case:
        then[_CASED.start : _CASED.stop] = [ord(chr(code).lower()[0]) for code in _CASED]
    if digits:
        then[ord("0") : ord("9") + 1] = ord("0")
    table[:0x10000] = then[table[:0x10000]]
    return table


def fold(text: str, table: Codes) -> str:
    return to_text(table.take(to_codes(text)))
