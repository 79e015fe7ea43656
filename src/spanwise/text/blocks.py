"""The blocks of a text: paragraphs, headings, list items, table cells and lines that stand alone.

No sentence or entity runs from one block into the next. Most of the work is to tell a line that was wrapped
at a margin from one that its writer ended. Each is judged from a few lines around it, so time is linear.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spanwise.text.language import HAN

_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LINE = re.compile(rf"([^{_BREAKS}]*+)(\r\n|[{_BREAKS}]|\Z)")
_WIDE = f"{HAN}、。《》「-】！（），：；？"
_CHINESE = re.compile(f"[{_WIDE}]")
_CHINESE_WRAP = re.compile(rf"(?<=[{_WIDE}]) *+[{_BREAKS}]\s*+|(?<=\S)[{_BREAKS}]\s*+(?=[{_WIDE}])")

_NUMERAL = "[一二三四五六七八九十百]{1,4}"
_MARKER = (
    r"[-*+–•·▪●○■□◆◇►✓※①-⑳]|\d{1,3}[.)]|\d{1,2}(?:\.\d{1,2}){1,3}\.?|[a-z][.)]"
    r"|\((?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\)"
)
_LIST_ITEM = re.compile(
    rf"(?:{_MARKER})(?:\t| ++(?![a-z]))|(?:[-*+]|\d{{1,2}}[.)]|\(\w{{1,3}}\)) |[•▪●○■□◆◇►✓※①-⑳]"
    rf"|(?:{_NUMERAL}|\d{{1,2}})、|\d{{1,2}}[.．][{HAN}]|[（(](?:{_NUMERAL}|\d{{1,2}})[）)]|第{_NUMERAL}[章节節条條]\s"
)
_ONLY_MARKER = re.compile(rf"\s*+(?:{_MARKER}|\|)\s*+")
_FIELD = re.compile(rf"\**[A-Z][\w.'/#&()-]*+(?: [\w.'/#&()-]++){{0,2}}\**:(?!//)|[{HAN}（）]{{1,8}}[：:]")
_HEADING = re.compile(r"#{1,6} |```|~~~|[-=_*]{3,}$|--$")
# What parts two cells: a tab, a run of spaces, or a bar that is not inside a word.
_CELL_EDGE = re.compile(r"(?<=\S)(?:\s*+(?:(?<=\s)\|(?!\S)|｜)|[ \u3000]*+\t| {3,}+|\u3000{2,}+)")
_TABLE_EDGE = re.compile(r"(?<!\\)\|")  # in a row that begins with a bar, every bar

_STOP = re.compile(r"[。！？；]|[.!?;][\"'”’)\]]*+(?!\S)")
_LOWER_WORD = re.compile(r"(?<!\S)[a-z]++(?![\w@/])")
# More always follows these.
_UNFINISHED = re.compile(
    r"(?:(?<!\S)(?:an?|the|of|and|or|to|in|at|by|for|from|with|that|its|their|THE|OF|AND|&|(?:Mr|Mrs|Ms|Dr)\.?)"
    r"|[a-z]-)$"
)
_NEIGHBOURS = 3  # lines on either side that show where the margin is
_LOOK_AHEAD = 8  # lines within which wrapped prose comes to a stop
_FILLED = 0.72  # of the margin. A proportional font leaves lines of very different lengths.
_PROSE_WIDTH = 45  # a line of this many columns needs no other sign of being prose


class Passage(NamedTuple):
    """A block as a model reads it. `places` gives each character's offset in the whole text."""

    text: str
    places: Sequence[int]


def is_one_block(text: str) -> bool:
    """Tell quickly that a text has no structure. False means only that it may have some."""
    return text.isprintable() and "|" not in text and "｜" not in text and "   " not in text


def split_blocks(text: str) -> list[tuple[int, int]]:
    """Find the start and end of each block. Together they cover all of the text but white space."""
    return trimmed(text, () if is_one_block(text) else _block_ends(text))


