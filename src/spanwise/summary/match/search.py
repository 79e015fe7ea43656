"""The beam search.

With z the source position of the last word, and y the summary so far:

    d(w)     = min over j > z of 1 - cos(e(x_1..j), e(y, w))        choosing w moves z to that j
    q(w)     = softmax of -sharpness * d over the candidates
    p(w)     = the fluency model's probability of w's Voronoi cell
    r(w)     = log of w's frequency in summaries over that in sources
    score(y) = (1 - weight) * sum log q + weight * sum log p + preference * sum r

A summary is finished when z reaches the source's end. The best has the highest

    score / (length - penalty) + likeness * cos(sentence vector of x, sentence vector of y)

The last term of each sum is not in the paper, and is 0 without the model that it needs.

The paper has no sharpness. GPT-2's cosines tell words apart far more than contexts, so without it q gains
most by leaping ahead, where few candidates are left to match, and a summary is the sentence's tail.
The paper also aligns a word to any j. Here x_j must be the word itself or one that it is a neighbour of, as a
small encoder cannot tell two numbers or two rare names apart.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spanwise.summary.match.cells import cells_of
from spanwise.summary.match.models import END, Encoder, Fluency, State, Vectors, log_softmax, unit

LONGEST, SHORTEST = 19, 7  # words


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults were chosen for DistilGPT2, on Google's dev set."""

    layers: tuple[float, ...] = (0.0, 1.0)  # each layer's share of the cosine, from the fixed vector up
    centring: str = "none"  # on the source's states: "none", their "mean", or their mean and "scale"
    sharpness: float = 150.0
    ending: float = 0.15  # the share of its distance that counts against END
    paraphrase: float = 0.45  # and against a word that is not in the source
    fluency_weight: float = 0.4
    length_penalty: float = 0.0
    preference: float = 1.0  # this and `likeness` were chosen on held-out Reuters stories
    likeness: float = 4.0
    voronoi: bool = True
    beam: int = 10


class Candidate(NamedTuple):
    word: str
    size: int
    stands_for: Container[str]  # the source words that it may be aligned to


class Found(NamedTuple):
    """Candidates by number, each with the source position that it is aligned to."""

    score: float
    words: tuple[int, ...] = ()
    places: tuple[int, ...] = ()

    def then(self, word: int, place: int, score: float) -> "Found":
        return Found(score, (*self.words, word), (*self.places, place))


class Space:
    """Where the source's prefixes and a summary's are compared."""

    def __init__(self, source: Vectors, settings: Settings) -> None:
        self._used = np.flatnonzero(settings.layers)
        used = source[:, self._used]
        self._mean = used.mean(axis=0) * (settings.centring != "none")
        variance = used.var(axis=0)
        deviation = np.sqrt(variance + 0.1 * np.median(variance, axis=1, keepdims=True) + 1e-12)
        self._scale = 1 / deviation if settings.centring == "scale" else np.float32(1)
        shares = np.repeat(np.array(settings.layers, np.float32)[self._used], source.shape[2])
        self._source = (self._directions(source) * shares).T
        # Encoders differ in how far their cosines spread, so the unit is the mean distance within the source.
        within = 1 - self._directions(source) @ self._source
        self._unit = max(within.sum().item() / (len(source) * (len(source) - 1)), 1e-4)

    def distances(self, vectors: Vectors) -> Vectors:
        """(states, words, layers, size) to (states, words, source positions)"""
        distances: Vectors = (1 - self._directions(vectors) @ self._source) / self._unit
        return distances

    def _directions(self, vectors: Vectors) -> Vectors:
        directions = unit((vectors[..., self._used, :] - self._mean) * self._scale)
        return directions.reshape(*vectors.shape[:-2], -1)


def search(
    source: Sequence[str],
    candidates: Sequence[Candidate],
    *,
    encoder: Encoder,
    fluency: Fluency,
    settings: Settings,
    limit: int = LONGEST,
) -> list[Found]:
    """The finished summaries of 1 to `limit` words, without the END that finished them."""
    source, candidates = [*source, END], [*candidates, Candidate(END, 0, {END})]
    words, sizes = [each.word for each in candidates], np.array([each.size for each in candidates])
    stands_for = np.array([[word in each.stands_for for word in source] for each in candidates])
    shares = dict.fromkeys(source, 1.0) | {END: settings.ending}
    scales = settings.sharpness * np.array([shares.get(word, settings.paraphrase) for word in words])
    space, cells = Space(encoder.read(source), settings), cells_of(fluency, words, voronoi=settings.voronoi)
    preferred = settings.preference * fluency.preferences(words)
    live, finished = [Found(0.0)], []
    read: list[State] = [encoder.start()]
    said: list[State] = [fluency.start()]
    while live:
        reached = np.array([each.places[-1] if each.places else -1 for each in live])
        free = (np.arange(len(source)) > reached[:, None, None]) & stands_for  # (live, candidates, source)
        # The encoder takes most of the time, so it is spared the words that every hypothesis has passed.
        left = np.flatnonzero(free.any(axis=(0, 2)))
        vectors, state_of = encoder.branch(read, [words[word] for word in left])
        distances = np.full(free.shape, np.inf, np.float32)
        distances[:, left] = np.where(free[:, left], space.distances(vectors), np.inf)
        places = distances.argmin(axis=2)
        matching = log_softmax(-scales * distances.min(axis=2))
        chances = fluency.predict(said) @ cells
        if not settings.voronoi:
            chances /= chances.sum(axis=1, keepdims=True)
        used = np.array([sizes[list(each.words)].sum() for each in live])[:, None]
        allowed = np.isfinite(matching) & (used + sizes <= limit) & (used + sizes > 0)
        weight = settings.fluency_weight
        gains = (1 - weight) * np.where(allowed, matching, 0) + weight * np.log(chances + 1e-30)
        scores = np.array([each.score for each in live])[:, None] + gains + preferred

        steps = np.argwhere(allowed)[np.argsort(-scores[allowed], kind="stable")[: settings.beam]].tolist()
        finished += [live[row]._replace(score=scores.item(row, w)) for row, w in steps if words[w] == END]
        steps = [(row, word) for row, word in steps if words[word] != END]
        live = [live[row].then(word, places.item(row, word), scores.item(row, word)) for row, word in steps]
        if live:
            read = [state_of(row, int(left.searchsorted(word))) for row, word in steps]
            said = fluency.advance([said[row] for row, _ in steps], [words[word] for _, word in steps])
    return finished


def best_of(
    finished: Sequence[Found],
    length_penalty: float,
    shortest: int,
    bonuses: Callable[[Sequence[Found]], Vectors | float] = lambda _: 0.0,
) -> Found | None:
    """Choose a summary, of `shortest` words if any has them: a mean over few is often the best by luck."""
    if not finished:
        return None
    least = min(shortest, max(len(found.words) for found in finished))
    rivals = [found for found in finished if len(found.words) >= least]
    # A length counts the last word, which was removed.
    merits = np.array([found.score / max(len(found.words) + 1 - length_penalty, 0.1) for found in rivals])
    return rivals[np.argmax(merits + bonuses(rivals))]
