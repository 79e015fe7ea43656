"""`spanwise.keywords`: a text's words, tags and names, then its candidates, and then the best of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from spanwise.doc import Span
from spanwise.errors import SpanwiseError
from spanwise.keyphrases.candidates import candidates_of
from spanwise.keyphrases.frequencies import Frequencies
from spanwise.keyphrases.ranking import best
from spanwise.keyphrases.units import runs_of
from spanwise.options import ALL
from spanwise.pipeline import Pipeline, load
from spanwise.text.chunks import checked, chunks
from spanwise.text.files import PathLike


def keywords(
    text: str,
    *,
    top: int = 10,
    lang: str | None = None,
    frequencies: Frequencies | PathLike | None = None,
    model: Pipeline | PathLike | None = None,
) -> list[Span]:
    """Find up to `top` words and phrases that say what a text is about, best first.

    Each is a span at its first mention. The best has the score 1, and the others a share of that.

    Args:
        lang: "zh" or "en". By default it is told from each sentence.
        frequencies: Those of your own corpus, or their file. A word that is common there counts for less.
        model: A pipeline, or what `load` takes. The words of its dictionary stay whole.
    """
    return Extractor.of(top, lang, frequencies, model)([checked(text)])[0]


def keywords_many(
    texts: Iterable[str],
    *,
    top: int = 10,
    lang: str | None = None,
    frequencies: Frequencies | PathLike | None = None,
    model: Pipeline | PathLike | None = None,
) -> list[list[Span]]:
    """Do what `keywords` does for each text. No text changes another's result."""
    extractor = Extractor.of(top, lang, frequencies, model)
    return [each for batch in chunks(texts, lambda text: len(checked(text))) for each in extractor(batch)]


@cache
def _bundled() -> Pipeline:
    return load()


@dataclass(frozen=True)
class Extractor:
    """A pipeline with checked options. It keeps nothing of a call."""

    top: int
    lang: str | None
    frequencies: Frequencies | None
    nlp: Pipeline

    @classmethod
    def of(
        cls,
        top: int,
        lang: str | None,
        frequencies: Frequencies | PathLike | None,
        model: Pipeline | PathLike | None,
    ) -> "Extractor":
        if not isinstance(top, int) or isinstance(top, bool) or top < 1:
            raise SpanwiseError(f"top is {top!r}. Give a whole number, 1 or more.")
        if not isinstance(frequencies, Frequencies | None):
            frequencies = Frequencies.load(frequencies)
        nlp = _bundled() if model is None else model if isinstance(model, Pipeline) else load(model)
        made = cls(top, lang, frequencies, nlp)
        made([])  # What the pipeline cannot do is refused before any text is read.
        return made

    def __call__(self, texts: Sequence[str]) -> list[list[Span]]:
        layers = ["pos", "entities"] if "entities" in self.nlp.layers else ["pos"]
        found = []
        for doc in self.nlp.pipe(texts, only=layers, lang=self.lang, labels=ALL):
            runs = runs_of(doc.text, doc.words or (), doc.entities or ())
            chosen = best(candidates_of(runs), self.top, self.frequencies)
            found.append([Span(start, end, doc.text[start:end], None, score) for start, end, score in chosen])
        return found
