"""The features of characters: each one, its kind, its bigrams, and the listed words around it.

Every character gets four keys, and a column is one of those, read at an offset and translated to an id.
"""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spanwise.runtime.ngrams import REACH, NgramTable
from spanwise.text.folding import Codes, short_folding_table, to_codes, to_text

if TYPE_CHECKING:
    from spanwise.runtime.modelfile import Vocabularies
    from spanwise.runtime.recipe import Recipe

# The keys: the character; its kind; the two characters from here; the longest listed word from here.
UNIT, KIND, PAIR, LONG = range(4)

_KINDS = (
    r"\p{Han}",
    r"\s",
    r"\d",
    "[〇○零一二三四五六七八九十百千万萬亿億两兩]",
    r"\p{Lu}",
    r"\p{Ll}",
    r"\p{P}",
)

Keys = tuple[NDArray[np.integer], ...]


class Column(NamedTuple):
    table: str
    key: int
    offset: int
    ids: NDArray[np.integer]  # for each value of the key


class CharacterFeatures:
    def __init__(self, recipe: "Recipe", vocabularies: "Vocabularies") -> None:
        settings = recipe.embeddings
        text = recipe.text
        self._folding = short_folding_table(
            case=text.fold_case, digits=text.fold_digits, script=text.fold_script
        )
        known = to_codes("".join(vocabularies["units"]))
        self._characters = np.zeros(int(known.max(initial=0)) + 2, np.uint32)  # the last is for all others
        self._characters[known] = np.arange(1, len(known) + 1)
        self._kinds = character_kinds() if settings.shapes.size else np.zeros(1, np.int8)

        # A PAIR is a word class, then a bigram, then nothing. A LONG is the class of a word of 4, then of a
        # word of 3, then nothing. So the least of what the table gives is the right value.
        bigrams, lexicon = vocabularies.get("bigrams", ""), list(vocabularies.get("lexicon", {}).values())
        count, classes = len(bigrams) // 2, len(lexicon)
        words = [
            (length, runs[length - 2], number + classes * (length == 3))
            for number, runs in enumerate(lexicon)
            for length in (4, 3, 2)
        ]
        bits = 22 if recipe.task == "words" else 21  # a lost word costs a segmenter more
        self._ngrams = NgramTable(bits)
        listed = self._ngrams.values_among([word for word in words if word[0] == 2], bigrams)
        rarest_first = to_text(to_codes(bigrams).reshape(-1, 2)[::-1].ravel())
        numbers = classes + np.arange(count, dtype=np.uint32)[::-1]
        self._ngrams.add(words)
        self._ngrams.add_pairs(rarest_first, numbers)

        bigram_ids = np.r_[np.zeros(classes, np.int64), 1 : count + 1, 0].astype(np.uint32)
        pair_ids = np.r_[1 : classes + 1, np.where(listed < classes, listed + 1, 0), 0].astype(np.uint32)
        long_ids = np.r_[classes + 1 : 3 * classes + 1, 0]
        back = settings.lexicon.places == "gaps"  # also see the words that end just before
        columns = [
            *(Column("units", UNIT, offset, np.arange(len(known) + 1)) for offset in settings.units.offsets),
            Column("shapes", KIND, 0, np.arange(len(_KINDS) + 1)),
            *(Column("bigrams", PAIR, offset, bigram_ids) for offset in settings.bigrams.offsets),
            *(Column("lexicon", PAIR, offset, pair_ids) for offset in range(-1 - back, 1)),
            *(Column("lexicon", LONG, offset, long_ids) for offset in range(-3 - back, 1)),
        ]
        self.columns = [column for column in columns if getattr(settings, column.table).size]
        rows = {"units": len(known), "shapes": len(_KINDS), "bigrams": count, "lexicon": 3 * classes}
        names = [column.table for column in self.columns]
        self.tables = {name: (rows[name] + 1, names.count(name)) for name in names}

    def keys(self, codes: Codes) -> Keys:
        """Each key of each character, though PAIR and LONG stop three short. Look a key up with clipping:
        one that is out of range means nothing, which is the last entry.
        """
        folded = np.where(codes < len(self._folding), self._folding.take(codes, mode="clip"), codes)
        values = self._ngrams.probe(folded.astype(np.int64))
        units, kinds = self._characters.take(folded, mode="clip"), self._kinds.take(codes, mode="clip")
        return units, kinds, values[0], np.minimum(values[1], values[2])

    def key_tables(self) -> dict[str, Any]:
        """Give the tables from which the kernel finds the same keys."""
        tables = {"folding": self._folding, "characters": self._characters, "kinds": self._kinds}
        return {**tables, "slots": self._ngrams.slots, "bits": self._ngrams.bits}

    def ids(self, pieces: Sequence[Sequence[str]]) -> NDArray[np.int64]:
        """(pieces, longest piece, columns). Beyond its ends, a piece sees white space."""
        length, edge = max(map(len, pieces)) + REACH, " " * REACH
        keys = self.keys(to_codes("".join([edge, *(str(piece).ljust(length) for piece in pieces), edge])))
        columns = [
            ids.take(keys[key][REACH + offset :][: len(pieces) * length], mode="clip")
            for _, key, offset, ids in self.columns
        ]
        rows = np.stack(columns, axis=1).reshape(len(pieces), length, -1)[:, :-REACH]
        return np.ascontiguousarray(rows, np.int64)


@cache
def character_kinds() -> NDArray[np.int8]:
    """The kind of each character of the Basic Multilingual Plane. All later ones count as its last."""
    import regex

    plane = to_text(np.arange(0x10000, dtype=np.uint32))
    kinds = np.zeros(len(plane), np.int8)
    for kind, pattern in enumerate(_KINDS, 1):
        for match in regex.finditer(f"{pattern}+", plane):
            kinds[match.start() : match.end()] = kind
    return kinds
