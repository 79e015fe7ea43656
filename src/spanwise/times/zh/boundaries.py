"""Whether a Chinese phrase begins or ends inside a word, as 前年 does in 目前年轻人."""

import re
from collections.abc import Collection
from itertools import accumulate

from spanwise.words.bundled import segmenter

_MARGIN = 8  # more than the segmenter looks at
_TWO_HAN = re.compile("[\u4e00-\u9fff]{2}")
# A segmenter may join these to a time, which stays one: 明天见, 十年间.
_LOOSE_END = re.compile("[见好的了是在里才就间都也]")
# No other word explains these, so a wrong cut must not cost them.
_SURE_START = re.compile("[今明昨后]天[上中下早晚凌0-9]")
_SURE_END = re.compile(
    "(?:[0-9]{4}年|月[0-9一二三四五六七八九十]{1,3}[日号]|(?:[0-9二两三四五六七八九十]|[午上晨晚十到至]一)点|一大?早|现)$"
)
# The commonest words stand if just one edge is inside a word: segmenters cut 下/周到 and 说明/年.
_COMMON_START = re.compile(
    "[今明昨][天年早晚]|[上下本这]周(?![边围期岁刊])|周[一二三四五六日]|去年|[0-9]{2}年(?![级代轻龄])|年[初底末](?=[0-9二三四五六七八九十])"
    "|.{1,4}天(?=天[^天])"
)
_COMMON_END = re.compile("明[天年早晚]")
# After a verb 一下 is one word, though segmenters often cut it before a week.
_BRIEFLY = re.compile("(?<![周期拜初五六七八十])一下(?:周|星期|礼拜)")
# 前 or 后 ends a length where the segmenter has joined it to a whole word, of two characters or more.
_DIRECTION = re.compile("[天周月年时钟][前后]")
_WEEKDAYS = re.compile("[周期拜][一二三四五六]+[二三四五六日]")


class Boundaries:
    """The bundled segmenter's cuts around a stretch of folded text, made when they are first needed."""

    __slots__ = ("_cuts", "_end", "_folded", "_start")

    def __init__(self, folded: str, start: int, end: int) -> None:
        self._folded, self._start, self._end = folded, max(0, start - _MARGIN), end + _MARGIN
        self._cuts: Collection[int] = ()

    def split_a_word(self, start: int, end: int) -> bool:
        """Tell whether a phrase starts or ends inside another word."""
        folded = self._folded
        if start and _BRIEFLY.match(folded, start - 1):
            return True
        if start and self._is_inside(start) and not self._is_in_weekdays(start):
            is_common = _COMMON_END.match(folded, start) and not self._is_inside(start + 2)
            if not (is_common or _SURE_START.match(folded, start, end)):
                return True
        # The segmenter is asked last, as it costs the most.
        if _SURE_END.search(folded, start, end) or not _TWO_HAN.match(folded, end - 1):
            return False
        if (common := _COMMON_START.match(folded, start)) and common.end() == end:
            return False
        if not self._is_inside(end) or self._is_in_weekdays(end):
            return False
        if end - start > 2 and _DIRECTION.match(folded, end - 2) and self._is_inside(end + 1):
            return False
        return not (_LOOSE_END.match(folded, end) and end + 1 in self._cuts)

    def _is_in_weekdays(self, offset: int) -> bool:
        """Tell whether the offset parts the days of a list such as 周一三五."""
        days = _WEEKDAYS.finditer(self._folded, max(0, offset - 6), offset + 1)
        return any(each.end() > offset for each in days)

    def _is_inside(self, offset: int) -> bool:
        if not _TWO_HAN.match(self._folded, offset - 1):
            return False
        if not self._cuts:
            words = segmenter().engine.cut(self._folded[self._start : self._end], False, None)
            self._cuts = set(accumulate(map(len, words), initial=self._start))
        return offset not in self._cuts
