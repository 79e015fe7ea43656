"""The phrases that could be keywords, each with all its mentions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spanwise.keyphrases.units import Role, Unit
from spanwise.pacing import paced
from spanwise.text.language import has_han

MOST_UNITS = 5
_MOST_NAME_WORDS = 8  # a longer name has no short forms


class Mention(NamedTuple):
    units: Sequence[Unit]
    before: Unit | None  # its neighbours in the run
    after: Unit | None

    @property
    def start(self) -> int:
        return self.units[0].start

    @property
    def end(self) -> int:
        return self.units[-1].end


class Candidate(NamedTuple):
    """`shown` is the first mention, or for a name the first in full."""

    shown: Mention
    mentions: list[Mention]


def candidates_of(runs: Iterable[list[Unit]]) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for run in paced(runs):
        for first in range(len(run)):
            key = ""
            for stop in range(first + 1, min(first + MOST_UNITS, len(run)) + 1):
                # With no spaces in the key, it does not matter how a phrase was cut or hyphenated.
                key += "".join(run[stop - 1].terms)
                if _is_phrase(units := run[first:stop], key):
                    mention = Mention(
                        units, run[first - 1] if first else None, run[stop] if stop < len(run) else None
                    )
                    if key in found:
                        found[key].mentions.append(mention)
                    else:
                        found[key] = Candidate(mention, [mention])
    _merge_short_names(found)
    return list(found.values())


def _is_phrase(units: Sequence[Unit], key: str) -> bool:
    last = units[-1]
    if units[0].role is Role.NUMBER:
        return False
    if last.role is Role.VERB and not has_han(last.terms[-1]):  # "pattern matching"
        return len(units) > 1 and key.endswith("ing")
    return len(key) > 1 and last.role is not Role.ADJECTIVE


def _merge_short_names(found: dict[str, Candidate]) -> None:
    """Count "Voss" as a mention of "Lena Voss", and 云帆科技 as one of 杭州云帆科技有限公司."""
    owners: dict[str, list[str]] = {}
    for key, (_, mentions) in found.items():
        if name := next((each.units[0] for each in mentions if _label(each) in ("PER", "ORG")), None):
            for short in _short_forms(name):
                owners.setdefault(short, []).append(key)
    for short, keys in owners.items():
        # A short form that fits two names belongs to neither, unless one of them is short for the other.
        full = [key for key in keys if key not in owners]
        mentions = found[short].mentions if short in found else []
        if len(full) == 1 and mentions and "LOC" not in map(_label, mentions):
            found[full[0]].mentions.extend(filter(_is_name, mentions))
            if plain := [each for each in mentions if not _is_name(each)]:  # "bank", beside "Bank of China"
                found[short] = Candidate(plain[0], plain)
            else:
                del found[short]


def _label(mention: Mention) -> str | None:
    return mention.units[0].entity if len(mention.units) == 1 else None


def _is_name(mention: Mention) -> bool:
    return any(unit.role is Role.NAME for unit in mention.units)


def _short_forms(name: Unit) -> set[str]:
    terms, size = name.terms, len(name.terms)
    if not 1 < size <= _MOST_NAME_WORDS or "/" in terms:
        return set()
    forms = {"".join(terms[:stop]) for stop in range(1, size)}
    if name.entity == "PER":
        forms.update("".join(terms[first:]) for first in range(1, size))
    elif has_han(terms[0]):  # a company's name begins with its town
        forms.update("".join(terms[1:stop]) for stop in range(2, size + 1))
    else:
        forms.add("".join(term[0] for term in terms if term not in ("of", "and", "for", "the", "&")))
    return forms
