"""A small word-level language model."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear

from spanwise.nn.dropout import Dropout


class LanguageModel(nn.Module):
    """An LSTM whose output embeddings are its input embeddings."""

    def __init__(self, counts: Tensor, *, size: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(counts), size)
        nn.init.normal_(self.embedding.weight, std=0.05)
        self.lstm = nn.LSTM(size, size, layers, batch_first=True)
        self.bias = nn.Parameter((counts / counts.sum()).log())  # it starts as the unigram model
        self.dropout = Dropout(dropout)

    def forward(self, ids: Tensor) -> Tensor:
        """(batch, length) -> (batch, length, size)"""
        states: Tensor = self.dropout(self.lstm(self.dropout(self.embedding(ids)))[0])
        return states

    def loss(self, states: Tensor, targets: Tensor) -> Tensor:
        """The mean cross-entropy of targets (words) after states (words, size)."""
        return cross_entropy(linear(states, self.embedding.weight, self.bias), targets)

    def sampled_loss(self, states: Tensor, targets: Tensor, chances: Tensor) -> Tensor:
        """An estimate of `loss` from a sample of the vocabulary, each word drawn with its own chance.

        A drawn word counts for 1 / chance of them, so the softmax's denominator is right on average.
        """
        [drawn] = (torch.rand(len(chances)) < chances).nonzero(as_tuple=True)
        others = linear(states, self.embedding(drawn), self.bias[drawn] - chances[drawn].log())
        others = others.masked_fill(drawn == targets[:, None], -1e4).logsumexp(dim=1)
        own = (states * self.embedding(targets)).sum(dim=1) + self.bias[targets]
        return nn.functional.softplus(others - own).mean()
