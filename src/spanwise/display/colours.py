"""The colours of labels on a page. Each is a class in spans.css."""

import zlib

from spanwise.doc import ANSWER
from spanwise.tags.tagsets import UPOS

COLOURS = 20  # c0 to c19
_FIXED = {None: "plain", "PER": "c0", "LOC": "c1", "ORG": "c2", ANSWER: "answer"}
_FIRST_FREE = 3
_CLEAREST = 5  # of the free colours, the first so many differ most
_POS = {name: f"c{number}" for number, name in enumerate(sorted(UPOS), _FIRST_FREE)}


def pos_colour(pos: str | None) -> str:
    """Give a part of speech its colour. Words have a row of their own, so labels may use it too."""
    return _POS.get(pos or "", "plain")


class Palette(dict[str | None, str]):
    """Gives each label a colour of its own while there are any, and where it can the same on every page."""

    def __init__(self) -> None:
        super().__init__(_FIXED)
        self._free = [f"c{number}" for number in range(_FIRST_FREE, COLOURS)]

    def __missing__(self, label: str | None) -> str:
        hashed = zlib.crc32((label or "").encode(errors="replace"))
        if not self._free:
            return self.setdefault(label, f"c{hashed % COLOURS}")
        usual = f"c{_FIRST_FREE + hashed % _CLEAREST}"
        self[label] = usual if usual in self._free else self._free[0]
        self._free.remove(self[label])
        return self[label]
