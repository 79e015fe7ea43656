"""Where training starts: a new network, with any pretrained parts, or the network of a base model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from spanwise.errors import SpanwiseError, require_extra
from spanwise.nn.heads.gaps import GapsHead
from spanwise.nn.heads.globalpointer import GlobalPointerHead
from spanwise.nn.network import Network
from spanwise.runtime.features import Features
from spanwise.runtime.modelfile import ModelFile, Vocabularies, damaged
from spanwise.runtime.recipe import Recipe
from spanwise.training.corpus import Corpus
from spanwise.training.settings import amend
from spanwise.training.tokenizer import without_word_starts
from spanwise.training.vectors import Vectors, read_vectors
from spanwise.training.vocabulary import count_vocabularies, extended

FEW_SPANS = 10_000


class Start(NamedTuple):
    recipe: Recipe
    vocabularies: Vocabularies
    features: Features
    network: Network
    singletons: range = range(0)


def from_scratch(corpus: Corpus, recipe: Recipe) -> Start:
    settings = recipe.embeddings
    unit_vectors: Vectors = {}
    word_vectors: Vectors = {}
    if settings.lattice.size and settings.lattice.vectors:
        word_vectors = read_vectors(settings.lattice.vectors, recipe, (), lattice=True)
        recipe = amend(recipe, {"embeddings.lattice.size": _size_of(word_vectors)})
    vocabularies, singletons = count_vocabularies(corpus, recipe, word_vectors)
    if settings.vectors:
        unit_vectors = read_vectors(settings.vectors, recipe, vocabularies["units"])
        vocabularies["units"] = list(dict.fromkeys([*vocabularies["units"], *unit_vectors]))
        recipe = amend(recipe, {"embeddings.units.size": _size_of(unit_vectors)})
    transformer = None
    if settings.transformer.name:
        require_extra("train", "A pretrained encoder", "transformers")
        from spanwise.nn.transformer import pretrained

        transformer, stored = pretrained(settings.transformer)
        if recipe.by_character:
            stored["tokenizer"] = without_word_starts(stored["tokenizer"])
        vocabularies["transformer"] = stored
    features = Features(recipe, vocabularies)
    if features.subwords and recipe.text.window > features.subwords.room:
        raise SpanwiseError(
            f"This encoder reads {features.subwords.room} pieces at most. Lower text.window to that."
        )
    torch.manual_seed(recipe.training.seed)
    network = Network(recipe, features, len(corpus.labels), transformer)
    if isinstance(network.head, GlobalPointerHead) and not transformer and len(corpus.spans) < FEW_SPANS:
        network.head.start_doubtful()
    if unit_vectors:
        _fill(network.get_submodule("embeddings.tables.units"), vocabularies["units"], unit_vectors)
    if word_vectors:
        _fill(network.get_submodule("encoder.words"), vocabularies["lattice"]["words"], word_vectors)
    return Start(recipe, vocabularies, features, network, singletons)


def from_base(base: ModelFile, corpus: Corpus, recipe: Recipe) -> Start:
    """The base's network, grown by the corpus's new labels and units. On old labels it starts the same."""
    _check_shapes(base)
    vocabularies = extended(base.vocabularies, corpus, recipe)
    features = Features(recipe, vocabularies)
    torch.manual_seed(recipe.training.seed)
    network = _blank(base, recipe, features, len(corpus.labels))
    for name, tensor in network.state_dict().items():
        old, new = base.weight(name), tensor.numpy()
        if old.shape == new.shape:
            new[...] = old
        elif name.startswith("embeddings."):  # a new entry starts as "unknown"
            new[: len(old)], new[len(old) :] = old, old[0]
        elif not isinstance(network.head, GapsHead):
            places = network.head.places(len(base.manifest.labels))
            kept = (
                range(had) if had == has else places[:had]
                for had, has in zip(old.shape, new.shape, strict=True)
            )
            new[np.ix_(*kept)] = old
    if isinstance(network.head, GlobalPointerHead):
        network.head.start_new_labels(len(base.manifest.labels))
    return Start(recipe, vocabularies, features, network)


def _blank(base: ModelFile, recipe: Recipe, features: Features, labels: int) -> Network:
    transformer = None
    if recipe.embeddings.transformer.name:
        require_extra("train", "A pretrained encoder", "transformers")
        from spanwise.nn.transformer import Transformer

        transformer = Transformer.blank(base.vocabularies["transformer"], recipe.embeddings.transformer)
    return Network(recipe, features, labels, transformer)


def _check_shapes(base: ModelFile) -> None:
    """Before any memory is taken on the manifest's word, see that the file has such weights."""
    manifest = base.manifest
    try:
        if manifest.recipe.encoder.layers > len(base.weights):
            raise ValueError("too many layers")
        with torch.device("meta"):
            features = Features(manifest.recipe, base.vocabularies)
            network = _blank(base, manifest.recipe, features, len(manifest.labels))
        if any(base.weights[name].shape != each.shape for name, each in network.state_dict().items()):
            raise ValueError("other shapes")
    except SpanwiseError:
        raise
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        raise damaged("The base model") from error


def _size_of(vectors: Vectors) -> int:
    return len(next(iter(vectors.values())))


def _fill(table: nn.Module, entries: Sequence[str], vectors: Vectors) -> None:
    rows = table.get_parameter("weight").detach().numpy()
    for row, entry in enumerate(entries[: len(rows) - 1], 1):
        rows[row] = vectors.get(entry, vectors.get(entry.lower(), rows[row]))
