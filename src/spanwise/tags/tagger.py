"""A model of parts of speech, ready to run on the kernel or on its reference."""

import json
import zipfile
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import safetensors.numpy

from spanwise.kernel import chosen_path
from spanwise.kernel.matrices import BLOCK, LANES, Floats, packed, padded, round_up
from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.weights import Weights
from spanwise.spans import Span, Word
from spanwise.tags.features import tables
from spanwise.text.language import Lang

if TYPE_CHECKING:
    from spanwise.kernel._native import PosTagger
    from spanwise.tags.reference import ReferenceTagger

Tags = tuple[str | None, str | None]  # UPOS, and the tag of the language's own tag set
WINDOW = 3  # words that a layer reads


def label_of(tags: Tags) -> str:
    """Write a pair of tags as a model's label: NOUN/vn, NOUN, or /vn."""
    pos, tag = tags
    return (pos or "") + (f"/{tag}" if tag else "")


class WordTagger:
    def __init__(self, lang: Lang, labels: Sequence[str], weights: Weights) -> None:
        self.lang = lang
        parts = (label.partition("/") for label in labels)
        self.tags: tuple[Tags, ...] = tuple((pos or None, tag or None) for pos, _, tag in parts)
        self.engine: PosTagger | ReferenceTagger
        self._compiled: PosTagger | None = None
        given = arguments(weights, self.tags)
        if path := chosen_path():
            from spanwise.kernel import _native

            self.engine = self._compiled = _native.PosTagger(path=path, word=Word, **tables(), **given)
        else:
            from spanwise.tags import reference

            self.engine = reference.ReferenceTagger(**given)

    def tag(self, words: Sequence[str]) -> list[Tags]:
        """Tag the words of one passage. None of them is white space."""
        return list(map(self.tags.__getitem__, self.engine.label(words)))

    def tagged(self, words: Sequence[Span]) -> list[Span]:
        """Do the same for spans, and give them as `Word`s."""
        if self._compiled:
            return self._compiled.tagged(words)
        return [
            Word(word.start, word.end, word.text, word.label, word.score, pos=pos, tag=tag)
            for word, (pos, tag) in zip(words, self.tag([word.text for word in words]), strict=True)
        ]


def arguments(weights: Weights, tags: tuple[Tags, ...]) -> dict[str, Any]:
    """Check a model's weights, and lay them out as both engines take them. Raise ValueError if unfit."""
    gaps, rows, table = weights["key_gaps"], weights["rows"], weights["table"]
    keys = gaps.cumsum(dtype=np.uint32)  # sorted keys compress best as their differences
    if [each.dtype.name for each in (gaps, rows, table)] != ["uint32", "uint32", "int8"] or table[0].any():
        raise ValueError("The table has other types, or no row of zeros.")
    if rows.max() >= len(table) or (keys[1:] <= keys[:-1]).any():
        raise ValueError("The keys are not an index of the table.")
    count, hidden = sum(name.startswith("layers.") for name in weights) // 2, len(weights["layers.0.bias"])
    size, layers = table.shape[1], []
    width = round_up(size, LANES)
    for number in range(count):
        layers.append(_layer(weights, f"layers.{number}", (hidden, WINDOW, size), width))
        size, width = hidden, round_up(hidden, BLOCK)
    layers.append(_layer(weights, "head.emit", (len(tags), 1, hidden), width))
    return {
        "index": np.stack([keys, rows], axis=1),
        "table": padded(table, (len(table), round_up(table.shape[1], LANES))),
        "layers": tuple(layers),
        "tags": tags,
    }


def _layer(weights: Weights, name: str, shape: tuple[int, int, int], width: int) -> dict[str, Any]:
    """Make a matrix for each word of the window. `shape` is (outputs, words, inputs before padding)."""
    weight: Floats = weights[f"{name}.weight"].astype(np.float32).reshape(shape)
    bias: Floats = weights[f"{name}.bias"].astype(np.float32).reshape(shape[0])
    if not (np.abs(weight).max() < 1e4 and np.abs(bias).max() < 1e4):
        raise ValueError("The weights are not numbers, or would overflow.")
    parts = (padded(weight[:, offset], (shape[0], width)) for offset in range(shape[1]))
    return {
        "bias": padded(bias, (round_up(shape[0], BLOCK),)),
        "matrices": tuple(packed(part, np.abs(part).max(axis=1) / 127) for part in parts),
    }


@cache
def bundled(lang: Lang) -> WordTagger:
    """Load a language's bundled model. Like the bundled segmenter, it does without `ModelFile`'s imports."""
    with zipfile.ZipFile(bundled_path(lang, "pos")) as archive:
        labels = json.loads(archive.read("manifest.json"))["labels"]
        return WordTagger(lang, labels, safetensors.numpy.load(archive.read("weights.safetensors")))


def tag_words(words: Sequence[str], lang: Lang = "zh") -> list[Tags]:
    """Give each word's UPOS and own tag, by the bundled model. White space gets (None, None)."""
    solid = [word for word in words if word.strip()]
    tags = bundled(lang).tag(solid)
    if len(solid) == len(words):
        return tags
    rest = iter(tags)
    return [next(rest) if word.strip() else (None, None) for word in words]
