"""The amounts of a text: in each island, the longest readings that no veto drops."""

import re
from dataclasses import fields
from functools import cache

from spanwise.amounts import vetoes
from spanwise.amounts.context import SETTLERS, Surroundings, bound, is_change
from spanwise.amounts.parsing import Parser, Reading
from spanwise.amounts.scanning import MAX_PIECES, prepare
from spanwise.amounts.zh.vetoes import COUNTERS
from spanwise.grammar.vetoes import Vetoes
from spanwise.pacing import pause
from spanwise.spans import Amount
from spanwise.text.language import Lang

_COUNTER = re.compile(f" ?[{COUNTERS}]")
# A hit with no Latin letter in or after it, that follows Chinese or starts with it.
_IN_CHINESE = re.compile("(?:(?<=[、-鿿])|(?=[㐀-鿿]))[^a-z]*+\\Z")
_MAX_ISLAND = 1_000  # characters. Only a run of digits or numerals far too long for a number has more.


@cache
def finder() -> "Finder":
    return Finder()


class Finder:
    def __init__(self) -> None:
        self.parser = Parser()
        self._chinese = [
            Vetoes(vetoes.WITH_UNIT, alike=True),
            Vetoes(vetoes.COUNTED, alike=True),
            Vetoes(vetoes.BARE),
        ]
        self._latin = [
            Vetoes(each) for each in (vetoes.LATIN_WITH_UNIT, vetoes.LATIN_COUNTED, vetoes.LATIN_BARE)
        ]

    def forget(self) -> None:
        """Empty the caches, as a fair timing needs."""
        self.parser.forget()
        for each in (*self._chinese, *self._latin):
            each.forget()

    def find(self, text: str, lang: Lang | None = None, ranges: bool = True) -> list[Amount]:
        """Find a text's amounts, in order. Without `ranges`, the two ends of a range are two amounts."""
        folded = prepare(text)
        found: list[Amount] = []
        next_island, readings_of = self.parser.scanner.island, self.parser.readings
        surroundings = None
        position = 0
        while island := next_island(folded, position):
            pause()
            offset, position = island
            if position - offset > _MAX_ISLAND:
                continue
            kept = self._choose(text, folded, offset, readings_of(folded[offset:position]))
            if len(kept) > 4 and position - offset > MAX_PIECES:
                # The island may have been cut short, so its last amounts are read again with what follows.
                position, kept = offset + kept[-2].start, kept[:-2]
            for reading in kept:
                start, end = offset + reading.start, offset + reading.end
                if reading.unit in SETTLERS:
                    surroundings = surroundings or Surroundings(text, folded, lang)
                    reading = surroundings.settled(reading, start, end)
                if reading.ends and (not ranges or is_change(folded, offset, reading)):
                    found += _ends(text, folded, offset, reading)
                else:
                    found.append(_amount(text, folded, start, end, reading))
        return found

    def veto(self, text: str, folded: str, start: int, end: int, label: str) -> str | None:
        """Name the veto that drops this hit, if one does."""
        kind = 0 if label != "NUMBER" else 1 if _COUNTER.match(folded, end) else 2
        lists = self._chinese if _IN_CHINESE.match(folded, start, end + 1) else self._latin
        return lists[kind].first(text, folded, start, end)

    def _choose(self, text: str, folded: str, offset: int, readings: tuple[Reading, ...]) -> list[Reading]:
        kept: list[Reading] = []
        for reading in readings:
            start, end = reading.start, reading.end
            for other in kept:
                if start < other.end and other.start < end:
                    break
            else:
                if not self.veto(text, folded, offset + start, offset + end, reading.label):
                    kept.append(reading)
        return sorted(kept) if len(kept) > 1 else kept


def _ends(text: str, folded: str, offset: int, reading: Reading) -> list[Amount]:
    """Make two amounts of a range. Each has the unit and the scale that the text gives only once."""
    assert reading.ends and reading.high is not None
    first, stop, second = (offset + each for each in reading.ends)
    return [
        _amount(text, folded, first, stop, reading._replace(high=None)),
        _amount(text, folded, second, offset + reading.end, reading._replace(value=reading.high, high=None)),
    ]


# A frozen dataclass's own __init__ takes three times as long as these setters.
_start, _end, _text, _label, _score, _value, _unit, _high, _mod = (
    getattr(Amount, field.name).__set__ for field in fields(Amount)
)


def _amount(text: str, folded: str, start: int, end: int, reading: Reading) -> Amount:
    _, _, label, value, unit, high, mod, _ = reading
    amount = object.__new__(Amount)
    _start(amount, start)
    _end(amount, end)
    _text(amount, text[start:end])
    _label(amount, label)
    _score(amount, None)
    _value(amount, value)
    _unit(amount, unit)
    _high(amount, high)
    _mod(amount, mod or (None if label == "ORDINAL" else bound(folded, start, end)))
    return amount
