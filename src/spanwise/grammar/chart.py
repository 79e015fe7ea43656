"""A bottom-up chart parser. It finds every phrase of every category in a short stretch of text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import regex

from spanwise.grammar.folding import fold_text
from spanwise.grammar.notation import Pattern, Rule, Words

# A Han character, a Latin word, a run of digits or a mark. Spaces between atoms mean nothing.
ATOM = re.compile(r"[a-z]+|[0-9]+|\S")
_CATEGORY = re.compile(r"_?[A-Z][A-Z_]*")
# With these two limits, the work at each atom is bounded.
_MAX_ATOMS = 64
_MAX_READINGS = 3


class Item(NamedTuple):
    """A phrase from atom `start` up to atom `end`, and how it came about."""

    start: int
    end: int
    category: str
    value: object
    cost: float
    name: str
    children: tuple["Item", ...]

    def leaves(self) -> Iterator["Item"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


@dataclass(slots=True)
class _RuleNode:
    """A trie over sequences of categories. Each rule comes with its result and where its arguments stand."""

    onward: dict[str, "_RuleNode"] = field(default_factory=dict)
    rules: list[tuple[Rule, str, tuple[int | None, ...]]] = field(default_factory=list)


@dataclass(slots=True)
class _WordNode:
    onward: dict[str, "_WordNode"] = field(default_factory=dict)
    readings: list[tuple[str, object]] = field(default_factory=list)


_Row = dict[str, list[Item]]


class Chart:
    """A language's words and rules, compiled."""

    def __init__(self, words: Iterable[Words], patterns: Iterable[Pattern], rules: Iterable[Rule]) -> None:
        self.vocabulary: set[str] = set()
        self._words = _WordNode()
        self._rules = _RuleNode()
        self._patterns: dict[str, list[tuple[regex.Pattern[str], Pattern]]] = defaultdict(list)
        for table in words:
            for category, entries in table.items():
                for phrases, value in entries.items():
                    for phrase in phrases.split("|"):
                        self._add_word(phrase, category, value)
        for pattern in patterns:
            for character in pattern.first:
                self._patterns[character].append((regex.compile(pattern.regex), pattern))
        for rule in rules:
            self._add_rule(rule)

    def _add_word(self, phrase: str, category: str, value: object) -> None:
        node, folded = self._words, fold_text(phrase)
        self.vocabulary.add(folded)
        for atom in ATOM.findall(folded):
            node = node.onward.setdefault(atom, _WordNode())
        if (category, value) not in node.readings:
            node.readings.append((category, value))

    def _add_rule(self, rule: Rule) -> None:
        *slots, _, result = rule.shape.split()
        choices: list[list[str | None]] = []
        valued = []
        for slot in slots:
            names = slot.removesuffix("?").split("|")
            if all(_CATEGORY.fullmatch(name) for name in names):
                valued.append(not slot.startswith("_"))
            else:
                # The words of a slot form one category, which keeps the trie small.
                for name in names:
                    self._add_word(name.replace("_", " "), "|".join(names), None)
                names = ["|".join(names)]
                valued.append(False)
            choices.append([*names, None] if slot.endswith("?") else [*names])
        for chosen in product(*choices):
            node, places, length = self._rules, [], 0
            for category, has_value in zip(chosen, valued, strict=True):
                if has_value:
                    places.append(length if category else None)
                if category:
                    node = node.onward.setdefault(category, _RuleNode())
                    length += 1
            node.rules.append((rule, result, tuple(places)))

    def parse(self, text: str) -> tuple[list[tuple[int, int]], list[_Row]]:
        """The offsets of the atoms of folded `text`, and for each atom the phrases that start there."""
        spans = [match.span() for match in ATOM.finditer(text)]
        atoms = [text[start:end] for start, end in spans]
        ends = {end: index for index, (_, end) in enumerate(spans, 1)}
        rows: list[_Row] = [{} for _ in range(len(atoms) + 1)]
        # From right to left, so that whatever can follow a phrase is known before the phrase is found.
        for start in reversed(range(len(atoms))):
            agenda = self._words_at(atoms, start)
            for compiled, pattern in self._patterns.get(atoms[start][0], ()):
                match = compiled.match(text, spans[start][0])
                if match and match.end() in ends:
                    value = pattern.build(match[0], *match.groups())
                    if value is not None:
                        agenda.append(
                            Item(start, ends[match.end()], pattern.category, value, 0, pattern.name, ())
                        )
            row, first = rows[start], self._rules.onward
            for item in agenda:
                if _is_new(row, item) and (node := first.get(item.category)):
                    _extend(node, (item,), rows, agenda)
        return spans, rows

    def _words_at(self, atoms: list[str], start: int) -> list[Item]:
        found, node = [], self._words
        for end in range(start, len(atoms)):
            if (onward := node.onward.get(atoms[end])) is None:
                break
            node = onward
            for category, value in node.readings:
                found.append(Item(start, end + 1, category, value, 0, "word", ()))
        return found


def _is_new(row: _Row, item: Item) -> bool:
    """Enter the item in its row, unless the row has it already or has enough readings of its text."""
    known = row.get(item.category)
    if known is None:
        row[item.category] = [item]
        return True
    readings = 0
    for place, other in enumerate(known):
        if other.end == item.end:
            if other.value == item.value:
                if item.cost >= other.cost:
                    return False
                known[place] = item
                return True
            readings += other.cost <= item.cost
    if readings < _MAX_READINGS:
        known.append(item)
    return readings < _MAX_READINGS


def _extend(node: _RuleNode, children: tuple[Item, ...], rows: list[_Row], agenda: list[Item]) -> None:
    start, end = children[0].start, children[-1].end
    if end - start > _MAX_ATOMS:
        return
    for rule, result, places in node.rules:
        value = rule.build(*[None if place is None else children[place].value for place in places])
        if value is not None:
            cost = rule.cost
            for child in children:
                cost += child.cost
            agenda.append(Item(start, end, result, value, cost, rule.name, children))
    if onward := node.onward:
        for category, items in rows[end].items():
            if category in onward:
                for item in items:
                    _extend(onward[category], (*children, item), rows, agenda)
