"""Dropout that is cheap on a CPU."""

import torch
from torch import Tensor, nn


class Dropout(nn.Module):
    """Draws a byte for each value, eight at a time. `nn.Dropout` takes a tenth of the training time."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.dropped = min(round(rate * 256), 255)  # of 256

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.dropped:
            return values
        draws = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device)
        kept = draws.random_(-(2**63), None).view(torch.uint8)[: values.numel()].view(values.shape)
        return values * kept.to(values.dtype).ge_(self.dropped).mul_(256 / (256 - self.dropped))
