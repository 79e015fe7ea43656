"""The processes of `accelerate launch`. They split each batch, so a run is the same with any number."""

import torch
from accelerate import Accelerator
from torch import nn

from spanwise.text.tokens import Ints


class Team:
    def __init__(self, accelerator: Accelerator, network: nn.Module) -> None:
        self._accelerator, self._size, self._rank = (
            accelerator,
            accelerator.num_processes,
            accelerator.process_index,
        )
        self.network = network  # what a step calls, so that gradients are shared
        if self._size > 1:
            self.network = accelerator.prepare_model(network)

    def share(self, pieces: Ints) -> tuple[Ints, float]:
        """This process's rows, and the weight that makes the mean of the gradients their sum.

        A process with no row must still take part, so it borrows one that counts for nothing.
        """
        own = pieces[self._rank :: self._size]
        return (own, self._size) if len(own) else (pieces[:1], 0)

    def agreed(self, value: float) -> float:
        """The first process's value, so that all take the same turns."""
        if self._size == 1:
            return value
        own = torch.tensor(value * (self._rank == 0), device=self._accelerator.device)
        return float(self._accelerator.reduce(own, "sum"))
