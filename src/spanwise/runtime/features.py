"""From units to a network's inputs. Training and prediction share this code.

A unit becomes a row of `ids`. Each column of the row indexes one table of vectors, in which 0 means unknown.
A transformer and a lattice add inputs of their own.
"""

from collections.abc import Sequence

import numpy as np

from spanwise.runtime.character_features import CharacterFeatures
from spanwise.runtime.modelfile import Vocabularies
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.token_features import TokenFeatures
from spanwise.text.tokens import Inputs, Units, tokenise, whole_words


class Features:
    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        self._by_character = recipe.by_character
        self.columns = (CharacterFeatures if recipe.by_character else TokenFeatures)(recipe, vocabularies)
        self.tables = self.columns.tables  # the rows and columns of each table, in column order
        self.subwords = self.lattice = None
        self._tokenise = whole_words if vocabularies.get("whole_words") else tokenise
        if recipe.embeddings.transformer.name:
            from spanwise.runtime.subwords import Subwords

            self.subwords = Subwords(recipe, vocabularies["transformer"])
        if recipe.encoder.type == "flat":
            from spanwise.runtime.lattice import Lattice

            self.lattice = Lattice(recipe, vocabularies.get("lattice"))

    def split(self, text: str) -> Units:
        return Units(text) if self._by_character else self._tokenise(text)

    def inputs(self, pieces: Sequence[Sequence[str]]) -> Inputs:
        inputs = {"lengths": np.array([len(piece) for piece in pieces], np.int64)}
        if self.tables:
            inputs["ids"] = self.columns.ids(pieces)
        if self.subwords:
            inputs |= self.subwords.inputs(pieces)
        if self.lattice:
            inputs |= self.lattice.inputs(pieces)
        return inputs
