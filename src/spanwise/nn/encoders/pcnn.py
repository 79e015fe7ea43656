"""PCNN (Tu, Yuan and Yu): two convolutions over each unit's window, no pooling, then two dense layers."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from spanwise.nn.dropout import Dropout
from spanwise.nn.indexing import within
from spanwise.runtime import recipe

K_MAX = 2
TIE_BREAK = 1e-4  # PyTorch and ONNX Runtime would settle ties differently


class PcnnEncoder(nn.Module):
    """A window is a matrix of `window` rows by `inputs` dimensions, with a row of zeros after it.

    The first convolution is 2 x 1, and the second 1 x `inputs`. So a row of the result depends on one unit
    and the next alone, and is computed once for all the windows that hold it.
    """

    def __init__(self, settings: recipe.Encoder, inputs: int) -> None:
        super().__init__()
        self.window, self.pooling, self.size = settings.window, settings.pooling, settings.size
        first, second = settings.channels
        self.kernel = nn.Parameter(torch.randn(2, first, 1))  # (tap, channel, 1)
        self.kernel_bias = nn.Parameter(torch.zeros(first, 1))
        self.across = nn.Linear(first * inputs, second)
        rows = {"none": self.window, "max": 1, "average": 1, "kmax": K_MAX}[self.pooling]
        self.dense = nn.Sequential(
            nn.Linear(rows * second, self.size),
            nn.ReLU(),
            Dropout(settings.dropout),
            nn.Linear(self.size, self.size),
            nn.ReLU(),
        )

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        length, side = vectors.shape[1], self.window // 2
        padded = pad(vectors * within(lengths, length)[:, :, None], (0, 0, side, side))[:, :, None]
        own = torch.addcmul(self.kernel_bias, padded, self.kernel[0])  # (batch, length, channel, inputs)
        paired = self._across(torch.addcmul(own[:, :-1], padded[:, 1:], self.kernel[1]))
        last = self._across(own[:, 2 * side :])
        rows = torch.stack([*(paired[:, row : row + length] for row in range(2 * side)), last], dim=2)
        states: Tensor = self.dense(self._pool(rows))
        return states

    def _across(self, channels: Tensor) -> Tensor:
        return torch.relu(self.across(channels.relu().flatten(2)))

    def _pool(self, rows: Tensor) -> Tensor:
        """(batch, length, window, channel) -> (batch, length, features)"""
        if self.pooling == "max":
            return rows.max(dim=2).values
        if self.pooling == "average":
            return rows.mean(dim=2)
        if self.pooling == "kmax":  # the largest values, in the window's order
            ranked = rows - TIE_BREAK * torch.arange(self.window, device=rows.device)[:, None]
            rows = rows.gather(2, ranked.topk(K_MAX, dim=2).indices.sort(dim=2).values)
        return rows.flatten(2)
