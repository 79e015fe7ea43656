"""A text's shape: one byte a character, on which tables and byte patterns work at the text's own offsets.

Printable ASCII stands for itself, and so do the full-width forms that are used like it. Every other character
becomes one of the classes below, and white space other than CR and LF a plain space.
"""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from spanwise.text.folding import CODE_POINTS, Codes, to_codes, to_text

Cuts = NDArray[np.bool_]

CONTROL = b"\x00"
HAN = b"\x80"
LETTER = b"\x81"
KANA = b"\x82"
WIDE_DIGIT = b"\x83"
EMOJI = b"\x84"
PUNCTUATION = b"\x85"
WIDE_COMMA = b"\x86"
WIDE_COLON = b"\x87"
MIDDLE_DOT = b"\x88"
DASH = b"\x89"
ELLIPSIS = b"\x8a"
OTHER = b"\x8b"
# These only tie graphemes together, and are gone from a finished shape.
_MARK = b"\x90"
_ZWJ = b"\x91"
_AS_EMOJI = b"\x92"
_PREPEND = b"\x93"
_HALF_FLAG = b"\x94"
_VIRAMA = b"\x95"
# This stands for what has not been looked up yet. The kernel leaves a text to Python from _MARK upwards.
_UNKNOWN = b"\xff"

SPACES = b" \r\n"
DIGITS = b"0123456789" + WIDE_DIGIT
LETTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" + LETTER

_TRAILING = _MARK + _ZWJ + _AS_EMOJI + _VIRAMA
_TIES = _TRAILING + _PREPEND + _HALF_FLAG
_NOT_TIES = bytes(byte for byte in range(256) if byte not in _TIES)
_NO_BASE = SPACES + CONTROL
_MARKS = re.compile(b"[%s][%s]*" % (_TRAILING, _TRAILING))
_PREFIXED = re.compile(b"%s(?=[^%s])" % (_PREPEND, _NO_BASE))
_FLAG = re.compile(_HALF_FLAG * 2)
_UNTIED = bytes.maketrans(_PREPEND + _HALF_FLAG, OTHER + EMOJI)

# Later rows win.
_BY_PROPERTY = (
    (r"\p{P}", PUNCTUATION),
    (r"\p{L}", LETTER),
    (r"\p{Han}", HAN),
    (r"\p{Hiragana}", KANA),
    (r"\p{Katakana}", KANA),
    (r"\p{Bopomofo}", KANA),
    (r"\p{Nd}", b"0"),
    (r"\p{Extended_Pictographic}", EMOJI),
    (r"\p{GCB=Control}", CONTROL),
    (r"\p{GCB=Prepend}", _PREPEND),
    (r"\p{GCB=SpacingMark}", _MARK),
    (r"\p{GCB=Extend}", _MARK),
    (r"\p{ccc=Virama}", _VIRAMA),
    (r"\p{GCB=Regional_Indicator}", _HALF_FLAG),
)
_BY_NAME = (
    ("０１２３４５６７８９", WIDE_DIGIT),
    ("²³₀₁₂₃₄₅₆₇₈₉", LETTER),
    ("ーｰ", KANA),
    ("，", WIDE_COMMA),
    ("：", WIDE_COLON),
    ("；！？（）［］＇～", PUNCTUATION),
    ("·•‧・", MIDDLE_DOT),
    ("—―─", DASH),
    ("…⋯", ELLIPSIS),
    ("’", b"'"),
    ("‰‱", b"%"),
    ("∶", b":"),
    ("‐‑−", b"-"),
    ("\xad", _MARK),
    ("\u200d", _ZWJ),
    ("\ufe0f\u20e3", _AS_EMOJI),
    ("\r", b"\r"),
    ("\n", b"\n"),
)


def is_space(codes: Codes) -> NDArray[np.bool_]:
    """`str.isspace` for each code point."""
    return _spaces().take(codes, mode="clip")


def shape_of(codes: Codes) -> tuple[bytes, list[slice]]:
    """The shape, and the runs of offsets that lie inside a grapheme.

    A combining mark takes the class of its base, so that no later rule needs to know about marks. Hangul
    syllables are not listed: they are runs of letters, which are never cut.
    """
    shape = known_classes().take(codes).tobytes()
    if _UNKNOWN in shape:
        shape = _all_classes().take(codes).tobytes()
    return _tie_graphemes(shape) if shape.translate(None, _NOT_TIES) else (shape, [])


def _tie_graphemes(raw: bytes) -> tuple[bytes, list[slice]]:
    inside = [slice(flag.start() + 1, flag.end()) for flag in _FLAG.finditer(raw)]
    inside += [slice(prefix.end(), prefix.end() + 1) for prefix in _PREFIXED.finditer(raw)]
    shape = bytearray(raw.translate(_UNTIED))
    for marks in _MARKS.finditer(raw):
        start, end = marks.span()
        if _VIRAMA in marks[0] and raw.startswith(LETTER, end):
            inside.append(slice(end, end + 1))
        if start == 0 or shape[start - 1] in _NO_BASE:
            shape[start:end] = OTHER * (end - start)
            inside.append(slice(start + 1, end))
            continue
        if raw.startswith(_AS_EMOJI, start) and shape[start - 1] in b"0123456789#*":
            shape[start - 1] = ord(EMOJI)
        base = shape[start - 1 : start]
        shape[start:end] = base * (end - start)
        joins_next = base == EMOJI and raw.startswith(_ZWJ + EMOJI, end - 1)
        inside.append(slice(start, end + joins_next))
    return bytes(shape), inside


@cache
def _spaces() -> NDArray[np.bool_]:
    # U+3000 is the last white space; the cell after it answers for all higher code points.
    table = np.zeros(0x3002, np.bool_)
    table[[space.start() for space in re.finditer(r"\s", to_text(np.arange(0x3002, dtype=np.uint32)))]] = True
    return table


def known_classes() -> NDArray[np.uint8]:
    """Give the class of each code point, in a table that `shape_of` completes when it first needs to.

    Everyday Chinese and English are there from the start, as looking up all of Unicode would delay them.
    """
    return _TABLE


@cache
def _all_classes() -> NDArray[np.uint8]:
    import regex

    table = np.full(CODE_POINTS, ord(OTHER), dtype=np.uint8)
    table[0x20000:0x40000] = ord(HAN)
    for first, last in ((0, 0x20000), (0xE0000, 0xE1000)):
        block = np.arange(first, last, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
        for characters, kind in _BY_PROPERTY:
            for run in regex.finditer(characters + "+", block):
                table[first + run.start() : first + run.end()] = ord(kind)
    _TABLE[:] = _with_named(table)
    return _TABLE


def _everyday_classes() -> NDArray[np.uint8]:
    table = np.full(CODE_POINTS, ord(_UNKNOWN), dtype=np.uint8)
    table[0x4E00:0xA000] = ord(HAN)
    table[to_codes("、。〈〉《》「」『』【】〔〕‘“”")] = ord(PUNCTUATION)
    return _with_named(table)


def _with_named(table: NDArray[np.uint8]) -> NDArray[np.uint8]:
    table[0x21:0x7F] = table[0xFF01:0xFF5F] = np.arange(0x21, 0x7F)
    table[np.flatnonzero(_spaces())] = ord(" ")
    for characters, kind in _BY_NAME:
        table[to_codes(characters)] = ord(kind)
    return table


_TABLE = _everyday_classes()
