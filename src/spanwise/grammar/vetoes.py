"""Vetoes, compiled. They drop a parsed phrase for what stands around it."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import regex

from spanwise.grammar.notation import Veto

# How many characters a veto sees on each side of a hit.
_CONTEXT = 40


class Vetoes:
    def __init__(self, vetoes: Iterable[Veto]) -> None:
        self._checks = [_Check(veto) for veto in vetoes]
        self._checks_for = lru_cache(maxsize=8192)(self._select_checks)

    def forget(self) -> None:
        """Empty the cache, as a fair timing needs."""
        self._checks_for.cache_clear()

    def first(self, text: str, folded: str, start: int, end: int) -> str | None:
        """Return the name of the first veto that drops this hit, if one does."""
        for check in self._checks_for(folded[start:end]):
            if check.drops(text if check.veto.cased else folded, start, end):
                return check.veto.name
        return None

    def _select_checks(self, phrase: str) -> tuple["_Check", ...]:
        return tuple([check for check in self._checks if check.phrase.fullmatch(phrase)])


class _Check:
    """A compiled veto. What stands before a hit is matched by a look-behind, of any length."""

    def __init__(self, veto: Veto) -> None:
        self.veto = veto
        self.phrase = re.compile(veto.phrase, re.DOTALL | (re.IGNORECASE if veto.cased else 0))

    @cached_property
    def _patterns(self) -> tuple[Any, ...]:
        """Compile the rest when a phrase first needs it. Most texts need few of them."""
        veto = self.veto
        return (
            re.compile(veto.phrase, re.DOTALL) if veto.cased else None,
            *(regex.compile(f"(?<={each})") if each else None for each in (veto.before, veto.unless_before)),
            *(re.compile(each) if each else None for each in (veto.after, veto.unless_after)),
        )

    def drops(self, text: str, start: int, end: int) -> bool:
        cased_phrase, before, unless_before, after, unless_after = self._patterns
        if cased_phrase and not cased_phrase.fullmatch(text, start, end):
            return False
        left = max(0, start - _CONTEXT)
        text, start, end = text[left : end + _CONTEXT], start - left, end - left
        if (before or after) and not (
            (after and after.match(text, end)) or (before and before.match(text, start))
        ):
            return False
        return not (
            (unless_after and unless_after.match(text, end))
            or (unless_before and unless_before.match(text, start))
        )
