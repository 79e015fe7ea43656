"""Tag schemes: from a tag on each token to spans of tokens, and back."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence

from spanwise.formats.source import RowError, Source, quote

SCHEMES = ("bio", "iob1", "bioes", "bilou", "bmes", "io")
UNTYPED = "ENTITY"

# (first token, one past the last token, label)
Chunk = tuple[int, int, str]

# Each letter as one of B, I, E and S.
_ROLES = {"B": "B", "I": "I", "M": "I", "E": "E", "L": "E", "S": "S", "U": "S"}
_OUTSIDE = frozenset({"O", "o"})
_STYLES = {
    "B-PER": re.compile(r"(?P<role>[BIMELSU])-(?P<label>\S.*)", re.IGNORECASE | re.ASCII),
    "B_PER": re.compile(r"(?P<role>[BIMELSU])_(?P<label>\S.*)", re.IGNORECASE | re.ASCII),
    "PER-B": re.compile(r"(?P<label>.+)-(?P<role>[BIMELSU])", re.IGNORECASE | re.ASCII),
    "PER_B": re.compile(r"(?P<label>.+)_(?P<role>[BIMELSU])", re.IGNORECASE | re.ASCII),
    "B": re.compile(r"(?P<role>[BIMELSU])(?P<label>)", re.IGNORECASE | re.ASCII),
    "PER": re.compile(r"(?P<role>)(?![A-Za-z][- ])(?P<label>[^\W\d_][\w.:/ -]*)"),
}


def style_of(tags: Iterable[str]) -> str | None:
    """How most of these tags are written, as an example such as `B-PER`. None if all are outside."""
    votes: Counter[str] = Counter()
    for tag, count in Counter(tags).items():
        styles = [name for name, pattern in _STYLES.items() if pattern.fullmatch(tag)]
        if tag not in _OUTSIDE:
            # Nearly any tag would pass for a bare type, so that style gets only those that fit no other.
            votes.update(dict.fromkeys([name for name in styles if name != "PER"] or styles, count))
    return max(votes, key=votes.__getitem__, default=None)


def tag_share(values: Sequence[str]) -> float:
    """The share of a column that is tags. Bare types count only beside `O`: parts of speech have none."""
    style, counts = style_of(values), Counter(values)
    outside = sum(counts[tag] for tag in _OUTSIDE)
    if style is None or (style == "PER" and outside < len(values) / 4):
        return outside / max(1, len(values))
    inside = sum(n for tag, n in counts.items() if tag not in _OUTSIDE and _STYLES[style].fullmatch(tag))
    return (outside + inside) / len(values)


class TagReader:
    """Reads one file's tags. All schemes are read by one rule, so the scheme need not be known."""

    def __init__(self, source: Source, sample: Sequence[str]) -> None:
        self._source = source
        self._style = style_of(sample)
        self._parsed: dict[str, tuple[str, str]] = dict.fromkeys(_OUTSIDE, ("O", ""))
        self._spellings: dict[str, str] = {}
        self._respelled: set[str] = set()
        self._opened = 0  # spans that open with B or S where IOB1 would have had I
        self._unopened = array("q")  # the lines of those that open with I or E
        # Letters with no types and no outside cut a text into words.
        self.marks_words = self._style == "B" and _OUTSIDE.isdisjoint(sample)
        for tag, _ in Counter(sample).most_common():
            self._learn(tag)

    def accepts(self, tag: str) -> bool:
        return tag in self._parsed or self._learn(tag)

    def _learn(self, tag: str) -> bool:
        self._style = self._style or style_of([tag])
        if tag in _OUTSIDE or not self._style or not (match := _STYLES[self._style].fullmatch(tag)):
            return False
        label = match["label"] or UNTYPED
        if match["role"].islower():
            label = label.upper()
        spelling = self._spellings.setdefault(label.casefold(), label)
        if spelling != label:
            self._respelled.add(tag)
        self._parsed[tag] = _ROLES[match["role"].upper() or "I"], spelling
        return True

    def chunks(self, tags: Sequence[str], lines: Sequence[int]) -> list[Chunk]:
        """The spans that a sentence's tags mark. `lines` has each tag's line, for messages."""
        found: list[Chunk] = []
        start, current = 0, ""
        for at, tag in enumerate(tags):
            if tag == "O" and not current:
                continue
            if not self.accepts(tag):
                raise RowError(
                    f"the tag {quote(tag)} is not written like this file's tags "
                    f"(O, {self._style or 'B-PER'}). Fix the line.",
                    lines[at],
                )
            role, label = self._parsed[tag]
            if tag in self._respelled:
                what = "a type was read as the one that differs from it only in letter case"
                self._source.note(what, f"{quote(tag)} as {quote(label)}", line=lines[at])
            if label != current or role in "BS":
                if current:
                    found.append((start, at, current))
                if role in "IE":
                    self._unopened.append(lines[at])
                elif role != "O" and label != current:
                    self._opened += 1
                start, current = at, label
            if role in "ES":
                found.append((start, at + 1, label))
                current = ""
        if current:
            found.append((start, len(tags), current))
        return found

    def finish(self) -> None:
        """Report spans that open with an inside tag, unless that is the file's scheme (IOB1, IO)."""
        if len(self._unopened) <= self._opened:
            for line in self._unopened:
                self._source.note(
                    "an inside tag with no beginning was read as the start of a span", line=line
                )


def write_tags(chunks: Iterable[Chunk], length: int, scheme: str) -> list[str]:
    """A tag for each of `length` tokens. The chunks are in order and do not overlap."""
    letters = {"bio": "BIIB", "bioes": "BIES", "bilou": "BILU", "bmes": "BMES"}.get(scheme, "IIII")
    tags = ["O"] * length
    previous = None
    for start, end, label in chunks:
        first, inside, last, single = tuple(letters)
        if scheme == "iob1" and previous == (start, label):
            first = single = "B"
        roles = single if end - start == 1 else first + inside * (end - start - 2) + last
        tags[start:end] = [f"{role}-{label}" for role in roles]
        previous = end, label
    return tags
