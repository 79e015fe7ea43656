"""Iterated dilated convolutions (Strubell et al. 2017)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from spanwise.nn.dropout import Dropout
from spanwise.nn.indexing import within
from spanwise.runtime import recipe

DILATIONS = (1, 2, 1)


class IdcnnEncoder(nn.Module):
    """One convolution, then a block of three, applied `layers` times with the same weights.

    Each is of width 3, written as a linear layer over three shifted copies so that it can run in int8.
    """

    def __init__(self, settings: recipe.Encoder, inputs: int) -> None:
        super().__init__()
        self.size, self.repeats = settings.size, settings.layers
        self.first = nn.Linear(3 * inputs, self.size)
        nn.init.xavier_uniform_(self.first.weight)
        block = [nn.Linear(3 * self.size, self.size) for _ in DILATIONS]
        for layer in block:  # the identity, at the centre tap
            layer.weight.data = pad(torch.eye(self.size), (self.size, self.size))
            nn.init.zeros_(layer.bias)
        self.block = nn.ModuleList(block)
        self.dropout = Dropout(settings.dropout)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        length = states.shape[1]
        real = within(lengths, length)[:, :, None]
        for layer, step in [(self.first, 1), *[*zip(self.block, DILATIONS, strict=True)] * self.repeats]:
            padded = pad(states * real, (0, 0, step, step))
            states = layer(
                torch.cat([padded[:, tap * step : tap * step + length] for tap in range(3)], dim=2)
            ).relu()
        dropped: Tensor = self.dropout(states)
        return dropped
