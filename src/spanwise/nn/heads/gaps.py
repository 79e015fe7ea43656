"""A head for words: at each character, whether a word begins there, under each of the two standards."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from spanwise.runtime.chain import Floats
from spanwise.runtime.decoding import DEFAULT_ONLY, PKU_ONLY, WORD_LABELS
from spanwise.text.tokens import Ints


class GapsHead(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.emit = nn.Linear(inputs, 2)

    def forward(self, states: Tensor) -> Tensor:
        """(batch, length, inputs) -> (batch, length, 2): the default standard, then "pku"."""
        scores: Tensor = self.emit(states)
        return scores

    def loss(self, scores: Tensor, lengths: Tensor, spans: Ints, chances: Floats) -> Tensor:
        row, start, stop, label = spans.T
        starts = np.zeros((scores.shape[0], scores.shape[1] + 1, len(WORD_LABELS)), np.float32)
        ends = np.zeros(starts.shape[:2], np.float32)
        np.add.at(starts, (row, start, label), chances)
        np.add.at(ends, (row, stop), chances)
        either = np.maximum(starts.sum(axis=2), ends)
        cuts = (either[:, :, None] - starts[:, :, [PKU_ONLY, DEFAULT_ONLY]]).clip(0, 1)
        places = torch.arange(scores.shape[1], device=scores.device)
        is_gap = (places > 0) & (places < lengths[:, None])
        gold = torch.from_numpy(cuts[:, :-1]).to(scores.device)
        return binary_cross_entropy_with_logits(scores.float(), gold, is_gap[:, :, None], reduction="sum") / 2
