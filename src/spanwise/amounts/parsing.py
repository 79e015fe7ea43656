"""From an island to its readings, by the chart parser."""

import re
from decimal import Decimal, localcontext
from functools import lru_cache, partial
from typing import NamedTuple, cast

from spanwise.amounts import currencies, figures, units
from spanwise.amounts.en import rules as en
from spanwise.amounts.scanning import Scanner
from spanwise.amounts.values import EXACT, Value, tidy
from spanwise.amounts.zh import rules as zh
from spanwise.grammar.chart import Chart, Item
from spanwise.grammar.notation import Words

_RESULTS = ("ORDINAL", "MONEY", "MEASURE", "RANGE", "NUM", "SIGNED", "SPREAD", "RATIO")
_LINKS = ("_TO", "_DASH", "_AND")
_ONE_FIGURE = re.compile(
    r"([^0-9.]*)((?:0|[1-9][0-9]{0,17}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5})(?:\.[0-9]{1,9})?)([^0-9]*)"
)
# A figure that every rule takes, and one that no rule takes that sets a condition on its number.
_PROBES = ("1", "7351.5")
# With a second number, what is right for the probes may be wrong between them: "20 to fifty".
_JOINED = re.compile(r"(?:\bto|\band|\w ?[-~到至]|分之|over|out of) ?\w|块|[米度尺斤].|f(?:oo|ee)?t .")
_SCALE = re.compile(r"(?<=[0-9一二两三四五六七八九十百千万])[万亿]|[ -](?:thousand|[mb]illion|trillion)\b")
# Beside currency signs, the words that can stand before an amount's first numeral.
_LEADS = {"第", "a", "an", "minus", "negative", "between", "rupees", "dollars", "dollar", "us dollars"}
_HALVES = {f"半{unit}" for unit in ("斤", "公斤", "吨", "米", "公里", "亩", "升", "英里")}
_CACHED = 16_384


class Reading(NamedTuple):
    """An amount, with offsets in its island."""

    start: int
    end: int
    label: str
    value: Decimal
    unit: str | None
    high: Decimal | None
    mod: str | None
    # Of a range: where its first end starts and stops, and where its second starts.
    ends: tuple[int, int, int] | None


_new_reading = partial(tuple.__new__, Reading)  # from a tuple of the fields, in a third of the time
_multiply = EXACT.multiply


def _listed(table: Words, *categories: str) -> set[str]:
    return {word for name in categories or table for words in table[name] for word in words.split("|")}


class Parser:
    def __init__(self) -> None:
        self._chart = Chart(
            (figures.WORDS, currencies.WORDS, units.WORDS, zh.WORDS, en.NUMBER_WORDS, en.WORDS),
            (*figures.PATTERNS, *units.PATTERNS, *zh.PATTERNS, *en.PATTERNS),
            (*figures.RULES, *zh.RULES, *en.RULES),
        )
        leads = _listed(currencies.WORDS, "SIGN") | _listed(zh.WORDS, "MINUS", "THERMOMETER")
        self.scanner = Scanner(
            self._chart.vocabulary | {"st", "nd", "rd", "th"},
            starters=_listed(en.NUMBER_WORDS) | _listed(zh.WORDS, "MEASURE", "NUM") | _HALVES,
            leads=leads | _LEADS,
        )
        # A text repeats its amounts, and far more often their forms: "$… million", …亿元.
        self.readings = lru_cache(_CACHED)(self._readings)
        self._form = lru_cache(_CACHED)(self._parse_form)

    def forget(self) -> None:
        """Empty the caches, as a fair timing needs."""
        self.readings.cache_clear()
        self._form.cache_clear()

    def parse(self, island: str) -> tuple[Reading, ...]:
        """Give the best reading of each stretch of an island, longest first."""
        with localcontext(EXACT):
            spans, rows = self._chart.parse(island)
        items = [item for row in rows for category in _RESULTS for item in row.get(category, ())]
        items.sort(key=lambda item: (item.start - item.end, item.start, item.cost))
        best: dict[tuple[int, int], Item] = {}
        for item in items:
            # A number is never read without its scale: no 5 in "5 million".
            if not _SCALE.match(island, spans[item.end - 1][1]):
                best.setdefault((item.start, item.end), item)
        return tuple(_reading(item, spans) for item in best.values())

    def _readings(self, island: str) -> tuple[Reading, ...]:
        """Do what `parse` does, but parse each form with one figure in it only once."""
        match = _ONE_FIGURE.fullmatch(island)
        form = match and self._form(match[1], match[3])
        if not match or form is None:
            return self.parse(island)
        figure, longer = Decimal(match[2].replace(",", "")), len(match[2]) - 1
        readings = []
        for start, end, label, value, unit, _, mod, _ in form:
            value = tidy(_multiply(value, figure))
            readings.append(_new_reading((start, end + longer, label, value, unit, None, mod, None)))
        return tuple(readings)

    def _parse_form(self, before: str, after: str) -> tuple[Reading, ...] | None:
        """Give a form's readings with the figure 1, or None unless values grow with the figure."""
        if _JOINED.search(before + after):
            return None
        one, other = (self.parse(before + probe + after) for probe in _PROBES)
        if not one or any(each.end <= one[0].start or one[0].end <= each.start for each in one):
            return None  # The island holds a second amount.
        form, probed = (
            [each for each in found if each.start <= len(before) < each.end] for found in (one, other)
        )
        factor, longer = Decimal(_PROBES[1]), len(_PROBES[1]) - 1
        multiples = [
            each._replace(end=each.end + longer, value=EXACT.multiply(each.value, factor)) for each in form
        ]
        return tuple(form) if probed == multiples else None


def _reading(item: Item, spans: list[tuple[int, int]]) -> Reading:
    found = cast(Value, item.value)
    ends = None
    if found.high is not None:
        leaves = [leaf for leaf in item.leaves() if leaf.category != "_BETWEEN"]
        for link in leaves:
            if link.category in _LINKS:
                ends = spans[leaves[0].start][0], spans[link.start - 1][1], spans[link.end][0]
    high = None if found.high is None else tidy(found.high)
    start, end = spans[item.start][0], spans[item.end - 1][1]
    return Reading(start, end, found.label, tidy(found.value), found.unit, high, found.mod, ends)
