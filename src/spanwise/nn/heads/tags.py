"""Heads that tag each unit: alone, or as a linear-chain CRF."""

import torch
from torch import Tensor, nn

from spanwise.nn.indexing import within
from spanwise.runtime.chain import Floats
from spanwise.runtime.tags import TagSet
from spanwise.text.tokens import Ints

FORBIDDEN = -1e4  # finite, so that gradients stay finite


class SoftmaxHead(nn.Module):
    def __init__(self, tagset: TagSet, inputs: int) -> None:
        super().__init__()
        self.tagset = tagset
        self.emit = nn.Linear(inputs, tagset.size)

    def forward(self, states: Tensor) -> Tensor:
        """(batch, length, inputs) -> (batch, length, tags)"""
        scores: Tensor = self.emit(states)
        return scores

    def loss(self, scores: Tensor, lengths: Tensor, spans: Ints, chances: Floats) -> Tensor:
        shares = torch.from_numpy(self.tagset.shares(spans, chances, (scores.shape[0], scores.shape[1])))
        inside = within(lengths, scores.shape[1])[:, :, None]
        return -(scores.float().log_softmax(dim=2) * shares.to(scores.device) * inside).sum()

    def places(self, labels: int) -> list[int]:
        """Where the weights of a head with only the first `labels` labels stand in this one."""
        tagset = self.tagset
        return [
            *range(labels * tagset.roles),
            *range(tagset.size // tagset.roles * tagset.roles, tagset.size + 1),
        ]


class CrfHead(SoftmaxHead):
    """loss = log(sum over valid paths of exp(score)) - score(gold path)"""

    forbidden: Tensor

    def __init__(self, tagset: TagSet, inputs: int) -> None:
        super().__init__(tagset, inputs)
        # From, to. The last index is the edge of the text.
        self.transitions = nn.Parameter(torch.zeros(tagset.size + 1, tagset.size + 1))
        self.register_buffer("forbidden", ~torch.from_numpy(tagset.allowed()), persistent=False)

    def loss(self, scores: Tensor, lengths: Tensor, spans: Ints, chances: Floats) -> Tensor:
        tags = torch.from_numpy(self.tagset.encode(spans, (scores.shape[0], scores.shape[1])))
        scores, tags, inside = scores.float(), tags.to(scores.device), within(lengths, scores.shape[1])
        transitions = self.transitions.masked_fill(self.forbidden, FORBIDDEN)
        steps, first, last = transitions[:-1, :-1], transitions[-1, :-1], transitions[:-1, -1]
        rows, ends = torch.arange(len(tags), device=tags.device), inside.sum(dim=1) - 1

        emitted = scores.unbind(dim=1)
        alphas = [first + emitted[0]]
        for emission in emitted[1:]:
            alphas.append((alphas[-1][:, :, None] + steps).logsumexp(dim=1) + emission)
        partition = (torch.stack(alphas)[ends, rows] + last).logsumexp(dim=1)

        gold = (
            (scores.gather(2, tags[:, :, None])[:, :, 0] * inside).sum(dim=1)
            + (steps[tags[:, :-1], tags[:, 1:]] * inside[:, 1:]).sum(dim=1)
            + first[tags[:, 0]]
            + last[tags[rows, ends]]
        )
        return (partition - gold).sum()
