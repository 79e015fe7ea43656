"""Vetoes, compiled. They drop a parsed phrase for what stands around it."""

import re
from collections.abc import Iterable
from functools import lru_cache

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
        return tuple(check for check in self._checks if check.phrase.fullmatch(phrase))


class _Check:
    """A compiled veto. What stands before a hit is matched by a look-behind, of any length."""

    def __init__(self, veto: Veto) -> None:
        self.veto = veto
        self.phrase = re.compile(veto.phrase, re.DOTALL | (re.IGNORECASE if veto.cased else 0))
        self._cased_phrase = re.compile(veto.phrase, re.DOTALL)
        self._before, self._unless_before = (
            regex.compile(f"(?<={pattern})") if pattern else None
            for pattern in (veto.before, veto.unless_before)
        )
        self._after, self._unless_after = (
            re.compile(pattern) if pattern else None for pattern in (veto.after, veto.unless_after)
        )

    def drops(self, text: str, start: int, end: int) -> bool:
        if self.veto.cased and not self._cased_phrase.fullmatch(text, start, end):
            return False
        left = max(0, start - _CONTEXT)
        text, start, end = text[left : end + _CONTEXT], start - left, end - left
        if (self._before or self._after) and not (
            (self._after and self._after.match(text, end))
            or (self._before and self._before.match(text, start))
        ):
            return False
        return not (
            (self._unless_after and self._unless_after.match(text, end))
            or (self._unless_before and self._unless_before.match(text, start))
        )
