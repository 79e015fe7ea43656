"""GlobalPointer (Su 2021): a span's score is the product of its start's query and its end's key."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from spanwise.runtime import recipe
from spanwise.text.tokens import Ints

FLOOR = -30.0  # exp() of less would be a denormal number, which a CPU is very slow to multiply


class GlobalPointerHead(nn.Module):
    """The full form has a query and a key for each label. The efficient form shares one pair among the
    labels, and adds a score for each label's start and end.
    """

    def __init__(self, settings: recipe.Head, inputs: int, labels: int, width: int) -> None:
        super().__init__()
        self.size, self.width = settings.size, width
        self.pairs = 1 if settings.efficient else labels
        self.project = nn.Linear(inputs, self.pairs * 2 * self.size)
        self.ends = nn.Linear(2 * self.size, 2 * labels) if settings.efficient else None
        for layer in self.children():
            assert isinstance(layer, nn.Linear)
            nn.init.normal_(layer.weight, std=layer.in_features**-0.5)
            nn.init.zeros_(layer.bias)
        self.shift = nn.Parameter(torch.zeros(1), requires_grad=False)  # set on dev, after training
        self.rotate = Rotary(self.size) if settings.rope else nn.Identity()

    def forward(self, states: Tensor) -> Tensor:
        """(batch, length, inputs) -> (batch, labels, width - 1, start): a band, linear in length."""
        batch, length = states.shape[0], states.shape[1]
        projected = self.project(states)
        queries, keys = (
            projected.reshape(batch, length, self.pairs, 2 * self.size).transpose(1, 2).chunk(2, 3)
        )
        queries, keys = self.rotate(queries), self.rotate(keys)
        # A window bounds `length`, and within it one matrix product is faster than a product for each width.
        products = (queries * self.size**-0.5) @ pad(keys, (0, 0, 0, self.width)).transpose(2, 3)
        # With rows one longer, row i begins at column i.
        skewed = pad(products.flatten(2), (0, length)).reshape(batch, self.pairs, length, -1)
        scores = skewed[..., : self.width].transpose(2, 3)
        if self.ends is None:
            return scores + self.shift
        starts, ends = (self.ends(projected) / 2).transpose(1, 2).chunk(2, dim=1)
        # Likewise, copies of the ends cut into rows one longer: row w begins at end w.
        copies = pad(ends, (0, self.width)).repeat(1, 1, self.width + 1)
        ahead = copies[:, :, : self.width * (length + self.width + 1)].reshape(
            batch, ends.shape[1], self.width, -1
        )
        band: Tensor = ahead[..., :length] + scores + (starts + self.shift)[:, :, None]
        return band

    def loss(self, scores: Tensor, lengths: Tensor, spans: Ints) -> Tensor:
        """For each text and label: log(1 + sum over gold of e^-s) + log(1 + sum over the others of e^s)."""
        batch, labels, width, length = scores.shape
        row, start, stop, label = torch.from_numpy(spans).to(scores.device).T
        scores, gold = scores.float(), (row, label, stop - start - 1, start)
        places = torch.arange(length + width, device=scores.device)
        valid = places[:width, None] + places[:length] < lengths[:, None, None, None]
        others = valid.expand_as(scores).clone().index_put_(gold, valid.new_zeros(()))
        negative = torch.where(others, scores, FLOOR).clamp(min=FLOOR).flatten(2).logsumexp(dim=2)
        missed = (-scores[gold]).clamp(max=-2 * FLOOR).exp()
        positive = scores.new_zeros(batch, labels).index_put((row, label), missed, accumulate=True)
        return (nn.functional.softplus(negative) + positive.log1p()).sum() / labels


class Rotary(nn.Module):
    """RoPE: dimensions 2t and 2t + 1 turn by the angle position * 10000^(-2t / size)."""

    rates: Tensor
    quarter_turn: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        rates = 10000 ** (-torch.arange(0, size, 2).repeat_interleave(2) / size)
        self.register_buffer("rates", rates, persistent=False)
        quarter_turn = torch.block_diag(*[torch.tensor([[0.0, 1.0], [-1.0, 0.0]])] * (size // 2))
        self.register_buffer("quarter_turn", quarter_turn, persistent=False)

    def forward(self, vectors: Tensor) -> Tensor:
        """(..., length, size) -> the same"""
        angles = torch.arange(vectors.shape[-2], device=vectors.device)[:, None] * self.rates
        return vectors * angles.cos() + (vectors @ self.quarter_turn) * angles.sin()
