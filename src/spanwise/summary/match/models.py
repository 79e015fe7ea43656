"""What the search asks of a language model. A state stands for the words read so far, and never changes."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
State = Any

END = "\n"  # the word that ends a sentence: no real word holds white space alone


class Encoder(Protocol):
    """Gives the vectors that are matched. Layer 0 is the word's fixed vector."""

    def start(self) -> State: ...

    def fixed(self, words: Sequence[str]) -> Vectors:
        """(words, size), without context."""

    def read(self, words: Sequence[str]) -> Vectors:
        """(words, layers, size): the vectors at the end of each prefix."""

    def branch(
        self, states: Sequence[State], words: Sequence[str]
    ) -> tuple[Vectors, Callable[[int, int], State]]:
        """Every word after every state: (states, words, layers, size), and the new state for any pair."""


class Fluency(Protocol):
    """Predicts the next word among its entries."""

    @property
    def words(self) -> Sequence[str]:
        """The whole words that it knows, the most frequent first."""

    @property
    def table(self) -> Vectors:
        """(entries, size): the output embeddings."""

    def entries(self, word: str) -> tuple[int, ...]:
        """The rows of `table` that spell a word."""

    def start(self) -> State: ...

    def advance(self, states: Sequence[State], words: Sequence[str]) -> list[State]:
        """Each state after its own word."""

    def predict(self, states: Sequence[State]) -> Vectors:
        """(states, entries): the probability of each entry coming next."""

    def preferences(self, words: Sequence[str]) -> Vectors:
        """(words): the log of how much more often each stands in summaries than in sources, or 0."""


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.sqrt(np.einsum("...i,...i", vectors, vectors) + 1e-12)[..., None]
    return scaled


def log_softmax(scores: Vectors) -> Vectors:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    logs: Vectors = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return logs
