"""From units to the ids that a network embeds. Training and prediction share this code.

A unit becomes a row of ids. Each column of the row indexes one table of vectors, in which 0 means unknown.
`tables` gives the rows and columns of each table, in column order.
"""

from spanwise.runtime.character_features import CharacterFeatures
from spanwise.runtime.modelfile import Vocabularies
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.token_features import TokenFeatures

Features = CharacterFeatures | TokenFeatures


def features_for(recipe: Recipe, vocabularies: Vocabularies) -> Features:
    return (CharacterFeatures if recipe.by_character else TokenFeatures)(recipe, vocabularies)
