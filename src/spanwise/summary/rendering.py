"""From a sentence's kept words to a line of prose, and to the spans that it rests on."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from spanwise.doc import Span
from spanwise.summary.sentences import Kept, Sentence
from spanwise.text.language import Lang

_CLOSERS = {
    "(": ")",
    "[": "]",
    "（": "）",
    "【": "】",
    "《": "》",
    "「": "」",
    "『": "』",
    "“": "”",
    "‘": "’",
}
_CLOSERS |= {'"': '"', "'": "'", "``": "''", "`": "'"}
_MARK = re.compile("|".join(sorted(map(re.escape, {*_CLOSERS, *_CLOSERS.values()}), key=len, reverse=True)))
_STOP = re.compile(r"[.!?。！？…]+")
_PAUSE = re.compile(r"[,，]|[;；:：](?!\w(?<=[ -~]))")
_SPACES = re.compile(r"\s+")


def render(sentence: Sentence, kept: Kept) -> str:
    """Neighbouring words keep the punctuation between them. Quotes and brackets stay or go in pairs."""
    words, places = sentence.words, list(kept)
    if list(kept.values()) == words:
        return _SPACES.sub(" ", sentence.source[sentence.start : sentence.end]).strip()
    gaps = sentence.gaps()
    bare, opening, closing = _paired(gaps, kept)
    pieces = [opening[places[0]], _first(kept[places[0]].text, words[0].text)]
    for before, place in pairwise(places):
        if place == before + 1:
            pieces.append(bare[place])
        else:
            neighbours = kept[before].text[-1] + kept[place].text[0]
            space = " " if sentence.lang == "en" or neighbours.isascii() else ""
            pieces += [
                closing[before + 1],
                _pause(gaps[before + 1 : place + 1], sentence.lang),
                space,
                opening[place],
            ]
        pieces.append(kept[place].text)
    stops = _STOP.findall(gaps[-1])
    ending = stops[-1] if stops else "." * words[-1].text.endswith(".")
    if ending == "." and pieces[-1].endswith("."):
        ending = ""
    return _SPACES.sub(" ", "".join([*pieces, closing[places[-1] + 1], ending]))


def spans_of(sentence: Sentence, kept: Kept) -> Iterator[Span]:
    """Each run of neighbouring words."""
    for _, group in groupby(enumerate(kept), lambda pair: pair[1] - pair[0]):
        run = [sentence.words[place] for _, place in group]
        yield Span(run[0].start, run[-1].end, sentence.source[run[0].start : run[-1].end])


def _first(word: str, original: str) -> str:
    """A capital, if the sentence began with one and the word is not spelled as iPhone is."""
    return word[0].upper() + word[1:] if original[0].isupper() and word.islower() else word


def _pause(gaps: list[str], lang: Lang) -> str:
    """The mark that stands for a dropped stretch: its last, unless it closes what the stretch opened."""
    marks = [(place, mark) for place, gap in enumerate(gaps) for mark in _PAUSE.findall(gap)]
    if strong := [mark for _, mark in marks if mark in ";；"]:
        return str(strong[0])
    if lang == "zh":  # it has no commas in pairs, and its clauses would run together
        return str(marks[-1][1]) if marks else ""
    # After one dropped word, a comma is more often that of "a small, red car".
    return str(marks[0][1]) if len(marks) == 1 and marks[0][0] == len(gaps) - 1 > 1 else ""


def _paired(gaps: list[str], kept: Kept) -> tuple[list[str], list[str], list[str]]:
    """For each gap: itself without the marks that go, and its opening and its closing marks that stay.

    A pair stays only if all within it does, so that nothing shortened passes for a quotation.
    """
    opening, closing = [""] * len(gaps), [""] * len(gaps)
    staying, unclosed = set(), list[tuple[int, int, str]]()
    marked = [(place, mark) for place, gap in enumerate(gaps) if gap != " " for mark in _MARK.finditer(gap)]
    for place, mark in marked:
        if unclosed and _CLOSERS[unclosed[-1][2]] == mark[0]:
            first, offset, opener = unclosed.pop()
            if first < place and all(inner in kept for inner in range(first, place)):
                staying |= {(first, offset), (place, mark.start())}
                opening[first] = opener + opening[first]
                closing[place] += mark[0]
        elif mark[0] in "'’" and place and not mark.start():  # the players' union
            staying.add((place, 0))
        elif mark[0] in _CLOSERS:
            unclosed.append((place, mark.start(), mark[0]))
    bare = gaps.copy()
    for place in {place for place, _ in marked}:
        bare[place] = _without(gaps[place], {offset for at, offset in staying if at == place})
    return bare, opening, closing


def _without(gap: str, staying: set[int]) -> str:
    """A gap with only those marks whose offsets are given. Two Latin words are still kept apart."""
    return _MARK.sub(lambda mark: mark[0] * (mark.start() in staying), gap) or " " * gap.isascii()
