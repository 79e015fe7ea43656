"""Bidirectional LSTMs and GRUs that padding cannot reach."""

import torch
from torch import Tensor, nn

from spanwise.nn.dropout import Dropout
from spanwise.nn.indexing import pick
from spanwise.runtime import recipe


class Bidirectional(nn.Module):
    """Two one-way networks, the second over each row reversed within its length.

    Packed sequences would do the same, but they lose PyTorch's fused CPU kernel.
    """

    def __init__(self, cell: type[nn.LSTM | nn.GRU], inputs: int, hidden: int) -> None:
        super().__init__()
        self.onward = cell(inputs, hidden)
        self.back = cell(inputs, hidden)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """(batch, length, inputs) -> (batch, length, 2 * hidden)"""
        batch, length = vectors.shape[0], vectors.shape[1]
        rows, places = torch.arange(batch, device=lengths.device), torch.arange(length, device=lengths.device)
        mirror = torch.where(places < lengths[:, None], lengths[:, None] - 1 - places, places)
        # The cells take the length first. One look-up of rows both transposes and reverses.
        onward = self.onward(vectors.transpose(0, 1))[0].transpose(0, 1)
        back = self.back(pick(vectors, (rows[:, None] * length + mirror).t()))[0]
        return torch.cat([onward, pick(back, mirror * batch + rows[:, None])], dim=2)


class RecurrentEncoder(nn.Module):
    """Stacked layers, then, where `projection` is set, a tanh layer of that size."""

    def __init__(self, settings: recipe.Encoder, inputs: int) -> None:
        super().__init__()
        sizes = [inputs] + [2 * settings.size] * (settings.layers - 1)
        cell = nn.GRU if settings.type == "gru" else nn.LSTM
        self.layers = nn.ModuleList(Bidirectional(cell, size, settings.size) for size in sizes)
        self.dropout = Dropout(settings.dropout)
        self.size = settings.projection or 2 * settings.size
        self.projection = nn.Linear(2 * settings.size, self.size) if settings.projection else None

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        for layer in self.layers:
            states = self.dropout(layer(states, lengths))
        return states if self.projection is None else self.projection(states).tanh()
