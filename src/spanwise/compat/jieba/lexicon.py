"""The words that the bundled segmenter lists, with estimates of their frequencies on jieba's scale."""

import json
import re
import zipfile
from functools import cache

import numpy as np

from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.ngrams import LENGTHS, words_of
from spanwise.text.folding import short_folding_table
from spanwise.text.language import has_han

TOTAL = 60_000_000  # the frequencies in jieba's own dictionary add up to about this
LONGEST = max(LENGTHS)

# The digit in a word's class is its band in jieba's dictionary: up to 4, 40 or 600, or more.
_TYPICAL_OF_BAND = (3, 15, 150, 1000)
_RANKED_PAIRS = 3000


class Lexicon:
    """Words of two to four characters, and single Han characters, in either script."""

    def __init__(self) -> None:
        with zipfile.ZipFile(bundled_path("zh", "words")) as archive:
            vocabularies = json.loads(archive.read("vocabularies.json"))
        table = short_folding_table(case=True, digits=True, script=True)
        self._folding = {int(code): int(table[code]) for code in np.flatnonzero(table != range(len(table)))}
        self._frequencies: dict[str, int] = {}
        for name, runs in vocabularies["lexicon"].items():
            band = re.search("[0-3]", name)
            self._frequencies |= dict.fromkeys(words_of(runs), _TYPICAL_OF_BAND[int(band[0]) if band else 0])
        # Pairs and characters are stored commonest first, so Zipf's law gives their frequencies.
        for rank in range(_RANKED_PAIRS):
            pair = vocabularies["bigrams"][2 * rank : 2 * rank + 2]
            if self._frequencies.get(pair, 0) >= _TYPICAL_OF_BAND[-1]:
                self._frequencies[pair] = max(_TYPICAL_OF_BAND[-1], 4_000_000 // (rank + 30))
        for rank, character in enumerate(vocabularies["units"]):
            if has_han(character):
                self._frequencies[character] = 2_000_000_000 // ((rank + 5) * (rank + 1000))

    def frequency(self, word: str) -> int:
        """Estimate a word's frequency. It is 0 for one that is not listed."""
        return self._frequencies.get(word) or self._frequencies.get(word.translate(self._folding), 0)


@cache
def lexicon() -> Lexicon:
    return Lexicon()
