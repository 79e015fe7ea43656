"""An account of a search, for people: the rules behind each time, and why other phrases were dropped."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace

from spanwise.doc import Time
from spanwise.grammar.chart import Item
from spanwise.grammar.folding import fold_text
from spanwise.text.stretches import Stretch
from spanwise.times.find import find_phrases
from spanwise.times.islands import Offsets
from spanwise.times.options import checked_stretches
from spanwise.times.pasted import mended
from spanwise.times.phrases import grammar_of


def explain(text: str, times: Sequence[Time], lang: str | None = None) -> Iterator[str]:
    """Give the lines of the account. `times` is what `find_times` gave for the text."""
    if repaired := mended(text):
        yield f"Read as {repaired.text!r}"
        times = [replace(time, start=repaired.offset_of(time.start)) for time in times]
        text = repaired.text
    stretches, folded = checked_stretches(text, lang), fold_text(text)
    found = [(stretch, phrase) for stretch in stretches for phrase in find_phrases(text, folded, stretch)]
    for stretch, phrase in found:
        yield f"{text[phrase.start : phrase.end]!r}, {phrase.start} to {phrase.end}"
        item, atoms = next(
            (item, atoms)
            for name in (stretch.lang, "en", "zh")
            for offset, island in _islands(folded, stretch, name)
            if offset <= phrase.start < offset + len(island)
            for reading, item, spans in grammar_of(name).readings(island)
            if reading.moved(offset) == phrase
            for atoms in [[(offset + start, offset + end) for start, end in spans]]
        )
        yield from _derivation(text, item, atoms, 1)
        yield f"  tree: {_brief(phrase.expression)}"
        yield from (f"  means: {_meaning(time)}" for time in times if phrase.start <= time.start < phrase.end)
    if not found:
        yield "No times."
    taken = [(phrase.start, phrase.end) for _, phrase in found]
    for stretch in stretches:
        words = slice(stretch.start, stretch.end)
        for left, right, reason in grammar_of(stretch.lang).passed_over(text[words], folded[words]):
            start, end = stretch.start + left, stretch.start + right
            if not any(first <= start and end <= last for first, last in taken):
                taken.append((start, end))
                yield f"Passed over {text[start:end]!r}, {start} to {end}: {reason}"


def _islands(folded: str, stretch: Stretch, lang: str) -> Iterator[tuple[int, str]]:
    islands = grammar_of(lang).islands(folded[stretch.start : stretch.end])
    return ((stretch.start + offset, island) for offset, island in islands)


def _derivation(text: str, item: Item, atoms: list[Offsets], depth: int) -> Iterator[str]:
    surface = text[atoms[item.start][0] : atoms[item.end - 1][1]]
    # A rule that only renames its one part says nothing new.
    while len(item.children) == 1 and item.children[0].value == item.value:
        item = item.children[0]
    category = f" {item.category.lstrip('_')}" if item.category.isupper() else ""
    yield f"{'  ' * depth}{surface!r}{category}: {item.name}"
    for child in item.children:
        yield from _derivation(text, child, atoms, depth + 1)


def _brief(node: object) -> str:
    """A tree without the fields that have their default."""
    if isinstance(node, tuple):
        return f"[{', '.join(map(_brief, node))}]"
    if not is_dataclass(node):
        return str(node)
    values = ((each, getattr(node, each.name)) for each in fields(node))
    shown = (f"{each.name}={_brief(value)}" for each, value in values if value != each.default)
    return f"{type(node).__name__}({', '.join(shown)})"


def _meaning(time: Time) -> str:
    row = time.to_dict()
    details = (f"{name} {row[name]}" for name in ("mod", "grain", "rrule", "begin", "until") if row[name])
    return ", ".join((f"{time.label} {time.value or 'without a value'}", *details))
