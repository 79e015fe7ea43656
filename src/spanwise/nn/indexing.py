"""Indexing in forms that are fast both in PyTorch and in the exported graph."""

import torch
from torch import Tensor
from torch.nn.functional import pad


def within(lengths: Tensor, length: int) -> Tensor:
    """(batch, length): whether a position is real, not padding."""
    return torch.arange(length, device=lengths.device) < lengths[:, None]


def pick(states: Tensor, places: Tensor) -> Tensor:
    """The vectors of `states` (a, b, size) at `places` (c, d), which count through a and b together."""
    picked = states.flatten(0, 1).index_select(0, places.flatten())
    return picked.reshape(places.shape[0], places.shape[1], -1)


def ahead(values: Tensor, width: int) -> Tensor:
    """(batch, channels, length) -> (batch, channels, width, length), in which [w, i] is the value at i + w.

    Copies laid end to end are cut into rows one longer, so that each row begins one value later.
    """
    batch, channels, length = values.shape[0], values.shape[1], values.shape[2]
    copies = pad(values, (0, width)).repeat(1, 1, width + 1)[:, :, : width * (length + width + 1)]
    return copies.reshape(batch, channels, width, -1)[..., :length]