def passages(text: str) -> list[Passage]:
    """Divide a text for a model. Wrapped Chinese lines are joined, as a word may lie across two."""
    found = []
    for start, end in split_blocks(text):
        block, done = text[start:end], start
        places: list[int] = []
        for wrap in (
            () if block.isascii() or block.isprintable() else _CHINESE_WRAP.finditer(text, start, end)
        ):
            places += range(done, wrap.start())
            done = wrap.end()
        if places:
            places += range(done, end)
            found.append(Passage("".join(map(text.__getitem__, places)), places))
        else:
            found.append(Passage(block, range(start, end)))
    return found


def trimmed(text: str, ends: Iterator[int] | Sequence[int]) -> list[tuple[int, int]]:
    """Cut a text at `ends`, and give the pieces that are not blank, without their outer white space."""
    spans = []
    start = 0
    for end in (*ends, len(text)):
        if piece := text[start:end].lstrip():
            spans.append((end - len(piece), end - len(piece) + len(piece.rstrip())))
        start = end
    return spans


def _block_ends(text: str) -> Iterator[int]:
    paragraph: list[tuple[str, int]] = []  # each line of prose, with the offset of its end
    for match in _LINE.finditer(text):
        line = match[1]
        content = line.strip().lstrip("> ")  # a quoted e-mail has the shape of the original
        edges = list(_cell_edges(line))
        if edges or not content or _HEADING.match(content):
            yield from _line_ends(paragraph)
            paragraph = []
            yield from (match.start() + edge for edge in (*edges, len(line)))
        else:
            paragraph.append((content, match.end(1)))
            if match[2] in ("", "\f", "\u2029"):
                yield from _line_ends(paragraph)
                paragraph = []


def _cell_edges(line: str) -> Iterator[int]:
    """Yield where a line's cells end. A bar goes with the cell before it, and a list number with its item."""
    if is_one_block(line):
        return
    line = line.rstrip()
    for edge in (_TABLE_EDGE if line.lstrip().startswith("|") else _CELL_EDGE).finditer(line):
        if not _ONLY_MARKER.fullmatch(line, 0, edge.end()):
            yield edge.end()


def _line_ends(paragraph: Sequence[tuple[str, int]]) -> Iterator[int]:
    """Yield the end of each line that does not run on into the next."""
    lines = [line for line, _ in paragraph]
    widths = [len(line) + len(_CHINESE.findall(line)) for line in lines]  # a Han character takes two columns
    stops = [bool(_STOP.search(line)) for line in lines]
    for number, (line, end) in enumerate(paragraph):
        if number + 1 == len(lines):
            yield end
            return
        margin = max(widths[max(number - _NEIGHBOURS, 0) : number + 1 + _NEIGHBOURS])
        comes_to_stop = any(stops[number + 1 : number + 1 + _LOOK_AHEAD])
        if not _runs_on(line, lines[number + 1], widths[number], margin, comes_to_stop):
            yield end


def _runs_on(line: str, following: str, width: int, margin: int, comes_to_stop: bool) -> bool:
    if _LIST_ITEM.match(following):
        return False
    if _FIELD.match(following):
        return bool(_UNFINISHED.search(line[-12:])) and not _FIELD.match(line)
    if _CHINESE.search(line[-4:]) or _CHINESE.match(following):
        # Chinese is set solid, so a wrapped line reaches the margin to within a few characters.
        is_full = width >= max(margin - 6, 30) and ("，" in line or width >= _PROSE_WIDTH)
        return comes_to_stop and (line[-1] in "，、" or (is_full and line[-1] not in "：:"))
    if _UNFINISHED.search(line[-12:]):
        return True
    next_word = following[:40].partition(" ")[0]
    is_full = width + 1 + len(next_word) >= _FILLED * margin
    lower_words = len(_LOWER_WORD.findall(line[-200:]))
    if _LOWER_WORD.match(following.lstrip('("“')):
        is_greeting = line[-1] in ",:" and not (is_full or lower_words)
        return (is_full and width >= _PROSE_WIDTH) or (comes_to_stop and not is_greeting)
    is_prose = lower_words >= 2 or (width >= _PROSE_WIDTH and (lower_words > 0 or line.isupper()))
    return is_full and is_prose and comes_to_stop and not line.endswith(":")
