"""The options of `summarize`: checked, and turned into a loaded method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from os import PathLike as FilePath
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, cast

import regex

from spanwise.errors import SpanwiseError, require_extra
from spanwise.options import check_lang
from spanwise.runtime.bundled import bundled_path
from spanwise.summary.sentences import SHORT, Sentence, Shortener
from spanwise.text.files import PathLike
from spanwise.text.language import Lang
from spanwise.text.stretches import Stretch, stretches_of

if TYPE_CHECKING:
    from spanwise.summary.compress.compressor import Compressor
    from spanwise.summary.match.likeness import SentenceVectors
    from spanwise.summary.match.matcher import Matcher

METHODS = ("compress", "extract", "match")
ENCODER = "distilbert/distilgpt2"

_LATIN, _OTHER_LETTER = regex.compile(r"\p{Latin}"), regex.compile(r"[^\P{L}\p{Latin}\p{Han}]")
_TRAINING = {
    "compress": "Or train one on sentences with their summaries, `spanwise train PAIRS --recipe compress "
    "-o my.spanwise`, and give it as --model.",
    "match": "Or train one on raw sentences, `spanwise fluency TEXT --layers 2 -o my.fluency`, and give it, "
    "or a causal Hugging Face model of that language, as --model.",
}
_EXTRACTING = "For whole sentences, in any language, give --method extract."


class Method(Protocol):
    def prepare(self, sentences: Sequence[Sentence]) -> list[Shortener]: ...


@dataclass(frozen=True)
class Options:
    """`summarize` describes them."""

    method: str = "compress"
    model: PathLike | None = None
    lang: str | None = None
    fluency: PathLike | None = None
    abstractive: bool = False
    fluency_weight: float | None = None
    length_penalty: float | None = None
    faithful: bool = True
    sentence_model: PathLike | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise SpanwiseError(f'There is no method {self.method!r}. Give "compress", "extract" or "match".')
        if self.method == "extract" and self.model is not None:
            raise SpanwiseError('The method "extract" uses no model. Leave it out, or choose "compress".')
        check_lang(self.lang)
        for name in ("model", "fluency", "sentence_model"):
            if not isinstance(value := getattr(self, name), str | FilePath | None):
                raise SpanwiseError(f"{name} must be a name or a path, not {type(value).__name__}.")
        for name, least, most in (("fluency_weight", 0, 1), ("length_penalty", -5, 5)):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and least <= value <= most):
                raise SpanwiseError(f"{name} is {value!r}. Give a number from {least} to {most}.")
        given = (self.fluency, self.abstractive or None, self.fluency_weight, self.length_penalty)
        if self.method != "match" and any(each is not None for each in (*given, self.sentence_model)):
            raise SpanwiseError(
                "fluency, sentence_model, abstractive, fluency_weight and length_penalty are for contextual "
                'matching. Choose the method "match", or leave them out.'
            )

    def stretches_of(self, text: str) -> list[Stretch]:
        """Divide a text by language. Raise if it has nothing that there is a model for."""
        stretches = stretches_of(text, cast(Lang | None, self.lang))
        if self.model is not None or self.method == "extract":
            return stretches
        if not self.lang and _is_foreign(text):
            self._refuse("this text's language")
        if self.method == "match":
            english = [text[each.start : each.end] for each in stretches if each.lang == "en"]
            # A name or a heading in English does not make a Chinese text one that can be shortened.
            if len(english) < len(stretches) and all(len(each.split()) <= SHORT for each in english):
                self._refuse("Chinese by contextual matching")
        return stretches

    def _refuse(self, what: str) -> NoReturn:
        remedy = _TRAINING[self.method] + " If the text is English, give --lang en." * (not self.lang)
        raise SpanwiseError(f"There is no ready model to summarize {what}. {_EXTRACTING} {remedy}")

    def open(self, lang: Lang) -> Method:
        if self.method == "compress":
            return replace(
                _compressor(_file(self.model) if self.model else None, lang), faithful=self.faithful
            )
        matcher = _matcher(_file(self.model or ENCODER), _file(self.fluency) if self.fluency else None, lang)
        given: dict[str, Any] = {"fluency_weight": self.fluency_weight, "length_penalty": self.length_penalty}
        settings = replace(matcher.settings, **{key: each for key, each in given.items() if each is not None})
        likeness = _sentence_vectors(_file(self.sentence_model)) if self.sentence_model else None
        return replace(
            matcher,
            settings=settings,
            abstractive=self.abstractive,
            faithful=self.faithful,
            likeness=likeness,
        )


def _is_foreign(text: str) -> bool:
    start = text[:1000]
    return not start.isascii() and len(_OTHER_LETTER.findall(start)) > len(_LATIN.findall(start))


File = tuple[str, tuple[int, int] | None]


def _file(name: PathLike) -> File:
    """Make the key under which a loaded model is kept: one that is trained anew is loaded anew."""
    try:
        status = Path(name).stat()
    except (OSError, ValueError):
        return str(name), None
    return str(name), (status.st_ino, status.st_mtime_ns)


@lru_cache(maxsize=4)
def _compressor(model: File | None, lang: Lang) -> "Compressor":
    from spanwise.summary.compress.compressor import Compressor

    if model:
        return Compressor.load(model[0], lang)
    return replace(Compressor.load(bundled_path(lang, "compress"), lang), topical=lang == "zh")


@lru_cache(maxsize=2)
def _matcher(model: File, fluency: File | None, lang: Lang) -> "Matcher":
    from spanwise.summary.match.matcher import Matcher

    return Matcher.load(model[0], fluency[0] if fluency else None, lang)


@lru_cache(maxsize=1)
def _sentence_vectors(model: File) -> "SentenceVectors":
    require_extra("train", "Choosing by sentence vectors", "torch", "transformers")
    from spanwise.summary.match.likeness import SentenceVectors

    return SentenceVectors(model[0])
