"""`method="match"`: from a sentence to its candidates, the search, and the words kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from spanwise.errors import require_extra
from spanwise.summary.match.lstm import Lstm
from spanwise.summary.match.models import Encoder, Fluency, Vectors
from spanwise.summary.match.neighbours import Neighbours
from spanwise.summary.match.search import LONGEST, SHORTEST, Candidate, Found, Settings, best_of, search
from spanwise.summary.rules.constraints import Constraints, constraints_of
from spanwise.summary.sentences import Kept, Sentence, Shortener
from spanwise.text.language import Lang

if TYPE_CHECKING:
    from spanwise.summary.match.causal import Causal

LSTM_SHARPNESS = 40.0  # its states depend on context much more than those of a first Transformer layer


@dataclass(frozen=True)
class Matcher:
    encoder: Encoder
    fluency: Fluency
    settings: Settings
    neighbours: Neighbours
    abstractive: bool = False
    faithful: bool = True
    likeness: Callable[[str, Sequence[str]], Vectors] | None = None  # of summaries to their source

    @classmethod
    def load(cls, model: str, fluency: str | None, lang: Lang) -> "Matcher":
        """Each is an LSTM's file or a causal model's folder. `model` may be a name, and the judge too."""
        judge: Fluency | None = None
        if fluency:
            judge = _causal(fluency, lang) if Path(fluency).is_dir() else Lstm.load(fluency)
        encoder: Encoder
        if Path(model).is_file() or model.endswith(".fluency"):
            encoder = lstm = Lstm.load(model)
            depth = lstm.manifest["layers"]
            judge, settings = (
                judge or lstm,
                Settings(layers=(0.0, *[1 / depth] * depth), sharpness=LSTM_SHARPNESS),
            )
        else:
            settings = Settings()
            encoder = _causal(model, lang, layers=len(settings.layers) - 1)
            judge = judge or _causal(model, lang)
        return cls(encoder, judge, settings, Neighbours(encoder, judge))

    def prepare(self, sentences: Sequence[Sentence]) -> list[Shortener]:
        if not self.faithful:
            return [partial(self.shorten, sentence) for sentence in sentences]
        return [partial(self._mended, each) for each in constraints_of(sentences, faithful=True)]

    def _mended(self, constraints: Constraints, max_words: int | None) -> Kept:
        return constraints.mend(self.shorten(constraints.sentence, max_words), max_words)

    def shorten(self, sentence: Sentence, max_words: int | None) -> Kept:
        words = sentence.words
        source = [word.text for word in words]
        own = {word.text: Candidate(word.text, word.size, {word.text}) for word in words}
        near = self.neighbours(source) if self.abstractive else {}
        candidates = [
            *own.values(),
            *(Candidate(word, 1, of) for word, of in near.items() if word not in own),
        ]
        # NumPy and PyTorch take turns, and NumPy's idle threads would spin on the cores that PyTorch needs.
        with threadpool_limits(1, user_api="blas"):
            finished = search(
                source,
                candidates,
                encoder=self.encoder,
                fluency=self.fluency,
                settings=self.settings,
                limit=min(max_words or LONGEST, LONGEST),
            )

        def bonuses(rivals: Sequence[Found]) -> Vectors | float:
            texts = [" ".join(candidates[word].word for word in each.words) for each in rivals]
            return self.settings.likeness * self.likeness(sentence.text, texts) if self.likeness else 0.0

        best = best_of(finished, self.settings.length_penalty, min(SHORTEST, len(words) // 2), bonuses)
        if best is None:
            return dict(enumerate(words)) if sentence.size <= (max_words or sentence.size) else {}
        chosen = (candidates[word] for word in best.words)
        return {
            place: words[place]._replace(text=candidate.word, size=candidate.size)
            for place, candidate in zip(best.places, chosen, strict=True)
        }


def _causal(name: str, lang: Lang, layers: int | None = None) -> "Causal":
    require_extra("train", "Matching with a Hugging Face model", "torch", "transformers")
    from spanwise.summary.match.causal import Causal

    return Causal(name, lang, layers=layers)
