"""Decoding a linear-chain CRF: the best tags, and the probability of each span among them.

A path scores the sum of its emissions and transitions. Transitions are (tags + 1, tags + 1), from and to,
with the edge of the text last and minus infinity where a step is forbidden.
"""

import numpy as np
from numpy.typing import NDArray

from spanwise.runtime.tags import INSIDE, TagSet
from spanwise.text.tokens import Ints

Floats = NDArray[np.floating]


def viterbi(emissions: Floats, transitions: Floats, lengths: Ints) -> Ints:
    """The best path (rows, length) through emissions (rows, length, tags)."""
    rows, length, tags = emissions.shape
    steps, every = transitions[:-1, :-1], np.arange(rows)
    best = np.empty((length, tags, rows), emissions.dtype)  # rows last, for long inner loops
    emitted = emissions.transpose(1, 2, 0)
    best[0] = transitions[-1, :-1, None] + emitted[0]
    for t in range(1, length):
        best[t] = (best[t - 1][:, None] + steps[:, :, None]).max(axis=0) + emitted[t]
    path = np.empty((length, rows), np.int64)
    following = np.full(rows, tags)
    for t in reversed(range(length)):
        following[every[lengths == t + 1]] = tags
        following = (best[t] + transitions[:-1, following]).argmax(axis=0)
        path[t] = following
    return path.T


def span_marginals(
    emissions: Floats, transitions: Floats, lengths: Ints, path: Ints, spans: Ints, tagset: TagSet
) -> Floats:
    """For each span of `path`, the share of all paths' probability held by those with exactly that span."""
    rows, length, _ = emissions.shape
    weights = np.exp(transitions.astype(np.float64))
    steps, first, last = weights[:-1, :-1], weights[-1, :-1], weights[:-1, -1]
    shifted = emissions.astype(np.float64) - emissions.max(axis=2, keepdims=True)
    emitted = np.exp(shifted.clip(min=-200))

    # Forward and backward, rescaled at each step so that forward * backward is a tag's marginal.
    forward, backward = np.empty_like(emitted), np.empty_like(emitted)
    for t in range(length):
        reached = (forward[:, t - 1] @ steps if t else first) * emitted[:, t]
        scale = reached.sum(axis=1, keepdims=True)
        forward[:, t] = reached / scale
        emitted[:, t] /= scale
    closing = last / (forward[np.arange(rows), lengths - 1] @ last)[:, None]
    backward[:, -1] = closing
    for t in reversed(range(length - 1)):
        onward = (emitted[:, t + 1] * backward[:, t + 1]) @ steps.T
        backward[:, t] = np.where((lengths > t + 1)[:, None], onward, closing)

    # p(tags i..j) = forward[i] * (the product of each later step's transition and emission) * backward[j]
    taken = np.take_along_axis(emitted, path[:, :, None], axis=2)[:, :, 0]
    taken[:, 1:] *= steps[path[:, :-1], path[:, 1:]]
    total = np.log(np.where(np.arange(length) < lengths[:, None], taken, 1)).cumsum(axis=1)
    row, start, stop, label = spans.T
    end_tag = path[row, stop - 1]
    # Without end tags, paths in which the span runs on must be taken away.
    inside, after = label * tagset.roles + INSIDE, np.minimum(stop, length - 1)
    runs_on = steps[end_tag, inside] * emitted[row, after, inside] * backward[row, after, inside]
    ending = backward[row, stop - 1, end_tag] - runs_on * (stop < lengths[row])
    within = np.exp(total[row, stop - 1] - total[row, start])
    marginals: Floats = forward[row, start, path[row, start]] * within * ending
    return marginals.clip(0, 1)
