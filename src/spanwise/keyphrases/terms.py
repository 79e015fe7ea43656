"""The form in which words are counted: in one case, width and script, and English plurals as singulars.

Saved frequencies hold words in this form, so it must not change.
"""

import re
from functools import lru_cache

from spanwise.text.folding import fold, folding_table

# Each ending, with what takes its place. A term need not be a word: "movie" and "movies" both give "movy".
_ENDING = re.compile(r"(?<=[a-z]{2})(?:(ies?)|(?<=ss|sh|ch)es?|(?<=x)es|(?<![su'])(?<![sr]i)s)\Z")
_NAMES_IN_CAPITALS = ("IT", "US", "WHO")  # which would otherwise count as pronouns


@lru_cache(1 << 16)
def term_of(word: str) -> str:
    if not word.isascii():
        word = fold(word, folding_table(case=True, digits=False, script=True))
    if word in _NAMES_IN_CAPITALS:
        return word
    word = word.lower()
    return word if word == "news" else _ENDING.sub(lambda match: "y" if match[1] else "", word)
