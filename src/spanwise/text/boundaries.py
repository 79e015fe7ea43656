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

__all__ = ["CHINESE", "IN_PATTERNS", "UNBREAKABLE", "Rules", "allowed_cuts", "apply_rules", "is_space"]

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
IN_PATTERNS = bytes(byte not in _OUTSIDE_PATTERNS for byte in range(256))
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

    def apply(self, codes: Codes, cuts: Cuts) -> None:
        """Overwrite `cuts`, in which `cuts[i]` says that a piece ends at offset `i`."""
        np.greater(self.actions(codes) + cuts, _ONE, cuts)

    def actions(self, codes: Codes) -> NDArray[np.uint8]:
        """Give the action at each offset, from 0 to `len(codes)`."""
        shape, graphemes = shape_of(codes)
        actions = bytearray([_CUT]) * (len(shape) + 1)
        if len(shape) > 1:
            # Overlapping 16-bit reads: each holds the two classes beside one gap.
            actions[1:-1] = self.by_pair.take(np.ndarray(len(shape) - 1, _PAIR, shape, 0, (1,))).data
        if _LOOK in actions:
            stretches, stop = shape.translate(IN_PATTERNS) + b"\0", 0
            while (gap := actions.find(_LOOK, stop)) >= 0:
                begin, stop = stretches.rfind(0, 0, gap) + 1, stretches.find(0, gap)
                self._look_closer(shape, begin, stop, actions)
        result = np.frombuffer(actions, np.uint8)
        for inside in graphemes:
            result[inside] = _JOIN
        return result

    def actions_of_stretch(self, shape: bytes) -> bytes:
        """Give what the patterns alone say of a stretch, with one class before it and two after."""
        actions = bytearray([_LEAVE]) * (len(shape) + 1)
        self._look_closer(shape, 1, len(shape) - 2, actions)
        return bytes(actions)

    def _look_closer(self, shape: bytes, begin: int, stop: int, actions: bytearray) -> None:
        for match in self._pattern.finditer(shape, begin, stop + 2):
            start, end = match.span()
            if start >= stop:
                break
            actions[start + 1 : end] = bytes([_JOIN]) * (end - start - 1)
            if match.lastgroup != "whole":
                actions[start] = actions[end] = _CUT if match.lastgroup == "apart" else _JOIN

    @cached_property
    def by_pair(self) -> NDArray[np.uint8]:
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
CHINESE = Rules(
    runs=(shapes.KANA, shapes.DASH, shapes.ELLIPSIS, b"."),
    apart=f"(?<={patterns.DIGIT}|%)-",  # 3-5 holds no minus sign
    whole=_LATIN_WORDS,
    joints=f"{patterns.JOINT}|{patterns.APOSTROPHE}|(?<={patterns.LETTER})-(?={patterns.ALNUM})",
)
UNBREAKABLE = Rules(
    whole=_LATIN_WORDS,
    joints=f"{patterns.JOINT}|{patterns.APOSTROPHE}(?!{patterns.CLITIC})",
)


def apply_rules(text: str, codes: Codes, cuts: Cuts) -> None:
    """Overwrite a Chinese segmenter's `cuts`, in which `cuts[i]` says that a piece ends at offset `i`.

    The model keeps the gaps between a Han character and another, a letter, a digit or a symbol, those beside
    a middle dot, and the one after a minus sign. No rule reaches across a line feed.
    """
    if _NOT_PLAIN_HAN.search(text):
        CHINESE.apply(codes, cuts)


def allowed_cuts(text: str) -> Cuts:
    """The offsets that are not inside a Latin word, a number, an address or a grapheme."""
    cuts = np.frombuffer(bytearray(b"\1") * (len(text) + 1), np.bool_)
    if _NOT_PLAIN_HAN.search(text):
        UNBREAKABLE.apply(to_codes(text), cuts)
    return cuts
