"""Text from PDFs and web pages: ligatures, invisible characters and dates wrapped over a line."""

import re
import unicodedata
from bisect import bisect_left
from typing import NamedTuple

from spanwise.times.phrases import grammar_of

_SIGNS = "ﬀ-ﬆ\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff⁄∕\u2f00-\u2fd5㋀-㋋㏠-㏾"
_ANY_SIGN = re.compile(f"[{_SIGNS}\n]")
_FLAW = re.compile(
    f"\u00ad\r?\n|[{_SIGNS}]|(?P<hyphen>-\r?\n *)(?=(?P<rest>[a-z]{{2,9}}))"
    "|\r?\n(?:(?<=[0-9]\n)|(?<=[0-9]\r\n))(?= ?[年月日](?![期份度薪租利报產产]))"
    "|\r?\n(?:(?<=[0-9][年月]\n)|(?<=[0-9][年月]\r\n))(?=(?:[0-9]{1,2}月)?[0-9]{1,2}日)"
)
_LAST_WORD = re.compile(r"[A-Za-z]{1,9}\Z")


class Mended(NamedTuple):
    """A text without those flaws. `origins` has the offset in the source of each of its characters."""

    text: str
    origins: list[int]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start], self.origins[end - 1] + 1

    def offset_of(self, source_offset: int) -> int:
        return bisect_left(self.origins, source_offset)


def mended(text: str) -> Mended | None:
    """Mend a text. Return None if it needs nothing."""
    if not _ANY_SIGN.search(text):
        return None
    pieces: list[str] = []
    origins: list[int] = []
    at = 0
    for flaw in _FLAW.finditer(text):
        start = flaw.start()
        if flaw["hyphen"] and not _splits_a_time_word(text, start, flaw["rest"]):
            continue
        is_visible = unicodedata.category(flaw[0][0])[0] in "LS"
        plain = (
            unicodedata.normalize("NFKC", flaw[0]).replace("⁄", "/").replace("∕", "/") if is_visible else ""
        )
        pieces += text[at:start], plain
        origins += [*range(at, start), *[start] * len(plain)]
        at = flaw.end()
    return Mended("".join(pieces) + text[at:], [*origins, *range(at, len(text))]) if at else None


def _splits_a_time_word(text: str, hyphen: int, rest: str) -> bool:
    first = _LAST_WORD.search(text, max(0, hyphen - 9), hyphen)
    return first is not None and first[0].lower() + rest in grammar_of("en").vocabulary
