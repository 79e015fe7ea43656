"""A transformer's pieces. Each unit is tokenised alone, so its first piece stands exactly for it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from spanwise.runtime.memo import Memo
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.token_features import TokenForms
from spanwise.text.tokens import SEPARATOR, Inputs

MOST_PIECES = 12  # of one unit


class Subwords:
    def __init__(self, recipe: Recipe, stored: dict[str, Any]) -> None:
        """`stored` holds the tokenizer's JSON, its unknown piece, and the model's number of positions."""
        self._tokenizer = Tokenizer.from_str(stored["tokenizer"])
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._unknown, self._forms = stored["unknown"], TokenForms(recipe)
        self._space = "" if recipe.by_character else " "  # byte-level tokenizers mark a word's start by it
        self._pieces = Memo(self._tokenise).__getitem__
        # The special pieces are whatever the tokenizer puts before, between and after a pair of texts.
        pair = self._tokenizer.encode("a", "a")
        first, second = ([i for i, text in enumerate(pair.sequence_ids) if text == n] for n in (0, 1))
        self._before, self._after = pair.ids[: first[0]], pair.ids[second[-1] + 1 :]
        self._between = pair.ids[first[-1] + 1 : second[0]] or [self._unknown]
        self._second_type = pair.type_ids[second[0]]
        self.room = stored["positions"] - len(self._before) - len(self._after)

    def _tokenise(self, unit: str) -> list[int]:
        if unit == SEPARATOR:
            return self._between
        [form] = self._forms(unit)["units"]
        form = form.encode(errors="replace").decode()  # the tokenizer refuses a lone surrogate
        ids: list[int] = self._tokenizer.encode(self._space + form, add_special_tokens=False).ids
        return ids[:MOST_PIECES] or [self._unknown]

    def inputs(self, pieces: Sequence[Sequence[str]]) -> Inputs:
        """`subwords` (rows, pieces, 3): id, type and mask. `firsts` (rows, units): each one's first piece."""
        rows = [self._fitted(list(map(self._pieces, units))) for units in pieces]
        longest = max(sum(map(len, row)) for row in rows) + len(self._before) + len(self._after)
        subwords = np.zeros((len(rows), longest, 3), np.int64)
        firsts = np.zeros((len(rows), max(map(len, rows))), np.int64)
        for number, (row, units) in enumerate(zip(rows, pieces, strict=True)):
            ids = [*self._before, *(piece for unit in row for piece in unit), *self._after]
            starts = np.cumsum([len(self._before), *map(len, row)])
            subwords[number, : len(ids), 0], subwords[number, : len(ids), 2] = ids, 1
            firsts[number, : len(row)] = starts[:-1]
            if SEPARATOR in units:
                subwords[number, starts[units.index(SEPARATOR) + 1] : len(ids), 1] = self._second_type
        return {"subwords": subwords, "firsts": firsts}

    def _fitted(self, row: list[list[int]]) -> list[list[int]]:
        """If the pieces are too many for the model, the longest units give up their last ones."""
        for most in range(MOST_PIECES - 1, 0, -1):
            if sum(map(len, row)) <= self.room:
                break
            row = [unit[:most] for unit in row]
        return row
