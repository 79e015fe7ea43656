"""Where to cut the stretch of a text in which a mistake is shown."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

import numpy as np

from spanwise.doc import Span
from spanwise.text.language import has_han
from spanwise.words.bundled import cut
from spanwise.words.english import english_cuts

MARGIN = 36  # columns on either side, of which a Han character fills two


class Excerpts:
    """Cuts one text between words, and so never inside an emoji. Where it can, it keeps `spans` whole too."""

    def __init__(self, text: str, spans: Iterable[Span], margin: int) -> None:
        if han := has_han(text):
            edges = np.cumsum([0, *map(len, cut(text))])
        else:
            edges = english_cuts(text).nonzero()[0]
        depth = np.zeros(len(text) + 1, int)  # summed, the number of spans that an offset is inside
        for span in spans:
            depth[span.start + 1] += 1
            depth[span.end] -= 1
        self._between_words: list[int] = edges.tolist()
        self._between_spans: list[int] = edges[depth.cumsum()[edges] == 0].tolist()
        self._margin = margin // 2 if han else margin
        self._length = len(text)

    def around(self, spans: Sequence[Span]) -> tuple[int, int]:
        """Give the start and the end of the stretch that shows these spans."""
        return self._before(min(span.start for span in spans)), self._after(max(span.end for span in spans))

    def _before(self, start: int) -> int:
        aim = max(0, start - self._margin)
        wider = self._between_spans[bisect_right(self._between_spans, aim) - 1]
        if aim - wider <= MARGIN:
            return wider
        return min(start, self._between_words[bisect_left(self._between_words, aim)])

    def _after(self, end: int) -> int:
        aim = min(self._length, end + self._margin)
        wider = self._between_spans[bisect_left(self._between_spans, aim)]
        if wider - aim <= MARGIN:
            return wider
        return max(end, self._between_words[bisect_right(self._between_words, aim) - 1])
