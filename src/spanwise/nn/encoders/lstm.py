"""Bidirectional LSTMs that padding cannot reach."""

import torch
from torch import Tensor, nn

from spanwise.nn.dropout import Dropout
from spanwise.runtime import recipe


class BiLSTM(nn.Module):
    """Two one-way LSTMs, the second over each row reversed within its length.

    Packed sequences would do the same, but they lose PyTorch's fused CPU kernel.
    """

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(inputs, hidden)
        self.back = nn.LSTM(inputs, hidden)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """(batch, length, inputs) -> (batch, length, 2 * hidden)"""
        batch, length = vectors.shape[0], vectors.shape[1]
        rows, places = torch.arange(batch, device=lengths.device), torch.arange(length, device=lengths.device)
        mirror = torch.where(places < lengths[:, None], lengths[:, None] - 1 - places, places)
        # The LSTMs take the length first. One look-up of rows both transposes and reverses.
        onward = self.onward(vectors.transpose(0, 1))[0].transpose(0, 1)
        back = self.back(_pick(vectors, (rows[:, None] * length + mirror).t()))[0]
        return torch.cat([onward, _pick(back, mirror * batch + rows[:, None])], dim=2)


def _pick(states: Tensor, places: Tensor) -> Tensor:
    picked = states.flatten(0, 1).index_select(0, places.flatten())
    return picked.reshape(places.shape[0], places.shape[1], -1)


class LstmEncoder(nn.Module):
    """Stacked BiLSTMs, then, where `projection` is set, a tanh layer of that size."""

    def __init__(self, settings: recipe.Encoder, inputs: int) -> None:
        super().__init__()
        sizes = [inputs] + [2 * settings.size] * (settings.layers - 1)
        self.layers = nn.ModuleList(BiLSTM(size, settings.size) for size in sizes)
        self.dropout = Dropout(settings.dropout)
        self.size = settings.projection or 2 * settings.size
        self.projection = nn.Linear(2 * settings.size, self.size) if settings.projection else None

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        for layer in self.layers:
            states = self.dropout(layer(states, lengths))
        return states if self.projection is None else self.projection(states).tanh()
