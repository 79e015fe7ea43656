"""Word boundaries that rules settle, whatever a model says.

A table decides each gap from the classes of the two characters beside it. A few rare pairs, such as a full
stop and a digit, also ask for a closer look: only the stretch around those is searched with patterns.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spanwise.text import patterns, shapes
from spanwise.text.folding import Codes, to_codes
from spanwise.text.shapes import Cuts, is_space, shape_of

__all__ = ["Rules", "allowed_cuts", "apply_rules", "is_space"]

# Added to the model's verdict (0 or 1), an action gives 2 or more exactly where there is a cut.
_JOIN, _LEAVE, _CUT, _LOOK = range(4)
_ONE = np.array(1, dtype=np.uint8)
_PAIR = np.dtype("<u2")

_ALNUM = shapes.LETTERS + shapes.DIGITS
_UNRULED = shapes.HAN + shapes.OTHER + shapes.MIDDLE_DOT
_ACTIONS = (
    (_UNRULED, _UNRULED, _LEAVE),
    (shapes.HAN + shapes.MIDDLE_DOT, _ALNUM, _LEAVE),
    (_ALNUM, shapes.HAN + shapes.MIDDLE_DOT, _LEAVE),
    (b"-", shapes.DIGITS, _LEAVE),
    (_ALNUM, _ALNUM, _JOIN),
    (b"\r", b"\n", _JOIN),
    (b".'&_", _ALNUM, _LOOK),
    (b",:/", shapes.DIGITS, _LOOK),
    (b"/", b"/", _LOOK),
    (shapes.WIDE_COMMA, shapes.WIDE_DIGIT, _LOOK),
    (shapes.DIGITS, b"%" + shapes.WIDE_COLON + shapes.MIDDLE_DOT, _LOOK),
    (_ALNUM + b"%", b"-+#", _LOOK),
)
_OUTSIDE_PATTERNS = shapes.SPACES + shapes.HAN + shapes.PUNCTUATION
_STRETCHES = bytes(byte not in _OUTSIDE_PATTERNS for byte in range(256))
_NOT_PLAIN_HAN = re.compile("[^\u4e00-\u9fff]")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules for white space, graphemes, letters, numbers and addresses, and a language's own beside them.

    Any two neighbours from one of `runs` are joined. Of the patterns, a match of `apart` is one piece, a
    match of `whole` is not cut inside, and a match of `joints` is not cut at its edges either. They may look
    two characters ahead, and are tried where a pair of classes in `_ACTIONS` or `looks` calls for it.
    """

    runs: tuple[bytes, ...] = ()
    looks: tuple[tuple[bytes, bytes], ...] = ()
    apart: str = "(?!)"
    whole: str = "(?!)"
    joints: str = "(?!)"

    def apply(self, shape: bytes, graphemes: list[slice], cuts: Cuts) -> None:
        """Overwrite `cuts`, given what `shape_of` returns."""
        if len(shape) < 2:
            return
        # Overlapping 16-bit reads: each holds the two classes beside one gap.
        actions = self._actions.take(np.ndarray(len(shape) - 1, _PAIR, shape, 0, (1,)))
        gaps = cuts[1:-1]
        np.greater(actions + gaps, _ONE, gaps)
        if _LOOK in (looks := actions.tobytes()):
            self._look_closer(shape, looks, cuts)
        for inside in graphemes:
            cuts[inside] = False

    def _look_closer(self, shape: bytes, looks: bytes, cuts: Cuts) -> None:
        stretches = shape.translate(_STRETCHES) + b"\0"
        stop = 0
        while (gap := looks.find(_LOOK, stop)) >= 0:
            begin, stop = stretches.rfind(0, 0, gap) + 1, stretches.find(0, gap + 1)
            for match in self._pattern.finditer(shape, begin, stop + 2):
                start, end = match.span()
                if start >= stop:
                    break
                cuts[start + 1 : end] = False
                if match.lastgroup != "whole":
                    cuts[start] = cuts[end] = match.lastgroup == "apart"

    @cached_property
    def _actions(self) -> NDArray[np.uint8]:
        """The action for each pair of classes, at `left + 256 * right`."""
        table = np.full((256, 256), _CUT, dtype=np.uint8)
        joins = [(run, run, _JOIN) for run in self.runs]
        looks = [(lefts, rights, _LOOK) for lefts, rights in self.looks]
        for lefts, rights, action in (*_ACTIONS, *joins, *looks):
            table[np.ix_(list(rights), list(lefts))] = action
        return table.ravel()

    @cached_property
    def _pattern(self) -> re.Pattern[bytes]:
        # The first line passes over the inside of words at once. English "n't" alone begins there.
        source = (
            f"(?!(?<={patterns.LETTER}){patterns.LETTER}(?!'))(?![{patterns.NO_START}])"
            f"(?:(?P<apart>{patterns.ADDRESS}|{self.apart})"
            f"|(?P<whole>{patterns.NUMBER}|{self.whole})"
            f"|(?P<joint>{self.joints}))"
        )
        return re.compile(source.encode("latin-1"))


_LATIN_WORDS = f"{patterns.LANGUAGE_NAME}|{patterns.INITIALS}"
_CHINESE = Rules(
    runs=(shapes.KANA, shapes.DASH, shapes.ELLIPSIS, b"."),
    apart=f"(?<={patterns.DIGIT}|%)-",  # 3-5 holds no minus sign
    whole=_LATIN_WORDS,
    joints=f"{patterns.JOINT}|{patterns.APOSTROPHE}|(?<={patterns.LETTER})-(?={patterns.ALNUM})",
)
_UNBREAKABLE = Rules(
    whole=_LATIN_WORDS,
    joints=f"{patterns.JOINT}|{patterns.APOSTROPHE}(?!{patterns.CLITIC})",
)


def apply_rules(text: str, codes: Codes, cuts: Cuts) -> None:
    """Overwrite a Chinese segmenter's `cuts`, in which `cuts[i]` says that a piece ends at offset `i`.

    The model keeps the gaps between a Han character and another, a letter, a digit or a symbol, those beside
    a middle dot, and the one after a minus sign. No rule reaches across a line feed.
    """
    if _NOT_PLAIN_HAN.search(text):
        shape, graphemes = shape_of(codes)
        _CHINESE.apply(shape, graphemes, cuts)


def allowed_cuts(text: str) -> Cuts:
    """The offsets that are not inside a Latin word, a number, an address or a grapheme."""
    cuts = np.frombuffer(bytearray(b"\1") * (len(text) + 1), np.bool_)
    if _NOT_PLAIN_HAN.search(text):
        _UNBREAKABLE.apply(*shape_of(to_codes(text)), cuts)
    return cuts
