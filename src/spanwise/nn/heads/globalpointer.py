"""GlobalPointer (Su 2021): a span's score is the product of its start's query and its end's key."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad, softplus

from spanwise.nn.indexing import ahead
from spanwise.runtime import recipe
from spanwise.runtime.chain import Floats
from spanwise.text.tokens import Ints

FLOOR = -30.0  # exp() of less would be a denormal number, which a CPU is very slow to multiply
NEW_LABEL_DOUBT = 4.0  # how much lower than the known labels a new one scores at first
FIRST_DOUBT = 9.0  # about one span in e^9 is right under a given label
F1_START = 0.5  # the share of a run after which the F1 objective takes over from softmax


class GlobalPointerHead(nn.Module):
    """The full form has a query and a key for each label. The efficient form shares one pair among the
    labels, and adds a score for each label's start and end. The additive form is TPLinker's: a linear layer
    over tanh(query + key).
    """

    def __init__(self, settings: recipe.Head, inputs: int, labels: int, width: int) -> None:
        super().__init__()
        self.settings, self.size, self.width = settings, settings.size, width
        self.pairs = 1 if settings.efficient or settings.additive else labels
        self.project = nn.Linear(inputs, self.pairs * 2 * self.size)
        self.ends = (
            nn.Linear(2 * self.size, 2 * labels) if settings.efficient and not settings.additive else None
        )
        self.new_ends: list[int] = []  # the rows of `ends` that a base model lacked
        self.classify = nn.Linear(self.size, labels) if settings.additive else None
        for layer in filter(None, (self.project, self.ends, self.classify)):
            nn.init.normal_(layer.weight, std=layer.in_features**-0.5)
            nn.init.zeros_(layer.bias)
        # Added to every score. Files of format version 1 keep their threshold here; later ones leave it at 0.
        self.shift = nn.Parameter(torch.zeros(1), requires_grad=False)
        self.rotate = Rotary(self.size) if settings.rope else nn.Identity()
        self.objective = settings.objective  # the one in force, which `follow` may change

    def forward(self, states: Tensor) -> Tensor:
        """(batch, length, inputs) -> (batch, labels, width - 1, start): a band, linear in length."""
        projected: Tensor = self.project(states)
        if self.classify is not None:
            queries, keys = projected.transpose(1, 2).chunk(2, dim=1)
            sums = (ahead(keys, self.width) + queries[:, :, None]).tanh()
            return torch.add(self.classify(sums.permute(0, 2, 3, 1)).permute(0, 3, 1, 2), self.shift)
        if self.ends is None:
            return self._products(projected) + self.shift
        starts, ends = (self.ends(projected) / 2).transpose(1, 2).chunk(2, dim=1)
        return torch.add(
            ahead(ends, self.width) + self._products(projected), (starts + self.shift)[:, :, None]
        )

    def _products(self, projected: Tensor) -> Tensor:
        batch, length = projected.shape[0], projected.shape[1]
        queries, keys = (
            projected.reshape(batch, length, self.pairs, 2 * self.size).transpose(1, 2).chunk(2, 3)
        )
        queries, keys = self.rotate(queries), self.rotate(keys)
        # A window bounds `length`, and within it one matrix product is faster than a product for each width.
        products = (queries * self.size**-0.5) @ pad(keys, (0, 0, 0, self.width)).transpose(2, 3)
        # With rows one longer, row i begins at column i.
        skewed = pad(products.flatten(2), (0, length)).reshape(batch, self.pairs, length, -1)
        return skewed[..., : self.width].transpose(2, 3)

    def loss(self, scores: Tensor, lengths: Tensor, spans: Ints, chances: Floats) -> Tensor:
        width, length = scores.shape[2:]
        places = torch.arange(length + width, device=scores.device)
        valid = places[:width, None] + places[:length] < lengths[:, None, None, None]
        gold = torch.from_numpy(spans).to(scores.device)
        if self.objective == "multilabel":
            return multilabel_loss(scores.float(), valid, gold, torch.from_numpy(chances).to(scores.device))
        return answer_loss(scores.float(), valid, gold, self.objective, self.settings.entropy)

    def follow(self, progress: float) -> None:
        """Choose the objective for this point of a run, from 0 to 1.

        The F1 objective learns only from spans that are already likely. From a random start it settles
        on long spans that overlap the answer by luck, so softmax goes first.
        """
        if self.settings.objective == "f1":
            self.objective = "softmax" if progress < F1_START else "f1"

    def excused(self, scores: Tensor, unknown: NDArray[np.bool_], spans: Ints) -> Tensor:
        """Take out of the loss the spans that may be right although they are not marked.

        `unknown` is (batch, labels, start). A span that overlaps a marked one is wrong under any label.
        """
        batch, _, width, length = scores.shape
        marked = np.zeros((batch, length + width), np.int64)
        for row, start, stop, _ in spans.tolist():
            marked[row, start + 1 : stop + 1] = 1
        before = marked.cumsum(axis=1)  # how many marked units lie before each place
        after = np.lib.stride_tricks.sliding_window_view(
            before[:, 1:], length, axis=1
        )  # (batch, width, start)
        clear = after == before[:, None, :length]
        return scores.masked_fill(
            torch.from_numpy(unknown[:, :, None] & clear[:, None]).to(scores.device), FLOOR
        )

    def places(self, labels: int) -> list[int]:
        """Where the weights of a head with only the first `labels` labels stand in this one."""
        if self.ends is None:
            return list(range(2 * self.size * labels))
        return [*range(labels), *range(self.ends.out_features // 2, self.ends.out_features)]

    @torch.no_grad()
    def start_doubtful(self) -> None:
        """Start every span as unlikely. Otherwise a short run spends most of its steps learning that."""
        if self.ends is not None and self.settings.objective == "multilabel":
            self.ends.bias.sub_(FIRST_DOUBT)

    @torch.no_grad()
    def raise_new_labels(self, logits: float) -> None:
        """Add to every score of the labels that a base model lacked."""
        if self.ends is not None:
            self.ends.bias[self.new_ends] += logits  # a score has half of a start's and half of an end's

    @torch.no_grad()
    def start_new_labels(self, known: int) -> None:
        """Labels after the first `known` start as their mean, which knows where names begin and end."""
        if self.ends is None:
            return
        rows = torch.arange(self.ends.out_features).view(2, -1)
        old, new = rows[:, :known], rows[:, known:]
        self.ends.weight[new] = self.ends.weight[old].mean(dim=1, keepdim=True)
        self.ends.bias[new] = self.ends.bias[old].mean(dim=1, keepdim=True) - NEW_LABEL_DOUBT
        self.new_ends = new.flatten().tolist()


def multilabel_loss(scores: Tensor, valid: Tensor, spans: Tensor, chances: Tensor) -> Tensor:
    """For each text and label: log(1 + sum over gold of e^-s) + log(1 + sum over the others of e^s).

    A teacher's span is neither. It has a cross-entropy of its own, least where sigmoid(s) is its probability.
    """
    batch, labels = scores.shape[:2]
    row, start, stop, label = spans.T
    gold = (row, label, stop - start - 1, start)
    others = valid.expand_as(scores).clone().index_put_(gold, valid.new_zeros(()))
    negative = torch.where(others, scores, FLOOR).clamp(min=FLOOR).flatten(2).logsumexp(dim=2)
    listed, is_gold = scores[gold], chances == 1
    missed = (-listed).clamp(max=-2 * FLOOR).exp() * is_gold
    taught = binary_cross_entropy_with_logits(listed, chances, ~is_gold, reduction="sum")
    positive = scores.new_zeros(batch, labels).index_put((row, label), missed, accumulate=True)
    return ((softplus(negative) + positive.log1p()).sum() + taught) / labels


def answer_loss(scores: Tensor, valid: Tensor, spans: Tensor, objective: str, entropy: float) -> Tensor:
    """With p the softmax over a text's spans: -log p(gold), or -sum p f1 + entropy * sum p log p."""
    row, start, stop, _ = spans.T
    logs = scores.masked_fill(~valid, -1e4).flatten(1).log_softmax(dim=1).view_as(scores)[row, 0]
    if objective == "softmax":
        return -logs[torch.arange(len(row)), stop - start - 1, start].sum()
    widths = torch.arange(1, scores.shape[2] + 1, device=scores.device)[:, None]
    firsts = torch.arange(scores.shape[3], device=scores.device)
    start, stop = start[:, None, None], stop[:, None, None]
    shared = (torch.minimum(firsts + widths, stop) - torch.maximum(firsts, start)).clamp(min=0)
    f1 = 2 * shared / (widths + stop - start)
    logs = logs.clamp(min=FLOOR)
    return torch.sum(logs.exp() * (entropy * logs - f1))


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
