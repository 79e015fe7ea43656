"""A cache of what an encoder's frozen layers give, so that only the first epoch pays for them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

MOST_BYTES = 2 << 30  # about 1.4 million pieces of BERT-base


class _CapturedError(Exception):
    """Ends a forward pass once the frozen layers have run."""


class FrozenCache:
    """Runs a Hugging Face encoder, taking the input of its first trained layer from memory where it can.

    Frozen layers have no dropout, so they give a row the same states every time. These are kept in half
    precision, and are rounded so at first use too: a run then goes the same way whatever was kept.
    """

    def __init__(self, run: Callable[[Tensor], Tensor], owner: nn.Module, name: str, trained: int) -> None:
        """`run` is the whole encoder, whose list of layers is the attribute `name` of `owner`."""
        self._run, self._owner, self._name, self._trained = run, owner, name, trained
        self._layers: nn.ModuleList = getattr(owner, name)
        self._kept: dict[bytes, Tensor] = {}
        self._bytes = 0

    def __call__(self, subwords: Tensor) -> Tensor:
        """(batch, pieces, 3) -> (batch, pieces, size)"""
        lengths = subwords[:, :, 2].sum(dim=1).tolist()
        keys = [row[:length].numpy().tobytes() for row, length in zip(subwords, lengths, strict=True)]
        rows = {row: self._kept[key] for row, key in enumerate(keys) if key in self._kept}
        if missing := [row for row in range(len(keys)) if row not in rows]:
            for row, states in zip(missing, self._below(subwords[missing]), strict=True):
                rows[row] = states[: lengths[row]].to(torch.float16, copy=True)
                if self._bytes + rows[row].nbytes <= MOST_BYTES:
                    self._kept[keys[row]] = rows[row]
                    self._bytes += rows[row].nbytes
        padded = pad_sequence([rows[row] for row in range(len(keys))], batch_first=True)
        return self._above(subwords, padded.float())

    @torch.no_grad()
    def is_sound(self, subwords: Tensor) -> bool:
        """Say whether this gives what the whole encoder does. Some treat a layer by its number."""
        try:
            ours, whole = self(subwords), self._run(subwords)
        except (LookupError, RuntimeError, TypeError, ValueError):
            return False
        return bool((ours - whole).norm() < 2e-3 * whole.norm())

    def _below(self, subwords: Tensor) -> Tensor:
        captured = []

        def capture(_: nn.Module, arguments: tuple[Any, ...]) -> None:
            captured.append(arguments[0])
            raise _CapturedError

        with self._layers[-self._trained].register_forward_pre_hook(capture), suppress(_CapturedError):
            self._run(subwords)
        states: Tensor = captured[0]
        return states

    def _above(self, subwords: Tensor, states: Tensor) -> Tensor:
        """Run the encoder with only its trained layers, so that it still makes its own masks for them."""
        top = self._layers[-self._trained :]
        setattr(self._owner, self._name, top)
        try:
            with top[0].register_forward_pre_hook(lambda _, arguments: (states, *arguments[1:])):
                return self._run(subwords)
        finally:
            setattr(self._owner, self._name, self._layers)
