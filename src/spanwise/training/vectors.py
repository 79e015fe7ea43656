"""Pretrained vectors: reading GloVe, word2vec and fastText text files, and training character vectors."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spanwise.atomic import replacing
from spanwise.errors import SpanwiseError, SpanwiseWarning, require_extra
from spanwise.formats.source import ReadOptions
from spanwise.formats.texts import texts_in
from spanwise.runtime.recipe import Recipe
from spanwise.text.files import PathLike, read_lines
from spanwise.text.folding import fold, folding_table

Vectors = dict[str, NDArray[np.float32]]

SPARE = 100_000  # how many vectors of units that training never sees are carried in the model


def read_vectors(path: str, recipe: Recipe, units: Sequence[str], *, lattice: bool = False) -> Vectors:
    """By folded form: the vectors of `units` and their lower case, and the first `SPARE` of the others.

    A model of characters takes the single characters, or for its `lattice` the longer words.
    """
    folding, wanted = recipe.text.folding, {*units, *(unit.lower() for unit in units)}
    vectors: Vectors = {}
    size = spare = 0
    for number, line in read_lines(path, encoding=None):
        fields = line.rstrip().replace("\t", " ").split(" ")
        if len(fields) == 1 or (number == 1 and len(fields) == 2 and all(map(str.isdecimal, fields))):
            continue  # a blank line, or word2vec's and fastText's header
        size = size or len(fields) - 1
        word = fold(" ".join(fields[:-size]), folding)  # a few of GloVe's words hold spaces
        try:
            if len(fields) <= size or (len(fields) > size + 1 and _is_number(fields[-size - 1])):
                raise ValueError
            if word in vectors or (recipe.by_character and (len(word) > 1) != lattice):
                continue
            spare += word not in wanted
            if word in wanted or spare <= SPARE:
                vectors[word] = np.asarray_chkfinite(fields[-size:], np.float32)
        except ValueError:
            raise SpanwiseError(
                f"{path}, line {number}: expected a word and {size} numbers. "
                "Give a GloVe, word2vec or fastText file in text form."
            ) from None
    if not vectors if lattice else wanted.isdisjoint(vectors):
        unit = "character" if recipe.by_character and not lattice else "word"
        raise SpanwiseError(
            f"{path} has no vector for any {unit} of the data. Give vectors for its language."
        )
    if spare > SPARE:
        message = f"{path}: of {spare:,} vectors for words outside the data, the first {SPARE:,} are kept."
        warnings.warn(message, SpanwiseWarning, stacklevel=2)
    return vectors


def _is_number(field: str) -> bool:
    return "." in field and field.lstrip("-").replace(".", "", 1).isdecimal()


@dataclass(frozen=True)
class _Characters:
    """Texts as lists of folded characters, read anew for each epoch."""

    paths: Sequence[PathLike]
    reading: ReadOptions

    def __iter__(self) -> Iterator[list[str]]:
        folding = folding_table(case=True, digits=True, script=True)
        for line in texts_in(self.paths, self.reading):
            text = fold(line, folding).replace(" ", "")
            # gensim ignores what lies beyond 10,000 items.
            yield from (list(text[start : start + 10_000]) for start in range(0, len(text), 10_000))


def train_vectors(
    paths: Iterable[PathLike], output: Path, *, size: int, epochs: int, reading: ReadOptions | None = None
) -> int:
    """Train skip-gram character vectors on raw text, write them in word2vec's text form, and count them."""
    require_extra("train", "Training vectors", "gensim")
    from gensim.models import Word2Vec

    text = _Characters(list(paths), reading or ReadOptions())
    model = Word2Vec(vector_size=size, sg=1, window=2, min_count=2, workers=os.cpu_count() or 1)
    model.build_vocab(text)
    if not len(model.wv):
        raise SpanwiseError("No character occurs twice in the text. Give more text.")
    with replacing(output) as file:
        model.train(text, total_examples=model.corpus_count, epochs=epochs)
        file.write(f"{len(model.wv)} {size}\n".encode())
        for character, vector in zip(model.wv.index_to_key, model.wv.vectors, strict=True):
            file.write(f"{character} {' '.join(f'{value:.4f}' for value in vector)}\n".encode())
    return len(model.wv)
