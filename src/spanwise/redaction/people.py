"""People: the whole of each name, and which names are one person's."""

import re
from collections.abc import Iterable, Iterator

from spanwise.doc import Span
from spanwise.identifiers.folding import lowered
from spanwise.identifiers.found import SHAPED
from spanwise.identifiers.street_words import CALENDAR, FUNCTION_WORDS
from spanwise.text.language import has_han

PERSON = "PER"

# These tell a person's sex and marital state, so they are hidden with the name. "Dr" and "Judge" stay.
_TITLE = r"M(?<!\w.)(?:rs?|s|iss|x)\b\.? "
_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ɏΑ-ΩА-Я]"
_INITIALS = rf"(?:{_CAPITAL}\.[ -]?)"
_NAME_WORD = rf"{_CAPITAL}[^\W\d_\u2e80-\U0003ffff]{{0,30}}+(?:(?:-|['’](?!s\b))[^\W\d_]{{1,30}}+){{0,3}}+"
_PARTICLE = "(?:(?:van|von|de|der|den|del|della|di|da|dos|du|la|le|bin|ben) |(?:al|el)-)"
_TITLED = re.compile(
    rf"{_TITLE}(?P<name>{_INITIALS}{{0,4}}{_PARTICLE}{{0,2}}{_NAME_WORD}"
    rf"(?: {_INITIALS}{{0,3}}{_PARTICLE}{{0,2}}(?!I\b){_NAME_WORD}){{0,4}})"
)
_TITLE_BEFORE = re.compile(rf"{_TITLE}\Z")
_ANY_TITLE = re.compile(_TITLE)
_BETWEEN_PARTS = re.compile(rf"(?:(?<=\b{_CAPITAL})\.)? {_INITIALS}{{0,3}}{_PARTICLE}{{0,2}}|[-·]")
_WORD = re.compile(r"[^\s.,·/]+")
_OFFICES = frozenset({"president", "chairman", "speaker", "secretary", "justice", "mayor"})
_MOST_WORDS = 8


def titled(text: str) -> Iterator[Span]:
    """Find the capitalised words after Mr, Mrs, Ms, Miss or Mx."""
    for match in _TITLED.finditer(text):
        if match["name"].lower() not in _OFFICES:
            yield Span(*match.span("name"), match["name"], PERSON, SHAPED)


def with_title(text: str, span: Span) -> Span:
    """Widen a person's span over the title before it."""
    if span.label == PERSON and (title := _TITLE_BEFORE.search(text, max(0, span.start - 6), span.start)):
        return Span(title.start(), span.end, title[0] + span.text, PERSON, span.score)
    return span


def are_one_name(text: str, first: Span, second: Span) -> bool:
    """Tell whether two spans are parts of one name, with a space or an initial between them."""
    return (
        first.label == second.label == PERSON
        and bool(_BETWEEN_PARTS.fullmatch(text, first.end, second.start))
        and not (" " in first.text and " " in second.text)
        and not has_han(first.text + second.text)
    )


def parts(name: str) -> list[str]:
    """Give the parts of a name by which its bearer may be called later: Holmes, or 建国 for 王建国."""
    words = _WORD.findall(name)
    if len(words) == 1:
        return [name[-2:]] if has_han(name) and len(name) in (3, 4) and "某" not in name else []
    return [
        word
        for word in words
        if len(word) > (1 if has_han(word) else 2)
        and not word.islower()
        and word.lower() not in FUNCTION_WORDS
        and word.lower() not in CALENDAR
    ]


def identities(names: Iterable[str]) -> dict[str, str]:
    """Give each name of one text its fullest form there. A short name that fits two people stays apart."""
    forms = {name: _form(name) for name in names}
    titles: dict[tuple[str, ...], set[str]] = {}
    for sex, words in forms.values():
        titles.setdefault(words, set()).update([sex] if sex else [])
    bearers: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for words in sorted(titles, key=lambda words: -len("".join(words))):
        for short in _short_forms(words):
            bearers.setdefault(short, set()).update(bearers.get(words) or [words])
    result = {}
    for name, (sex, words) in forms.items():
        fitting = bearers.get(words, ())
        full = next(iter(fitting)) if len(fitting) == 1 else words
        if sex and len(titles[words] | titles[full]) > 1 and titles[full] != {sex}:
            result[name] = " ".join([sex, *words])  # Mr and Mrs Holmes
        else:
            result[name] = " ".join(full)
    return result


def _form(name: str) -> tuple[str, tuple[str, ...]]:
    """Split a name into its title, if it has one, and its folded words."""
    title = _ANY_TITLE.match(name)
    sex = "" if not title else "mr" if title[0].rstrip(". ") == "Mr" else "ms"
    return sex, tuple(_WORD.findall(lowered(name[title.end() if title else 0 :])))


def _short_forms(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    shorter: list[tuple[str, ...]] = []
    if len(words) == 1 and has_han(name := words[0]) and len(name) <= 4:
        shorter = [(name[0],), (name[:-2],), (name[-2:],)]  # a surname of either length, or the given name
    elif 1 < len(words) <= _MOST_WORDS:
        first, last = words[0], words[-1]
        shorter = [(first,), (last,), (first, last), (first[0], last), words[1:]]
    return set(shorter) - {words}
