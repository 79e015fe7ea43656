"""Chinese words brought into line with the entities of the same text."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from operator import attrgetter

from spanwise.spans import Span
from spanwise.text.language import has_han

_START, _END = attrgetter("start"), attrgetter("end")


def aligned(
    words: Sequence[Span], entities: Sequence[Span], listed: Container[str], *, joins: bool
) -> list[Span]:
    """Cut each word that runs across an entity's edge, and, if `joins`, make a person's name one word.

    A word that the user `listed` stays as it is. So does an edge with no Han character beside it, as it lies
    inside a number, a URL or a Latin word.
    """
    done: list[Span] = []  # the words before the entity in hand, which no later entity can change
    rest = 0  # the number of the first word that is not in `done` or `near`
    near: list[Span] = []
    for entity in entities:
        stop = max(bisect_left(words, entity.end, rest, key=_START), rest)
        near += words[rest:stop]
        rest, first = stop, bisect_right(near, entity.start, key=_END)
        done += near[:first]
        del near[:first]
        if not near or (near[0].start == entity.start and near[0].end == entity.end):
            continue
        for edge in (entity.start, entity.end):
            _cut(near, edge, listed)
        if joins and entity.label == "PER" and entity.text not in listed:
            _join(near, entity, listed)
    return [*done, *near, *words[rest:]]


def _cut(words: list[Span], edge: int, listed: Container[str]) -> None:
    number = bisect_right(words, edge, key=_END)
    if number < len(words) and (word := words[number]).start < edge and word.text not in listed:
        before, after = word.text[: edge - word.start], word.text[edge - word.start :]
        if has_han(before[-1] + after[0]) and after[0].isalnum():  # a selector or a mark stays with its base
            words[number : number + 1] = Span(word.start, edge, before), Span(edge, word.end, after)


def _join(words: list[Span], name: Span, listed: Container[str]) -> None:
    first, stop = bisect_left(words, name.start, key=_START), bisect_right(words, name.end, key=_END)
    parts = [word.text for word in words[first:stop]]
    if "".join(parts) == name.text and has_han(name.text) and not any(part in listed for part in parts):
        words[first:stop] = [Span(name.start, name.end, name.text)]
