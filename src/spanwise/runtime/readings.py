"""Choosing among a text's candidate spans: between overlapping readings, and where a name comes again."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from spanwise.runtime.decoding import Found
from spanwise.text.language import has_han

FLOOR = 0.03  # a reading with a lower probability is not considered
SURE = 0.85  # a name with this score is found at its other mentions
_SCORE = attrgetter("score")
_SEARCHED_SINGLY = 64  # with more names than this, one automaton is quicker than a search for each


def pooled(candidates: list[Found], length: int) -> list[Found]:
    """Keep the likeliest of overlapping readings, and credit it with the probability of the others.

    A whole name at 0.4 and its first part at 0.35 agree that there is a name, though neither passes 0.5.
    The whole gets 1 - (1 - 0.4)(1 - 0.35) = 0.61.
    """
    if len(candidates) < 2:
        return candidates
    owners = [-1] * length  # for each character, the number of the kept span that covers it
    kept: list[Found] = []
    for span in sorted(sorted(candidates), key=_SCORE, reverse=True):
        start, end, _, chance = span
        if not (rivals := set(owners[start:end]) - {-1}):
            owners[start:end] = [len(kept)] * (end - start)
            kept.append(span)
        for number in rivals:
            first, last, label, score = kept[number]
            kept[number] = Found(first, last, label, score + chance - score * chance)
    return kept


def repeats(text: str, spans: Sequence[Found], doubtful: Sequence[Found]) -> list[Found]:
    """Find the other mentions of the names that `spans` are sure of, with the same label and score.

    A short name may also be a common word (Will, 美的), so it counts only where the model had it among its
    `doubtful` candidates.
    """
    sure = {text[span.start : span.end]: span for span in sorted(spans, key=_SCORE) if span.score >= SURE}
    if not sure:
        return []
    taken = bytearray(len(text))
    for start, end, _, _ in spans:
        taken[start:end] = b"\1" * (end - start)
    offered = {span[:2] for span in doubtful}
    mentions = (each for each in _mentions(text, list(sure)) if taken.find(1, *each) < 0)
    found = []
    for start, end in sorted(mentions, key=lambda each: each[0] - each[1]):  # the longest first
        name = text[start:end]
        is_name = (start, end) in offered or (_is_distinctive(name) and _stands_alone(text, start, end))
        if is_name and taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            found.append(sure[name]._replace(start=start, end=end))
    return found


def _mentions(text: str, names: list[str]) -> Iterator[tuple[int, int]]:
    if len(names) > _SEARCHED_SINGLY:
        from ahocorasick_rs import AhoCorasick

        # The automaton refuses a lone surrogate, which this replaces with one other character.
        text, *names = (each.encode(errors="replace").decode() for each in (text, *names))
        matches = AhoCorasick(names).find_matches_as_indexes(text, overlapping=True)
        yield from ((start, end) for _, start, end in matches)
        return
    for name in names:
        start = -1
        while (start := text.find(name, start + 1)) >= 0:
            yield start, start + len(name)


def _is_distinctive(name: str) -> bool:
    if has_han(name):
        return len(name) >= 3
    return not name.islower() and len(name) >= (3 if name.isupper() else 5)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Tell whether a mention is not part of a longer Latin word, an address or a file's name."""
    if has_han(text[start:end]):
        return True
    before, after = text[max(start - 1, 0) : start], text[end : end + 2].removeprefix(".")[:1]
    return not any(
        (each.isalnum() and not has_han(each)) or each in ("_", "@", "/") for each in (before, after)
    )
