"""Placeholders such as [PER_1]: handing them out, and finding them again in a reply."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from spanwise.errors import SpanwiseError
from spanwise.text.chunks import checked

_LONGEST_LABEL = 60
_NUMBER = r"\\?_[0-9]{1,9}(?:\.[0-9]{1,9})?"
_NAME = rf"(?:\w|\\_){{1,{_LONGEST_LABEL}}}?{_NUMBER}"
# As we wrote it, or as a reply may have it: escaped for Markdown, in Chinese brackets, or in none.
_IN_REPLY = re.compile(
    rf"\[({_NAME})\]|\\\[({_NAME})\\\]|[【［]({_NAME})[】］]"
    rf"|(?<![A-Za-z0-9_])((?:[A-Z]|\\?_){{1,{_LONGEST_LABEL}}}?{_NUMBER})(?![A-Za-z0-9_])"
)


def tag_of(label: str | None) -> str:
    """Give a label as a placeholder spells it."""
    return re.sub(r"\W", "_", (label or "ENTITY").upper())[:_LONGEST_LABEL]


class Placeholders:
    """Numbers the people and things that are hidden. A further spelling of [PER_1] is [PER_1.2]."""

    def __init__(self, tags: Iterable[str], kept: str) -> None:
        """`kept` is the text that stays in view. A number that it already has after a tag is passed over."""
        self.mapping: dict[str, str] = {}
        kept = kept.replace("\\_", "_")
        self._taken = {tag: set(re.findall(rf"{tag}_([0-9]+)", kept)) for tag in tags}
        self._last: Counter[str] = Counter()
        self._numbers: dict[tuple[str, Hashable], int] = {}
        self._spellings: dict[tuple[str, int], dict[str, str]] = {}

    def of(self, tag: str, identity: Hashable, original: str) -> str:
        if (number := self._numbers.get((tag, identity))) is None:
            number = self._last[tag] + 1
            while str(number) in self._taken[tag]:
                number += 1
            self._numbers[tag, identity] = self._last[tag] = number
        spellings = self._spellings.setdefault((tag, number), {})
        if original not in spellings:
            further = f".{len(spellings) + 1}" if spellings else ""
            spellings[original] = f"[{tag}_{number}{further}]"
            self.mapping[spellings[original]] = original
        return spellings[original]


def restore(text: str, mapping: Mapping[str, str]) -> str:
    """Put the originals in the place of the mapping's placeholders. All else stays as it is."""
    check_mapping(mapping)
    return "".join(restored_pieces(text, mapping))


def restored_pieces(text: str, mapping: Mapping[str, str]) -> list[str]:
    """Give the pieces of the restored text, so that its length can be known before it is built."""
    pieces, done = [], 0
    for match in _IN_REPLY.finditer(checked(text)):
        name = match[match.lastindex or 0].replace("\\", "")
        if (original := mapping.get(f"[{name}]")) is not None:
            pieces += [text[done : match.start()], original]
            done = match.end()
    return [*pieces, text[done:]]


def check_mapping(mapping: object) -> None:
    """Refuse what is no mapping of `redact`. The message quotes nothing of it."""
    if not isinstance(mapping, Mapping) or not all(
        isinstance(key, str) and isinstance(value, str) and key[:1] == "[" and _IN_REPLY.fullmatch(key)
        for key, value in mapping.items()
    ):
        raise SpanwiseError(
            'This is no mapping from placeholders to originals, as {"[PER_1]": "Li Na"}. '
            "Give the one that redact made."
        )
