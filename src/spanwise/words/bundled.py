"""`spanwise.cut` and `spanwise.cut_many`: the bundled Chinese segmenter."""

import json
import zipfile
from collections.abc import Iterable
from functools import cache
from types import SimpleNamespace

import safetensors.numpy

from spanwise.kernel import release_memory
from spanwise.runtime.bundled import bundled_path
from spanwise.text.chunks import MAX_LENGTH
from spanwise.words.segmenter import Segmenter
from spanwise.words.tables import Folded


@cache
def segmenter() -> Segmenter:
    """Load the bundled segmenter.

    It is part of the package, so it does without the checks of `ModelFile`, whose imports alone would take
    as long as all of this.
    """
    with zipfile.ZipFile(bundled_path("zh", "words")) as archive:
        manifest = json.loads(archive.read("manifest.json"), object_hook=lambda row: SimpleNamespace(**row))
        vocabularies = json.loads(archive.read("vocabularies.json"))
        weights = safetensors.numpy.load(archive.read("weights.safetensors"))
    loaded = Segmenter(Folded(manifest.recipe, weights, vocabularies))
    del weights, vocabularies
    release_memory()
    return loaded


def cut(text: str, *, standard: str | None = None) -> list[str]:
    """The words of a Chinese text. Joined, they give the text back, with its white space.

    A person's full name is one word. `standard="pku"` puts the family name and the given name apart.
    """
    # A short text takes a microsecond, so the usual case does without the calls that check it.
    if standard is None and type(text) is str and len(text) <= MAX_LENGTH:
        return segmenter().engine.cut(text, False, None)
    return segmenter().cut(text, standard=standard)


def cut_many(texts: Iterable[str], *, standard: str | None = None) -> list[list[str]]:
    """What `cut` gives for each text."""
    return segmenter().cut_many(texts, standard=standard)
