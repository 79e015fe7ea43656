"""Vetoes, compiled. They drop a parsed phrase for what stands around it."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import cast

from spanwise.grammar.notation import Veto, compile_regex

# How many characters a veto sees on each side of a hit.
_CONTEXT = 40
_TO_ONES = str.maketrans("23456789", "1" * 8)

_Match = Callable[..., object] | None
# A veto's name; its phrase, if it is cased; then before, after, unless_before and unless_after.
_Matchers = tuple[str, _Match, _Match, _Match, _Match, _Match]


class Vetoes:
    """With `alike`, no veto's phrase tells one of the digits 1 to 9 from another, which saves time."""

    def __init__(self, vetoes: Sequence[Veto], *, alike: bool = False) -> None:
        self._alike = alike
        self._vetoes = vetoes
        # One match tries every veto's phrase, and marks each that fits with an empty group. So a phrase
        # may refer back to a group by its name, but not by its number.
        tries = (
            f"(?:(?=(?s{'i' * veto.cased}:{veto.phrase})\\Z)(?P<v{number}>))?"
            for number, veto in enumerate(vetoes)
        )
        self._phrases = re.compile("".join(tries))
        self._checks_for = lru_cache(maxsize=8192)(self._select_checks)
        self._marked = lru_cache(maxsize=1024)(self._marked_checks)

    def forget(self) -> None:
        """Empty the caches, as a fair timing needs."""
        self._checks_for.cache_clear()
        self._marked.cache_clear()

    def first(self, text: str, folded: str, start: int, end: int) -> str | None:
        """Return the name of the first veto that drops this hit, if one does."""
        checks = self._checks_for(folded[start:end])
        if not checks:
            return None
        left, right = start - _CONTEXT if start > _CONTEXT else 0, end + _CONTEXT
        window, start, end = folded[left:right], start - left, end - left
        for name, cased, before, after, unless_before, unless_after in checks:
            seen = text[left:right] if cased else window
            if (
                (not cased or cased(seen, start, end))
                and ((after and after(seen, end)) or (before(seen, start) if before else not after))
                and not (unless_after and unless_after(seen, end))
                and not (unless_before and unless_before(seen, start))
            ):
                return name
        return None

    def _select_checks(self, phrase: str) -> tuple[_Matchers, ...]:
        if self._alike and (form := phrase.translate(_TO_ONES)) != phrase:
            return self._checks_for(form)
        return self._marked(cast("re.Match[str]", self._phrases.match(phrase)).groups())

    def _marked_checks(self, groups: tuple[str | None, ...]) -> tuple[_Matchers, ...]:
        places = self._phrases.groupindex
        return tuple(
            _compiled(veto)
            for number, veto in enumerate(self._vetoes)
            if groups[places[f"v{number}"] - 1] is not None
        )


@cache
def _compiled(veto: Veto) -> _Matchers:
    """Compile a veto when a hit first needs it. Most are never needed in a short run."""
    return (
        veto.name,
        re.compile(veto.phrase, re.DOTALL).fullmatch if veto.cased else None,
        _behind(veto.before),
        _ahead(veto.after),
        _behind(veto.unless_before),
        _ahead(veto.unless_after),
    )


def _ahead(pattern: str | None) -> _Match:
    return re.compile(pattern).match if pattern else None


def _behind(pattern: str | None) -> _Match:
    """Compile a look-behind. Plain alternatives get one each, as `re` needs a fixed length in each."""
    if not pattern:
        return None
    choices = [pattern] if re.search(r"[(\\]|\[[^]]*\|", pattern) else pattern.split("|")
    return compile_regex("|".join(f"(?<={choice})" for choice in choices)).match
