"""`spanwise.cut` and `spanwise.cut_many`: the bundled Chinese segmenter."""

from collections.abc import Iterable
from functools import cache

from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.modelfile import ModelFile
from spanwise.words.segmenter import Segmenter


@cache
def segmenter() -> Segmenter:
    return Segmenter(ModelFile.load(bundled_path("zh", "words")))


def cut(text: str, *, standard: str | None = None) -> list[str]:
    """The words of a Chinese text. Joined, they give the text back, with its white space.

    A person's full name is one word. `standard="pku"` puts the family name and the given name apart.
    """
    return segmenter().cut(text, standard=standard)


def cut_many(texts: Iterable[str], *, standard: str | None = None) -> list[list[str]]:
    """What `cut` gives for each text, several times faster."""
    return segmenter().cut_many(texts, standard=standard)
