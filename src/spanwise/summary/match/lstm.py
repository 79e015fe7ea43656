"""The word-level LSTM that `spanwise fluency` trains, and its file. It runs in NumPy.

The file is safetensors: the weights under their PyTorch names, and a manifest with the vocabulary as JSON
in the metadata. A model that was trained against sources also has "preferences", a number for each entry.
Stored vocabularies depend on `forms_of`.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from spanwise.atomic import replacing
from spanwise.errors import SpanwiseError
from spanwise.runtime.modelfile import damaged
from spanwise.summary.match.models import END, Vectors, log_softmax
from spanwise.text.files import PathLike
from spanwise.text.folding import fold, folding_table

FORMAT, FORMAT_VERSION = "spanwise-fluency", 1
UNKNOWN = "…"


def forms_of(word: str) -> tuple[str, str, str]:
    """What a vocabulary may know a word by: itself folded, or else its ending, or else nothing."""
    if word != END:
        word = fold(word, folding_table(case=True, digits=True, script=True)).replace("’", "'")
        word = word.replace(" ", "")
    return word, UNKNOWN + word[-2 if word.isascii() else -1 :], UNKNOWN


class Lstm:
    """An encoder and a fluency model in one. A state is (layers, 2, size): each layer's output and cell."""

    def __init__(self, manifest: Mapping[str, Any], weights: Mapping[str, Vectors]) -> None:
        self.manifest, self._weights = manifest, weights
        self._rows = {form: row for row, form in enumerate(manifest["vocabulary"])}
        self.words = [form for form in self._rows if form.isalpha()]
        self.table, self._bias = weights["embedding.weight"], weights["bias"]
        self._preferences = weights.get("preferences", np.zeros_like(self._bias))
        self._layers = [
            (
                weights[f"lstm.weight_ih_l{layer}"].T,
                weights[f"lstm.weight_hh_l{layer}"].T,
                weights[f"lstm.bias_ih_l{layer}"] + weights[f"lstm.bias_hh_l{layer}"],
            )
            for layer in range(manifest["layers"])
        ]
        blank = np.zeros((len(self._layers), 2, self.table.shape[1]), np.float32)
        [self._start] = self.advance([blank], [END])

    def save(self, path: Path) -> None:
        manifest = {"format_version": FORMAT_VERSION, **self.manifest}
        with replacing(path) as file:
            file.write(safetensors.numpy.save(dict(self._weights), {FORMAT: json.dumps(manifest)}))

    @classmethod
    def load(cls, path: PathLike) -> "Lstm":
        if not Path(path).is_file():
            raise SpanwiseError(f"{path}: no such model. Give a file that `spanwise fluency` wrote.")
        with Path(path).open("rb") as file:
            if FORMAT.encode() not in file.read(64):
                raise SpanwiseError(
                    f"{path} is not a fluency model. Give a file that `spanwise fluency` wrote."
                )
        try:
            with safetensors.safe_open(path, "numpy") as stored:
                manifest = json.loads(stored.metadata()[FORMAT])
            if manifest["format_version"] > FORMAT_VERSION:
                raise SpanwiseError(
                    f"{path} is from a newer Spanwise: it has format version {manifest['format_version']}, "
                    f"and this release reads up to {FORMAT_VERSION}. Upgrade Spanwise."
                )
            model = cls(manifest, safetensors.numpy.load_file(path))
            chances = model.predict([model.start()])
            if chances.shape[1] != len(model._rows) or UNKNOWN not in model._rows or np.isnan(chances).any():
                raise ValueError
            if model._preferences.shape != model._bias.shape or not np.isfinite(model._preferences).all():
                raise ValueError
        except SpanwiseError:
            raise
        except (safetensors.SafetensorError, LookupError, StopIteration, TypeError, ValueError) as error:
            raise damaged(path) from error
        return model

    def entries(self, word: str) -> tuple[int, ...]:
        return (next(self._rows[form] for form in forms_of(word) if form in self._rows),)

    def fixed(self, words: Sequence[str]) -> Vectors:
        return self.table[[self.entries(word)[0] for word in words]]

    def start(self) -> Vectors:
        return self._start

    def advance(self, states: Sequence[Vectors], words: Sequence[str]) -> list[Vectors]:
        return list(self._step(np.stack(states), self.fixed(words)))

    def predict(self, states: Sequence[Vectors]) -> Vectors:
        return np.exp(log_softmax(np.stack(states)[:, -1, 0] @ self.table.T + self._bias))

    def preferences(self, words: Sequence[str]) -> Vectors:
        return self._preferences[[self.entries(word)[0] for word in words]]

    def read(self, words: Sequence[str]) -> Vectors:
        fixed, states = self.fixed(words), [self._start]
        for vector in fixed:
            states.append(self._step(states[-1], vector))
        return np.concatenate([fixed[:, None], np.stack(states[1:])[:, :, 0]], axis=1)

    def branch(
        self, states: Sequence[Vectors], words: Sequence[str]
    ) -> tuple[Vectors, Callable[[int, int], Vectors]]:
        fixed = self.fixed(words)
        after = self._step(np.stack(states)[:, None], fixed)
        outputs = after[..., 0, :]
        vectors = np.concatenate([np.broadcast_to(fixed[:, None], outputs[:, :, :1].shape), outputs], axis=2)
        return vectors, lambda state, word: after[state, word]

    def _step(self, states: Vectors, inputs: Vectors) -> Vectors:
        """States (..., layers, 2, size) and inputs (..., size), which broadcast, to the next states."""
        layers = []
        for layer, (from_input, from_output, bias) in enumerate(self._layers):
            gates = inputs @ from_input + (states[..., layer, 0, :] @ from_output + bias)
            enter, forget, new, leave = np.split(gates, 4, axis=-1)
            cell = _sigmoid(forget) * states[..., layer, 1, :] + _sigmoid(enter) * np.tanh(new)
            inputs = _sigmoid(leave) * np.tanh(cell)
            layers.append(np.stack([inputs, cell], axis=-2))
        return np.stack(layers, axis=-3)


def _sigmoid(values: Vectors) -> Vectors:
    return (np.tanh(values / 2) / 2 + 0.5).astype(np.float32, copy=False)
