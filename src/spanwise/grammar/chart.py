"""A bottom-up chart parser. It finds every phrase of every category in a short stretch of text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import NamedTuple

from spanwise.grammar.folding import fold_text
from spanwise.grammar.notation import Pattern, Rule, Words, compile_regex
from spanwise.pacing import pause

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


# An Item from a tuple of its fields, in a third of the time. Parsing makes several for each atom.
_item = partial(tuple.__new__, Item)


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
        self._patterns: dict[str, list[tuple[re.Pattern[str], Pattern]]] = defaultdict(list)
        for table in words:
            for category, entries in table.items():
                for phrases, value in entries.items():
                    for phrase in phrases.split("|"):
                        self._add_word(phrase, category, value)
        for pattern in patterns:
            compiled = compile_regex(pattern.regex)
            for character in pattern.first:
                self._patterns[character].append((compiled, pattern))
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
        pause()
        spans = list(map(re.Match.span, ATOM.finditer(text)))
        atoms = ATOM.findall(text)
        rows: list[_Row] = [{} for _ in range(len(atoms) + 1)]
        ends: dict[int, int] = {}  # the number of atoms up to an offset
        first, words, patterns = self._rules.onward, self._words.onward, self._patterns
        # From right to left, so that whatever can follow a phrase is known before the phrase is found.
        for start in range(len(atoms) - 1, -1, -1):
            offset, stop = spans[start]
            ends[stop] = start + 1
            agenda = self._words_at(atoms, start) if atoms[start] in words else []
            for compiled, pattern in patterns.get(text[offset], ()):
                if (match := compiled.match(text, offset)) and (end := ends.get(match.end())):
                    value = pattern.build(match[0], *match.groups())
                    if value is not None:
                        agenda.append(_item((start, end, pattern.category, value, 0, pattern.name, ())))
            row = rows[start]
            for item in agenda:
                category = item[2]
                if category not in row:
                    row[category] = [item]
                elif not _is_new(row[category], item):
                    continue
                if category in first:
                    _extend(first[category], (item,), rows, agenda)
        return spans, rows

    def _words_at(self, atoms: list[str], start: int) -> list[Item]:
        found, end = [], start + 1
        node = self._words.onward.get(atoms[start])
        while node:
            for category, value in node.readings:
                found.append(_item((start, end, category, value, 0, "word", ())))
            node = node.onward.get(atoms[end]) if end < len(atoms) else None
            end += 1
        return found


def _is_new(known: list[Item], item: Item) -> bool:
    """Enter the item among those of its start and category, unless they have it or enough of its readings."""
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
        arguments = []  # a comprehension would cost a call
        for place in places:
            arguments.append(None if place is None else children[place].value)
        value = rule.build(*arguments)
        if value is not None:
            cost = rule.cost
            for child in children:
                cost += child.cost
            agenda.append(_item((start, end, result, value, cost, rule.name, children)))
    if (onward := node.onward) and not onward.keys().isdisjoint(rows[end]):
        for category, items in rows[end].items():
            if category in onward:
                for item in items:
                    _extend(onward[category], (*children, item), rows, agenda)
