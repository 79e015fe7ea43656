"""The component that fills `identifiers`."""

import re
from collections.abc import Sequence

from spanwise.component import Batch, Component, Spans
from spanwise.doc import Span
from spanwise.identifiers import chinese_addresses, codes, internet, latin_addresses, numbers
from spanwise.identifiers.cues import Cues
from spanwise.identifiers.folding import folded
from spanwise.identifiers.found import Found
from spanwise.pacing import paced

# The surest come first. What a rule finds is blanked out for those after it, so no two spans overlap.
_WITHOUT_DIGITS = (internet.urls, internet.emails, internet.domains)
_RULES = (
    *_WITHOUT_DIGITS,
    internet.ipv6,
    internet.ipv4,
    codes.ibans,
    codes.company_codes,
    codes.plates,
    numbers.numbers,
    codes.cued,
    codes.case_numbers,
    latin_addresses.addresses,
    chinese_addresses.addresses,
    codes.postcodes,
)
_DIGIT = re.compile("[0-9]")


class Identifiers(Component):
    """It needs no model, and every rule reads text of either language."""

    layer = "identifiers"

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        return [find_identifiers(text) for text in paced(batch.texts)]


def find_identifiers(text: str) -> list[Span]:
    rest, cues = folded(text), Cues(text)
    found: list[Found] = []
    for rule in _RULES if _DIGIT.search(rest) else (*_WITHOUT_DIGITS, chinese_addresses.addresses):
        pieces, done = [], 0
        for each in sorted(paced(rule(rest, cues))):
            if each.start >= done:
                found.append(each)
                pieces += [rest[done : each.start], "\0" * (each.end - each.start)]
                done = each.end
        if pieces:
            rest = "".join([*pieces, rest[done:]])
    return [Span(start, end, text[start:end], label, score) for start, end, label, score in sorted(found)]
